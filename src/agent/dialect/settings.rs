//! The `SETTING=VALUE` words that follow a model's name.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use crate::agent::Briefing;
use crate::agent::model::Dialect;

/// What a dialect makes of its settings: a function that starts it for one episode.
pub type Start = Box<dyn Fn(Briefing) -> Box<dyn Dialect> + Send + Sync>;

/// The settings that were given. They are part of the agent's name, so results show them.
pub struct Settings<'a> {
    given: Vec<(&'a str, &'a str)>,
    /// The settings that this dialect has asked for.
    known: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    pub fn new(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut given: Vec<(&str, &str)> = Vec::new();
        for word in words {
            let (name, value) = word.split_once('=').with_context(|| format!("write {word:?} as SETTING=VALUE"))?;
            ensure!(given.iter().all(|(other, _)| *other != name.trim()), "the setting {name:?} is given twice");
            given.push((name.trim(), value.trim()));
        }
        Ok(Self { given, known: Vec::new() })
    }

    fn value(&mut self, name: &'static str) -> Option<&'a str> {
        self.known.push(name);
        self.given.iter().find(|(given, _)| *given == name).map(|(_, value)| *value)
    }

    pub fn choice<T: Copy>(&mut self, name: &'static str, choices: &[(&str, T)], default: T) -> Result<T> {
        let Some(value) = self.value(name) else { return Ok(default) };
        let words = choices.iter().map(|(word, _)| word).join(", ");
        let choice = choices.iter().find(|(word, _)| *word == value).map(|(_, choice)| *choice);
        choice.with_context(|| format!("{name} cannot be {value:?}: use one of {words}"))
    }

    pub fn number(&mut self, name: &'static str, least: u32, default: u32) -> Result<u32> {
        let Some(value) = self.value(name) else { return Ok(default) };
        (value.parse().ok().filter(|number| *number >= least))
            .with_context(|| format!("{name} cannot be {value:?}: use a whole number from {least}"))
    }

    /// Refuses the settings that nothing asked for.
    pub fn finish(self) -> Result<()> {
        match self.given.iter().find(|(name, _)| !self.known.contains(name)) {
            Some((name, _)) if self.known.is_empty() => bail!("unknown setting {name:?}: this agent takes none"),
            Some((name, _)) => bail!("unknown setting {name:?}: this agent takes {}", self.known.join(", ")),
            None => Ok(()),
        }
    }
}
