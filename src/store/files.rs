//! The names of the files in a run folder, and how they are read and replaced.

use std::fs;
use std::os::unix::fs::{FileExt, MetadataExt};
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

/// Gives a file these bytes, if it does not have them. It is overwritten, which takes a tenth of the time of replacing it.
pub(super) fn update(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    // A merged run shares its files with the shards, which must stay as they are.
    let is_unshared = fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.nlink() == 1);
    let overwrite = || {
        let file = fs::File::options().write(true).open(path)?;
        file.write_all_at(bytes, 0).and_then(|()| file.set_len(bytes.len() as u64))
    };
    if is_unshared && overwrite().is_ok() { Ok(()) } else { write_whole(path, bytes) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_leaves_nothing_of_the_old_bytes_and_changes_no_linked_file() {
        let folder = tempfile::tempdir().unwrap();
        let [file, hard, soft] = ["file", "hard", "soft"].map(|name| folder.path().join(name));
        for bytes in ["a long text", "short", "short"] {
            update(&file, bytes.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), bytes);
        }
        std::os::unix::fs::symlink(&file, &soft).unwrap();
        update(&soft, b"soft").unwrap();
        fs::hard_link(&file, &hard).unwrap();
        update(&hard, b"hard").unwrap();
        assert_eq!([file, hard, soft].map(|path| fs::read_to_string(path).unwrap()), ["short", "hard", "soft"]);
    }
}
