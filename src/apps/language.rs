//! The interface's languages, from the one table in `openapps/translations.tsv`.

use std::collections::HashMap;
use std::sync::LazyLock;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::assets;

/// In the order of the table's columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    De,
    Zh,
}

static TABLE: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let rows = assets::text("translations.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|row| (row[0], row)).collect()
});

impl Language {
    /// Translates a piece of the interface. Never give it a scenario's text.
    pub(super) fn text(self, english: &str) -> &str {
        TABLE.get(english).and_then(|row| row.get(self as usize)).copied().unwrap_or(english)
    }

    /// Writes a date by an English `strftime` pattern, which is itself translated.
    pub(super) fn date(self, date: NaiveDate, pattern: &str) -> String {
        let name_in = |pattern: String, name: &str| pattern.replace(name, self.text(&date.format(name).to_string()));
        let pattern = ["%A", "%a", "%B", "%b"].into_iter().fold(self.text(pattern).to_string(), name_in);
        date.format(&pattern).to_string()
    }

    pub(super) fn time(self, time: chrono::NaiveTime) -> String {
        time.format(self.text("%-I:%M %p")).to_string()
    }
}
