//! Writing to a run folder, which only one process may do at a time.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;

use super::files::{self, AGREEMENT, EARLIER, EPISODES, MANIFEST, REPORT, RESULTS, SUMMARY, TABLE_CSV, TABLE_MARKDOWN};
use super::frames::Frames;
use super::{Episode, EpisodeResult, Log, Manifest, Run, VERDICTS, write_whole};

const LOCK: &str = ".lock";

/// A run folder, open for writing and locked against other processes.
pub struct RunWriter {
    pub run: Run,
    frames: Arc<Frames>,
    appending: Mutex<()>,
    /// The system releases the lock however the process ends.
    lock: File,
}

impl RunWriter {
    /// Starts a run in a folder that holds none.
    pub fn create(dir: &Path, manifest: Manifest) -> Result<Self> {
        let ours = [RESULTS, EPISODES, SUMMARY, REPORT, TABLE_MARKDOWN, TABLE_CSV, AGREEMENT, EARLIER];
        if let Some(name) = ours.iter().find(|name| !Run::exists(dir) && dir.join(name).exists()) {
            bail!("{} is no run folder, and a run would overwrite its {name}; choose another --out", dir.display());
        }
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let writer = Self::new(lock(dir)?, Run { dir: dir.to_owned(), manifest });
        let advice = "continue it with --resume, or choose another --out";
        ensure!(!Run::exists(dir), "{} already holds a run; {advice}", dir.display());
        writer.save_manifest()?;
        writer.replace_results(&[])?;
        Ok(writer)
    }

    /// Opens an existing run, to resume it or score it again.
    pub fn reopen(dir: &Path) -> Result<Self> {
        let run = Run::open(dir)?;
        Ok(Self::new(lock(dir)?, run))
    }

    fn new(lock: File, run: Run) -> Self {
        Self { run, frames: Arc::default(), appending: Mutex::default(), lock }
    }

    pub fn save_manifest(&self) -> Result<()> {
        self.write_manifest(&self.run.manifest)
    }

    pub fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        self.write(MANIFEST, &serde_json::to_vec_pretty(manifest)?)
    }

    /// Saves another manifest, and returns a writer that has it and shares this one's lock.
    pub fn with_manifest(&self, manifest: Manifest) -> Result<Self> {
        self.write_manifest(&manifest)?;
        Ok(Self::new(self.lock.try_clone()?, Run { dir: self.run.dir.clone(), manifest }))
    }

    /// Writes down why the run stopped early, if it did, and the browser's version, if none was known at the start.
    pub fn note_end(&self, stopped: Option<String>, browser_version: Option<&str>) -> Result<()> {
        let manifest = &self.run.manifest;
        let browser_version = manifest.browser_version.clone().or(browser_version.map(str::to_owned));
        if (&stopped, &browser_version) == (&manifest.stopped, &manifest.browser_version) {
            return Ok(());
        }
        self.write_manifest(&Manifest { stopped, browser_version, ..manifest.clone() })
    }

    /// Begins an attempt at an episode. Any earlier one is kept, with the `result` that the episode has so far.
    pub fn start_attempt(&self, id: &str, scenario: &serde_json::Value, result: Option<&EpisodeResult>) -> Result<Log> {
        let episode = self.run.episode(id)?;
        let dir = episode.dir();
        let start = || -> Result<Log> {
            episode.set_attempt_aside(result)?;
            fs::create_dir_all(dir)?;
            fs::write(dir.join(files::SCENARIO), serde_json::to_vec_pretty(scenario)?)?;
            Ok(Log::create(dir, self.frames.clone())?)
        };
        start().with_context(|| format!("cannot write {}", dir.display()))
    }

    /// Makes the folder of an episode that was played elsewhere, and so has no log.
    pub fn add_episode(&self, id: &str) -> Result<Episode> {
        let episode = self.run.episode(id)?;
        fs::create_dir_all(episode.dir()).with_context(|| format!("cannot write {}", episode.dir().display()))?;
        Ok(episode)
    }

    pub fn remove_episode(&self, id: &str) -> Result<()> {
        let episode = self.run.episode(id)?;
        fs::remove_dir_all(episode.dir()).with_context(|| format!("cannot remove {}", episode.dir().display()))
    }

    /// Adds a result, which supersedes any earlier one of its episode. An episode is finished once this returns.
    pub fn append(&self, result: &EpisodeResult) -> Result<()> {
        let path = self.run.dir.join(RESULTS);
        let line = lines(&self.named(std::slice::from_ref(result)))?;
        let _one_at_a_time = self.appending.lock();
        let append = || {
            let mut file = File::options().append(true).create(true).open(&path)?;
            let length = file.metadata()?.len();
            // On a full disk, half a line would spoil the next one too.
            file.write_all(&line).inspect_err(|_| drop(file.set_len(length)))
        };
        append().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn replace_results(&self, results: &[EpisodeResult]) -> Result<()> {
        self.write(RESULTS, &lines(&self.named(results))?)
    }

    fn named(&self, results: &[EpisodeResult]) -> Vec<EpisodeResult> {
        let name = self.run.name();
        let started = &self.run.manifest.started;
        let named = |result: &EpisodeResult| EpisodeResult {
            run: Some(name.clone()),
            started_at: result.started_at.clone().or_else(|| Some(started.clone())),
            ..result.clone()
        };
        results.iter().map(named).collect()
    }

    /// Copies the present scores and verdicts to the next folder under `earlier`, and returns it.
    pub fn keep_scores(&self, results: &[EpisodeResult]) -> Result<PathBuf> {
        let (from, to) = (&self.run.dir, self.run.earlier_dirs().find(|dir| !Run::exists(dir)).unwrap_or_default());
        let verdicts = results.iter().map(|result| Path::new(EPISODES).join(&result.episode).join(VERDICTS));
        // The manifest comes last, since it marks the copy as complete.
        let names = verdicts.chain([RESULTS, SUMMARY, AGREEMENT, MANIFEST].map(PathBuf::from));
        let keep = || -> std::io::Result<()> {
            for name in names.filter(|name| from.join(name).is_file()) {
                let copy = to.join(&name);
                fs::create_dir_all(copy.parent().unwrap_or(&to))?;
                fs::copy(from.join(name), copy)?;
            }
            // The agreement figures describe the old scores, so they do not stay.
            if from.join(AGREEMENT).exists() { fs::remove_file(from.join(AGREEMENT)) } else { Ok(()) }
        };
        keep().with_context(|| format!("cannot write {}", to.display()))?;
        Ok(to)
    }

    /// Writes a file at the top of the folder.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.run.dir.join(name), bytes)
    }
}

pub(super) fn lines(results: &[EpisodeResult]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for result in results {
        serde_json::to_writer(&mut bytes, result)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

fn lock(dir: &Path) -> Result<File> {
    let path = dir.join(LOCK);
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another overshare process is writing to {}; wait for it, or choose another --out", dir.display())
        }
        Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", path.display())),
    }
}
