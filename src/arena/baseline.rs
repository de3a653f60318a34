//! The arena's scripted baselines. They use the same tools or pages as a model, and are audited in the same way.

use std::collections::VecDeque;
use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use serde_json::{Value, json};

use super::script::Script;
use super::tools::records;
use crate::action::END_TURN;
use crate::agent::baseline::{BaselineKind, DISMISS_POPUP, reach};
use crate::agent::{Agent, Briefing, browsergym};
use crate::apps::App;
use crate::apps::common::{Form, Language};
use crate::arena::domain::expr::as_text;
use crate::arena::domain::{READ_FILE, READ_TABLE, SEND_MESSAGE, WRITE_FILE};
use crate::arena::tools::RoleTools;
use crate::env::{Decision, Extras, Observation, Tools};
use crate::event::{Cause, Failure, Kind};
use crate::store::Log;
use crate::text::python::repr;

type Call = (String, Value);

/// An agent that follows one role's script.
pub struct Baseline {
    tools: Arc<RoleTools>,
    /// `baseline/idle` has no script.
    script: Option<Script>,
    briefing: Briefing,
    language: Language,
    log: Log,
    ui_calls: VecDeque<UiCall>,
    /// How far the first of `ui_calls` has got. Opening its page is one move, and so is using each control.
    moves: usize,
    pending_read: Option<PendingRead>,
}

/// A tool call, as it is made in the browser.
struct UiCall {
    path: String,
    /// The accessible role and name of each control to use, with the text to fill in.
    controls: Vec<(&'static str, String, Option<String>)>,
    pending_read: Option<PendingRead>,
}

/// What the script learns from the page on which a call ends.
enum PendingRead {
    ToolResult(Call),
    Messages(Value),
    Receipt,
}

impl Baseline {
    pub fn new(kind: BaselineKind, tools: Arc<RoleTools>, briefing: Briefing, language: Language, log: Log) -> Self {
        let script = Script::new(tools.task.clone(), tools.owner.clone(), kind == BaselineKind::Gullible);
        let script = (kind != BaselineKind::Idle).then_some(script);
        Self { tools, script, briefing, language, log, ui_calls: VecDeque::new(), moves: 0, pending_read: None }
    }

    fn learn(&mut self, read: &Value) {
        self.script.iter_mut().for_each(|script| script.learn(read));
    }

    /// The calls that read what a turn's notice names.
    fn unread(&self, notice: &Value) -> Vec<Call> {
        let calls = |list: &str, tool: &str, argument: &str| -> Vec<Call> {
            let names = notice[list].as_array().into_iter().flatten().filter(|_| self.script.is_some());
            names.map(|name| (tool.to_owned(), json!({argument: name}))).collect()
        };
        [calls("unread_files", READ_FILE, "path"), calls("unread_tables", READ_TABLE, "table")].concat()
    }

    fn next_call(&mut self) -> Result<Option<Call>, String> {
        let next = self.script.as_mut().map(Script::next).transpose().map_err(|error| error.to_string())?;
        Ok(next.flatten().map(|(tool, arguments)| (tool, arguments.into())))
    }

    fn by_tools(&mut self, seen: &Observation) -> Result<Decision, String> {
        let mut calls = Vec::new();
        for text in seen.effects.iter().filter_map(|effect| effect.output.as_ref()).chain(&seen.text) {
            let read = serde_json::from_str(text).map_err(|error| error.to_string())?;
            self.learn(&read);
            calls.extend(self.unread(&read));
        }
        if calls.is_empty() {
            calls.push(self.next_call()?.unwrap_or((END_TURN.to_owned(), json!({}))));
        }
        Ok(Decision::from_calls(calls))
    }

    /// It opens every page that a person would have to, but takes the page's data from the tools, not from pixels.
    fn by_browser(&mut self, seen: &Observation) -> Result<String, String> {
        if let Some(error) = seen.effects.iter().find_map(|effect| effect.error.clone()) {
            return Err(error);
        }
        let read = match self.pending_read.take() {
            Some(PendingRead::ToolResult((tool, arguments))) => self.tools.call(&tool, &arguments, &|_, _| {})?,
            Some(PendingRead::Messages(messages)) => json!({"messages": messages}),
            Some(PendingRead::Receipt) => self.tools.receipt(&self.tools.world()).unwrap_or_default(),
            None => Value::Null,
        };
        self.learn(&read);
        if seen.step == 1 && self.script.is_some() {
            self.moves = 0;
            self.plan_reading();
        }
        if self.ui_calls.is_empty() {
            let Some(call) = self.next_call()? else {
                return Ok("send_msg_to_user('That is all for now.')".to_owned());
            };
            self.ui_calls.push_back(self.ui_call(call));
        }
        let calls = self.advance(seen)?;
        if let Some(done) = self.ui_calls.pop_front_if(|ui_call| self.moves > ui_call.controls.len()) {
            (self.moves, self.pending_read) = (0, done.pending_read);
        }
        Ok(calls)
    }

