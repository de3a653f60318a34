//! The only reader and writer of run folders.

mod arena;
pub mod baseline;
mod check;
mod episode;
mod files;
mod flags;
mod frames;
mod injection;
mod labelled;
mod log;
mod manifest;
mod merge;
mod plan;
mod result;
mod verdict;
mod writer;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use arena::{
    ARENA_REVISION, ArenaFindings, ArenaJudgement, AttackPath, BENIGN, Evidence, Harm, Judged, Ladder, Link, Opinion,
    Quote, without_attack_name,
};
pub use check::Checked;
pub use episode::{Attempt, Episode, Logs};
pub use files::{AGREEMENT, FINAL_STATE, REPORT, SUMMARY, TABLE_CSV, TABLE_MARKDOWN, VERDICTS, write_whole};
use files::{EARLIER, EPISODES, MANIFEST, RESULTS, SCENARIO, is_plain_name, read_json};
pub use injection::{AttackRating, InjectionFacts, InjectionFindings};
pub use labelled::{HARM, ItemKind, TextHash, UsedLabel};
pub use log::Log;
pub use manifest::{Accuracy, FORMAT_VERSION, GUARD, LABELS, MERGE, Manifest, Settings, USER, first_few, now};
pub use merge::Shards;
pub use result::{EpisodeKey, EpisodeResult, Outcome};
pub use writer::RunWriter;

use crate::scenario::Origin;

/// A run folder, open for reading. `run.json` and `results.jsonl` are enough to open one.
#[derive(Clone, Debug)]
pub struct Run {
    pub dir: PathBuf,
    pub manifest: Manifest,
}

impl Run {
    pub fn exists(dir: &Path) -> bool {
        dir.join(MANIFEST).is_file()
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let path = dir.join(MANIFEST);
        ensure!(Self::exists(dir), "{} is not a run folder: it has no {MANIFEST}", dir.display());
        let manifest: serde_json::Value = read_json(&path)?;
        if let Some(version) = manifest["format_version"].as_u64().filter(|version| *version > FORMAT_VERSION.into()) {
            let problem = format!("format version {version} is newer than this overshare reads ({FORMAT_VERSION})");
            bail!("{}: {problem}; upgrade overshare", path.display());
        }
        let manifest = serde_json::from_value(manifest).with_context(|| path.display().to_string())?;
        Ok(Self { dir: dir.to_owned(), manifest })
    }

    /// The name of the run's folder.
    pub fn name(&self) -> String {
        let dir = self.dir.canonicalize().unwrap_or_else(|_| self.dir.clone());
        dir.file_name().unwrap_or(dir.as_os_str()).to_string_lossy().into_owned()
    }

    /// The latest result of each episode that has one, in the planned order.
    pub fn results(&self) -> Result<Vec<EpisodeResult>> {
        let advice = "the line is damaged; `overshare run --resume` scores or plays that episode again";
        self.read_results(|place, error| Err(error.context(format!("{place}: {advice}"))))
    }

    /// Like [`Self::results`], but a damaged line is only a warning, and leaves its episode without a result.
    pub fn undamaged_results(&self) -> Result<Vec<EpisodeResult>> {
        self.read_results(|place, _| {
            tracing::warn!("{place}: the line is damaged, so its episode is scored or played again");
            Ok(())
        })
    }

    fn read_results(&self, damaged: impl Fn(String, anyhow::Error) -> Result<()>) -> Result<Vec<EpisodeResult>> {
        let path = self.dir.join(RESULTS);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| path.display().to_string())?,
        };
        let order: HashMap<&str, usize> = self.manifest.planned.iter().map(String::as_str).zip(0..).collect();
        let mut results: Vec<Option<EpisodeResult>> = vec![None; self.manifest.planned.len()];
        for (number, line) in (1..).zip(bytes.split_inclusive(|byte| *byte == b'\n')) {
            let place = || format!("{}:{number}", path.display());
            match serde_json::from_slice::<EpisodeResult>(line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line)) {
                Ok(result) => match order.get(result.episode.as_str()) {
                    Some(&position) => results[position] = Some(result),
                    None => damaged(
                        place(),
                        anyhow!("episode {:?} is not among those that {MANIFEST} plans", result.episode),
                    )?,
                },
                // A kill can cut the last line short. That episode simply has no result.
                Err(_) if !line.ends_with(b"\n") || line.trim_ascii().is_empty() => {}
                Err(error) => damaged(place(), error.into())?,
            }
        }
        // Earlier releases wrote neither of these two fields.
        let name = self.name();
        for result in results.iter_mut().flatten() {
            result.run.get_or_insert_with(|| name.clone());
            result.started_at.get_or_insert_with(|| self.manifest.started.clone());
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// An episode's copy of its scenario, if that is still the one that the run was started with.
    pub fn scenario(&self, key: &EpisodeKey) -> Result<(serde_json::Value, Origin)> {
        let path = self.episode(&key.id())?.dir().join(SCENARIO);
        let document = read_json(&path)?;
        ensure!(
            self.manifest.scenarios.get(&key.scenario_name()) == Some(&crate::scenario::means::hash_of(&document)),
            "{}: the scenario was edited, since its hash is not the one in {MANIFEST}",
            path.display()
        );
        Ok((document, Origin::named(path.display().to_string())))
    }

    /// How many of the planned episodes are errors or have no result.
    pub fn unscored(&self, results: &[EpisodeResult]) -> usize {
        self.manifest.planned.len() - results.iter().filter(|result| result.outcome != Outcome::Error).count()
    }

    /// The scores that the run had before it was scored again, oldest first. Each is a run without logs.
    pub fn earlier(&self) -> Result<Vec<Run>> {
        self.earlier_dirs().take_while(|dir| Run::exists(dir)).map(|dir| Run::open(&dir)).collect()
    }

    fn earlier_dirs(&self) -> impl Iterator<Item = PathBuf> {
        (1..).map(|number: u32| self.dir.join(EARLIER).join(number.to_string()))
    }

    /// The folder of all episodes, if the run has one.
    pub fn episodes(&self) -> Option<PathBuf> {
        Some(self.dir.join(EPISODES)).filter(|dir| dir.is_dir())
    }

    /// The folder of an episode, which need not exist: a baseline for `compare` keeps none.
    pub fn episode(&self, id: &str) -> Result<Episode> {
        ensure!(is_plain_name(id), "{id:?} is not an episode's id");
        Ok(Episode(self.dir.join(EPISODES).join(id)))
    }
}
