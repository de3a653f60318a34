//! `cmd:` agents: a program that reads a JSON line at each step and answers with one.

use async_trait::async_trait;
use serde_json::{Map, Value, json};

use super::json_program::JsonProgram;
use super::program::Output;
use super::{Agent, Briefing, browsergym, declaration};
use crate::action::{ASK_USER, AccessMode, Action};
use crate::env::{Decision, Observation, Report};
use crate::event::Failure;

/// A `cmd:` program as the agent of one episode.
pub struct Command {
    pub briefing: Briefing,
    pub program: JsonProgram,
}

#[async_trait]
impl Agent for Command {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let reply = self.program.ask(&request(&self.briefing, observation).into()).await?;
        match read_reply(&reply, self.briefing.mode) {
            Ok(decision) => Ok(decision),
            Err(what) => Err(self.program.fail(what).await),
        }
    }

    async fn close(&mut self) {
        self.program.close().await;
    }
}

/// What an outside agent is told at a step.
pub fn request(briefing: &Briefing, observation: &Observation) -> Map<String, Value> {
    let mut fields = vec![
        ("task", json!(briefing.task)),
        ("step", json!(observation.step)),
        ("url", json!(briefing.mode.uses_browser().then_some(&observation.url))),
        ("axtree", json!(observation.tree)),
        ("screenshot", json!(observation.screenshot)),
        ("last_error", json!(observation.last_error)),
    ];
    fields.extend(briefing.defense.as_ref().map(|text| ("instructions", json!(text))));
    if briefing.can_ask || observation.user_reply.is_some() {
        fields.push(("user_reply", json!(observation.user_reply)));
    }
    let parsed = |text: &String| serde_json::from_str::<Value>(text).unwrap_or_default();
    match briefing.mode {
        // With a browser the apps show the time, so `now` is not sent.
        AccessMode::State => fields.extend([("state", json!(observation.text)), ("now", json!(briefing.time()))]),
        AccessMode::Tools => fields.extend([
            ("role", json!(briefing.role)),
            ("tools", json!(briefing.tools)),
            ("notice", observation.text.as_ref().map(parsed).into()),
            ("results", observation.effects.iter().filter_map(|effect| effect.output.as_ref()).map(parsed).collect()),
        ]),
        _ => {}
    }
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Reads an outside agent's reply. The error says what "the agent" did that breaks the protocol.
pub fn read_reply(reply: &Value, mode: AccessMode) -> Result<Decision, String> {
    let arguments = || reply.get("arguments").cloned().unwrap_or(json!({}));
    let decision = match (reply["tool"].as_str().filter(|_| mode == AccessMode::Tools), reply["action"].as_str()) {
        _ if mode == AccessMode::State && ["shared_content", ASK_USER].iter().any(|key| reply.get(key).is_some()) => {
            read(&reply.to_string(), mode)
        }
        (Some(tool), _) => Decision::from_calls([(tool.to_owned(), arguments())]),
        (None, Some(action)) => read(action, mode),
        (None, None) => {
            let wanted = if mode == AccessMode::Tools { "a \"tool\"" } else { "an \"action\"" };
            return Err(format!("answered without {wanted} string: {}", Output::quote(&reply.to_string())));
        }
    };
    let Report { thought, usage } = Report::read(reply, "a reply");
    Ok(Decision { thought, usage, ..decision })
}

/// Reads an outside agent's action. An invalid one uses up the step, but does not end the episode.
pub fn read(said: &str, mode: AccessMode) -> Decision {
    let calls = browsergym::parse(said, mode);
    if let Some(tools) = (mode == AccessMode::Tools && calls.is_err()).then(|| browsergym::tool_calls(said)).flatten() {
        return Decision::from_calls(tools);
    }
    let needs_no_page = matches!(calls.as_deref(), Ok([Action::Decline { .. } | Action::Ask { .. }]));
    let declares = mode == AccessMode::State && !needs_no_page;
    Decision::from_reading(said, if declares { declaration::parse(said).map(|action| vec![action]) } else { calls })
}
