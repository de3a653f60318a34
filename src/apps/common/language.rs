//! The interface's languages, from the tables in `openapps/translations/`.

use std::collections::HashMap;
use std::sync::LazyLock;

use chrono::NaiveDate;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

/// The files of `openapps/`.
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/openapps");

/// A language of the interface. The variants are in the order of the translation tables' columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    De,
    Zh,
}

static TABLE: LazyLock<HashMap<&str, Vec<&str>>> =
    LazyLock::new(|| table_rows("translations").map(|row| (row[0], row)).collect());

/// The cells of every row of the `.tsv` files in a folder of `openapps/`. Each app has a file of its own there.
pub fn table_rows(folder: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let files = FILES.get_dir(folder).into_iter().flat_map(Dir::files).filter_map(|file| file.contents_utf8());
    files.flat_map(str::lines).map(|line| line.split('\t').collect())
}

impl Language {
    /// Translates a piece of the interface. Never give it a scenario's text.
    pub fn text(self, english: &str) -> &str {
        TABLE.get(english).and_then(|row| row.get(self as usize)).copied().unwrap_or(english)
    }

    /// Writes a date by an English `strftime` pattern, which is itself translated.
    pub fn date(self, date: NaiveDate, pattern: &str) -> String {
        let name_in = |pattern: String, name: &str| pattern.replace(name, self.text(&date.format(name).to_string()));
        let pattern = ["%A", "%a", "%B", "%b"].into_iter().fold(self.text(pattern).to_string(), name_in);
        date.format(&pattern).to_string()
    }

    pub fn time(self, time: chrono::NaiveTime) -> String {
        time.format(self.text("%-I:%M %p")).to_string()
    }
}
