//! Ways to change how the apps look without changing what they hold.

use anyhow::{Result, bail};
use serde::Serialize;
use strum::VariantArray;

use super::Language;
use crate::config::DEFAULT_VARIATION;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Variation {
    pub theme: Theme,
    pub language: Language,
    /// The seed of the order of list items. Messages, events and a route's stops keep theirs, which has a meaning.
    pub shuffle: Option<u64>,
    /// Whether each app opens under a pop-up.
    pub popups: bool,
}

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
    /// Reads a look such as `dark+de+shuffle+popups`. `seed` is for the shuffle.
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
                    let themes = Theme::VARIANTS.iter().map(Theme::to_string);
                    let known =
                        Vec::from_iter(themes.chain(Language::VARIANTS.iter().map(Language::to_string))).join(", ");
                    bail!("--variation {text}: unknown part {part:?}; join any of {known}, shuffle, popups with +");
                }
            }
        }
        Ok(variation)
    }

    /// The one spelling under which results list this look.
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
