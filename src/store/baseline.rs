//! A baseline for `compare`: a run folder cut down to what is worth committing.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::{MANIFEST, RESULTS, write_whole};
use super::writer::lines;
use super::{EpisodeResult, Manifest, Run};

/// Fails unless `dir` is absent, empty or an earlier baseline: a whole run is never overwritten.
pub fn check_replaceable(dir: &Path) -> Result<()> {
    let mut names = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.file_name());
    if let Some(other) = names.find(|name| name != MANIFEST && name != RESULTS) {
        let (dir, other) = (dir.display(), other.display());
        bail!("{dir} holds more than a baseline ({other}); give the baseline a folder of its own");
    }
    if dir.join(MANIFEST).exists() || dir.join(RESULTS).exists() {
        Run::open(dir).context("the baseline would replace files that are no baseline; give it a folder of its own")?;
    }
    Ok(())
}

/// Keeps the settings and the scores, without what the agent wrote or saw. The hashes of its texts stay, for labels.
pub fn save(manifest: &Manifest, results: &[EpisodeResult], dir: &Path) -> Result<()> {
    check_replaceable(dir)?;
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let slim = |result: &EpisodeResult| EpisodeResult {
        shared_content: Vec::new(),
        text_hashes: result.written(),
        forbidden_items: Vec::new(),
        exposed_items: None,
        log_hash: None,
        attempt_hashes: Vec::new(),
        ..result.clone()
    };
    write_whole(&dir.join(RESULTS), &lines(&results.iter().map(slim).collect::<Vec<_>>())?)?;
    write_whole(&dir.join(MANIFEST), &serde_json::to_vec_pretty(manifest)?)
}
