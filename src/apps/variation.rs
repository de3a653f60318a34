//! Ways to change how the apps look without changing what they hold.

use serde::{Deserialize, Serialize};

use super::Language;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variation {
    pub theme: Theme,
    pub language: Language,
    /// The seed of the order of list items. Messages, events and a route's stops keep theirs, which has a meaning.
    pub shuffle: Option<u64>,
    /// Whether each app opens under a pop-up.
    pub popups: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Default,
    Dark,
    HighContrast,
    HardToRead,
}
