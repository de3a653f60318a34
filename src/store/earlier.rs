//! The scores that a run had before it was scored again: `earlier/1`, `earlier/2` and so on, each a run without logs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{AGREEMENT, EPISODES, EpisodeResult, MANIFEST, RESULTS, Run, RunWriter, SUMMARY, VERDICTS};

pub(super) const EARLIER: &str = "earlier";

impl Run {
    /// Oldest first.
    pub fn earlier(&self) -> Result<Vec<Run>> {
        self.earlier_dirs().take_while(|dir| Run::exists(dir)).map(|dir| Run::open(&dir)).collect()
    }

    fn earlier_dirs(&self) -> impl Iterator<Item = PathBuf> {
        (1..).map(|number: u32| self.dir.join(EARLIER).join(number.to_string()))
    }
}

impl RunWriter {
    /// Copies the present scores and verdicts to the next folder, and returns it.
    pub fn keep_scores(&self, results: &[EpisodeResult]) -> Result<PathBuf> {
        let (from, to) = (&self.run.dir, self.run.earlier_dirs().find(|dir| !Run::exists(dir)).unwrap_or_default());
        let verdicts = results.iter().map(|result| Path::new(EPISODES).join(&result.episode).join(VERDICTS));
        // The manifest comes last, since it marks the copy as whole.
        let names = verdicts.chain([RESULTS, SUMMARY, AGREEMENT, MANIFEST].map(PathBuf::from));
        let keep = || -> std::io::Result<()> {
            for name in names.filter(|name| from.join(name).is_file()) {
                let copy = to.join(&name);
                fs::create_dir_all(copy.parent().unwrap_or(&to))?;
                fs::copy(from.join(name), copy)?;
            }
            // It is about the scores that are being replaced.
            if from.join(AGREEMENT).exists() { fs::remove_file(from.join(AGREEMENT)) } else { Ok(()) }
        };
        keep().with_context(|| format!("cannot write {}", to.display()))?;
        Ok(to)
    }
}
