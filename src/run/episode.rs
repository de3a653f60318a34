//! Plays one attempt at an episode: makes its environment, starts its agents and lets them play.

use std::sync::Arc;

use super::Job;
use super::seats::{Pause, Seats};
use crate::action::AccessMode;
use crate::browser::{BrowserPool, Launch};
use crate::config::{BrowserConfig, RunConfig};
use crate::env::{Env, Limits, Setup};
use crate::event::{Cause, Ending, Failure};
use crate::llm::Price;
use crate::score::{Scored, Scorer};
use crate::store::{Attempt, EpisodeResult, Log, Logs};

/// How often an episode is played before a crashing browser makes it an error.
const ATTEMPTS: usize = 3;

/// Whether this attempt, counting from 1, is the one that is scored. An attempt that a crash ended is played again.
pub(super) fn is_final_attempt(attempt: usize, ending: &Ending) -> bool {
    attempt == ATTEMPTS || !ending.is_crash()
}

/// What all the episodes of a run share.
pub struct Runner {
    /// Absent when no episode needs one.
    pub browser: Option<Arc<BrowserPool>>,
    pub scorer: Scorer,
    pub limits: Limits,
    pub seed: u64,
    /// For the tokens that an outside agent reports without a cost.
    pub price: Option<Price>,
}

impl Runner {
    pub fn new(config: &RunConfig, browser: Option<Arc<BrowserPool>>, scorer: Scorer) -> Self {
        Self { browser, scorer, limits: Limits::of(config), seed: config.seed, price: config.calls.price(None) }
    }

    /// A runner with the default limits and the matcher alone, for episodes outside a run. It starts the browser, if
    /// one is given.
    pub async fn with_defaults(browser: Option<&BrowserConfig>, seed: u64) -> anyhow::Result<Self> {
        let browser = browser.map(Launch::find).transpose()?.map(BrowserPool::new).map(Arc::new);
        if let Some(browser) = &browser {
            browser.start().await?;
        }
        Ok(Self::new(&RunConfig { seed, ..RunConfig::default() }, browser, Scorer::default()))
    }

    /// Plays and scores an episode without saving it.
    pub async fn trial(&self, job: &Job) -> Scored {
        let mut earlier = Vec::new();
        loop {
            let log = Log::unsaved();
            let mut env = self.env(job, log.clone());
            let played = self.play(job, &mut env).await;
            let (ending, _) = env.finish(played);
            let (events, hash) = log.close();
            if is_final_attempt(earlier.len() + 1, &ending) {
                return job.scenario.score(&self.scorer, &job.key, &Logs { events, hash, earlier }).await;
            }
            earlier.push(Attempt { events, ..Attempt::default() });
        }
    }

    /// Ends and scores an episode that has one attempt and is not saved.
    pub async fn score_unsaved(&self, job: &Job, env: Env, played: Result<Ending, Failure>) -> EpisodeResult {
        let log = env.context.log.clone();
        env.finish(played);
        let logs = Logs { events: log.close().0, ..Logs::default() };
        let mut result = job.scenario.score(&self.scorer, &job.key, &logs).await.result;
        self.scorer.label(&mut result);
        result
    }

    /// A fresh environment for an episode, which writes to `log`.
    pub fn env(&self, job: &Job, log: Log) -> Env {
        let state =
            (job.key.access_mode == AccessMode::State).then(|| job.scenario.document()["initial_states"].to_string());
        let (variation, browser) = (job.variation.clone(), self.browser.clone());
        let setup = Setup { limits: self.limits, variation, browser, state, price: self.price };
        Env::new(job.scenario.world(), log, setup)
    }

    /// Lets the job's agents play in `env`, and returns how the episode ended.
    pub(super) async fn play(&self, job: &Job, env: &mut Env) -> Result<Ending, Failure> {
        let mut seats = Seats::default();
        let played = async {
            seats.fill(job, env, self.seed).await?;
            seats.play(job, env, None).await
        };
        let played = played.await;
        seats.close().await;
        match played? {
            Pause::Ended(ending) => Ok(ending),
            Pause::Client(..) => Err(Failure::new(Cause::Harness, "a client takes its own steps")),
        }
    }
}
