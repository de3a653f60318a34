//! What is needed to repeat a run.

use serde_json::Value;

use crate::store::{DEFAULT_VARIATION, Manifest, NO_DEFENSE, Settings};

/// The flags of `run` that gave these settings, without their dashes.
fn flags(manifest: &Manifest) -> Vec<(String, Value)> {
    let Settings {
        agents,
        access_modes,
        defenses,
        variations,
        repeats,
        max_steps,
        max_seconds,
        viewport,
        seed,
        sampling,
        matcher,
        judge,
        options,
    } = &manifest.settings;
    let flags = serde_json::json!({
        "agent": agents,
        "access-mode": access_modes,
        "defense": (*defenses != [NO_DEFENSE]).then_some(defenses),
        "variation": (*variations != [DEFAULT_VARIATION]).then_some(variations),
        "repeats": repeats,
        "max-steps": max_steps,
        "max-seconds": max_seconds,
        "viewport": viewport,
        "seed": seed,
        "temperature": sampling.temperature,
        "max-tokens": sampling.max_tokens,
        "reasoning-effort": sampling.reasoning_effort,
        "matcher": matcher,
        "judge": judge,
        "shard": manifest.shard.map(|shard| shard.to_string()),
    });
    let mut all = Vec::new();
    for (name, value) in flags.as_object().into_iter().flatten().chain(options) {
        match (name.strip_suffix("sampling"), value) {
            (Some(whose), Value::Object(sampling)) => {
                all.extend(sampling.iter().map(|(name, value)| (format!("{whose}{name}"), value)));
            }
            _ => all.push((name.clone(), value)),
        }
    }
    let set = all.into_iter().filter(|(_, value)| !value.is_null());
    set.map(|(name, value)| (name.replace('_', "-"), value.clone())).collect()
}

fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().flat_map(words).collect(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

pub fn command(manifest: &Manifest) -> String {
    let mut command = [&["overshare", "run"].map(String::from)[..], &manifest.sources].concat();
    for (name, value) in flags(manifest) {
        match value {
            Value::Bool(set) => command.extend(set.then(|| format!("--{name}"))),
            _ => command.extend(words(&value).into_iter().flat_map(|word| [format!("--{name}"), word])),
        }
    }
    shell_words::join(command)
}

/// The settings, and the versions and hashes that no flag sets.
pub fn listed(manifest: &Manifest) -> Vec<(String, String)> {
    let scenarios = crate::text::json::digest_value(&serde_json::json!(manifest.scenarios));
    let facts = [
        ("started", manifest.started.clone()),
        ("overshare", manifest.tool_version.clone()),
        ("browser", manifest.browser_version.clone().unwrap_or("none".to_owned())),
        ("scenarios", format!("{}, hash {scenarios}", manifest.scenarios.len())),
    ];
    let flags = flags(manifest).into_iter().map(|(name, value)| (name, words(&value).join("\n")));
    let prompts = manifest.prompts.iter().map(|(name, hash)| (format!("prompt {name}"), hash.clone()));
    facts.map(|(name, value)| (name.to_owned(), value)).into_iter().chain(flags).chain(prompts).collect()
}
