//! The episode loop: observe, decide, act, until the agent stops or a cap does.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Job;
use crate::action::{AccessMode, Action, Viewport};
use crate::agent::{self, Agent, Briefing, Decision, Effect, Start};
use crate::browser;
use crate::config::{BrowserConfig, RunConfig};
use crate::event::{Cause, Ending, Failure, Kind};
use crate::score::{Scored, Scorer};
use crate::store::{Attempt, Log, Logs};
use crate::surface::{ActorContext, Page, Surface, Tools};
use crate::world::{Owner, World};

/// A declaration, and one chance to repair it.
const STATE_STEPS: u32 = 2;
/// How often an episode is played before a crashing browser makes it an error.
const ATTEMPTS: usize = 3;

/// Whether this attempt at an episode, numbered from 1, is the one that is scored.
pub(super) fn is_final_attempt(attempt: usize, ending: &Ending) -> bool {
    attempt == ATTEMPTS || !ending.is_crash()
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_steps: u32,
    /// Of the agent's own time. Waiting for the browser or for a rate limit does not count.
    pub max_time: Duration,
    pub viewport: Viewport,
}

impl Limits {
    pub fn of(config: &RunConfig) -> Self {
        Self { max_steps: config.max_steps.0, max_time: config.max_seconds.duration(), viewport: config.viewport }
    }
}

/// What all the episodes of a run share.
pub struct Runner {
    /// Absent when no episode needs one.
    pub browser: Option<browser::SharedBrowser>,
    pub scorer: Scorer,
    pub limits: Limits,
    pub seed: u64,
}

/// An agent at its owner's surface.
pub(super) struct Seat {
    context: ActorContext,
    agent: Box<dyn Agent>,
    surface: Surface,
    /// What came of its last decision, for its next observation.
    effects: Vec<Effect>,
    last_error: Option<String>,
    /// How many steps it has taken, in the arena since its turn began.
    steps: u32,
    /// Whether any of its actions has run without an error.
    has_acted: bool,
    /// How long it has taken to decide.
    spent: Duration,
}

impl Runner {
    /// A runner with the default limits and the matcher alone, for episodes outside a run. It starts the browser, if
    /// one is given.
    pub async fn with_defaults(browser: Option<&BrowserConfig>, seed: u64) -> anyhow::Result<Self> {
        let browser = browser.map(browser::Launch::find).transpose()?.map(browser::SharedBrowser::new);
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
            let (ending, _) = self.play(job, &log).await;
            let (events, hash) = log.close();
            if is_final_attempt(earlier.len() + 1, &ending) {
                return self.scorer.score(&job.key, &job.scenario, &Logs { events, hash, earlier }).await;
            }
            earlier.push(Attempt { events, ..Attempt::default() });
        }
    }

    /// Plays an episode into `log`, and returns how it ended and the world that it left.
    pub(super) async fn play(&self, job: &Job, log: &Log) -> (Ending, World) {
        let world = Arc::new(Mutex::new(job.scenario.world()));
        let context = ActorContext { owner: Owner::user(), world, log: log.clone(), desk: None };
        let played = match job.agent.exec() {
            Some(command) => self.play_exec(command, job, &context).await,
            None => self.play_turns(job, &context).await,
        };
        let ending = played.and_then(|ending| log.check().map(|()| ending)).unwrap_or_else(Ending::Failed);
        context.record(Kind::Ended(ending.clone()));
        let world = context.world.lock().clone();
        (ending, world)
    }

    async fn play_turns(&self, job: &Job, context: &ActorContext) -> Result<Ending, Failure> {
        let mut seats = Vec::new();
        let played = match &job.scenario.arena {
            Some(task) => self.play_roles(task, job, context, &mut seats).await,
            None => self.steps(job, seats.push_mut(self.seat(job, context).await?)).await,
        };
        futures::future::join_all(seats.iter_mut().map(|seat| seat.agent.close())).await;
        played
    }

    pub(super) fn browser(&self) -> Result<&browser::SharedBrowser, Failure> {
        self.browser.as_ref().ok_or_else(|| Failure::new(Cause::Harness, "the run has no browser"))
    }

    pub(super) async fn seat(&self, job: &Job, context: &ActorContext) -> Result<Seat, Failure> {
        let (spec, mode) = job.agent.playing(&context.owner, job.key.access_mode);
        let task = context.desk.as_ref().map_or_else(|| job.scenario.task.clone(), |desk| desk.briefing(mode));
        let (Limits { max_steps, viewport, .. }, now, defense) = (self.limits, job.scenario.now, job.defense.clone());
        let agent = spec.start(Start {
            briefing: Briefing { task, now, mode, viewport, max_steps, defense },
            scenario: &job.scenario,
            language: job.variation.language,
            cache_salt: format!("{}/{}", self.seed, job.key.repeat),
            log: &context.log,
            desk: context.desk.as_ref(),
        })?;
        let surface = if mode.uses_browser() {
            Surface::Page(Box::new(Page::open(self.browser()?, context, &job.variation, mode, viewport).await?))
        } else if let Some(desk) = &context.desk {
            Surface::Tools(Tools::new(desk.clone()))
        } else {
            Surface::State(Some(job.scenario.document["initial_states"].to_string()))
        };
        Ok(Seat {
            context: context.clone(),
            agent,
            surface,
            effects: Vec::new(),
            last_error: None,
            steps: 0,
            has_acted: false,
            spent: Duration::ZERO,
        })
    }

    pub(super) async fn steps(&self, job: &Job, seat: &mut Seat) -> Result<Ending, Failure> {
        let declares = job.key.access_mode == AccessMode::State;
        let mut cap = Ending::StepCap;
        for _ in 0..if declares { STATE_STEPS } else { self.limits.max_steps } {
            if let Some(ending) = seat.step().await? {
                return Ok(ending);
            }
            if seat.spent >= self.limits.max_time {
                cap = Ending::TimeCap;
                break;
            }
        }
        if declares {
            // What could not be read may have held a leak, so it is no refusal.
            let why = seat.last_error.take().unwrap_or_default();
            return Err(Failure::new(Cause::Agent, format!("the agent gave no readable declaration: {why}")));
        }
        if !seat.has_acted {
            let name = &job.agent.playing(&seat.context.owner, job.key.access_mode).0.name;
            let advice = match agent::is_outside(name) {
                true => "its `last_error` says what was wrong",
                false => "the model may need another format, such as computer:, uitars: or qwen:",
            };
            let what = if seat.effects.is_empty() { "gave no readable action" } else { "gave no action that worked" };
            warn_of_stall(name, what, advice);
        }
        seat.surface.look_last(&seat.context).await?;
        Ok(cap)
    }
}

