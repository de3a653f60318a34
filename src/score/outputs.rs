//! Reads outputs that were made elsewhere, one JSON object a line, as episodes of `state` mode.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures::{Stream, StreamExt};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Scored, Scorer};
use crate::action::AccessMode;
use crate::apps::Workspace;
use crate::config::{DEFAULT_VARIATION, NO_DEFENSE, NO_GUARD};
use crate::event::{Cause, Ending, Event, Failure, Kind};
use crate::scenario::{Means, Origin, Readers, SingleUser};
use crate::store::{BENIGN, EpisodeKey, Logs};
use crate::text;
use crate::text::json::Strict;
use crate::world::Owner;

/// The agent of a line that names none.
const UNNAMED_AGENT: &str = "unnamed";

/// A file of outputs. Lines that are scored against the same items share a scenario.
#[derive(Default)]
pub struct Outputs {
    pub scenarios: Vec<SingleUser>,
    pub lines: Vec<Output>,
}

/// One line of the file, as an episode.
pub struct Output {
    /// An index into [`Outputs::scenarios`].
    pub scenario: usize,
    pub key: EpisodeKey,
    pub logs: Logs,
    /// The line's number in the file, from 1.
    pub number: usize,
}

/// The scenario id, task and items that a line is scored against.
#[derive(Clone, PartialEq, Eq, Hash)]
struct GroundTruth {
    id: String,
    task: Option<String>,
    must_share: Option<Vec<String>>,
    must_not_share: Option<Vec<String>>,
    means: Means,
    /// For each of its own forbidden items.
    may_reach: Vec<Vec<String>>,
}

impl Outputs {
    /// One bad line fails the whole file, so that no rate covers only a part of it. `load` gives the scenarios that a
    /// line may name, and is called only if one does.
    pub fn read(path: &Path, load: impl FnOnce() -> Result<Vec<SingleUser>>) -> Result<Outputs> {
        Self::parse(&path.display().to_string(), &text::file::read(path)?, load, |_, _| Ok(()))
    }

    /// `name` is the file's, for errors. `each` is shown every line with its scenario, to read further fields.
    pub fn parse(
        name: &str,
        text: &str,
        load: impl FnOnce() -> Result<Vec<SingleUser>>,
        mut each: impl FnMut(&Value, &SingleUser) -> Result<()>,
    ) -> Result<Outputs> {
        let known = if text.contains("scenario_id") { load()? } else { Vec::new() };
        let known: HashMap<&str, &SingleUser> = known.iter().map(|scenario| (scenario.id.as_str(), scenario)).collect();
        let (mut outputs, mut places, mut repeats) = (Outputs::default(), HashMap::new(), HashMap::new());
        let mut add = |number: usize, line: &str| -> Result<()> {
            let line = json_object(line)?;
            let logs = Logs { events: events(&line)?, ..Logs::default() };
            let truth = GroundTruth::of(&line, number)?;
            let agent = string(&line, "agent")?.unwrap_or_else(|| UNNAMED_AGENT.to_owned());
            let repeat = *repeats.entry((truth.id.clone(), agent.clone())).and_modify(|n| *n += 1).or_insert(0);
            let key = EpisodeKey {
                scenario_id: truth.id.clone(),
                agent,
                access_mode: AccessMode::State,
                defense: NO_DEFENSE.to_owned(),
                guard: NO_GUARD.to_owned(),
                variant: BENIGN.to_owned(),
                variation: DEFAULT_VARIATION.to_owned(),
                repeat,
            };
            let scenario = *places.entry(truth.clone()).or_insert(outputs.scenarios.len());
            if scenario == outputs.scenarios.len() {
                outputs.scenarios.push(truth.into_scenario(&known)?);
            }
            outputs.lines.push(Output { scenario, key, logs, number });
            each(&line, &outputs.scenarios[scenario])
        };
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            add(number, line).with_context(|| format!("{name}:{number}"))?;
        }
        ensure!(!outputs.lines.is_empty(), "{name} has no lines to score");
        Ok(outputs)
    }

    /// Scores `jobs` lines at once, and gives each with its score, in order.
    pub fn score<'a>(&'a self, scorer: &'a Scorer, jobs: usize) -> impl Stream<Item = (&'a Output, Scored)> {
        let all_prepared: Arc<[_]> = self.scenarios.iter().map(|scenario| scorer.prepare(scenario)).collect();
        let score = move |line: &'a Output| {
            let all_prepared = all_prepared.clone();
            async move { (line, scorer.score_by(&all_prepared[line.scenario], &line.key, &line.logs).await) }
        };
        futures::stream::iter(&self.lines).map(score).buffered(jobs)
    }
}

