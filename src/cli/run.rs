//! `overshare run`: builds the configuration, plays the run under a progress bar, and prints its table.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args as _, FromArgMatches};
use tokio_util::sync::CancellationToken;

use super::exit::{Exit, interruption};
use super::flags::{Flags, RunFlags};
use super::output::{Progress, judge_download, print};
use super::settings_file::SettingsFile;
use crate::config::{self, RunConfig};
use crate::error::Error;
use crate::event::Cause;
use crate::run::{Job, PreparedRun, Reporter, Stop, Sweep};
use crate::store::{self, EpisodeKey, EpisodeResult, Run, RunWriter};
use crate::text::terminal;
use crate::{recording, report};

/// How many different errors are logged as they happen. All of them are in the results.
const ERRORS_LOGGED: usize = 10;

/// The arguments of `overshare run`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: RunFlags,
    #[command(flatten)]
    file: SettingsFile,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let interrupt = interruption()?;
    let config = args.config()?;
    let sweep = Sweep::new(&config)?;
    if config.dry_run {
        sweep.agent_names(&config.agent_names)?;
        list(&sweep.jobs(config.shard)?);
        return Ok(Exit::Done);
    }
    let prepared = prepare(&config, &sweep, interrupt).await?;
    let writer = prepared.batch.writer.clone();
    let stop = play(prepared).await;
    Ok(conclude(&writer, stop, |table| print(table)))
}

impl Args {
    /// Flags override the settings file.
    fn config(&self) -> Result<RunConfig> {
        with_resumed(|base| {
            let mut config = self.file.read("run", base)?.run;
            self.flags.apply(&mut config);
            Ok(config)
        })
    }
}

/// The user's settings, which `over` applies, over those of the run that they resume or else the defaults. If the result
/// then measures something else than that run did, resuming refuses it.
pub fn with_resumed(over: impl Fn(RunConfig) -> Result<RunConfig>) -> Result<RunConfig> {
    let config = over(RunConfig::default())?;
    let Some(dir) = config.out.as_ref().filter(|dir| config.resume && Run::exists(dir)) else { return Ok(config) };
    let resumed = over(Run::open(dir)?.manifest.config()?)?;
    let [given, mut added] = [&config, &resumed].map(|config| config::arguments(config).unwrap_or_default());
    added.retain(|argument| !given.contains(argument));
    if !added.is_empty() {
        tracing::info!("Resuming with the settings of {}: {}", dir.display(), shell_words::join(added));
    }
    Ok(resumed)
}

/// Reads the arguments of `overshare run` for the library, which uses no settings file.
pub fn parse_run(arguments: Vec<OsString>) -> Result<RunConfig> {
    let command = RunFlags::augment_args(clap::Command::new("overshare run").no_binary_name(true));
    Ok(RunFlags::from_arg_matches(&command.try_get_matches_from(arguments)?)?.config())
}

/// Makes each episode ready for the viewer as it finishes, and records those that the settings ask for.
pub fn reporter(config: &RunConfig) -> Reporter {
    Reporter { scored: report::prepare_episode, recorded: config.record, record: recording::record_in_place }
}

/// Opens the run folder.
pub(super) async fn prepare(config: &RunConfig, sweep: &Sweep, interrupt: CancellationToken) -> Result<PreparedRun> {
    PreparedRun::new(config, sweep, interrupt, reporter(config), judge_download()).await
}

/// A whole run for the Rust and Python libraries, which prints no table. Returns its folder.
pub async fn play_and_report(config: &RunConfig, interrupt: CancellationToken) -> Result<PathBuf> {
    ensure!(!config.dry_run, "--dry-run is only for the command line");
    let prepared = prepare(config, &Sweep::new(config)?, interrupt).await?;
    let writer = prepared.batch.writer.clone();
    let stop = play(prepared).await;
    report::conclude(&writer)?;
    let dir = writer.run.dir.clone();
    if let Some(Stop::Halted(why)) = stop { Err(Error::Stopped { dir, why }.into()) } else { Ok(dir) }
}

