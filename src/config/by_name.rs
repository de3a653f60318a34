//! Reads and writes settings by their names, for the sources that have no types: the settings file and `run.json`.
//!
//! A value is spelled as it is after its flag, so `3` and `"3"` are the same. A list has a plural name, such as
//! `agents`, and also answers to the singular, which is the name of its flag.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::RunConfig;

/// The lists in which one text may hold several values, with commas between them.
const COMMA_SEPARATED: [&str; 5] = ["access_modes", "variations", "ids", "tags", "failure_modes"];
const OTHER_NAMES: [(&str, &str); 3] = [("scenarios", "paths"), ("modes", "access_modes"), ("sbatchs", "sbatch")];
/// The settings that name a file or a folder. An empty name would stand for the working folder.
const PATHS: [&str; 10] =
    ["paths", "out", "cache", "browser", "labels", "judge_prompts", "junit", "markdown", "html", "save_baseline"];

/// Every setting with its present value.
pub fn fields(settings: &impl Serialize) -> Result<Map<String, Value>> {
    Ok(serde_json::from_value(serde_json::to_value(settings)?)?)
}

/// The name of the field that a key stands for, if there is one.
pub fn field_named(fields: &Map<String, Value>, key: &str) -> Option<String> {
    let key = OTHER_NAMES.iter().find(|(other, _)| *other == key).map_or(key, |(_, name)| name).replace('-', "_");
    let list = Some(format!("{key}s")).filter(|list| fields.get(list).is_some_and(Value::is_array));
    list.or(fields.contains_key(&key).then_some(key))
}

/// Replaces the value of the field `name`, and checks it.
pub fn set<T: Serialize + DeserializeOwned>(settings: &mut T, name: &str, value: &Value) -> Result<()> {
    let mut fields = fields(settings)?;
    let field = fields.get_mut(name).context("unknown key")?;
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let texts = items.iter().map(text).collect::<Result<Vec<_>>>();
    ensure!(!(PATHS.contains(&name) && items.contains(&"".into())), "the path is empty; fill it, or remove the key");
    *field = match field {
        // Like a flag, a key can only switch something on.
        Value::Bool(was_on) => (value.as_bool().context("write true or false")? || *was_on).into(),
        Value::Array(_) if items.is_empty() => bail!("the list is empty; fill it, or remove the key"),
        Value::Array(_) if COMMA_SEPARATED.contains(&name) => texts?.join(",").split(',').collect(),
        Value::Array(_) => texts?.into(),
        _ => text(value)?.into(),
    };
    // A wrong header is not repeated, since somebody may have written a key into it.
    let shown = if name.ends_with("headers") {
        String::new()
    } else {
        format!(" '{}'", text(value).unwrap_or(value.to_string()))
    };
    *settings = serde_json::from_value(fields.into()).map_err(|why| {
        anyhow!(
            "invalid value{shown}: {}",
            why.to_string().replace("expected one of", "possible values:").replace('`', "")
        )
    })?;
    Ok(())
}

fn text(value: &Value) -> Result<String> {
    ensure!(value.is_string() || value.is_number(), "write one string or number here");
    Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// The arguments of `overshare run` that give this configuration.
pub fn arguments(config: &RunConfig) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for (name, value) in fields(config)?.iter().filter(|(_, value)| !value.is_null() && **value != false) {
        let flag = name.strip_suffix('s').filter(|_| value.is_array()).unwrap_or(name).replace('_', "-");
        // Each value is written so that it cannot be taken for a flag.
        let argument = |item: &Value| match item.as_str() {
            None => format!("--{flag}"),
            Some(path) if name == "paths" => format!("{}{path}", if path.starts_with('-') { "./" } else { "" }),
            Some(text) => format!("--{flag}={text}"),
        };
        arguments.extend(value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(argument));
    }
    Ok(arguments)
}
