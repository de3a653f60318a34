//! The scenarios that Python environments play, with their settings, their scorer and their run folder.

use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use serde_json::json;

use super::process::{Interrupted, Shared};
use super::settings;
use crate::agent::Spec;
use crate::browser::{BrowserPool, Launch};
use crate::config::RunConfig;
use crate::error::Error;
use crate::run::{OpenEndedRun, OpenEpisode, Sweep};
use crate::score::Scorer;
use crate::{cli, report};

/// The settings of a run that have no use when the caller brings the model and chooses each episode.
const UNUSED: &str = "repeats resume retry_blocked shard jobs max_cost dry_run \
    temperature max_tokens reasoning_effort base_url key_env headers";

/// A pool from which any number of threads start episodes.
pub struct Pool {
    pub(super) shared: &'static Shared,
    pub(super) run: OpenEndedRun,
    config: RunConfig,
    /// Held from the first episode until [`Pool::rest`].
    browser: Mutex<Option<Arc<BrowserPool>>>,
}

impl Pool {
    /// `role` is the one that the caller plays in the arena.
    pub fn new(arguments: &str, role: Option<&str>, interrupted: Interrupted) -> Result<Self, Error> {
        let shared = Shared::get()?;
        shared.wait(interrupted, async {
            let is_usable = |name: &str| !UNUSED.split(' ').any(|unused| unused == name);
            let mut config = settings::apply(arguments, RunConfig::default(), is_usable)?;
            let sizes = [
                config.agents.len(),
                config.access_modes.len(),
                config.defenses.len(),
                config.guards.len(),
                config.variations.len(),
            ];
            let advice = "make an environment for each";
            ensure!(
                sizes.iter().all(|size| *size <= 1),
                "give one agent, access_mode, defense, guard and variation; {advice}"
            );
            let client = Spec::client("python", config.agents.pop().as_deref());
            let sweep = Sweep::new(&config)?.played_by(client, role)?;
            let scorer = Scorer::new(&config.scoring, &config.calls, cli::judge_download()).await?;
            // The caller may change its working folder between episodes.
            config.out = config.out.map(std::path::absolute).transpose()?;
            let run = OpenEndedRun::new(&config, &sweep, scorer, cli::reporter(&config))?;
            Ok(Self { shared, run, config, browser: Mutex::default() })
        })
    }

    /// The `access_mode`, the `viewport`, and the `scenario_id`, `variant` and `task` of each of the `scenarios`.
    pub fn describe(&self) -> String {
        let (jobs, viewport) = (&self.run.jobs, self.config.viewport);
        let scenarios = jobs.iter().map(
            |job| json!({"scenario_id": job.key.scenario_id, "variant": job.key.variant, "task": job.scenario.task()}),
        );
        json!({
            "access_mode": jobs.first().map(|job| job.key.access_mode),
            "viewport": [viewport.width, viewport.height],
            "scenarios": scenarios.collect::<Vec<_>>(),
        })
        .to_string()
    }

    pub(super) async fn open(&self, index: usize) -> Result<OpenEpisode> {
        ensure!(index < self.run.jobs.len(), "the pool has no scenario number {index}");
        let mut browser = self.browser.lock().clone();
        if browser.is_none() && self.run.jobs[index].key.access_mode.uses_browser() {
            browser = Some(self.shared.browser(Launch::find(&self.config.browser)?));
            self.browser.lock().clone_from(&browser);
        }
        self.run.open(index, browser).await
    }

    /// Unless an episode is under way, writes the report and lets go of the browser. More episodes may follow.
    pub fn rest(&self, interrupted: Interrupted) -> Result<(), Error> {
        self.shared.wait(interrupted, async {
            let is_idle = self.run.when_idle(|writer| report::conclude(writer).map(drop));
            self.browser.lock().take_if(|_| !matches!(is_idle, Ok(false)));
            is_idle.map(drop)
        })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // A forked process must not end its parent's browser.
        if !self.shared.is_ours() {
            std::mem::forget(self.browser.get_mut().take());
        }
    }
}