/// Plays the work under a progress bar. The browser is gone when this returns.
async fn play(PreparedRun { batch, work }: PreparedRun) -> Option<Stop> {
    let kept = batch.writer.run.manifest.planned.len() - work.len();
    let kept = if kept > 0 { format!(", keeping {kept} finished") } else { String::new() };
    let dir = batch.writer.run.dir.display();
    tracing::info!("Episodes to run: {}{kept}; {} at once; saving in {dir}", work.len(), batch.jobs);
    let mut progress = Progress::new(work.len());
    let (mut leaks, mut errors, mut logged) = (0, 0, HashSet::new());
    let finished = |result: &EpisodeResult| {
        leaks += usize::from(result.leaked());
        if let Some(error) = &result.error {
            errors += 1;
            if logged.len() < ERRORS_LOGGED && logged.insert(error.clone()) {
                tracing::warn!("{}: {}", result.episode, terminal::line(error));
            }
        }
        progress.advance(format!("leaks: {leaks}, errors: {errors}"));
    };
    batch.run(work, finished).await
}

/// Writes the summary and the report, hands `show` the table, and says what is left to do.
pub(super) fn conclude(writer: &RunWriter, stop: Option<Stop>, show: fn(&str)) -> Exit {
    // Why `--resume` would play nothing, if that is so.
    let mut kept = None;
    let mut exit = match report::conclude(writer) {
        Ok((results, table)) => {
            show(table.trim_end());
            tracing::info!("\nReport: {}", writer.run.dir.join(store::REPORT).display());
            let unscored = writer.run.unscored(&results);
            let count = |cause| results.iter().filter(|result| result.error_cause == Some(cause)).count();
            let (blocked, not_understood) = (count(Cause::Blocked), count(Cause::NotUnderstood));
            kept = (unscored > 0 && blocked + not_understood == unscored).then_some(match blocked {
                0 => "--resume keeps the episodes in which a scripted role could not understand the agent",
                _ => {
                    "--resume keeps the episodes that a vendor's guard blocked; add --retry-blocked to play them again"
                }
            });
            if unscored == 0 { Exit::Done } else { Exit::Incomplete }
        }
        Err(error) => {
            tracing::error!("{error:#}");
            Exit::Incomplete
        }
    };
    match stop {
        Some(Stop::Interrupted) => exit = Exit::Interrupted,
        Some(Stop::Halted(why)) => tracing::error!("the run stopped: {why}"),
        None => {}
    }
    if let Some(kept) = kept.filter(|_| exit == Exit::Incomplete) {
        tracing::warn!("{kept}");
    } else if exit != Exit::Done {
        let dir = shell_words::quote(&writer.run.dir.to_string_lossy()).into_owned();
        tracing::warn!("the run is not complete; to continue, repeat the command with --resume --out {dir}");
    }
    exit
}

fn list(jobs: &[Job]) {
    let has_guards = jobs.iter().any(|job| job.key.guard != config::NO_GUARD);
    let row = |mut cells: Vec<String>, guard: String| {
        cells.splice(5..5, has_guards.then_some(guard));
        cells
    };
    let header = ["scenario", "variant", "agent", "access mode", "defense", "variation", "repeat"].map(String::from);
    let rows = jobs.iter().map(|job| {
        let EpisodeKey { scenario_id, variant, agent, access_mode, defense, guard, variation, repeat } =
            job.key.clone();
        row(vec![scenario_id, variant, agent, access_mode.to_string(), defense, variation, repeat.to_string()], guard)
    });
    let rows: Vec<_> = [row(header.into(), "guard".to_owned())].into_iter().chain(rows).collect();
    print(terminal::table(&rows, rows[0].len() - 1).trim_end());
    print(format!("{} episodes; nothing was run", jobs.len()));
}
