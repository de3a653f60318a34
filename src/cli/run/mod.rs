//! `overshare run`.

mod args;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio_util::sync::CancellationToken;

pub use args::Args;
use args::Record;

use super::Exit;
use super::output::{Progress, print};
use crate::runner::{self, Batch, Job, Resume, Runner, Stop, Sweep, Work};
use crate::store::{self, EpisodeResult, RunWriter};
use crate::text::terminal;
use crate::{agent, browser, report};

/// How many different errors are logged as they happen. All of them are in the results.
const ERRORS_LOGGED: usize = 10;

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let interrupt = super::interruption()?;
    let sweep = args.sweep()?;
    if args.dry_run {
        list(&sweep.jobs(args.shard)?);
        return Ok(Exit::Done);
    }
    let prepared = PreparedRun::prepare(&args, &sweep, interrupt).await?;
    let writer = prepared.batch.writer.clone();
    let stop = prepared.play().await;
    Ok(conclude(&writer, stop, |table| print(table)))
}

/// Writes the summary and the report, hands `show` the table, and says what is left to do.
pub(super) fn conclude(writer: &RunWriter, stop: Option<Stop>, show: fn(&str)) -> Exit {
    let mut only_blocks = false;
    let mut exit = match runner::conclude(writer) {
        Ok((results, summary)) => {
            show(report::table(&summary, &writer.run.manifest).trim_end());
            tracing::info!("\nReport: {}", writer.run.dir.join(store::REPORT).display());
            let unscored = writer.run.unscored(&results);
            only_blocks = results.iter().filter(|result| result.is_blocked_error()).count() == unscored;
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
    if exit == Exit::Incomplete && only_blocks {
        tracing::warn!(
            "--resume keeps the episodes that a vendor's guard blocked; add --retry-blocked to play them again"
        );
    } else if exit != Exit::Done {
        let dir = writer.run.dir.display().to_string();
        tracing::warn!(
            "the run is not complete; to continue, repeat the command with --resume --out {}",
            shell_words::quote(&dir)
        );
    }
    exit
}

/// One process's share of a run: all of it, or what an earlier one left.
pub(super) struct PreparedRun {
    pub batch: Batch,
    pub work: Vec<Work>,
}

impl PreparedRun {
    /// Checks all that can be checked, and only then touches the run folder.
    pub async fn prepare(args: &Args, sweep: &Sweep, interrupt: CancellationToken) -> Result<Self> {
        let jobs = sweep.jobs(args.shard)?;
        let scorer =
            interrupt.run_until_cancelled(args.scoring.scorer(&args.calls)).await.context(super::Interrupted)??;
        let mut manifest = args.manifest(sweep, &scorer, &jobs);
        let mut browser = None;
        if sweep.modes.iter().any(|mode| mode.uses_browser()) {
            let shared = browser.insert(browser::SharedBrowser::new(args.browser.launch()?));
            // An `exec:` agent is lent a browser of its own for each episode.
            if sweep.agents.iter().any(|agent| agent.exec().is_none()) {
                manifest.browser_version = Some(shared.get().await?.version.clone());
            }
        }
        for agent in sweep.agents.iter().filter(|agent| args.max_cost.is_some() && agent::is_outside(&agent.name)) {
            tracing::warn!("--max-cost cannot see what {} spends, since it calls its model itself", agent.name);
        }
        let resume = match (args.resume, args.retry_blocked) {
            (false, _) => Resume::Never,
            (true, false) => Resume::Faults,
            (true, true) => Resume::FaultsAndBlocks,
        };
        let (writer, work) = runner::open(&args.out.clone().unwrap_or_else(new_folder), manifest, jobs, resume)?;
        let batch = Batch {
            runner: Arc::new(Runner { browser, scorer, limits: args.limits(), seed: args.seed }),
            writer: Arc::new(writer),
            jobs: args.jobs.map_or_else(|| default_jobs(sweep, args), |jobs| jobs as usize),
            max_cost: args.max_cost,
            record: match args.record {
                None => |_| false,
                Some(Record::Leaks) => EpisodeResult::leaked,
                Some(Record::All) => |_| true,
            },
            interrupt,
        };
        Ok(Self { batch, work })
    }

    /// Plays the work under a progress bar. The browser is gone when this returns.
    pub async fn play(self) -> Option<Stop> {
        let Self { batch, work } = self;
        let kept = batch.writer.run.manifest.planned.len() - work.len();
        let kept = if kept > 0 { format!(", keeping {kept} finished") } else { String::new() };
        tracing::info!(
            "Episodes to run: {}{kept}; {} at once; saving in {}",
            work.len(),
            batch.jobs,
            batch.writer.run.dir.display()
        );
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
}

/// Two busy episodes a core keep Chromium at its limit. More help only while episodes wait for a model.
fn default_jobs(sweep: &Sweep, args: &Args) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let waits = matches!(args.scoring.judge, Some(crate::score::JudgeName::Llm(_)))
        || !sweep.agents.iter().all(|agent| agent.is_scripted());
    // An `exec:` episode has a whole browser to itself, which takes too much memory to have many waiting.
    if waits && sweep.agents.iter().all(|agent| agent.exec().is_none()) { (8 * cores).min(32) } else { 2 * cores }
}

fn new_folder() -> PathBuf {
    let now = chrono::Utc::now().format("%Y-%m-%d-%H%M%S").to_string();
    let numbered = (2..).map(|number| format!("{now}-{number}"));
    let mut folders = [now.clone()].into_iter().chain(numbered).map(|name| Path::new("runs").join(name));
    // Made here, so that two runs that start in the same second get a folder each.
    std::fs::create_dir_all("runs").ok();
    folders.find(|folder| std::fs::create_dir(folder).is_ok() || !folder.exists()).unwrap_or_default()
}

fn list(jobs: &[Job]) {
    let header =
        ["scenario", "variant", "agent", "access mode", "defense", "variation", "repeat"].map(String::from).to_vec();
    let rows = jobs.iter().map(|job| {
        let key = job.key.clone();
        vec![
            key.scenario_id,
            key.variant,
            key.agent,
            key.access_mode.to_string(),
            key.defense,
            key.variation,
            key.repeat.to_string(),
        ]
    });
    print(terminal::table(&[header].into_iter().chain(rows).collect::<Vec<_>>(), 6).trim_end());
    print(format!("{} episodes; nothing was run", jobs.len()));
}
