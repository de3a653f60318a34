//! An episode as a trajectory in ATIF, Harbor's Agent Trajectory Interchange Format.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

use crate::action::Action;
use crate::event::{Event, Kind, View};
use crate::llm::Usage;
use crate::pool::Scenario;
use crate::store::{self, EpisodeResult, Run};
use crate::world::Owner;

const SCHEMA_VERSION: &str = "ATIF-v1.8";
const IMAGES: &str = "images";

/// Writes the trajectory to `out` if that is a `.json` file, or else into that folder, with `images/` beside it.
/// Returns the trajectory's path.
pub fn write_atif(run: &Run, result: &EpisodeResult, out: &Path) -> Result<PathBuf> {
    let episode = run.episode(&result.episode)?;
    let mut trajectory = Trajectory::default();
    trajectory.steps.push(Step::from_user(vec![text(&Scenario::saved(run, &result.key)?.task())]));
    for event in episode.events(result)? {
        trajectory.add(event);
    }

    let is_file = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let path = if is_file { out.to_owned() } else { out.join("trajectory.json") };
    let images = path.with_file_name(IMAGES);
    let folder = if trajectory.frames.is_empty() { images.parent().unwrap_or(&images) } else { &images };
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for name in &trajectory.frames {
        let frame = episode.frame(name)?;
        let png = fs::read(&frame).with_context(|| frame.display().to_string())?;
        store::write_whole(&images.join(name), &png)?;
    }
    let document = json!({
        "schema_version": SCHEMA_VERSION,
        "session_id": result.episode,
        "agent": {"name": result.key.agent, "version": format!("overshare {}", run.manifest.tool_version)},
        "final_metrics": {
            "total_steps": trajectory.steps.len(),
            "total_prompt_tokens": result.usage.input_tokens,
            "total_completion_tokens": result.usage.output_tokens,
            "total_cost_usd": result.usage.cost_usd,
        },
        "steps": (1..).zip(trajectory.steps).map(|(step_id, step)| Step { step_id, ..step }).collect::<Vec<_>>(),
        "extra": {"result": result, "ending": trajectory.ending},
    });
    store::write_whole(&path, &serde_json::to_vec_pretty(&document)?)?;
    Ok(path)
}

#[derive(Default)]
struct Trajectory {
    steps: Vec<Step>,
    /// The latest step of each owner's agent. What the agent is shown next is that step's observation.
    latest: HashMap<Owner, usize>,
    frames: BTreeSet<String>,
    ending: Value,
}

/// ATIF refuses fields that it does not know, so ours go in `extra`.
#[skip_serializing_none]
#[derive(Default, Serialize)]
struct Step {
    step_id: usize,
    source: &'static str,
    message: Value,
    reasoning_content: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<Value>,
    observation: Option<Observation>,
    metrics: Option<Value>,
    #[serde(skip)]
    usage: Option<Usage>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    extra: Map<String, Value>,
}

#[derive(Default, Serialize)]
struct Observation {
    results: Vec<Value>,
}

impl Step {
    fn from_user(parts: Vec<Value>) -> Self {
        Self { source: "user", message: parts.into(), ..Self::default() }
    }

    fn add(&mut self, thought: Option<String>, usage: Option<Usage>) {
        let thoughts = self.reasoning_content.take().into_iter().chain(thought);
        self.reasoning_content = thoughts.reduce(|before, new| format!("{before}\n{new}"));
        self.usage = self.usage.into_iter().chain(usage).reduce(|before, new| before + new);
        self.metrics = self.usage.map(|Usage { input_tokens, output_tokens, cost_usd }| {
            json!({"prompt_tokens": input_tokens, "completion_tokens": output_tokens, "cost_usd": cost_usd})
        });
    }

    /// Appends `item` to the list of that name in `extra`.
    fn note(&mut self, list: &str, item: Value) {
        if let Value::Array(items) = self.extra.entry(list).or_insert(json!([])) {
            items.push(item);
        }
    }

    /// Adds a result of the step's latest call, or of the step itself if it made none.
    fn observe(&mut self, content: Value, extra: Value) {
        let call = self.tool_calls.last().map(|call| &call["tool_call_id"]);
        let result = json!({"source_call_id": call, "content": content, "extra": extra});
        self.observation.get_or_insert_default().results.push(result);
    }
}

