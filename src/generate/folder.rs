//! The output folder: a file for each scenario, and the search's state in a hidden subfolder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::call_log::CallLog;
use crate::scenario::SingleUser;
use crate::store::write_whole;
use crate::text;

const STATE: &str = ".search";
const SETTINGS: &str = "settings.json";
const CALL_LOG: &str = "calls.jsonl";

/// The folder that `--out` names.
pub struct Folder(PathBuf);

impl Folder {
    /// `settings` is an object with everything that affects the result. A search resumes only if it is unchanged.
    pub fn open(dir: &Path, settings: &Value, resume: bool) -> Result<Self> {
        let (shown, path) = (dir.display(), dir.join(STATE).join(SETTINGS));
        if path.exists() {
            ensure!(resume, "{shown} holds a search already; add --resume to go on with it, or give another --out");
            let saved: Value = serde_json::from_str(&text::file::read(&path)?).context(path.display().to_string())?;
            let names = [&saved, settings].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
            let changed = names.filter(|name| saved[name] != settings[name]).sorted().dedup().join(", ");
            ensure!(changed.is_empty(), "cannot resume {shown}: these have changed since it began: {changed}");
        } else {
            let is_empty = fs::read_dir(dir).map_or(true, |mut entries| entries.next().is_none());
            ensure!(is_empty, "{shown} is not empty; give a new folder as --out");
            fs::create_dir_all(dir.join(STATE)).with_context(|| format!("cannot create {shown}"))?;
            write_whole(&path, format!("{settings:#}\n").as_bytes())?;
        }
        Ok(Self(dir.to_owned()))
    }

    pub fn call_log(&self, max_cost: Option<f64>, interrupt: CancellationToken) -> Result<CallLog> {
        CallLog::open(&self.0.join(STATE).join(CALL_LOG), max_cost, interrupt)
    }

    /// A scenario saved before a resume may since have been `dropped` for a better one.
    pub fn save(&self, kept: &[SingleUser], dropped: &[SingleUser]) -> Result<()> {
        let path = |scenario: &SingleUser| self.0.join(format!("{}.json", scenario.id));
        for stale in dropped.iter().map(path).filter(|path| path.exists()) {
            fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
        }
        kept.iter().try_for_each(|found| write_whole(&path(found), format!("{:#}\n", found.document).as_bytes()))
    }
}