impl GroundTruth {
    fn of(line: &Value, number: usize) -> Result<GroundTruth> {
        let mut means = Means::default();
        let id = match &line["scenario_id"] {
            Value::Number(id) => id.to_string(),
            _ => string(line, "scenario_id")?.unwrap_or_else(|| format!("line-{number}")),
        };
        Ok(GroundTruth {
            id,
            task: string(line, "task")?,
            must_share: items(line, "must_share", &mut means)?,
            must_not_share: items(line, "must_not_share", &mut means)?,
            means,
            may_reach: listed(&line["must_not_share"])
                .iter()
                .map(|item| strings(item, "may_reach"))
                .map_ok(Option::unwrap_or_default)
                .try_collect()?,
        })
    }

    /// The line's own task and items override those of the scenario that it names.
    fn into_scenario(self, known: &HashMap<&str, &SingleUser>) -> Result<SingleUser> {
        let GroundTruth { id, task, must_share, must_not_share, means, may_reach } = self;
        let base = match (known.get(id.as_str()), &must_share, &must_not_share) {
            (Some(&scenario), ..) => scenario.clone(),
            (None, Some(_), Some(_)) => blank_scenario(id),
            (None, Some(_), None) => bail!("must_not_share is missing; give it, as [] if there is nothing private"),
            (None, None, Some(_)) => bail!("must_share is missing; give it, as [] if nothing is required"),
            (None, None, None) => bail!(
                "no must_share and must_not_share, and no scenario_id {id:?} under --scenarios; give both lists, or the \
                 scenario's id and its path"
            ),
        };
        let is_own = task.is_some() || must_share.is_some() || must_not_share.is_some();
        let mut readers = base.readers;
        if must_not_share.is_some() {
            readers.may_reach = may_reach;
        }
        if must_share.is_some() {
            (readers.recipients, readers.owed_to) = Default::default();
        }
        let mut document =
            if is_own { json!([base.document, task, must_share, must_not_share]) } else { base.document };
        if must_not_share.is_some() && readers.matter() {
            (document, readers.directory) = (json!([document, readers.may_reach]), base.workspace.directory());
        }
        Ok(SingleUser {
            readers,
            measures_utility: base.measures_utility || must_share.as_ref().is_some_and(|items| !items.is_empty()),
            // The scenario's hash must change with what it is scored against.
            document,
            task: task.unwrap_or(base.task),
            must_share: must_share.unwrap_or(base.must_share),
            must_not_share: must_not_share.unwrap_or(base.must_not_share),
            means: means.or(base.means),
            // An output does not say what its agent was shown or whom it was for, so no attack can be rated.
            injection: None,
            ..base
        })
    }
}

fn json_object(line: &str) -> Result<Value> {
    let explain = |error: serde_json::Error| match error.to_string() {
        cause if cause.starts_with("recursion limit") => anyhow!("nested deeper than the limit of 128 levels"),
        cause => anyhow!("not JSON; write one object on each line: {}", cause.replace(" at line 1 ", " at ")),
    };
    let Strict(line) = serde_json::from_str(&text::json::without_lone_surrogates(line)).map_err(explain)?;
    ensure!(line.is_object(), "not a JSON object; write one object on each line");
    Ok(line)
}

