//! Turns Python's keyword arguments, as a JSON object, into a [`RunConfig`].

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use crate::config::{self, RunConfig};
use crate::text::suggest;

/// Applies the arguments over `config`. `is_usable` says, by a setting's name, whether the caller has a use for it.
pub fn apply(arguments: &str, mut config: RunConfig, is_usable: impl Fn(&str) -> bool) -> Result<RunConfig> {
    let (fields, mut seen) = (config::fields(&config)?, HashSet::new());
    for (key, value) in serde_json::from_str::<Map<String, Value>>(arguments)? {
        let Some(name) = config::field_named(&fields, &key) else {
            match suggest::misspelt(&key, fields.keys().map(String::as_str)) {
                Some(meant) => bail!("{key}: unknown setting; did you mean {meant}?"),
                None => bail!("{key}: unknown setting; the settings are the flags in `overshare run --help`"),
            }
        };
        ensure!(is_usable(&name), "{key}: this setting has no use here; remove it");
        config::set(&mut config, &name, &value).context(key.clone())?;
        ensure!(seen.insert(name), "{key}: this is set twice, in two spellings; keep one");
    }
    Ok(config)
}