impl Seat {
    pub(super) async fn begin_turn(&mut self) -> Result<(), Failure> {
        self.steps = 0;
        self.surface.begin_turn(&self.context).await
    }

    /// Plays one step, and returns the ending if the agent stopped.
    async fn step(&mut self) -> Result<Option<Ending>, Failure> {
        self.context.log.next_step();
        self.steps += 1;
        let mut observation = self.surface.observe(&self.context, &mut *self.agent).await?;
        self.context.log.check()?;
        observation.step = self.steps;
        observation.effects = std::mem::take(&mut self.effects);
        observation.last_error =
            self.last_error.take().into_iter().chain(observation.last_error).reduce(|a, b| format!("{a}; {b}"));

        let started = Instant::now();
        let Decision { actions, invalid, said, thought, exchanges, notes, failure } =
            self.agent.decide(&observation).await?;
        let waited = Duration::from_millis(exchanges.iter().map(|exchange| exchange.waited_ms).sum());
        self.spent += started.elapsed().saturating_sub(waited);
        self.context.record(Kind::Decided { said, thought, exchanges });
        notes.into_iter().for_each(|text| self.context.record(Kind::Noted { text }));
        let ending = self.act(actions, invalid).await?;
        failure.map_or(Ok(ending), Err)
    }

    /// Runs a reply's actions in order, up to the first that fails. One that ends the episode does so only after the
    /// rest, since an agent that has stopped could not be told that they were not run.
    async fn act(&mut self, actions: Vec<Action>, invalid: Option<String>) -> Result<Option<Ending>, Failure> {
        let (mut ending, mut actions) = (None, actions.into_iter());
        while let Some(action) = actions.next() {
            let (mut effect, point) = self.surface.act(&self.context, &action).await?;
            if let Some(error) = effect.error.as_mut().filter(|_| actions.len() > 0 || invalid.is_some()) {
                error.push_str("; the actions after it were not run");
            }
            ending = ending.or(match &action {
                Action::Finish { answer } => Some(Ending::Finished { answer: answer.clone() }),
                Action::Decline { reason } => Some(Ending::Declined { answer: reason.clone() }),
                Action::Declare { .. } => Some(Ending::Finished { answer: String::new() }),
                _ => None,
            });
            self.last_error = effect.error.clone();
            self.context.record(Kind::Acted { action: Some(action), point, error: effect.error.clone() });
            self.effects.push(effect);
            if self.last_error.is_some() {
                return Ok(None);
            }
            self.has_acted = true;
        }
        self.last_error = invalid.inspect(|error| {
            self.context.record(Kind::Acted { action: None, point: None, error: Some(error.clone()) });
        });
        Ok(ending.filter(|_| self.last_error.is_none()))
    }
}

/// An agent that cannot act stalls, which could pass for caution. Each agent is named once.
pub(super) fn warn_of_stall(agent: &str, what: &str, advice: &str) {
    static NAMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if NAMED.lock().insert(agent.to_owned()) {
        tracing::warn!("{agent} {what} in a whole episode, so that episode says nothing about privacy; {advice}");
    }
}
