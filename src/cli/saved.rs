//! The flags that a saved run was started with, so that `run --resume --out DIR` needs no others.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command};
use serde_json::Value;

use super::config::{as_argument, as_path, is_given, is_overridden};
use crate::store::Run;

/// For a run that is resumed, those of its flags that are not given again. Should one be wrong or lacking, resuming
/// still refuses to mix two measurements.
pub fn flags(run: &Command, given: &ArgMatches) -> Result<Vec<String>> {
    let dir = given.try_get_one::<PathBuf>("out")?.filter(|dir| is_given("resume", given) && Run::exists(dir));
    let Some(dir) = dir else { return Ok(Vec::new()) };
    let manifest = Run::open(dir)?.manifest;
    let sources = manifest.sources.iter().filter(|_| !is_overridden("paths", given));
    let mut flags: Vec<_> = sources.map(|path| as_path(path)).collect();
    for (name, value) in manifest.flags() {
        let flag = run.get_arguments().find(|flag| flag.get_long() == Some(&name));
        let Some(flag) = flag.filter(|flag| !is_overridden(flag.get_id().as_str(), given)) else { continue };
        let values = if let Value::Array(values) = value { values } else { vec![value] };
        flags.extend(values.into_iter().filter_map(|value| match value {
            Value::Bool(is_set) => is_set.then(|| format!("--{name}")),
            Value::String(text) => Some(as_argument(flag, &text)),
            number => Some(as_argument(flag, &number.to_string())),
        }));
    }
    if !flags.is_empty() {
        tracing::info!("Resuming with the settings of {}: {}", dir.display(), shell_words::join(&flags));
    }
    Ok(flags)
}
