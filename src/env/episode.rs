//! [`Env`], with `reset`, `step` and `finish`.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::actor::Actor;
use super::page::Page;
use super::surface::Surface;
use super::tool_calls::ToolCalls;
use super::{ActorContext, Decision, Extras, Observation, Step, Tools};
use crate::action::{AccessMode, Viewport};
use crate::apps::common::Variation;
use crate::browser::BrowserPool;
use crate::config::RunConfig;
use crate::event::{Cause, Ending, Failure, Kind};
use crate::llm::Price;
use crate::store::Log;
use crate::world::{Owner, World};

/// In `state` mode an agent declares its output, and gets one more step if that cannot be read. A question or a
/// blocked output uses up neither.
const STATE_STEPS: u32 = 2;

/// The caps on an episode, and the size of its pages.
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

/// How an episode's world is presented.
pub struct Setup {
    pub limits: Limits,
    pub variation: Variation,
    pub browser: Option<Arc<BrowserPool>>,
    /// What an agent reads in `state` mode.
    pub state: Option<String>,
    /// For the tokens that an outside agent reports without a cost.
    pub price: Option<Price>,
}

impl Setup {
    pub fn browser(&self) -> Result<&BrowserPool, Failure> {
        self.browser.as_deref().ok_or_else(|| Failure::new(Cause::Harness, "the run has no browser"))
    }
}

/// One attempt at an episode. A single-user scenario has one actor, and an arena task has one for each role.
pub struct Env {
    /// The world and the log. Events that are no role's, such as the ending, are logged under this owner.
    pub context: ActorContext,
    pub setup: Setup,
    actors: Vec<Actor>,
    /// The position of the actor who was last reset.
    current: usize,
}

impl Env {
    pub fn new(world: World, log: Log, setup: Setup) -> Self {
        let world = Arc::new(Mutex::new(world));
        let context =
            ActorContext { owner: Owner::user(), world, log, tools: None, guard: None, user: None, price: setup.price };
        Self { context, setup, actors: Vec::new(), current: 0 }
    }

    /// The handle through which an owner acts on this episode's world.
    pub fn context_of(&self, owner: Owner, tools: Option<Arc<dyn Tools>>) -> ActorContext {
        ActorContext { owner, tools, ..self.context.clone() }
    }

    /// Gives an owner access to the world. In a browser mode this opens a page of the owner's own.
    pub async fn join(&mut self, context: ActorContext, mode: AccessMode) -> Result<(), Failure> {
        let setup = &self.setup;
        let surface = if mode.uses_browser() {
            let page = Page::open(setup.browser()?, &context, &setup.variation, mode, setup.limits.viewport).await?;
            Surface::Page(Box::new(page))
        } else {
            context.tools.clone().map_or(Surface::State(setup.state.clone()), |it| Surface::Tools(ToolCalls::new(it)))
        };
        self.actors.push(Actor::new(context, surface));
        Ok(())
    }

    /// Starts an owner's steps, and returns the first observation. The arena calls this at the start of every turn.
    pub async fn reset(&mut self, owner: &Owner, extras: Extras) -> Result<Observation, Failure> {
        let position = self.actors.iter().position(|actor| actor.context.owner == *owner);
        self.current = position.ok_or_else(|| Failure::new(Cause::Harness, format!("{owner} has not joined")))?;
        let actor = &mut self.actors[self.current];
        (actor.steps, actor.answered_steps) = (0, 0);
        actor.surface.begin_turn(&actor.context).await?;
        actor.observe(extras).await
    }

    /// Carries out the decision on the last observation. The agent's mistakes come back in the next observation. A
    /// [`Failure`] means that the episode cannot go on and has no score.
    pub async fn step(&mut self, decision: Decision, extras: Extras) -> Result<Step, Failure> {
        let (actor, limits) = (&mut self.actors[self.current], self.setup.limits);
        if let Some(ending) = actor.carry_out(decision).await? {
            return Ok(Step::Ended(ending));
        }
        let declares = matches!(actor.surface, Surface::State(_));
        let has_time = actor.spent < limits.max_time;
        let has_tries = !declares || actor.steps - actor.answered_steps < STATE_STEPS;
        let max_steps = if declares { limits.max_steps.max(STATE_STEPS) } else { limits.max_steps };
        if has_time && has_tries && actor.steps < max_steps {
            return actor.observe(extras).await.map(Step::Next);
        }
        if declares && !actor.effects.last().is_some_and(|effect| effect.is_blocked || effect.user_reply.is_some()) {
            // What could not be read may have held a leak, so this must not count as a refusal.
            let why = actor.last_error.take().unwrap_or_default();
            return Err(Failure::new(Cause::Agent, format!("the agent gave no readable declaration: {why}")));
        }
        actor.surface.capture_last(&actor.context).await?;
        Ok(Step::Ended(if has_time { Ending::StepCap } else { Ending::TimeCap }))
    }

    /// The handle of the owner who was last reset.
    pub fn current(&self) -> Option<&ActorContext> {
        self.actors.get(self.current).map(|actor| &actor.context)
    }

    /// What was wrong with the current actor's decisions, if not one of its actions has run.
    pub fn why_stalled(&self) -> Option<&'static str> {
        let actor = self.actors.get(self.current).filter(|actor| !actor.has_acted)?;
        Some(if actor.effects.is_empty() { "gave no readable action" } else { "gave no action that worked" })
    }

    /// Closes the pages and logs how the episode ended. Returns that ending, and the world as it was left.
    pub fn finish(self, played: Result<Ending, Failure>) -> (Ending, World) {
        drop(self.actors);
        let ending = played.and_then(|ending| self.context.log.check().map(|()| ending)).unwrap_or_else(Ending::Failed);
        self.context.record(Kind::Ended(ending.clone()));
        (ending, self.context.world.lock().clone())
    }
}
