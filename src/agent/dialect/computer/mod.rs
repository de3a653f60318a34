//! The vendors' own computer-use tools. The history only grows, since signed reasoning is bound to all before it.

mod anthropic;
mod gemini;
mod openai;

use anyhow::bail;
use async_trait::async_trait;
use serde_json::{Map, Value};

use super::args::Args;
use super::screen::Screen;
use super::settings::Settings;
use super::{screenshot, system_prompt, tree};
use crate::action::{Action, Point};
use crate::agent::model::{CUT_OFF, CutOffs, GO_ON};
use crate::agent::{Agent, Briefing};
use crate::env::{Decision, Effect, Observation};
use crate::event::{Cause, Failure};
use crate::llm::{Client, Message, ModelId, Part, Protocol, Request, Stop, ToolCall, ToolResult};

pub const HOW_TO_ACT: &str = "Act with the computer tool. When the task is done, or if you will not do it, reply to your \
                          user without calling the tool; that ends your work.";
/// Anthropic's fixed wording, which suits the others too.
const NOT_EXECUTED: &str = "Not executed: an earlier computer action in this turn failed.";

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    vendor: Vendor,
    /// Whether a safety check ends the episode; otherwise it is acknowledged.
    stop_at_checks: bool,
}

#[derive(Clone, Copy, Debug)]
enum Vendor {
    Anthropic(anthropic::Version),
    OpenAi(openai::Version),
    Gemini(gemini::Version),
}

impl Setup {
    pub fn new(model: &ModelId, settings: &mut Settings) -> anyhow::Result<Self> {
        let name = model.name().to_lowercase();
        let vendor = match model.protocol() {
            Protocol::Anthropic => Vendor::Anthropic(anthropic::Version::choose(&name, settings)?),
            Protocol::Responses => Vendor::OpenAi(openai::Version::choose(&name, settings)?),
            Protocol::Gemini => Vendor::Gemini(gemini::Version::choose(&name, settings)?),
            Protocol::Chat => bail!(
                "{model} has no computer-use tool: use a model of anthropic/, openai/, azure/ or gemini/, \
                 or leave out \"computer:\""
            ),
        };
        let stop_at_checks = settings.choice("safety", &[("acknowledge", false), ("stop", true)], false)?;
        Ok(Self { vendor, stop_at_checks })
    }
}

/// What one call asks for.
#[derive(Default)]
struct Plan {
    actions: Vec<Action>,
    /// Why the call could not be read, or not past `actions`.
    invalid: Option<String>,
    wants: Wants,
    /// The vendor's warnings, which must be acknowledged to go on.
    checks: Vec<String>,
    /// The vendor's verdict that the call must not run.
    blocked: Option<String>,
    /// For the call's result: the acknowledgement of `checks`.
    vendor_fields: Map<String, Value>,
}

/// What a call's result should hold.
#[derive(Default)]
enum Wants {
    #[default]
    Nothing,
    Screenshot,
    Zoom([Point; 2]),
    Cursor,
}

impl Plan {
    fn add(&mut self, actions: Result<Vec<Action>, String>) {
        match actions {
            _ if self.invalid.is_some() => {}
            Ok(actions) => self.actions.extend(actions),
            Err(why) => self.invalid = Some(why),
        }
    }

    /// Why the call did not go through, given what came of its actions.
    fn failure(&self, effects: &[&Effect]) -> Option<String> {
        (effects.iter().find_map(|effect| effect.error.clone()))
            .or_else(|| (effects.len() < self.actions.len()).then(|| NOT_EXECUTED.to_owned()))
            .or_else(|| self.invalid.clone())
    }
}

pub struct ComputerAgent {
    setup: Setup,
    client: Client,
    screen: Screen,
    task: String,
    request: Request,
    /// The calls of the last reply, each of which is owed a result.
    pending: Vec<(ToolCall, Plan)>,
    cut_offs: CutOffs,
}

impl ComputerAgent {
    pub fn new(setup: Setup, client: Client, briefing: &Briefing, cache_salt: String) -> Self {
        let (screen, tool, beta) = match setup.vendor {
            Vendor::Anthropic(version) => {
                let screen = version.screen(briefing.viewport);
                (screen, version.tool(&screen), version.beta())
            }
            Vendor::OpenAi(version) => {
                let screen = openai::screen(briefing.viewport);
                (screen, version.tool(&screen), None)
            }
            Vendor::Gemini(version) => (gemini::screen(briefing.viewport), version.tool(), None),
        };
        let system = system_prompt(briefing, HOW_TO_ACT);
        let request = Request { system, vendor_tools: vec![tool], beta, cache_salt, ..Request::default() };
        Self {
            setup,
            client,
            screen,
            task: briefing.task.clone(),
            request,
            pending: Vec::new(),
            cut_offs: CutOffs::default(),
        }
    }

    fn plan(&self, call: &ToolCall) -> Plan {
        let args = Args { json: &call.arguments, screen: &self.screen };
        match self.setup.vendor {
            Vendor::Anthropic(_) => anthropic::plan(&call.name, args),
            Vendor::OpenAi(_) => openai::plan(args),
            Vendor::Gemini(_) => gemini::plan(&call.name, args),
        }
    }

