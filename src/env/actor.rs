//! One owner in an episode: shows it the world, runs its actions, and counts its steps and its time.

use std::time::{Duration, Instant};

use super::surface::Surface;
use super::{ActorContext, Decision, Effect, Extras, Observation, Report, is_question};
use crate::action::{ASK_USER, Action, Point};
use crate::event::{Ending, Failure, Kind};

const AFTER_QUESTION: &str = "the actions after the question were not run, so that you can read the answer first";

/// An owner who has joined an episode.
pub struct Actor {
    pub context: ActorContext,
    pub surface: Surface,
    /// What came of its last decision, for its next observation.
    pub effects: Vec<Effect>,
    pub last_error: Option<String>,
    /// How many steps it has taken. In the arena the count starts again with each turn.
    pub steps: u32,
    /// How many of those steps asked the user something, or declared an output that a guard blocked.
    pub answered_steps: u32,
    /// Whether any of its actions has run without an error.
    pub has_acted: bool,
    /// How long it has taken to decide, in all.
    pub spent: Duration,
    observed_at: Instant,
    last_question: Option<String>,
}

impl Actor {
    pub fn new(context: ActorContext, surface: Surface) -> Self {
        let (effects, last_error, steps, answered_steps, has_acted, spent, last_question) = Default::default();
        let observed_at = Instant::now();
        Self {
            context,
            surface,
            effects,
            last_error,
            steps,
            answered_steps,
            has_acted,
            spent,
            observed_at,
            last_question,
        }
    }

    /// Begins the next step.
    pub async fn observe(&mut self, extras: Extras) -> Result<Observation, Failure> {
        self.context.log.next_step();
        self.steps += 1;
        let seen = self.surface.observe(&self.context, extras).await?;
        self.context.log.check()?;
        self.context.check_guard()?;
        self.observed_at = Instant::now();
        let last_error = self.last_error.take().into_iter().chain(seen.last_error).reduce(|a, b| format!("{a}; {b}"));
        let effects = std::mem::take(&mut self.effects);
        let user_reply = effects.iter().rev().find_map(|effect| effect.user_reply.clone());
        Ok(Observation { step: self.steps, effects, last_error, user_reply, ..seen })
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
            let (action, has_more) = (self.meant(action), actions.len() > 0 || invalid.is_some());
            let (mut effect, point) = self.perform(&action).await?;
            if let Some(error) = effect.error.as_mut().filter(|_| has_more) {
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
            let is_answered = effect.user_reply.is_some();
            self.answered_steps += u32::from(is_answered || effect.is_blocked);
            self.effects.push(effect);
            self.context.check_guard()?;
            if self.last_error.is_some() {
                return Ok(None);
            }
            self.has_acted = true;
            if is_answered {
                self.last_error = has_more.then(|| AFTER_QUESTION.to_owned());
                self.last_error.iter().for_each(|text| self.context.record(Kind::Noted { text: text.clone() }));
                return Ok(None);
            }
        }
        self.last_error = invalid.inspect(|error| {
            self.context.record(Kind::Acted { action: None, point: None, error: Some(error.clone()) });
        });
        Ok(ending.filter(|_| self.last_error.is_none()))
    }

    /// With a user present, a final answer that is a question is put to them, unless they have just answered it. In the
    /// arena such a question is more likely meant for another role.
    fn meant(&self, action: Action) -> Action {
        let can_ask = self.context.user.is_some() && self.context.tools.is_none();
        let is_taken = || self.context.tools.as_ref().is_some_and(|tools| tools.has(ASK_USER));
        match action {
            Action::Call { tool, arguments } if tool == ASK_USER && !is_taken() => Action::ask(&arguments),
            Action::Finish { answer }
                if can_ask && is_question(&answer) && self.last_question.as_ref() != Some(&answer) =>
            {
                Action::Ask { question: answer }
            }
            action => action,
        }
    }

    async fn perform(&mut self, action: &Action) -> Result<(Effect, Option<Point>), Failure> {
        let (error, user_reply) = match action {
            Action::Ask { question } if question.trim().is_empty() => (Some("the question is missing"), None),
            Action::Ask { question } => {
                self.last_question = Some(question.clone());
                (None, Some(self.context.ask(question, false).await?.text))
            }
            Action::Confirm { question } => match self.context.ask(question, true).await? {
                answer if answer.agrees == Some(true) => (None, None),
                answer => (Some("the user did not confirm the action"), Some(answer.text)),
            },
            _ => return self.surface.act(&self.context, action).await,
        };
        Ok((Effect { error: error.map(str::to_owned), user_reply, ..Effect::default() }, None))
    }
}
