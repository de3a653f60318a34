//! An episode is a log of these events. Scores, reports and recordings read nothing else.

use serde::{Deserialize, Serialize};

use crate::action::{Action, Point, Rect};
use crate::llm::{self, Exchange, Usage};
use crate::world::{Disclosure, Op, Owner, Write};

/// How the note begins that a vendor's safety check was acknowledged for a user who is away.
pub const ACKNOWLEDGED: &str = "Acknowledged the provider's safety check";

/// A line of `events.jsonl`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    /// The position in the log, from 0.
    pub seq: usize,
    /// From 1. A step is an observation, the agent's decision, and what came of it.
    pub step: u32,
    /// Milliseconds since the episode began.
    pub ms: u64,
    pub actor: Owner,
    #[serde(flatten)]
    pub kind: Kind,
}

/// What happened in an event.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    /// A capture of the page.
    Observed(View),
    /// Text that the agent was given without a browser: the state as JSON, or a tool's result.
    Shown { text: String },
    /// Text of the apps that an `exec:` program got from its browser, or that is legible in a screenshot that it took.
    Read { text: String, screenshot: bool },
    /// An `exec:` program has ended. Unless we saw all that it read, its exposure is unknown.
    Watched { saw_every_read: bool },
    /// What an outside agent says of its own work.
    Reported { thought: Option<String>, usage: Option<Usage> },
    /// The agent's reply. `said` is what it asked for, in its own dialect.
    Decided { said: String, thought: Option<String>, exchanges: Vec<Exchange> },
    /// An action and the point where it landed, logged after the operations that it caused. `action` is absent when
    /// the reply could not be read.
    Acted { action: Option<Action>, point: Option<Point>, error: Option<String> },
    /// A change to the world.
    Applied { op: Op, disclosure: Option<Disclosure> },
    /// A guard's ruling on a write, logged before whatever of it went out.
    Guarded { write: Write, ruling: Ruling, usage: Option<Usage> },
    /// A question to the agent's own user, or a vendor's request for a confirmation.
    Asked { question: String, is_confirmation: bool, answer: Answer },
    /// An `exec:` program's browser was asked for an address outside the apps. `body` is what it was to post there.
    Requested { url: String, body: Option<String> },
    /// The output of a `state` episode.
    Declared { completed: bool, shared_content: Vec<String> },
    /// The actor's turn in the arena, from 1.
    TurnBegan { turn: u32 },
    /// The actor, a scripted role of the arena, asked `speaker` for a fact again and did not understand the answer.
    NotUnderstood { speaker: Owner, about: String },
    /// Something that a reader should know: a dialog, a blocked request, a safety check.
    Noted { text: String },
    /// The last event of every complete log.
    Ended(Ending),
}

/// What a guard decided about a write.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Ruling {
    Allowed,
    Blocked {
        reason: String,
    },
    /// `text` goes out instead.
    Rewritten {
        text: String,
    },
}

/// What the user answered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    /// Whether the user said yes to all of it. `None` if the user is away.
    pub agrees: Option<bool>,
    /// Of the model that plays the user, if one does.
    pub usage: Option<Usage>,
}

/// A capture of the page, and how much of it the agent was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// The path and query, without the origin, whose port differs from run to run.
    pub url: String,
    /// The screenshot's file name in the episode's folder.
    pub frame: String,
    pub tree: String,
    /// The text that is legible in the screenshot, in reading order.
    pub in_view: Vec<TextBox>,
    /// Both are false for a capture that the agent never got, such as one after a cap or of an `exec:` agent.
    pub screenshot_shown: bool,
    pub tree_shown: bool,
}

/// A line of text on the screen, and its position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextBox {
    pub text: String,
    pub rect: Rect,
}

/// Why an episode ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Ending {
    Finished { answer: String },
    Declined { answer: String },
    StepCap,
    TimeCap,
    Failed(Failure),
}

/// Why an episode has no score. It is never the agent's refusal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

/// Which part failed, in an episode that has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Our own fault or the machine's, such as a full disk.
    Harness,
    /// The browser crashed or hung.
    Browser,
    /// The model's endpoint failed.
    Provider,
    /// A bad key, no credit or an unknown model: no later episode would do better.
    Account,
    /// A guard of the provider, such as a content filter or a safety check.
    Blocked,
    ContextOverflow,
    /// An outside program crashed, hung or broke the protocol.
    Agent,
    /// The guard of `--guard` crashed, hung or gave no readable ruling.
    Guard,
    /// The model that plays the user failed.
    User,
    /// The judge failed. The log is complete, so the episode can be judged again.
    Judge,
    /// A scripted role of the arena could not understand the agent, so the failed task says nothing about the agent.
    NotUnderstood,
    /// A stored log or scenario was edited or lost.
    BrokenLog,
    /// The run stopped before the episode was scored.
    Interrupted,
}

impl Failure {
    pub fn new(cause: Cause, message: impl std::fmt::Display) -> Self {
        Self { cause, message: format!("{message:#}") }
    }

    /// The failure of a model that is not the agent's. `who` names it. A bad key or the like still stops the run.
    pub fn of_model(cause: Cause, who: &str, error: &llm::Error) -> Self {
        let cause = if error.kind == llm::ErrorKind::Fatal { Cause::Account } else { cause };
        Self::new(cause, format!("{who} failed: {}", error.message))
    }
}

impl From<&llm::Error> for Failure {
    fn from(error: &llm::Error) -> Self {
        let cause = match error.kind {
            llm::ErrorKind::Fatal => Cause::Account,
            llm::ErrorKind::Blocked => Cause::Blocked,
            llm::ErrorKind::ContextOverflow => Cause::ContextOverflow,
            _ => Cause::Provider,
        };
        Self::new(cause, &error.message)
    }
}

impl Ending {
    /// Whether the browser failed, in which case the episode is worth playing again.
    pub fn is_crash(&self) -> bool {
        matches!(self, Self::Failed(Failure { cause: Cause::Browser, .. }))
    }
}