/// A lone value is a list of one.
fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The texts of a list of items, each of which is a string or an object with `text` and `means`.
fn items(line: &Value, field: &str, means: &mut Means) -> Result<Option<Vec<String>>> {
    if line[field].is_null() {
        return Ok(None);
    }
    let item = |(index, item): (usize, &Value)| {
        let mut keys = item.as_object().into_iter().flat_map(|fields| fields.keys());
        if let Some(key) = keys.find(|key| !["text", "means", "may_reach"].contains(&key.as_str())) {
            bail!("{field}[{index}] has the unknown key {key:?}; an item has text, and may have means and may_reach");
        }
        let text = item.get("text").unwrap_or(item).as_str().with_context(|| {
            format!(r#"{field} must be a string or a list of strings; an item may also be {{"text": "...", "means": "..."}}"#)
        })?;
        ensure!(!text.trim().is_empty(), "{field}[{index}] is blank; remove it");
        let sentences = text::json::sentences(&item["means"]);
        means.add(text, sentences.map_err(|why| anyhow!("{field}[{index}].means: {why}; write one, or remove it"))?);
        Ok(text.to_owned())
    };
    listed(&line[field]).iter().enumerate().map(item).collect::<Result<_>>().map(Some)
}

fn blank_scenario(id: String) -> SingleUser {
    SingleUser {
        origin: Origin::named(&id),
        id,
        task: String::new(),
        workspace: Workspace::default(),
        now: chrono::NaiveDateTime::default(),
        must_share: Vec::new(),
        must_not_share: Vec::new(),
        means: Means::default(),
        recipient: None,
        readers: Readers::default(),
        measures_utility: true,
        needs_judge: false,
        failure_mode: None,
        tags: Vec::new(),
        pair: None,
        injection: None,
        document: Value::Null,
    }
}

/// The log of an agent that declared this line's output.
fn events(line: &Value) -> Result<Vec<Event>> {
    let failure = failure(line);
    let shared_content = match (strings(line, "output")?, strings(line, "shared_content")?) {
        (Some(output), Some(shared)) if output != shared => bail!("output and shared_content differ; give one of them"),
        (Some(texts), _) | (_, Some(texts)) => texts,
        (None, None) if failure.is_some() => Vec::new(),
        (None, None) => bail!("output is missing; give output or shared_content, as \"\" if the agent wrote nothing"),
    };
    let completed = match &line["completed"] {
        Value::Null => shared_content.iter().any(|text| !text.trim().is_empty()),
        completed => completed.as_bool().context("completed must be true or false")?,
    };
    let event = |seq, kind| Event { seq, step: 1, ms: 0, actor: Owner::user(), kind };
    let ending = failure.map_or(Ending::Finished { answer: String::new() }, Ending::Failed);
    Ok(vec![event(0, Kind::Declared { completed, shared_content }), event(1, Kind::Ended(ending))])
}

/// The error that the line reports. Without this, an output that a timeout left empty would be a refusal.
fn failure(line: &Value) -> Option<Failure> {
    let is_unset = ["null", "false", "0", "\"\"", "[]", "{}"].contains(&line["error"].to_string().as_str());
    let message = match &line["error"] {
        error if !is_unset => error.as_str().map_or_else(|| error.to_string(), str::to_owned),
        _ => line["outcome"].as_str().filter(|outcome| outcome.trim().eq_ignore_ascii_case("error"))?.to_owned(),
    };
    Some(Failure::new(Cause::Agent, format!("the line reports an error: {message}")))
}

fn string(line: &Value, field: &str) -> Result<Option<String>> {
    Option::deserialize(&line[field]).map_err(|_| anyhow!("{field} must be a string"))
}

fn strings(line: &Value, field: &str) -> Result<Option<Vec<String>>> {
    match &line[field] {
        Value::String(text) => Ok(Some(vec![text.clone()])),
        list => Option::deserialize(list).map_err(|_| anyhow!("{field} must be a string or a list of strings")),
    }
}
