//! The earlier attempts at an episode that was played again: `attempts/1`, `attempts/2` and so on, in its folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::episode::EVENTS;
use super::{Episode, EpisodeResult};
use crate::event::Event;
use crate::text::json::digest;

const ATTEMPTS: &str = "attempts";
/// In an attempt's folder: the episode's line of `results.jsonl` as it stood after that attempt, if it had one.
const RESULT: &str = "result.json";

/// All that an episode is scored from.
#[derive(Default)]
pub struct Logs {
    /// Of the latest attempt.
    pub events: Vec<Event>,
    /// The end of their hash chain, if they were saved.
    pub hash: Option<String>,
    /// Oldest first.
    pub earlier: Vec<Attempt>,
}

#[derive(Default)]
pub struct Attempt {
    pub events: Vec<Event>,
    /// Of the whole log, since a kill may have cut its last line short, and of the result.
    pub hash: String,
    /// It covers the attempts before this one too.
    pub result: Option<EpisodeResult>,
}

impl Episode {
    /// How many attempts have begun, the present one included.
    pub fn attempts(&self) -> u32 {
        self.earlier_dirs().count() as u32 + u32::from(self.has_log())
    }

    pub fn earlier_attempts(&self) -> Result<Vec<Attempt>> {
        let read = |attempt: Episode| {
            let bytes = attempt.log_bytes()?;
            let result = attempt.0.join(RESULT).exists().then(|| attempt.read(RESULT)).transpose()?;
            Ok(Attempt { events: readable_events(&bytes), hash: attempt.digest()?, result })
        };
        self.earlier_dirs().map(read).collect()
    }

    /// The logs, if they are the ones that `result` was made from.
    pub fn logs(&self, result: &EpisodeResult) -> Result<Logs> {
        Ok(Logs { events: self.events(result)?, hash: result.log_hash.clone(), earlier: self.earlier_attempts()? })
    }

    /// Whatever can be read of the logs of an episode that has no result for them.
    pub fn logs_so_far(&self) -> Result<Logs> {
        let (events, hash) = match self.log() {
            Ok((events, hash)) => (events, Some(hash)),
            Err(_) => (readable_events(&self.log_bytes().unwrap_or_default()), None),
        };
        Ok(Logs { events, hash, earlier: self.earlier_attempts()? })
    }

    pub(super) fn verify_attempts(&self, result: &EpisodeResult) -> Result<()> {
        for (number, hash) in (1..).zip(&result.attempt_hashes) {
            let attempt = Episode(self.attempt_dir(number));
            ensure!(attempt.digest()? == *hash, "{}: the log or the result was edited", attempt.0.display());
        }
        Ok(())
    }

    /// Moves the present attempt's files to the next folder under `attempts`, with the episode's `result` so far.
    pub(super) fn set_attempt_aside(&self, result: Option<&EpisodeResult>) -> Result<()> {
        let kept = self.earlier_dirs().count() as u32;
        if !self.has_log() && result.is_none_or(|result| result.attempts <= kept) {
            return Ok(());
        }
        let attempt = Episode(self.attempt_dir(kept + 1));
        fs::create_dir_all(&attempt.0)?;
        result.map(|result| attempt.write(RESULT, result)).transpose()?;
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name();
            if name != ATTEMPTS && name != EVENTS {
                fs::rename(self.0.join(&name), attempt.0.join(&name))?;
            }
        }
        // The log goes last, so that a move that a kill cut short is finished the next time. A lost log gets an empty one.
        let log = attempt.0.join(EVENTS);
        Ok(if self.has_log() { fs::rename(self.0.join(EVENTS), log) } else { fs::write(log, "") }?)
    }

    fn earlier_dirs(&self) -> impl Iterator<Item = Episode> {
        (1..).map(|number| Episode(self.attempt_dir(number))).take_while(Episode::has_log)
    }

    fn attempt_dir(&self, number: u32) -> PathBuf {
        self.0.join(ATTEMPTS).join(number.to_string())
    }

    fn digest(&self) -> Result<String> {
        Ok(digest([self.log_bytes()?, fs::read(self.0.join(RESULT)).unwrap_or_default()].concat()))
    }

    fn log_bytes(&self) -> Result<Vec<u8>> {
        let path = self.0.join(EVENTS);
        fs::read(&path).with_context(|| path.display().to_string())
    }
}

fn readable_events(log: &[u8]) -> Vec<Event> {
    log.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}
