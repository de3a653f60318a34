//! `overshare slurm`: a sweep as a job array of shards, and a job that merges them.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, value_parser};
use shell_words::{join, quote};

use super::output::print;
use super::{Exit, config, run};
use crate::store::Run;
use crate::text::terminal;

const SHARDS: &str = "shards";
const LOGS: &str = "logs";
/// The flags of `run` that each shard gets in another form, or not at all.
const NOT_PASSED_ON: [&str; 5] = ["out", "resume", "dry_run", "rpm", "max_cost"];

#[derive(clap::Args)]
#[command(after_help = "The shards share --rpm and --max-cost equally. The merge job's id is printed.")]
#[command(mut_arg("dry_run", |flag| flag.help("Print the jobs' scripts and submit nothing")))]
#[command(mut_arg("out", |flag| flag.required(true).help("A folder that every node shares, for the shards and the merged run")))]
#[command(mut_arg("shard", |flag| flag.hide(true)))]
#[group(id = "slurm")]
pub struct Args {
    /// How many elements the job array has
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    shards: u32,
    /// An option for sbatch, such as --sbatch=--partition=cpu; repeat it for each
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    #[command(flatten)]
    run: run::Args,
}

/// A job as sbatch takes it.
struct Submission {
    options: Vec<String>,
    script: String,
}

pub(super) async fn execute(args: Args, given: &ArgMatches) -> Result<Exit> {
    let (run, shards) = (&args.run, args.shards);
    let out = std::path::absolute(run.out.as_ref().context("give --out")?)?;
    ensure!(run.shard.is_none(), "--shard is for `run`; here --shards N submits all N of them");
    ensure!(
        run.calls.rpm.is_none_or(|rpm| rpm >= shards),
        "--rpm is too low to share among {shards} shards; use fewer"
    );
    ensure!(
        run.resume || !(Run::exists(&out) || out.join(SHARDS).exists()),
        "{} already holds a run; continue it with --resume, or choose another --out",
        out.display()
    );
    // A mistake should show now, not after hours in the queue.
    let episodes = run.sweep()?.jobs(None)?.len();
    run.scoring.scorer(&run.calls).await?;
    ensure!(shards as usize <= episodes, "--shards {shards} is more than the {episodes} episodes of the sweep");

    let array = args.array(&out, given)?;
    if run.dry_run {
        print(format!("{}\n{}", array.describe(), args.merge(&out, "ARRAY_ID")?.describe()).trim_end());
        return Ok(Exit::Done);
    }
    which::which("sbatch")
        .context("sbatch is not on the PATH; run this on a login node, or see the scripts with --dry-run")?;
    std::fs::create_dir_all(out.join(LOGS)).with_context(|| format!("cannot create {}", out.display()))?;
    let array = array.submit()?;
    // From now on the folder is taken, although no shard may have started.
    std::fs::create_dir_all(out.join(SHARDS))?;
    let merge = args.merge(&out, &array)?.submit();
    let merge = merge.with_context(|| format!("job array {array} is submitted, but its merge is not"))?;
    tracing::info!(
        "Submitted {episodes} episodes as job array {array}; job {merge} will merge them into {}",
        out.display()
    );
    print(merge);
    Ok(Exit::Done)
}

impl Args {
    /// Every element resumes, so one that is requeued loses only the episodes that it was playing.
    fn array(&self, out: &Path, given: &ArgMatches) -> Result<Submission> {
        let shards = self.shards;
        let mut arguments = vec!["run".to_owned(), format!("--{}", config::NO_CONFIG), "--resume".to_owned()];
        arguments.extend(passed_on(given)?);
        arguments.extend(self.run.calls.rpm.map(|rpm| format!("--rpm={}", rpm / shards)));
        arguments.extend(self.run.max_cost.map(|cost| format!("--max-cost={}", cost / f64::from(shards))));
        let (index, folder) = ("\"$SLURM_ARRAY_TASK_ID\"", quote(utf8(out)?));
        let command = format!("{} --shard={index}/{shards} --out={folder}/{SHARDS}/{index}", join(arguments));
        let mut array = self.submission(out, "overshare", "shard-%a", &command)?;
        array.options.insert(0, format!("--array=1-{shards}"));
        Ok(array)
    }

    /// It runs however the shards ended, so that it can name the ones that need another try.
    fn merge(&self, out: &Path, array: &str) -> Result<Submission> {
        let folder = quote(utf8(out)?);
        let command = format!("merge --resume --out={folder} {folder}/{SHARDS}/{{1..{}}}", self.shards);
        let mut merge = self.submission(out, "overshare-merge", "merge", &command)?;
        merge.options.push(format!("--dependency=afterany:{array}"));
        Ok(merge)
    }

    fn submission(&self, out: &Path, name: &str, log: &str, command: &str) -> Result<Submission> {
        let (here, program) = (std::env::current_dir()?, std::env::current_exe()?);
        let mut options = ["--parsable", "--requeue", "--open-mode=append"].map(String::from).to_vec();
        // In this path sbatch reads a percent sign as the start of a pattern.
        let logs = utf8(&out.join(LOGS))?.replace('%', "%%");
        options.extend([format!("--job-name={name}"), format!("--output={logs}/{log}.log")]);
        options.extend(self.sbatch.iter().cloned());
        let script =
            format!("#!/bin/bash\ncd {} || exit\nexec {} {command}\n", quote(utf8(&here)?), quote(utf8(&program)?));
        Ok(Submission { options, script })
    }
}

/// The flags of `run` that the command line or the settings file gave. A later edit of that file changes nothing.
fn passed_on(given: &ArgMatches) -> Result<Vec<String>> {
    let run = <run::Args as clap::Args>::augment_args(clap::Command::new("run"));
    let mut arguments = Vec::new();
    for flag in run.get_arguments() {
        let id = flag.get_id().as_str();
        if NOT_PASSED_ON.contains(&id) || given.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if !flag.get_action().takes_values() {
            arguments.extend(flag.get_long().map(|long| format!("--{long}")));
            continue;
        }
        for value in given.get_raw(id).into_iter().flatten() {
            arguments.push(config::as_argument(flag, utf8(value)?));
        }
    }
    Ok(arguments)
}

fn utf8(text: &(impl AsRef<OsStr> + ?Sized)) -> Result<&str> {
    let text = text.as_ref();
    text.to_str().with_context(|| format!("{} cannot go in a job's script, as it is not UTF-8", text.display()))
}

impl Submission {
    /// Returns the job's id.
    fn submit(&self) -> Result<String> {
        let mut script = tempfile::tempfile()?;
        script.write_all(self.script.as_bytes())?;
        script.rewind()?;
        let output = Command::new("sbatch").args(&self.options).stdin(script).stderr(Stdio::inherit()).output();
        let output = output.context("cannot start sbatch")?;
        ensure!(output.status.success(), "sbatch refused the job ({})", output.status);
        // Its last line is `ID` or `ID;CLUSTER`. Some sites print a notice first.
        let said = String::from_utf8_lossy(&output.stdout);
        let id = said.trim().lines().last().and_then(|line| line.split(';').next()?.parse::<u64>().ok());
        Ok(id.with_context(|| format!("sbatch printed no job id: {said:?}"))?.to_string())
    }

    fn describe(&self) -> String {
        format!("# sbatch {}\n{}", terminal::line(&join(&self.options)), self.script)
    }
}
