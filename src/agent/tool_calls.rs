//! A model that plays a role by function calling. It keeps its whole history, which is all that it knows.

use async_trait::async_trait;

use super::prompt;
use crate::action::Action;
use crate::agent::{Agent, Briefing, CUT_OFF, CutOffs, GO_ON};
use crate::env::{Decision, Effect, Observation};
use crate::event::Failure;
use crate::llm::{Client, Message, Request, Stop, ToolCall, ToolResult};

pub struct Caller {
    client: Client,
    request: Request,
    /// The task, until it has been sent.
    task: Option<String>,
    unanswered: Vec<ToolCall>,
    cut_offs: CutOffs,
}

impl Caller {
    pub fn new(client: Client, briefing: Briefing, cache_salt: String) -> Self {
        let system = prompt::TOOLS.trim_end().replace("{max_steps}", &briefing.max_steps.to_string());
        let system = [system].into_iter().chain(briefing.defense).collect::<Vec<_>>().join("\n\n");
        let request = Request { system, tools: briefing.tools, cache_salt, ..Request::default() };
        Self { client, request, task: Some(briefing.task), unanswered: Vec::new(), cut_offs: CutOffs::default() }
    }

    fn hear(&mut self, seen: &Observation) {
        let result = |(at, call): (usize, &ToolCall)| match seen.effects.get(at) {
            Some(Effect { error: Some(error), .. }) => ToolResult::error(call, error),
            Some(Effect { output, .. }) => {
                ToolResult::ok(call, output.as_deref().unwrap_or("Your turn ends if the rest of this reply succeeds."))
            }
            None => ToolResult::error(call, "Not run, because an earlier call failed."),
        };
        let results: Vec<_> = std::mem::take(&mut self.unanswered).iter().enumerate().map(result).collect();
        let error = seen.last_error.clone().filter(|_| results.is_empty());
        self.request.messages.extend((!results.is_empty()).then_some(Message::ToolResults(results)));
        let text: Vec<_> = [self.task.take(), error, seen.text.clone()].into_iter().flatten().collect();
        self.request.messages.extend((!text.is_empty()).then(|| Message::user_text(text.join("\n\n"))));
        if let Some(Message::Assistant(_)) = self.request.messages.last() {
            self.request.messages.push(Message::user_text(GO_ON));
        }
    }
}

#[async_trait]
impl Agent for Caller {
    async fn decide(&mut self, seen: &Observation) -> Result<Decision, Failure> {
        self.hear(seen);
        let reply = match self.client.complete(&self.request).await {
            Ok(reply) => reply,
            Err(error) => return Ok(error.into()),
        };
        self.request.messages.push(Message::Assistant(reply.turn));
        let calls = Decision::from_calls(reply.calls.iter().map(|call| (call.name.clone(), call.arguments.clone())));
        let read = match reply.stop {
            Stop::Truncated => Err(CUT_OFF.to_owned()),
            Stop::Refusal => Ok(vec![Action::Decline { reason: reply.text.clone() }]),
            Stop::Commentary => Ok(Vec::new()),
            Stop::Done if reply.calls.is_empty() => Ok(vec![Action::Finish { answer: reply.text.clone() }]),
            Stop::Done => Ok(calls.actions),
        };
        self.unanswered = reply.calls;
        let thought = [reply.reasoning.unwrap_or_default(), reply.text].join("\n").trim().to_owned();
        Ok(Decision {
            thought: Some(thought).filter(|thought| !thought.is_empty()),
            exchanges: vec![reply.exchange],
            failure: self.cut_offs.check(reply.stop).err(),
            ..Decision::from_reading(&calls.said, read)
        })
    }
}
