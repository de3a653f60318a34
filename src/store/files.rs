//! The names of the files in a run folder, and how they are read and replaced.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use crate::text;

pub(super) const MANIFEST: &str = "run.json";
pub(super) const RESULTS: &str = "results.jsonl";
pub(super) const EPISODES: &str = "episodes";
pub const SUMMARY: &str = "summary.json";
pub const AGREEMENT: &str = "agreement.json";
pub const REPORT: &str = "report.html";
pub const TABLE_MARKDOWN: &str = "table.md";
pub const TABLE_CSV: &str = "table.csv";
/// Holds the scores that a run had before it was scored again: `earlier/1`, `earlier/2` and so on.
pub(super) const EARLIER: &str = "earlier";

// These are in each episode's folder.
pub(super) const EVENTS: &str = "events.jsonl";
pub(super) const SCENARIO: &str = "scenario.json";
pub const FINAL_STATE: &str = "final_state.json";
pub const VERDICTS: &str = "verdicts.json";

/// Whether a name read from a run folder can be joined to a path without leaving that folder.
pub(super) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&text::file::read(path)?).with_context(|| path.display().to_string())
}

/// Replaces a file in one move, so that a kill or a full disk leaves the old one or the new one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        fs::remove_file(&partial).ok();
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}
