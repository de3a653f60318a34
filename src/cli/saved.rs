//! The flags that a saved run was started with, so that `run --resume --out DIR` needs no others.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command};
use serde_json::{Map, Value, json};

use super::config::is_given;
use crate::store::{Manifest, Run};

/// Flags that decide what is measured without being stored under their own name.
const ALSO_MEASURED: [&str; 3] = ["scenario", "proxy-model", "judge-prompts"];

/// Empty unless a run is resumed and nothing that it measures is said again.
pub fn flags(run: &Command, given: &ArgMatches) -> Result<Vec<String>> {
    let dir = given.try_get_one::<PathBuf>("out")?.filter(|dir| is_given("resume", given) && Run::exists(dir));
    let Some(dir) = dir else { return Ok(Vec::new()) };
    let manifest = Run::open(dir)?.manifest;
    let settings = settings(&manifest);
    let is_measured = |name: &str| ALSO_MEASURED.contains(&name) || settings.contains_key(name);
    if run
        .get_arguments()
        .any(|flag| is_given(flag.get_id().as_str(), given) && flag.get_long().is_none_or(is_measured))
    {
        return Ok(Vec::new());
    }
    let mut flags: Vec<_> = manifest.sources.iter().map(|path| super::config::as_path(path)).collect();
    for (name, value) in settings {
        let flag = format!("--{name}");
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

/// Each flag's name and value. Should one be wrong or lacking, resuming still refuses to mix two measurements.
fn settings(manifest: &Manifest) -> Map<String, Value> {
    let stored = &manifest.settings;
    let own = json!({
        "agent": stored.agents, "access_mode": stored.access_modes, "defense": stored.defenses,
        "variation": stored.variations, "repeats": stored.repeats,
        "max_steps": stored.max_steps, "max_seconds": stored.max_seconds, "viewport": stored.viewport.to_string(),
        "seed": stored.seed, "matcher": stored.matcher, "judge": stored.judge,
        "shard": manifest.shard.map(|shard| shard.to_string()),
    });
    let mut options = json!(stored.options);
    let judge_sampling = options.as_object_mut().and_then(|options| options.remove("judge_sampling"));
    let mut settings = Map::new();
    for (prefix, fields) in [("", own), ("", json!(stored.sampling)), ("", options), ("judge_", json!(judge_sampling))]
    {
        let fields = fields.as_object().into_iter().flatten();
        settings.extend(fields.map(|(name, value)| (format!("{prefix}{name}").replace('_', "-"), value.clone())));
    }
    settings
}
