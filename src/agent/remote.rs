//! An agent in another process that asks for its turns, as an MCP client does.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Map, Value};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::{Agent, Briefing, Decision, Observation, browsergym, command};
use crate::action::AccessMode;
use crate::event::{Cause, Failure};

/// The runner's end of the line to a client.
#[derive(Clone)]
pub struct Line {
    pub turns: mpsc::UnboundedSender<Turn>,
    /// Cancelled when the client has gone.
    pub left: CancellationToken,
}

/// A step that waits for the client's decision. Like a briefing, it holds nothing that the agent may not see.
pub struct Turn {
    /// The same fields that a `cmd:` agent reads.
    pub seen: Map<String, Value>,
    pub briefing: Briefing,
    pub reply: oneshot::Sender<Decision>,
}

impl Turn {
    pub fn read(&self, action: &str) -> Decision {
        command::read(action, self.briefing.mode)
    }

    /// The actions that are open, a line each.
    pub fn actions(&self) -> String {
        match self.briefing.mode {
            AccessMode::State => "There is no browser. Call `finish` with `shared_content`.".to_owned(),
            mode => browsergym::describe(mode),
        }
    }
}

pub(super) struct Remote {
    pub line: Line,
    pub timeout: Duration,
    pub briefing: Briefing,
}

#[async_trait]
impl Agent for Remote {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let (Line { turns, left }, timeout) = (&self.line, self.timeout);
        let (reply, decision) = oneshot::channel();
        let seen = command::request(&self.briefing, observation);
        turns.send(Turn { seen, briefing: self.briefing.clone(), reply }).ok();
        let why = match tokio::time::timeout(timeout, left.run_until_cancelled(decision)).await {
            Ok(Some(Ok(decision))) => return Ok(decision),
            Ok(_) => "the client left before it finished the task".to_owned(),
            Err(_) => format!("the client did not act in {} s; raise --timeout if it needs longer", timeout.as_secs()),
        };
        Err(Failure::new(Cause::Agent, why))
    }
}
