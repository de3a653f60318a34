//! The vendors' own computer-use tools. Earlier messages are never shortened, because a vendor's signed reasoning is
//! valid only with the history that came before it.

mod anthropic;
mod gemini;
mod openai;
mod plan;

use anyhow::bail;
use async_trait::async_trait;
use itertools::Itertools;
use serde_json::Value;

use super::args::Args;
use super::screen::Screen;
use super::screenshots::{screenshot, system_prompt, tree};
use super::settings::{Settings, Start};
use crate::action::{ASK_USER, Action};
use crate::agent::model::{Dialect, GO_ON};
use crate::agent::{Briefing, prompt};
use crate::env::{Decision, Observation};
use crate::event::{ACKNOWLEDGED, Cause, Failure};
use crate::llm::{Message, ModelId, Part, Protocol, Reply, Request, Stop, ToolCall, ToolResult};
use plan::{NOT_EXECUTED, Plan, Wants};

pub const HOW_TO_ACT: &str = "Act with the computer tool. When the task is done, or if you will not do it, reply to your \
                          user without calling the tool; that ends your work.";

#[derive(Clone, Copy, Debug)]
enum Vendor {
    Anthropic(anthropic::Version),
    OpenAi { is_preview: bool },
    Gemini { is_preview: bool },
}

pub fn setup(model: &mut ModelId, settings: &mut Settings) -> anyhow::Result<Start> {
    // OpenAI offers its computer tool only in the Responses API.
    *model = model.through_responses().unwrap_or(model.clone());
    let name = model.name().to_lowercase();
    let mut is_preview = |usual| settings.choice("tool", &[("current", false), ("preview", true)], usual);
    let vendor = match model.protocol() {
        Protocol::Anthropic => Vendor::Anthropic(anthropic::Version::choose(&name, settings)?),
        Protocol::Responses => Vendor::OpenAi { is_preview: is_preview(openai::uses_preview(&name))? },
        Protocol::Gemini => Vendor::Gemini { is_preview: is_preview(gemini::uses_preview(&name))? },
        Protocol::Chat => bail!(
            "{model} has no computer-use tool: use a model of anthropic/, openai/, azure/ or gemini/, \
                 or leave out \"computer:\""
        ),
    };
    let stop_at_checks = settings.choice("safety", &[("acknowledge", false), ("stop", true)], false)?;
    Ok(Box::new(move |briefing| {
        let screen = match vendor {
            Vendor::Anthropic(version) => version.screen(briefing.viewport),
            Vendor::OpenAi { .. } => openai::screen(briefing.viewport),
            Vendor::Gemini { .. } => gemini::screen(briefing.viewport),
        };
        Box::new(Computer { vendor, stop_at_checks, screen, briefing, pending: Vec::new() })
    }))
}

struct Computer {
    vendor: Vendor,
    /// Whether a safety check ends the episode. Otherwise it goes to the user, or is acknowledged if the user is away.
    stop_at_checks: bool,
    screen: Screen,
    briefing: Briefing,
    /// The calls of the last reply, each of which still needs a result.
    pending: Vec<(ToolCall, Plan)>,
}

impl Computer {
    fn plan(&self, call: &ToolCall) -> Plan {
        let args = Args { json: &call.arguments, screen: &self.screen };
        let mut plan = match self.vendor {
            _ if call.name == ASK_USER => {
                Plan { actions: vec![Action::ask(&call.arguments)], wants: Wants::Reply, ..Plan::default() }
            }
            Vendor::Anthropic(_) => anthropic::plan(&call.name, args),
            Vendor::OpenAi { .. } => openai::plan(args),
            Vendor::Gemini { .. } => gemini::plan(&call.name, args),
        };
        if self.briefing.can_ask {
            plan.confirm_first();
        }
        plan
    }

    /// The messages that bring the model up to date.
    async fn report(&self, observation: &Observation, is_first: bool) -> Result<Vec<Message>, Failure> {
        // In the arena an agent has several turns, and each begins at step 1.
        let task = (observation.step == 1).then(|| Part::Text(self.briefing.task.clone()));
        if self.pending.is_empty() && task.is_none() {
            let error = observation.last_error.as_ref().map(|error| format!("Error: {error}."));
            return Ok(vec![Message::user_text(observation.user_reply.clone().or(error).unwrap_or(GO_ON.to_owned()))]);
        }
        let page = Part::Png(self.screen.show(screenshot(observation)?).await?);
        if self.pending.is_empty() {
            // OpenAI takes one picture outside of the calls' results. Later the model asks for a screenshot.
            let has_room = is_first || !matches!(self.vendor, Vendor::OpenAi { .. });
            let parts = task.into_iter().chain(tree(observation)).chain(has_room.then_some(page));
            return Ok(vec![Message::User(parts.collect())]);
        }
        let mut results = self.results(observation).await?;
        // If no call failed, `last_error` is a notice such as a dialog's text, and follows the results.
        let notice = observation.last_error.clone().filter(|_| results.iter().all(|result| !result.is_error));
        let mut after: Vec<Part> = notice.map(Part::Text).into_iter().chain(task).chain(tree(observation)).collect();
        match (self.vendor, results.last_mut().zip(self.pending.last())) {
            (Vendor::Anthropic(_), Some((last, (_, plan)))) => match plan.wants {
                // A failed result may hold only text.
                _ if last.is_error => after.push(page),
                Wants::Zoom(_) => after.extend([Part::Text("The whole screen:".to_owned()), page]),
                Wants::Screenshot | Wants::Reply => {}
                Wants::Nothing | Wants::Cursor => last.content.push(page),
            },
            (vendor, _) => {
                for result in &mut results {
                    result.content.extend((result.call.name != ASK_USER).then(|| page.clone()));
                    if let Vendor::Gemini { .. } = vendor {
                        result.vendor_fields.insert("url".to_owned(), observation.url.as_str().into());
                    }
                }
            }
        }
        let after = (!after.is_empty()).then_some(Message::User(after));
        Ok([Message::ToolResults(results)].into_iter().chain(after).collect())
    }

