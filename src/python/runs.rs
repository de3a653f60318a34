//! `overshare.run`, `overshare.open_run` and `overshare.score`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::process::{Interrupted, wait_alone};
use super::settings;
use crate::config::{self, RunConfig};
use crate::error::Error;
use crate::run::results;
use crate::score::Outputs;
use crate::{cli, pool, store, summary};

/// Plays a run, and returns its folder.
pub fn run(arguments: &str, interrupted: Interrupted) -> Result<PathBuf, Error> {
    let config = cli::with_resumed(|base| settings::apply(arguments, base, |name| name != "dry_run"))?;
    let stop = CancellationToken::new();
    wait_alone(interrupted, &stop, cli::play_and_report(&config, stop.clone()))
}

/// The `episodes`, the `groups` and the `agent_names` of a run folder, and how many of its episodes are `unrun`.
pub fn open_run(dir: &Path) -> Result<String, Error> {
    let run = store::Run::open(dir)?;
    let (results, manifest) = (results(&run)?, &run.manifest);
    let (groups, unrun) =
        (summary::summarize(&results, manifest.settings.seed).groups, manifest.planned.len() - results.len());
    Ok(json!({"episodes": results, "groups": groups, "agent_names": manifest.agent_names, "unrun": unrun}).to_string())
}

/// Scores JSON lines, and returns the lines that `overshare score` would print.
pub fn score(lines: &str, arguments: &str, interrupted: Interrupted) -> Result<Vec<String>, Error> {
    let defaults = RunConfig::default();
    let own = [config::fields(&defaults.scoring)?, config::fields(&defaults.calls)?];
    let is_usable = |name: &str| ["paths", "out", "jobs"].contains(&name) || own.iter().any(|it| it.contains_key(name));
    let config = settings::apply(arguments, defaults, is_usable)?;
    let outputs = Outputs::parse("outputs", lines, || pool::load_single_user(&config.paths), |_, _| Ok(()))?;
    let (stop, mut scored) = (CancellationToken::new(), Vec::new());
    let RunConfig { scoring, calls, out, jobs, .. } = config;
    let scoring =
        cli::OutputScoring { scoring, calls, out, jobs: jobs.map_or(cli::SCORING_JOBS.into(), |it| it.0 as usize) };
    let work = stop.run_until_cancelled(scoring.score("outputs", &outputs, |line| scored.push(line)));
    let (_, stopped) = wait_alone(interrupted, &stop, async { work.await.ok_or(Error::Interrupted)? })?;
    stopped.map_or(Ok(scored), |why| Err(Error::Machine(anyhow::anyhow!(why))))
}
