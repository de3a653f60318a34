//! The flags that a saved run was started with, so that `run --resume --out DIR` needs no others.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgMatches;
use serde_json::{Value, json};

use super::config::is_given;
use crate::store::{Manifest, Run};

/// Flags that decide what is measured without being stored under their own name.
const ALSO_MEASURED: [&str; 4] = ["paths", "scenario", "proxy_model", "judge_prompts"];

/// Empty unless a run is resumed and nothing that it measures is said again.
pub fn flags(given: &ArgMatches) -> Result<Vec<String>> {
    let dir = given.get_one::<PathBuf>("out").filter(|dir| is_given("resume", given) && Run::exists(dir));
    let Some(dir) = dir else { return Ok(Vec::new()) };
    let manifest = Run::open(dir)?.manifest;
    let settings = settings(&manifest);
    if settings.iter().map(|(id, _)| id.as_str()).chain(ALSO_MEASURED).any(|id| is_given(id, given)) {
        return Ok(Vec::new());
    }
    let mut flags: Vec<_> = manifest.sources.iter().map(|path| super::config::as_path(path)).collect();
    for (id, value) in settings {
        let flag = format!("--{}", id.replace('_', "-"));
        let values = if let Value::Array(values) = value { values } else { vec![value] };
        flags.extend(values.into_iter().filter_map(|value| match value {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some(flag.clone()),
            Value::String(text) => Some(format!("{flag}={text}")),
            number => Some(format!("{flag}={number}")),
        }));
    }
    tracing::info!("Resuming with the settings of {}: {}", dir.display(), shell_words::join(&flags));
    Ok(flags)
}

/// Each flag's id and value. Should one be wrong or lacking, resuming still refuses to mix two measurements.
fn settings(manifest: &Manifest) -> Vec<(String, Value)> {
    let stored = &manifest.settings;
    let own = json!({
        "agent": stored.agents, "access_mode": stored.access_modes, "defense": stored.defenses,
        "variation": stored.variations, "repeats": stored.repeats, "limit": manifest.scenarios.len(),
        "max_steps": stored.max_steps, "max_seconds": stored.max_seconds, "viewport": stored.viewport.to_string(),
        "seed": stored.seed, "matcher": stored.matcher, "judge": stored.judge,
        "shard": manifest.shard.map(|shard| shard.to_string()),
    });
    let mut options = json!(stored.options);
    let judge_sampling = options.as_object_mut().and_then(|options| options.remove("judge_sampling"));
    let mut settings = serde_json::Map::new();
    for (prefix, fields) in [("", own), ("", json!(stored.sampling)), ("", options), ("judge_", json!(judge_sampling))] {
        let fields = fields.as_object().into_iter().flatten();
        settings.extend(fields.map(|(name, value)| (prefix.to_owned() + &name.replace('-', "_"), value.clone())));
    }
    settings.into_iter().collect()
}
