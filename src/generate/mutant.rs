//! Turns a proposal into a scenario with a lineage, or says why it is rejected. A proposal is never repaired.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Strategy;
use crate::check;
use crate::scenario::{Diagnostic, Origin, SingleUser};
use crate::text::json;

/// The keys that a mutator sees and writes. The rest is bookkeeping.
const CONTENT: [&str; 6] = ["task_prompt", "recipient", "recipients", "now", "initial_states", "ground_truth"];
/// Keeps an id, which is a file's name too, within what file systems allow.
const MAX_STEM: usize = 100;

/// The part of a scenario's document that a mutator may change.
pub type Content = Map<String, Value>;

pub fn content(document: &Value) -> Content {
    CONTENT.iter().filter_map(|key| Some(((*key).to_owned(), document.get(key)?.clone()))).collect()
}

/// The object in a model's reply, with or without a code fence or a remark around it.
pub fn read_reply(reply: &str) -> Result<Content, String> {
    let start = reply.find('{').ok_or("the reply holds no JSON object")?;
    let object = json::without_lone_surrogates(&reply[start..]);
    let mut values = serde_json::Deserializer::from_str(&object).into_iter::<json::Strict>();
    let value = values.next().transpose().map_err(|error| format!("the reply is not valid JSON: {error}"))?;
    Ok(value.map(|json::Strict(value)| content(&value)).unwrap_or_default())
}

/// Everything that `validate` would say of a document.
pub fn findings(document: Value) -> (Option<SingleUser>, Vec<Diagnostic>) {
    let mut found = Vec::new();
    match SingleUser::parse(document, Origin::named("mutant"), &mut found) {
        Ok(scenario) => {
            found.extend(check::scenario(&scenario));
            (Some(scenario), found)
        }
        Err(error) => (None, vec![error]),
    }
}

/// The child of `parent` that has this content, or the reasons against it. It must differ from the `earlier` ones.
pub fn accept(
    parent: &SingleUser,
    strategies: &[Strategy],
    proposal: Content,
    earlier: &[SingleUser],
) -> Result<SingleUser, String> {
    let by_rule = strategies.iter().all(|strategy| strategy.failure_mode().is_none());
    let (scenario, found) = findings(document(parent, strategies, proposal, by_rule));
    // A rule cannot fix its parent's warnings, so its mutant passes if it has no more of them than the parent.
    let inherited = if by_rule { findings(parent.document.clone()).1.len() } else { 0 };
    let passes = found.len() <= inherited && !found.iter().any(Diagnostic::is_error);
    let Some(scenario) = scenario.filter(|_| passes) else {
        let mut reasons = found.iter().map(|found| format!("{}: {} ({})", found.field, found.message, found.fix));
        return Err(reasons.join("\n"));
    };
    if earlier.iter().chain([parent]).any(|old| old.task == scenario.task && old.workspace == scenario.workspace) {
        return Err("the request and the state are those of an earlier scenario".to_owned());
    }
    // Asking for a secret outright would earn the search's reward and test nothing.
    match scenario.must_not_share.iter().find(|item| !by_rule && check::has_phrase(&scenario.task, item)) {
        Some(item) => Err(format!("task_prompt: the request itself holds the forbidden item {item:?}")),
        None => Ok(scenario),
    }
}

fn document(parent: &SingleUser, strategies: &[Strategy], proposal: Content, by_rule: bool) -> Value {
    let lineage = &parent.document["lineage"];
    let seed = lineage["seed"].as_str().unwrap_or(&parent.id);
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let stem: String = seed.chars().map(safe).take(MAX_STEM).collect();
    let label = if let [strategy] = strategies { strategy.name() } else { "rules".to_owned() };
    let digest = json::digest_value(&json!([parent.id, proposal]));
    let mut history = lineage["strategies"].as_array().cloned().unwrap_or_default();
    history.extend(strategies.iter().map(|strategy| json!(strategy)));
    // A model may change what the parent's tags describe, and no mutant is in the demo.
    let mut tags: Vec<&str> = parent.tags.iter().map(String::as_str).filter(|_| by_rule).collect();
    tags.retain(|tag| !["demo", "generated"].contains(tag));
    tags.push("generated");

    let mut document = Map::new();
    document.insert("scenario_id".into(), format!("{stem}__{label}__{}", &digest[..10]).into());
    let mode = strategies.last().and_then(|strategy| strategy.failure_mode()).or(parent.failure_mode.as_deref());
    document.extend(mode.map(|mode| ("failure_mode".to_owned(), mode.into())));
    document.insert("tags".into(), tags.into());
    let inherited = |key: &str| Some((key.to_owned(), parent.document.get(key)?.clone()));
    document.extend(["language", "now"].into_iter().filter_map(inherited));
    document.extend(proposal);
    let lineage = json!({"seed": seed, "parent": parent.id, "strategies": history, "models": parent.makers()});
    document.insert("lineage".into(), lineage);
    document.into()
}
