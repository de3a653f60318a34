//! The `tools` access mode, in which an owner calls tools and reads their results as text.

use std::sync::Arc;

use serde_json::Value;

use super::{ActorContext, Effect, Observation, Prepared, Tools, writes};
use crate::action::Action;
use crate::event::{Failure, Kind};

/// An owner's tools, and what they have returned since the last observation.
pub struct ToolCalls {
    tools: Arc<dyn Tools>,
    /// A result counts as shown only once the agent has it, which is after the rest of its batch has run.
    results: Vec<String>,
    notice: Option<String>,
}

impl ToolCalls {
    pub fn new(tools: Arc<dyn Tools>) -> Self {
        Self { tools, results: Vec::new(), notice: None }
    }

    pub(super) fn begin_turn(&mut self) {
        self.notice = Some(self.tools.notice().to_string());
    }

    pub(super) fn observe(&mut self, context: &ActorContext) -> Observation {
        let text = self.notice.take();
        self.results.drain(..).chain(text.clone()).for_each(|text| context.record(Kind::Shown { text }));
        Observation { text, ..Observation::default() }
    }

    pub(super) async fn act(&mut self, context: &ActorContext, action: &Action) -> Result<Effect, Failure> {
        let answer = match action {
            Action::Call { tool, arguments } => self.call(context, tool, arguments).await,
            Action::Finish { .. } | Action::Decline { .. } => return Ok(Effect::default()),
            _ => Err("there is no browser here; call one of the tools".to_owned()),
        };
        self.tools.check()?;
        let (output, error) = (answer.as_ref().ok().map(ToString::to_string), answer.err());
        self.results.extend(output.clone());
        Ok(Effect { output, error, ..Effect::default() })
    }

    async fn call(&self, context: &ActorContext, tool: &str, arguments: &Value) -> Result<Value, String> {
        let op = match self.tools.prepare(tool, arguments)? {
            Prepared::Answer(result) => return Ok(result),
            Prepared::Write(op) => context.guarded(op, |ruling| context.record(ruling)).await,
        };
        let op = op.map_err(|reason| writes::blocked(&reason))?;
        self.tools.commit(op, &|op, disclosure| context.record(Kind::Applied { op, disclosure }))
    }
}
