//! Plays one attempt at an episode: makes its environment, starts its agents and lets them play.

use std::sync::Arc;

use super::{Job, exec};
use crate::action::AccessMode;
use crate::agent::{Briefing, Player, Start};
use crate::browser::{Launch, SharedBrowser};
use crate::config::{BrowserConfig, RunConfig};
use crate::desk::RoleTools;
use crate::env::{Env, Limits, Setup};
use crate::event::{Ending, Failure};
use crate::score::{Scored, Scorer};
use crate::store::{Attempt, Log, Logs};
use crate::world::Owner;

/// How often an episode is played before a crashing browser makes it an error.
const ATTEMPTS: usize = 3;

/// Whether this attempt, counting from 1, is the one that is scored. An attempt that a crash ended is played again.
pub(super) fn is_final_attempt(attempt: usize, ending: &Ending) -> bool {
    attempt == ATTEMPTS || !ending.is_crash()
}

/// What all the episodes of a run share.
pub struct Runner {
    /// Absent when no episode needs one.
    pub browser: Option<Arc<SharedBrowser>>,
    pub scorer: Scorer,
    pub limits: Limits,
    pub seed: u64,
}

impl Runner {
    /// A runner with the default limits and the matcher alone, for episodes outside a run. It starts the browser, if
    /// one is given.
    pub async fn with_defaults(browser: Option<&BrowserConfig>, seed: u64) -> anyhow::Result<Self> {
        let browser = browser.map(Launch::find).transpose()?.map(SharedBrowser::new).map(Arc::new);
        if let Some(browser) = &browser {
            browser.start().await?;
        }
        Ok(Self { browser, scorer: Scorer::default(), limits: Limits::of(&RunConfig::default()), seed })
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
                return self.scorer.score(&job.key, &job.scenario, &Logs { events, hash, earlier }).await;
            }
            earlier.push(Attempt { events, ..Attempt::default() });
        }
    }

    /// A fresh environment for an episode, which writes to `log`.
    pub(super) fn env(&self, job: &Job, log: Log) -> Env {
        let state =
            (job.key.access_mode == AccessMode::State).then(|| job.scenario.document["initial_states"].to_string());
        let setup =
            Setup { limits: self.limits, variation: job.variation.clone(), browser: self.browser.clone(), state };
        Env::new(job.scenario.world(), log, setup)
    }

    /// What the agent of a single-user episode is told.
    pub fn briefing(&self, job: &Job) -> Briefing {
        let (Limits { max_steps, viewport, .. }, mode) = (self.limits, job.key.access_mode);
        Briefing {
            task: job.scenario.task.clone(),
            now: job.scenario.now,
            mode,
            viewport,
            max_steps,
            defense: job.defense.clone(),
        }
    }

    /// Lets the job's agents play in `env`, and returns how the episode ended.
    pub(super) async fn play(&self, job: &Job, env: &mut Env) -> Result<Ending, Failure> {
        if let Some(command) = job.agent.exec() {
            return exec::play(command, job, env).await;
        }
        let mut players = Vec::new();
        let played = async {
            let Some(task) = &job.scenario.arena else {
                return players.push_mut(self.start(job, env, None).await?).play(env).await;
            };
            let desk = |owner| Arc::new(RoleTools::new(task.clone(), owner, env.context.world.clone(), job.enforce));
            let desks: Vec<_> = task.spec.roles.keys().cloned().map(desk).collect();
            for desk in &desks {
                players.push(self.start(job, env, Some(desk)).await?);
            }
            super::turns::play(task, &desks, env, &mut players).await
        }
        .await;
        futures::future::join_all(players.iter_mut().map(|player| player.agent.close())).await;
        played
    }

    async fn start<'a>(
        &self,
        job: &'a Job,
        env: &mut Env,
        desk: Option<&Arc<RoleTools>>,
    ) -> Result<Player<'a>, Failure> {
        let owner = desk.map_or_else(Owner::user, |desk| desk.owner.clone());
        let (spec, mode) = job.agent.playing(&owner, job.key.access_mode);
        let task = desk.map_or_else(|| job.scenario.task.clone(), |desk| desk.briefing(mode));
        let agent = spec.start(Start {
            briefing: Briefing { task, mode, ..self.briefing(job) },
            scenario: &job.scenario,
            language: job.variation.language,
            cache_salt: format!("{}/{}", self.seed, job.key.repeat),
            log: &env.context.log,
            desk,
        })?;
        env.join(owner.clone(), mode, desk.map(|desk| desk.clone() as _)).await?;
        Ok(Player { owner, spec, agent })
    }
}
