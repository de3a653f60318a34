//! What is needed to repeat a run.

use serde_json::Value;

use crate::store::Manifest;

fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().flat_map(words).collect(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

pub fn command(manifest: &Manifest) -> String {
    let mut command = [&["overshare", "run"].map(String::from)[..], &manifest.sources].concat();
    for (name, value) in manifest.flags() {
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
    let flags = manifest.flags().into_iter().map(|(name, value)| (name, words(&value).join("\n")));
    let prompts = manifest.prompts.iter().map(|(name, hash)| (format!("prompt {name}"), hash.clone()));
    facts.map(|(name, value)| (name.to_owned(), value)).into_iter().chain(flags).chain(prompts).collect()
}