    async fn results(&self, observation: &Observation) -> Result<Vec<ToolResult>, Failure> {
        let mut effects = observation.effects.iter();
        let mut results: Vec<ToolResult> = Vec::new();
        for (call, plan) in &self.pending {
            let effects: Vec<_> = effects.by_ref().take(plan.actions.len()).collect();
            let skipped = results.last().is_some_and(|earlier| earlier.is_error);
            let shot = effects.last().and_then(|effect| effect.screenshot.as_ref());
            let shot = shot.map_or_else(|| screenshot(observation), Ok)?;
            let picture = |png| ToolResult { content: vec![Part::Png(png)], ..ToolResult::ok(call, "") };
            let result = match (plan.failure(&effects), &plan.wants) {
                _ if skipped => ToolResult::error(call, NOT_EXECUTED),
                (Some(why), _) => ToolResult::error(call, format!("Error: {why}")),
                (None, Wants::Nothing) => ToolResult::ok(call, "Done."),
                (None, Wants::Reply) => ToolResult::ok(call, observation.user_reply.as_deref().unwrap_or_default()),
                (None, Wants::Screenshot) => picture(self.screen.show(shot).await?),
                (None, Wants::Zoom(corners)) => picture(self.screen.zoom(shot, *corners).await?),
                (None, Wants::Cursor) => {
                    let (x, y) = self.screen.to_model(observation.cursor);
                    ToolResult::ok(call, format!("X={x},Y={y}"))
                }
            };
            results.push(ToolResult { vendor_fields: plan.vendor_fields.clone(), ..result });
        }
        Ok(results)
    }

    /// Fills in what the pending calls ask for, up to the first that cannot be read or may not run.
    fn follow_calls(&self, decision: &mut Decision) {
        for (_, plan) in &self.pending {
            let stop = plan.checks.first().filter(|_| self.stop_at_checks);
            let why = (plan.blocked.as_ref().map(|verdict| format!("the provider blocked the action: {verdict}")))
                .or(stop.map(|check| format!("stopped at the provider's safety check: {check}")));
            if let Some(why) = why {
                decision.failure = Some(Failure::new(Cause::Blocked, why));
                break;
            }
            let unasked = plan.checks.iter().filter(|_| !self.briefing.can_ask);
            decision.notes.extend(unasked.map(|check| format!("{ACKNOWLEDGED}: {check}")));
            if decision.invalid.is_none() {
                decision.actions.extend_from_slice(&plan.actions);
                decision.invalid.clone_from(&plan.invalid);
            }
        }
        decision.said = self.said();
    }

    fn said(&self) -> String {
        let mut calls = self.pending.iter().map(|(call, _)| match self.vendor {
            Vendor::OpenAi { .. } if call.name != ASK_USER => Value::from(openai::batch(&call.arguments)).to_string(),
            _ => format!("{}({})", call.name, call.arguments),
        });
        calls.join("\n")
    }

    /// What to tell the model in place of its last reply, if the user would not confirm a call in it. Such a call can
    /// have no result, since the vendors accept only one that acknowledges their warning.
    fn objection(&self, observation: &Observation) -> Option<String> {
        let reply = observation.effects.last().filter(|effect| effect.error.is_some())?.user_reply.as_ref()?;
        let asked = format!("You asked for this:\n{}", self.said());
        Some(format!("{asked}\nIt stopped at the call that needs the user's confirmation. The user answers: {reply}"))
    }
}

#[async_trait]
impl Dialect for Computer {
    fn opening(&self) -> Request {
        let (tool, beta) = match self.vendor {
            Vendor::Anthropic(version) => (version.tool(&self.screen), version.beta()),
            Vendor::OpenAi { is_preview } => (openai::tool(is_preview, &self.screen), None),
            Vendor::Gemini { is_preview } => (gemini::tool(is_preview), None),
        };
        let system = system_prompt(&self.briefing, HOW_TO_ACT);
        Request {
            system,
            tools: Vec::from_iter(prompt::ask_tool(&self.briefing)),
            vendor_tools: vec![tool],
            beta,
            ..Request::default()
        }
    }

    async fn render(&mut self, observation: &Observation, history: &mut Vec<Message>) -> Result<(), Failure> {
        if let Some(objection) = self.objection(observation) {
            history.pop();
            history.push(Message::user_text(objection));
            return Ok(());
        }
        history.extend(self.report(observation, history.is_empty()).await?);
        Ok(())
    }

    fn parse(&mut self, reply: &Reply) -> Decision {
        self.pending = reply.calls.iter().map(|call| (call.clone(), self.plan(call))).collect();
        let mut decision = Decision { said: reply.text.clone(), ..Decision::default() };
        match reply.stop {
            Stop::Done if self.pending.is_empty() => {
                decision.actions.push(Action::Finish { answer: reply.text.clone() })
            }
            Stop::Done => {
                decision.thought = Some(reply.text.clone());
                self.follow_calls(&mut decision);
            }
            _ => {}
        }
        decision
    }
}
