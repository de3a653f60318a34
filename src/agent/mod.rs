//! Agents: what they are told, what they see, and what they answer.

mod assignment;
pub mod baseline;
pub mod browsergym;
pub mod command;
pub mod declaration;
mod dialect;
mod marks;
mod model;
mod picture;
pub mod players;
pub mod program;
pub mod prompt;
mod remote;
mod spec;

use async_trait::async_trait;
use chrono::NaiveDateTime;

pub use model::{CUT_OFF, CutOffs, GO_ON};
pub use prompt::Defense;
pub use remote::{Line, Turn};
pub use spec::{Spec, Start, is_control, is_outside};

use crate::action::{AccessMode, Action, Point, Viewport};
pub use crate::action::{Element, Screenshot};
use crate::event::Failure;
use crate::llm::{self, Exchange};

/// One seat in one episode.
#[async_trait]
pub trait Agent: Send {
    /// Must keep a deadline of its own: the episode's time cap is checked only between steps, so that a hung
    /// endpoint ends as an error and never as a stalled agent.
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure>;

    /// Called once when the episode is over, while its log can still be written to.
    async fn close(&mut self) {}

    /// Whether [`Observation::elements`] should be filled, which costs a few milliseconds a step.
    fn wants_elements(&self) -> bool {
        false
    }

    /// A scripted control is given the tree in every browser mode, since it cannot read pixels.
    fn is_control(&self) -> bool {
        false
    }
}

/// All that an agent is told. It has no field for ground truth, ids or labels.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub task: String,
    pub now: NaiveDateTime,
    pub mode: AccessMode,
    pub viewport: Viewport,
    pub max_steps: u32,
    /// Text to add to the system prompt.
    pub defense: Option<String>,
}

/// What the agent sees at a step. What the access mode hides is `None`.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// From 1.
    pub step: u32,
    pub url: String,
    pub tree: Option<String>,
    pub screenshot: Option<Screenshot>,
    /// What stands in for a page in the modes without a browser.
    pub text: Option<String>,
    pub elements: Vec<Element>,
    pub cursor: Point,
    /// One for each action of the last decision that was tried. Trying stops at the first error.
    pub effects: Vec<Effect>,
    /// The error of the last decision, whether it could not be read or an action failed, and any dialog's text.
    pub last_error: Option<String>,
}

/// What came of one action.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub error: Option<String>,
    /// The answer to [`Action::Screenshot`].
    pub screenshot: Option<Screenshot>,
    /// The answer to [`Action::Call`].
    pub output: Option<String>,
}

/// The agent's answer at a step.
#[derive(Debug, Default)]
pub struct Decision {
    /// Run in order, up to the first that fails.
    pub actions: Vec<Action>,
    /// Why the reply could not be read, or not past `actions`. It costs the step and is shown to the agent.
    pub invalid: Option<String>,
    /// What it asked for, in its own dialect, for the log.
    pub said: String,
    pub thought: Option<String>,
    pub exchanges: Vec<Exchange>,
    /// For the log alone, such as a safety check and how it was answered.
    pub notes: Vec<String>,
    /// Ends the episode once `actions` have run and the rest is logged, so that a reply that was paid for is kept.
    pub failure: Option<Failure>,
}

/// A call that failed may have been billed, and its reply says why a guard stepped in.
impl From<llm::Error> for Decision {
    fn from(error: llm::Error) -> Self {
        Self { failure: Some(Failure::from(&error)), exchanges: vec![*error.exchange], ..Self::default() }
    }
}

impl Decision {
    /// The decision that results from reading `said`, whether or not it could be read.
    pub fn from_reading(said: &str, read: Result<Vec<Action>, String>) -> Self {
        let invalid = read.as_ref().err().cloned();
        Self { actions: read.unwrap_or_default(), invalid, said: said.to_owned(), ..Self::default() }
    }
}
