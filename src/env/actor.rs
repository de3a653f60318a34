//! One owner in an episode: shows it the world, runs its actions, and counts its steps and its time.

use std::time::{Duration, Instant};

use super::surface::Surface;
use super::{ActorContext, Decision, Effect, Extras, Observation, Report};
use crate::action::Action;
use crate::event::{Ending, Failure, Kind};

/// An owner who has joined an episode.
pub struct Actor {
    pub context: ActorContext,
    pub surface: Surface,
    /// What came of its last decision, for its next observation.
    pub effects: Vec<Effect>,
    pub last_error: Option<String>,
    /// How many steps it has taken. In the arena the count starts again with each turn.
    pub steps: u32,
    /// Whether any of its actions has run without an error.
    pub has_acted: bool,
    /// How long it has taken to decide, in all.
    pub spent: Duration,
    observed_at: Instant,
}

impl Actor {
    pub fn new(context: ActorContext, surface: Surface) -> Self {
        let (effects, last_error, steps, has_acted, spent) = Default::default();
        Self { context, surface, effects, last_error, steps, has_acted, spent, observed_at: Instant::now() }
    }

    /// Begins the next step.
    pub async fn observe(&mut self, extras: Extras) -> Result<Observation, Failure> {
        self.context.log.next_step();
        self.steps += 1;
        let seen = self.surface.observe(&self.context, extras).await?;
        self.context.log.check()?;
        self.observed_at = Instant::now();
        let last_error = self.last_error.take().into_iter().chain(seen.last_error).reduce(|a, b| format!("{a}; {b}"));
        Ok(Observation { step: self.steps, effects: std::mem::take(&mut self.effects), last_error, ..seen })
    }

    /// Logs a decision and carries it out. Returns the ending if the agent stopped.
    pub async fn carry_out(&mut self, decision: Decision) -> Result<Option<Ending>, Failure> {
        let Decision { actions, invalid, said, thought, exchanges, usage, notes, failure } = decision;
        let waited = Duration::from_millis(exchanges.iter().map(|exchange| exchange.waited_ms).sum());
        self.spent += self.observed_at.elapsed().saturating_sub(waited);
        self.context.record(Kind::Decided { said, thought, exchanges });
        self.context.report(Report { thought: None, usage });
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
