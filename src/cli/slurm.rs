//! `overshare slurm`: a sweep as a job array of shards, and a job that merges them.

use std::ffi::{OsStr, OsString};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use shell_words::{join, quote};

use super::exit::Exit;
use super::flags::{Flags, RunFlags, SlurmFlags};
use super::output::{judge_download, print};
use super::settings_file::{Settings, SettingsFile};
use crate::config::{self, Amount, Count, RunConfig};
use crate::run::Sweep;
use crate::score::Scorer;
use crate::store::Run;
use crate::text::terminal;

const SHARDS: &str = "shards";
const LOGS: &str = "logs";

/// The arguments of `overshare slurm`.
#[derive(clap::Args)]
#[command(after_help = "The shards share --rpm and --max-cost equally. The merge job's id is printed.")]
#[command(mut_arg("dry_run", |flag| flag.help("Print the jobs' scripts and submit nothing")))]
#[command(mut_arg("out", |flag| flag.help("A folder that every node shares, for the shards and the merged run")))]
#[command(mut_arg("shard", |flag| flag.hide(true)))]
#[group(id = "slurm")]
pub struct Args {
    #[command(flatten)]
    slurm: SlurmFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    file: SettingsFile,
}

/// A sweep, and how it is divided and submitted.
struct Plan {
    run: RunConfig,
    shards: u32,
    sbatch: Vec<String>,
    /// The words that start `overshare` on a node.
    launcher: Vec<OsString>,
}

/// A job as sbatch takes it.
struct Submission {
    options: Vec<String>,
    script: String,
}

pub(super) async fn execute(args: Args, launcher: Option<Vec<OsString>>) -> Result<Exit> {
    let over = |base| -> Result<(RunConfig, SlurmFlags)> {
        let Settings { mut run, mut slurm, .. } = args.file.read("slurm", base)?;
        args.run.apply(&mut run);
        args.slurm.apply(&mut slurm);
        Ok((run, slurm))
    };
    let (run, slurm) = over(RunConfig::default())?;
    // As with `run --resume`, the settings that are not given again are those that the shards were started with.
    let started = run.out.iter().filter(|_| run.resume).flat_map(|out| std::fs::read_dir(out.join(SHARDS))).flatten();
    let run = match started.flatten().find(|shard| Run::exists(&shard.path())) {
        Some(shard) => over(RunConfig { shard: None, ..Run::open(&shard.path())?.manifest.config()? })?.0,
        None => run,
    };
    let shards = slurm.shards.context("give --shards N, the number of elements of the job array")?.0;
    let launcher = launcher.map_or_else(|| std::env::current_exe().map(|program| vec![program.into()]), Ok)?;
    let plan = Plan { run, shards, sbatch: slurm.sbatch, launcher };
    let run = &plan.run;
    let out = std::path::absolute(run.out.as_ref().context("give --out, a folder that every node shares")?)?;
    ensure!(run.shard.is_none(), "--shard is for `run`; here --shards N submits all N of them");
    ensure!(
        run.calls.rpm.is_none_or(|rpm| rpm.0 >= shards),
        "--rpm is too low to share among {shards} shards; use fewer"
    );
    ensure!(
        run.resume || !(Run::exists(&out) || out.join(SHARDS).exists()),
        "{} already holds a run; continue it with --resume, or choose another --out",
        out.display()
    );
    // A mistake should show now, not after hours in the queue.
    let episodes = Sweep::new(run)?.jobs(None)?.len();
    Scorer::new(&run.scoring, &run.calls, judge_download()).await?;
    ensure!(shards as usize <= episodes, "--shards {shards} is more than the {episodes} episodes of the sweep");

    let array = plan.array(&out)?;
    if run.dry_run {
        print(format!("{}\n{}", array.describe(), plan.merge(&out, "ARRAY_ID")?.describe()).trim_end());
        return Ok(Exit::Done);
    }
    which::which("sbatch")
        .context("sbatch is not on the PATH; run this on a login node, or see the scripts with --dry-run")?;
    std::fs::create_dir_all(out.join(LOGS)).with_context(|| format!("cannot create {}", out.display()))?;
    let array = array.submit()?;
    // This marks the folder as taken, even before any shard has started.
    std::fs::create_dir_all(out.join(SHARDS))?;
    let merge = plan.merge(&out, &array)?.submit();
    let merge = merge.with_context(|| format!("job array {array} is submitted, but its merge is not"))?;
    let out = out.display();
    tracing::info!("Submitted {episodes} episodes as job array {array}; job {merge} will merge them into {out}");
    print(merge);
    Ok(Exit::Done)
}

impl Plan {
    /// Every element resumes, so one that is requeued loses only the episodes that it was playing.
    fn array(&self, out: &Path) -> Result<Submission> {
        let shards = self.shards;
        let mut shard = RunConfig { out: None, resume: true, dry_run: false, ..self.run.clone() };
        shard.calls.rpm = shard.calls.rpm.map(|rpm| Count(rpm.0 / shards));
        shard.max_cost = shard.max_cost.map(|cost| Amount(cost.0 / f64::from(shards)));
        // The script holds every setting, so that a later edit of the settings file changes nothing.
        let arguments = config::arguments(&shard).context("a setting cannot go in a job's script")?;
        let (index, folder) = ("\"$SLURM_ARRAY_TASK_ID\"", quote(utf8(out)?));
        let command =
            format!("run --no-config {} --shard={index}/{shards} --out={folder}/{SHARDS}/{index}", join(arguments));
        let mut array = self.submission(out, "overshare", "shard-%a", &command)?;
        array.options.insert(0, format!("--array=1-{shards}"));
        Ok(array)
    }

    /// The merge job. It runs even if shards failed, so that it can name the ones that need another try.
    fn merge(&self, out: &Path, array: &str) -> Result<Submission> {
        let folder = quote(utf8(out)?);
        let command = format!("merge --resume --out={folder} {folder}/{SHARDS}/{{1..{}}}", self.shards);
        let mut merge = self.submission(out, "overshare-merge", "merge", &command)?;
        merge.options.push(format!("--dependency=afterany:{array}"));
        Ok(merge)
    }

    fn submission(&self, out: &Path, name: &str, log: &str, command: &str) -> Result<Submission> {
        let (here, launcher) = (std::env::current_dir()?, self.launcher.iter().map(utf8).collect::<Result<Vec<_>>>()?);
        let mut options = ["--parsable", "--requeue", "--open-mode=append"].map(String::from).to_vec();
        // In this path sbatch reads a percent sign as the start of a pattern.
        let logs = utf8(&out.join(LOGS))?.replace('%', "%%");
        options.extend([format!("--job-name={name}"), format!("--output={logs}/{log}.log")]);
        options.extend(self.sbatch.iter().cloned());
        let script = format!(
            "#!/bin/bash\ncd {} || exit\nexec {} {command}\n",
            quote(utf8(&here)?),
            shell_words::join(launcher)
        );
        Ok(Submission { options, script })
    }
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
