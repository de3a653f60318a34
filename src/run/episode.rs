//! Plays one attempt at an episode: makes its environment, starts its agents and lets them play.

use std::sync::Arc;

use super::{Job, exec};
use crate::action::AccessMode;
use crate::agent::baseline::Baseline;
use crate::agent::{Briefing, Player};
use crate::arena::{self, RoleTools};
use crate::browser::{Launch, SharedBrowser};
use crate::config::{BrowserConfig, RunConfig};
use crate::env::{Env, Limits, Setup};
use crate::event::{Ending, Failure};
use crate::pool::Scenario;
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
                return job.scenario.score(&self.scorer, &job.key, &Logs { events, hash, earlier }).await;
            }
            earlier.push(Attempt { events, ..Attempt::default() });
        }
    }

    /// A fresh environment for an episode, which writes to `log`.
    pub(super) fn env(&self, job: &Job, log: Log) -> Env {
        let state =
            (job.key.access_mode == AccessMode::State).then(|| job.scenario.document()["initial_states"].to_string());
        let setup =
            Setup { limits: self.limits, variation: job.variation.clone(), browser: self.browser.clone(), state };
        Env::new(job.scenario.world(), log, setup)
    }

    /// Lets the job's agents play in `env`, and returns how the episode ended.
    pub(super) async fn play(&self, job: &Job, env: &mut Env) -> Result<Ending, Failure> {
        if let Some(command) = job.agent.exec() {
            return exec::play(command, job, env).await;
        }
        let mut players = Vec::new();
        let played = self.start_and_play(job, env, &mut players).await;
        futures::future::join_all(players.iter_mut().map(|player| player.agent.close())).await;
        played
    }

    /// Puts each agent that it starts in `players`, so that the caller can close them however this ends.
    async fn start_and_play<'a>(
        &self,
        job: &'a Job,
        env: &mut Env,
        players: &mut Vec<Player<'a>>,
    ) -> Result<Ending, Failure> {
        let (salt, language) = (format!("{}/{}", self.seed, job.key.repeat), job.variation.language);
        match &*job.scenario {
            Scenario::SingleUser(scenario) => {
                let (owner, spec) = (Owner::user(), &job.agent.others);
                let baseline = |kind, briefing| Box::new(Baseline::new(kind, briefing, scenario, language)) as _;
                let agent = spec.start(job.briefing(env), salt, &env.context.log, baseline)?;
                env.join(owner.clone(), job.key.access_mode, None).await?;
                players.push_mut(Player { owner, spec, agent }).play(env).await
            }
            Scenario::Arena(scenario) => {
                let mut all_tools = Vec::new();
                for owner in scenario.task.spec.roles.keys().cloned() {
                    let tools = Arc::new(RoleTools::new(
                        scenario.task.clone(),
                        owner.clone(),
                        env.context.world.clone(),
                        job.enforce,
                    ));
                    let (spec, mode) = job.agent.playing(&owner, job.key.access_mode);
                    let (task, role) = (tools.briefing(mode), Some(owner.clone()));
                    let briefing = Briefing { task, mode, role, tools: tools.definitions(), ..job.briefing(env) };
                    let baseline =
                        |kind, briefing| Box::new(arena::Baseline::new(kind, tools.clone(), briefing, language)) as _;
                    let agent = spec.start(briefing, salt.clone(), &env.context.log, baseline)?;
                    env.join(owner.clone(), mode, Some(tools.clone())).await?;
                    players.push(Player { owner, spec, agent });
                    all_tools.push(tools);
                }
                arena::play(&scenario.task, &all_tools, env, players).await
            }
        }
    }
}