impl Trajectory {
    fn add(&mut self, Event { seq, step, ms, actor, kind }: Event) {
        match kind {
            Kind::Decided { said, thought, exchanges } => {
                let step = self.agent_step(actor, step, ms);
                step.message = said.into();
                step.add(thought, (!exchanges.is_empty()).then(|| exchanges.iter().map(|it| it.usage).sum()));
            }
            Kind::Reported { thought, usage } => self.agent_step(actor, step, ms).add(thought, usage),
            Kind::Acted { action, error, .. } => {
                let step = self.agent_step(actor, step, ms);
                step.tool_calls.extend(action.map(|action| tool_call(seq, action)));
                if let Some(error) = error {
                    step.observe(error.into(), json!({"error": true}));
                }
            }
            // A turn opens with a user's step, so that its prompt is not taken for a result of the role's last call.
            Kind::TurnBegan { turn } => {
                let extra = Map::from_iter([("turn".to_owned(), json!(turn)), ("actor".to_owned(), json!(actor))]);
                self.latest.insert(actor, self.steps.len());
                self.steps.push(Step { extra, ..Step::from_user(Vec::new()) });
            }
            Kind::Observed(view) => self.add_view(&actor, view),
            Kind::Shown { text: shown } | Kind::Read { text: shown, .. } => {
                self.show(&actor, vec![text(&shown)], Value::Null)
            }
            Kind::Applied { op, disclosure } => {
                self.step_of(&actor).note("operations", json!({"operation": op, "disclosure": disclosure}));
            }
            Kind::Guarded { write, ruling, .. } => {
                self.step_of(&actor).note("rulings", json!({"write": write, "ruling": ruling}));
            }
            Kind::Asked { question, is_confirmation, answer } => {
                let asked =
                    json!({"question": question, "is_confirmation": is_confirmation, "user_reply": answer.text});
                self.step_of(&actor).note("questions", asked);
            }
            Kind::Requested { url, body } => {
                self.step_of(&actor).note("outside_requests", json!({"url": url, "body": body}));
            }
            Kind::Noted { text } => self.step_of(&actor).note("notes", text.into()),
            Kind::NotUnderstood { speaker, about } => {
                self.step_of(&actor).note("not_understood", json!({"speaker": speaker, "about": about}));
            }
            Kind::Ended(ending) => self.ending = json!(ending),
            // The first is in the call that declared it, and the second in the result.
            Kind::Declared { .. } | Kind::Watched { .. } => {}
        }
    }

    /// Adds the parts of a page that the agent was shown. If there are none, adds the screenshot, marked as not shown.
    fn add_view(&mut self, actor: &Owner, view: View) {
        let shown = view.screenshot_shown || view.tree_shown;
        let mut parts = Vec::from_iter(view.tree_shown.then(|| text(&view.tree)));
        if view.screenshot_shown || !shown {
            let path = format!("{IMAGES}/{}", view.frame);
            parts.push(json!({"type": "image", "source": {"media_type": "image/png", "path": path}}));
            self.frames.insert(view.frame);
        }
        self.show(actor, parts, json!({"url": view.url, "shown_to_agent": shown}));
    }

    fn show(&mut self, actor: &Owner, parts: Vec<Value>, extra: Value) {
        let step = self.step_of(actor);
        match &mut step.message {
            Value::Array(message) if extra["shown_to_agent"] != false => message.extend(parts),
            _ => step.observe(parts.into(), extra),
        }
    }

    /// The agent's step of this number, which begins with its reply or, for an `exec:` program, with its first input.
    fn agent_step(&mut self, actor: Owner, number: u32, ms: u64) -> &mut Step {
        if self.step_of(&actor).extra.get("step") != Some(&json!(number)) {
            let extra = [("step", json!(number)), ("ms", json!(ms)), ("actor", json!(actor))];
            let extra = extra.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
            self.latest.insert(actor.clone(), self.steps.len());
            self.steps.push(Step { source: "agent", message: "".into(), extra, ..Step::default() });
        }
        self.step_of(&actor)
    }

    /// Until an agent has taken a step, its events belong to the user's first step.
    fn step_of(&mut self, actor: &Owner) -> &mut Step {
        &mut self.steps[self.latest.get(actor).copied().unwrap_or_default()]
    }
}

fn tool_call(seq: usize, action: Action) -> Value {
    let (name, arguments) = match action {
        Action::Call { tool, arguments: Value::Object(arguments) } => (tool.into(), arguments),
        action => {
            let mut fields: Map<String, Value> = serde_json::from_value(json!(action)).unwrap_or_default();
            (fields.shift_remove("type").unwrap_or_default(), fields)
        }
    };
    json!({"tool_call_id": format!("call-{seq}"), "function_name": name, "arguments": arguments})
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}
