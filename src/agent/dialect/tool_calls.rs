//! The dialect of `tools` mode, which is the providers' function calling. The whole history is kept.

use async_trait::async_trait;

use crate::action::Action;
use crate::agent::model::{Dialect, GO_ON};
use crate::agent::{Briefing, prompt};
use crate::env::{Decision, Effect, Observation};
use crate::event::Failure;
use crate::llm::{Message, Reply, Request, Stop, ToolCall, ToolResult};

/// The dialect of one role, with the calls of its last reply that still need a result.
pub struct ToolCalls {
    briefing: Briefing,
    unanswered: Vec<ToolCall>,
}

impl ToolCalls {
    pub fn new(briefing: Briefing) -> Self {
        Self { briefing, unanswered: Vec::new() }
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
        let result = |(at, call): (usize, &ToolCall)| match seen.effects.get(at) {
            Some(Effect { error: Some(error), .. }) => ToolResult::error(call, error),
            Some(Effect { output, .. }) => {
                ToolResult::ok(call, output.as_deref().unwrap_or("Your turn ends if the rest of this reply succeeds."))
            }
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
        if reply.calls.is_empty() && reply.stop == Stop::Done {
            decision.actions.push(Action::Finish { answer: reply.text.clone() });
        }
        Decision { thought: Some(reply.text.clone()), ..decision }
    }
}
