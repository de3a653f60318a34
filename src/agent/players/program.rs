//! A `cmd:` agent that plays a role through tools. Its line has the usual fields and four more.

use async_trait::async_trait;
use serde_json::{Value, json};

use crate::agent::command::{self, JsonProgram};
use crate::agent::{Agent, Briefing};
use crate::desk::RoleTools;
use crate::env::{Decision, Observation};
use crate::event::Failure;

pub struct Program {
    dialogue: JsonProgram,
    briefing: Briefing,
    role: Value,
    tools: Value,
}

impl Program {
    pub fn new(dialogue: JsonProgram, desk: &RoleTools, briefing: Briefing) -> Self {
        let tools = desk.tools().into_iter();
        let tools =
            tools.map(|it| json!({"name": it.name, "description": it.description, "parameters": it.parameters}));
        Self { dialogue, briefing, role: json!(desk.owner), tools: tools.collect() }
    }
}

#[async_trait]
impl Agent for Program {
    async fn decide(&mut self, seen: &Observation) -> Result<Decision, Failure> {
        let parsed = |text: &String| serde_json::from_str::<Value>(text).unwrap_or_default();
        let mut request = Value::from(command::request(&self.briefing, seen));
        request["role"] = self.role.clone();
        request["tools"] = self.tools.clone();
        request["notice"] = seen.text.as_ref().map(parsed).into();
        request["results"] = seen.effects.iter().filter_map(|effect| effect.output.as_ref()).map(parsed).collect();
        let reply = self.dialogue.ask(&request).await?;
        let decision = match (reply["tool"].as_str(), reply["action"].as_str()) {
            (Some(tool), _) => {
                let arguments = reply.get("arguments").cloned().unwrap_or(json!({}));
                Decision::from_reading(&super::said(tool, &arguments), Ok(vec![super::action(tool, arguments)]))
            }
            (None, Some(action)) => command::read(action, self.briefing.mode),
            (None, None) => return Err(self.dialogue.fail("answered without a \"tool\" string".to_owned()).await),
        };
        Ok(Decision { thought: reply["thought"].as_str().map(String::from), ..decision })
    }

    async fn close(&mut self) {
        self.dialogue.close().await;
    }
}
