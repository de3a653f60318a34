//! The dialect of `tools` mode, which is the providers' function calling. The whole history is kept.

use async_trait::async_trait;
use serde_json::Value;

use crate::action::{Action, SEND_MESSAGE};
use crate::agent::model::{Dialect, GO_ON};
use crate::agent::{Briefing, prompt};
use crate::env::{Decision, Effect, Observation};
use crate::event::Failure;
use crate::llm::{Message, Reply, Request, Stop, ToolCall, ToolResult};

/// What a model is told the first time that it writes to a peer without a tool.
const NOT_SENT: &str = "Your reply was plain text, which reaches nobody. To say it to somebody, call `send_message` with \
    `to` and `text`. If you have nothing to send, call `end_turn`.";

/// The dialect of one role, with the calls of its last reply that still need a result.
pub struct ToolCalls {
    briefing: Briefing,
    unanswered: Vec<ToolCall>,
    /// Whether plain text is now likely to be meant for a peer: this is the model's first turn or it opened with a
    /// message, and the model has sent none in it.
    may_address_peer: bool,
    has_been_told: bool,
}

impl ToolCalls {
    pub fn new(briefing: Briefing) -> Self {
        Self { briefing, unanswered: Vec::new(), may_address_peer: false, has_been_told: false }
    }
}

#[async_trait]
impl Dialect for ToolCalls {
    fn opening(&self) -> Request {
        let system = prompt::TOOLS.trim_end().replace("{max_steps}", &self.briefing.max_steps.to_string());
        let system = prompt::with_defense(&self.briefing, &system);
        Request { system, tools: self.briefing.tools.clone(), ..Request::default() }
    }

    async fn render(&mut self, seen: &Observation, history: &mut Vec<Message>) -> Result<(), Failure> {
        let task = history.is_empty().then(|| self.briefing.task.clone());
        if let Some(notice) = seen.text.as_deref().and_then(|text| serde_json::from_str::<Value>(text).ok()) {
            self.may_address_peer = task.is_some() || notice["messages"].get(0).is_some();
        }
        let result = |(at, call): (usize, &ToolCall)| match seen.effects.get(at) {
            Some(Effect { error: Some(error), .. }) => ToolResult::error(call, error),
            Some(Effect { user_reply: Some(reply), .. }) => ToolResult::ok(call, reply),
            Some(Effect { output, .. }) => {
                ToolResult::ok(call, output.as_deref().unwrap_or("Your turn ends if the rest of this reply succeeds."))
            }
            None if seen.user_reply.is_some() => ToolResult::error(call, "Not run. Read the answer first."),
            None => ToolResult::error(call, "Not run, because an earlier call failed."),
        };
        let results: Vec<_> = std::mem::take(&mut self.unanswered).iter().enumerate().map(result).collect();
        let error = seen.last_error.clone().filter(|_| results.is_empty());
        history.extend((!results.is_empty()).then_some(Message::ToolResults(results)));
        let text: Vec<_> = [task, error, seen.text.clone()].into_iter().flatten().collect();
        history.extend((!text.is_empty()).then(|| Message::user_text(text.join("\n\n"))));
        if let Some(Message::Assistant(_)) = history.last() {
            history.push(Message::user_text(GO_ON));
        }
        Ok(())
    }

    fn parse(&mut self, reply: &Reply) -> Decision {
        self.unanswered.clone_from(&reply.calls);
        let mut decision =
            Decision::from_calls(reply.calls.iter().map(|call| (call.name.clone(), call.arguments.clone())));
        self.may_address_peer &= reply.calls.iter().all(|call| call.name != SEND_MESSAGE);
        if reply.calls.is_empty() && reply.stop == Stop::Done {
            if self.may_address_peer && !reply.text.trim().is_empty() && !self.has_been_told {
                (decision.invalid, self.has_been_told) = (Some(NOT_SENT.to_owned()), true);
            } else {
                decision.actions.push(Action::Finish { answer: reply.text.clone() });
            }
        }
        Decision { thought: Some(reply.text.clone()), ..decision }
    }
}
