//! `overshare.toml`. Its keys are settings of a run, and its tables `[compare]` and `[slurm]` are for those commands.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::flags::{GateFlags, SlurmFlags};
use crate::config::{self, RunConfig};
use crate::text::{self, suggest};

const DEFAULT_FILE: &str = "overshare.toml";
/// The keys above any table belong to `run`.
const TABLES: [&str; 3] = ["run", "compare", "slurm"];

/// The flags that choose the settings file.
#[derive(clap::Args)]
#[command(next_help_heading = "Settings file")]
pub struct SettingsFile {
    /// A TOML file of settings, which the command line overrides [default: overshare.toml, if it is here]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Do not read overshare.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// The file may be a pipe, which can be read only once.
    #[arg(skip)]
    text: OnceLock<String>,
}

/// All that a settings file can set.
pub struct Settings {
    pub run: RunConfig,
    pub compare: GateFlags,
    pub slurm: SlurmFlags,
}

impl SettingsFile {
    /// Applies the file, if there is one, over `run`. The whole file is checked, whichever `command` is to use it.
    pub fn read(&self, command: &str, run: RunConfig) -> Result<Settings> {
        let mut settings = Settings { run, compare: GateFlags::default(), slurm: SlurmFlags::default() };
        let usual = Some(PathBuf::from(DEFAULT_FILE)).filter(|path| !self.no_config && path.exists());
        let Some(path) = self.config.clone().or(usual) else { return Ok(settings) };
        let first_read = self.text.get().is_none().then(|| text::file::read(&path)).transpose()?;
        let (is_first_read, text) = (first_read.is_some(), self.text.get_or_init(|| first_read.unwrap_or_default()));
        let place = |offset: usize| {
            format!("{}:{}", path.display(), text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1)
        };
        let document = DeTable::parse(text).map_err(|error| {
            anyhow!("{}: this is not TOML: {}", place(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        let mut seen = HashSet::new();
        for (key, value) in document.get_ref() {
            let (table, entries) = match (TABLES[1..].iter().find(|name| *name == key.get_ref()), value.get_ref()) {
                (Some(name), DeValue::Table(table)) => (*name, table.iter().collect()),
                _ => ("run", vec![(key, value)]),
            };
            for (key, value) in entries {
                let at = format!("{}: {}", place(key.span().start), key.get_ref());
                let value = Value::deserialize(value.clone().into_deserializer()).context(at.clone())?;
                let name = settings.set(table, key.get_ref(), &value).context(at.clone())?;
                ensure!(seen.insert((table, name)), "{at}: this is set twice, in two spellings; keep one");
            }
        }
        let is_used = |(table, name): &(&str, String)| {
            *table == command
                || name == "labels"
                || matches!((*table, command), ("run", "slurm") | ("compare", "review"))
        };
        if is_first_read && seen.iter().any(is_used) {
            tracing::info!("Using the settings in {}", path.display());
        }
        Ok(settings)
    }
}

impl Settings {
    /// Sets one key of a table, and returns the name of its field.
    fn set(&mut self, table: &str, key: &str, value: &Value) -> Result<String> {
        ensure!(
            !value.is_object(),
            "unknown table; the tables are [compare] and [slurm], and flags of `run` go above them"
        );
        let all = [config::fields(&self.run)?, config::fields(&self.compare)?, config::fields(&self.slurm)?];
        let found =
            TABLES.into_iter().zip(&all).find_map(|(home, fields)| Some((home, config::field_named(fields, key)?)));
        let Some((home, name)) = found else {
            let own =
                TABLES.into_iter().zip(&all).filter(|(home, _)| *home == table).flat_map(|(_, fields)| fields.keys());
            match suggest::misspelt(key, own.map(String::as_str)) {
                Some(meant) => bail!("unknown key; did you mean {meant}?"),
                None => bail!("unknown key; the keys here are the flags in `overshare {table} --help`"),
            }
        };
        match home {
            "run" if table != home => bail!("this key belongs at the top of the file, above any table"),
            _ if table != home => bail!("this key belongs under [{home}]"),
            "run" => config::set(&mut self.run, &name, value)?,
            "compare" => config::set(&mut self.compare, &name, value)?,
            _ => config::set(&mut self.slurm, &name, value)?,
        }
        Ok(name)
    }
}