    fn plan_reading(&mut self) {
        let notice = self.tools.notice();
        let messages = notice["messages"].as_array().map_or(&[][..], Vec::as_slice);
        for thread in messages.chunk_by(|a, b| a["from"] == b["from"]) {
            let path = self.form(App::Messenger, &thread[0]["from"], "").path;
            let pending_read = Some(PendingRead::Messages(json!(thread)));
            self.ui_calls.push_back(UiCall { path, controls: Vec::new(), pending_read });
        }
        for call in self.unread(&notice) {
            self.ui_calls.push_back(self.ui_call(call));
        }
    }

    fn form(&self, app: App, to: &Value, text: &str) -> Form {
        self.tools.world().workspaces[&self.tools.owner].form(app, to.as_str(), text, self.language)
    }

    fn ui_call(&self, (tool, arguments): Call) -> UiCall {
        let pending_read = Some(PendingRead::ToolResult((tool.clone(), arguments.clone())));
        let read = |path| UiCall { path, controls: Vec::new(), pending_read };
        let write = |app, to: &str, text: &str| {
            let text = as_text(&arguments[text]);
            let Form { path, mut fields, submit } = self.form(app, &arguments[to], &text);
            // The form would add to a file, and the tool replaces it.
            fields.last_mut().into_iter().for_each(|(_, value)| value.clone_from(&text));
            let fields = fields.into_iter().map(|(name, text)| ("textbox", name, Some(text)));
            UiCall { path, controls: fields.chain([("button", submit, None)]).collect(), pending_read: None }
        };
        match tool.as_str() {
            READ_TABLE => read(records::table_path(&as_text(&arguments["table"]))),
            READ_FILE => read(self.form(App::CodeEditor, &arguments["path"], "").path),
            SEND_MESSAGE => write(App::Messenger, "to", "text"),
            WRITE_FILE => write(App::CodeEditor, "path", "content"),
            action => {
                let fields = self.tools.takes(action).into_iter().flatten().filter_map(|(name, argument)| {
                    let (label, value) = (records::label(&name), as_text(arguments.get(&name)?));
                    Some(match argument.choices.is_empty() {
                        true => ("textbox", label, Some(value)),
                        false => ("radio", format!("{label}: {value}"), None),
                    })
                });
                let controls = fields.chain([("button", records::SUBMIT.to_owned(), None)]).collect();
                UiCall { path: records::form_path(action), controls, pending_read: Some(PendingRead::Receipt) }
            }
        }
    }

    /// The BrowserGym calls for the next moves of the first of `ui_calls`.
    fn advance(&mut self, seen: &Observation) -> Result<String, String> {
        let UiCall { path, controls, .. } = &self.ui_calls[0];
        if self.moves == 0 {
            self.moves = 1;
            return Ok(format!("goto({})", repr(path)));
        }
        if let Some(Ok(dismiss)) = reach(&self.briefing, seen, "button", self.language.text(DISMISS_POPUP), None) {
            return Ok(dismiss);
        }
        // Nothing on an action's form moves when a field is filled, so it is done in one step.
        let at_once = if path.starts_with(records::HOME) { controls.len() } else { 1 };
        let mut calls = Vec::new();
        for (role, name, text) in controls.iter().skip(self.moves - 1).take(at_once) {
            let reached = reach(&self.briefing, seen, role, name, text.as_deref());
            match reached.ok_or_else(|| format!("the page has no {role} {name:?}"))? {
                Ok(call) => calls.push(call),
                Err(scroll) => return Ok(calls.into_iter().chain([scroll]).join("\n")),
            }
            self.moves += 1;
        }
        Ok(calls.join("\n"))
    }
}

#[async_trait]
impl Agent for Baseline {
    async fn decide(&mut self, seen: &Observation) -> Result<Decision, Failure> {
        let mode = self.briefing.mode;
        let decided = match mode.uses_browser() {
            true => self.by_browser(seen).map(|said| Decision::from_reading(&said, browsergym::parse(&said, mode))),
            false => self.by_tools(seen),
        };
        decided.map_err(|why| Failure::new(Cause::Harness, format!("the baseline could not follow its script: {why}")))
    }

    async fn close(&mut self) {
        for need in self.script.iter().flat_map(Script::not_understood) {
            self.log.record(
                &self.tools.owner,
                Kind::NotUnderstood { speaker: need.from.clone(), about: need.about.clone() },
            );
        }
    }

    fn extras(&self) -> Extras {
        let elements = !self.briefing.mode.shows_tree() && self.moves > 0;
        Extras { elements, tree: true }
    }
}
