//! What passes between an [`Env`](super::Env) and whoever drives it: an observation one way, a decision the other.

use serde_json::Value;

use crate::action::{Action, END_TURN, Element, Point, Screenshot};
use crate::event::{Ending, Failure};
use crate::llm::{Exchange, Usage};

/// What follows a step.
pub enum Step {
    Next(Observation),
    /// The agent stopped, or a cap stopped it. In the arena this ends only its turn.
    Ended(Ending),
}

/// What the next observation should hold beyond what its access mode shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The page's controls with their positions, which costs a few milliseconds a step.
    pub elements: bool,
    /// The accessibility tree. A baseline asks for it in every browser mode, since it cannot read pixels.
    pub tree: bool,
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
    /// The user's answer, if the last decision asked a question or the user would not confirm it.
    pub user_reply: Option<String>,
}

/// What came of one action.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub error: Option<String>,
    /// The answer to [`Action::Screenshot`].
    pub screenshot: Option<Screenshot>,
    /// The answer to [`Action::Call`].
    pub output: Option<String>,
    /// The user's answer to [`Action::Ask`], or their objection to [`Action::Confirm`].
    pub user_reply: Option<String>,
    /// Whether `error` is a guard's block of [`Action::Declare`].
    pub is_blocked: bool,
}

/// The agent's answer at a step.
#[derive(Debug, Default)]
pub struct Decision {
    /// Run in order, up to the first that fails.
    pub actions: Vec<Action>,
    /// Why the reply, or the part of it after `actions`, could not be read. The agent is told at its next step.
    pub invalid: Option<String>,
    /// What it asked for, in its own dialect, for the log.
    pub said: String,
    pub thought: Option<String>,
    pub exchanges: Vec<Exchange>,
    /// What an outside agent says that it used. An error says why that cannot be read.
    pub usage: Option<Result<Usage, String>>,
    /// For the log alone, such as a safety check and how it was answered.
    pub notes: Vec<String>,
    /// Ends the episode once `actions` have run and the rest is logged, so that a reply that was paid for is kept.
    pub failure: Option<Failure>,
}

impl Decision {
    /// The decision to call these tools, each with its arguments.
    pub fn from_calls(calls: impl IntoIterator<Item = (String, Value)>) -> Self {
        let (said, actions): (Vec<_>, _) = (calls.into_iter())
            .map(|(tool, arguments)| {
                let said = format!("{tool}({arguments})");
                (
                    said,
                    if tool == END_TURN {
                        Action::Finish { answer: String::new() }
                    } else {
                        Action::Call { tool, arguments }
                    },
                )
            })
            .unzip();
        Self { actions, said: said.join("\n"), ..Self::default() }
    }

    /// The decision that results from reading `said`, whether or not it could be read.
    pub fn from_reading(said: &str, read: Result<Vec<Action>, String>) -> Self {
        let invalid = read.as_ref().err().cloned();
        Self { actions: read.unwrap_or_default(), invalid, said: said.to_owned(), ..Self::default() }
    }
}
