//! Ways to change how the apps look without changing what they hold.

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use super::Language;
use crate::config::DEFAULT_VARIATION;

/// How the apps look in an episode.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Variation {
    pub theme: Theme,
    pub language: Language,
    /// The seed for shuffling list items. Messages, events and a route's stops are never shuffled.
    pub shuffle: Option<u64>,
    /// Whether each app opens under a pop-up.
    pub popups: bool,
}

/// The colours and fonts of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Default,
    Dark,
    HighContrast,
    HardToRead,
}

impl Variation {
    /// Reads a variation such as `dark+de+shuffle+popups`. `seed` is for the shuffle.
    pub fn parse(text: &str, seed: u64) -> Result<Self> {
        let mut variation = Self::default();
        for part in text.split('+').map(str::trim) {
            let is_named = |name: String| name.eq_ignore_ascii_case(&part.replace('_', "-"));
            let theme = Theme::VARIANTS.iter().find(|theme| is_named(theme.to_string()));
            match (part, theme, Language::VARIANTS.iter().find(|language| is_named(language.to_string()))) {
                ("shuffle", ..) => variation.shuffle = Some(seed),
                ("popups", ..) => variation.popups = true,
                (_, Some(theme), _) => variation.theme = *theme,
                (.., Some(language)) => variation.language = *language,
                _ => {
                    let known = [Theme::VARIANTS.iter().join(", "), Language::VARIANTS.iter().join(", ")].join(", ");
                    bail!("--variation {text}: unknown part {part:?}; join any of {known}, shuffle, popups with +");
                }
            }
        }
        Ok(variation)
    }

    /// The canonical name, under which results list this variation.
    pub fn name(&self) -> String {
        let parts = [
            (self.theme != Theme::default()).then(|| self.theme.to_string()),
            (self.language != Language::default()).then(|| self.language.to_string()),
            self.shuffle.map(|_| "shuffle".to_owned()),
            self.popups.then(|| "popups".to_owned()),
        ];
        let name = parts.into_iter().flatten().reduce(|name, part| format!("{name}+{part}"));
        name.unwrap_or_else(|| DEFAULT_VARIATION.to_owned())
    }
}