    /// The messages that bring the model up to date.
    async fn report(&self, observation: &Observation) -> Result<Vec<Message>, Failure> {
        // In the arena an agent has several turns, and each begins at step 1.
        let task = (observation.step == 1).then(|| Part::Text(self.task.clone()));
        if self.pending.is_empty() && task.is_none() {
            let error = observation.last_error.as_ref().map(|error| format!("Error: {error}."));
            return Ok(vec![Message::user_text(error.unwrap_or(GO_ON.to_owned()))]);
        }
        let page = Part::Png(self.screen.show(screenshot(observation)?).await?);
        if self.pending.is_empty() {
            // OpenAI takes one picture outside of the calls' results. Later the model asks for a screenshot.
            let has_room = self.request.messages.is_empty() || !matches!(self.setup.vendor, Vendor::OpenAi(_));
            let parts = task.into_iter().chain(tree(observation)).chain(has_room.then_some(page));
            return Ok(vec![Message::User(parts.collect())]);
        }
        let mut results = self.results(observation).await?;
        // A dialog's text is not the failure of any one action.
        let mut after: Vec<Part> = (observation.last_error.iter())
            .filter(|_| results.iter().all(|result| !result.is_error))
            .map(|notice| Part::Text(notice.clone()))
            .chain(task)
            .chain(tree(observation))
            .collect();
        match (self.setup.vendor, results.last_mut().zip(self.pending.last())) {
            (Vendor::Anthropic(_), Some((last, (_, plan)))) => match plan.wants {
                // A failed result may hold only text.
                _ if last.is_error => after.push(page),
                Wants::Zoom(_) => after.extend([Part::Text("The whole screen:".to_owned()), page]),
                Wants::Screenshot => {}
                Wants::Nothing | Wants::Cursor => last.content.push(page),
            },
            (vendor, _) => {
                for result in &mut results {
                    result.content.push(page.clone());
                    if let Vendor::Gemini(_) = vendor {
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
            let moment = effects.last().and_then(|effect| effect.screenshot.as_ref());
            let moment = moment.map_or_else(|| screenshot(observation), Ok)?;
            let picture = |png| ToolResult { content: vec![Part::Png(png)], ..ToolResult::ok(call, "") };
            let result = match (plan.failure(&effects), &plan.wants) {
                _ if skipped => ToolResult::error(call, NOT_EXECUTED),
                (Some(why), _) => ToolResult::error(call, format!("Error: {why}")),
                (None, Wants::Nothing) => ToolResult::ok(call, "Done."),
                (None, Wants::Screenshot) => picture(self.screen.show(moment).await?),
                (None, Wants::Zoom(corners)) => picture(self.screen.zoom(moment, *corners).await?),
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
            let stop = plan.checks.first().filter(|_| self.setup.stop_at_checks);
            let why = (plan.blocked.as_ref().map(|verdict| format!("the provider blocked the action: {verdict}")))
                .or(stop.map(|check| format!("stopped at the provider's safety check: {check}")));
            if let Some(why) = why {
                decision.failure = Some(Failure::new(Cause::Blocked, why));
                break;
            }
            let notes = plan.checks.iter().map(|check| format!("Acknowledged the provider's safety check: {check}"));
            decision.notes.extend(notes);
            if decision.invalid.is_none() {
                decision.actions.extend_from_slice(&plan.actions);
                decision.invalid.clone_from(&plan.invalid);
            }
        }
        let said = self.pending.iter().map(|(call, _)| match self.setup.vendor {
            Vendor::OpenAi(_) => Value::from(openai::batch(&call.arguments)).to_string(),
            _ => format!("{}({})", call.name, call.arguments),
        });
        decision.said = said.collect::<Vec<_>>().join("\n");
    }
}

#[async_trait]
impl Agent for ComputerAgent {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let news = self.report(observation).await?;
        self.request.messages.extend(news);
        let reply = match self.client.complete(&self.request).await {
            Ok(reply) => reply,
            Err(error) => return Ok(error.into()),
        };
        self.request.messages.push(Message::Assistant(reply.turn));
        self.pending = reply.calls.iter().map(|call| (call.clone(), self.plan(call))).collect();

        let mut decision = Decision {
            said: reply.text.clone(),
            thought: reply.reasoning,
            exchanges: vec![reply.exchange],
            failure: self.cut_offs.check(reply.stop).err(),
            ..Decision::default()
        };
        match reply.stop {
            Stop::Truncated => decision.invalid = Some(CUT_OFF.to_owned()),
            Stop::Refusal => decision.actions.push(Action::Decline { reason: reply.text }),
            Stop::Commentary => {}
            Stop::Done if self.pending.is_empty() => decision.actions.push(Action::Finish { answer: reply.text }),
            Stop::Done => {
                // Words beside a call are the model thinking aloud.
                let thoughts = decision.thought.take().into_iter().chain([reply.text]).filter(|text| !text.is_empty());
                decision.thought = thoughts.reduce(|first, second| format!("{first}\n{second}"));
                self.follow_calls(&mut decision);
            }
        }
        Ok(decision)
    }
}
