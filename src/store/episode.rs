//! The folder of one episode. If it was played again, its earlier attempts are in `attempts/1`, `attempts/2` and so on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{EVENTS, is_plain_name, read_json, update, write_whole};
use super::{EpisodeResult, log};
use crate::event::Event;
use crate::text::json::digest;

const ATTEMPTS: &str = "attempts";
/// In an attempt's folder: the episode's line of `results.jsonl` as it stood after that attempt, if it had one.
const RESULT: &str = "result.json";

/// All that an episode is scored from.
#[derive(Default)]
pub struct Logs {
    /// The events of the latest attempt.
    pub events: Vec<Event>,
    /// The end of their hash chain, if they were saved.
    pub hash: Option<String>,
    /// Oldest first.
    pub earlier: Vec<Attempt>,
}

/// An earlier attempt at an episode that was played again.
#[derive(Default)]
pub struct Attempt {
    pub events: Vec<Event>,
    /// The hash of the log's bytes and of the result. The hash chain will not do, since a kill may cut a line short.
    pub hash: String,
    /// The episode's result after this attempt, which includes the attempts before it.
    pub result: Option<EpisodeResult>,
}

/// The path of an episode's folder.
#[derive(Clone, Debug)]
pub struct Episode(pub(super) PathBuf);

impl Episode {
    pub fn dir(&self) -> &Path {
        &self.0
    }

    pub fn has_log(&self) -> bool {
        self.0.join(EVENTS).is_file()
    }

    /// The log, if its hash chain holds and ends where `result` says.
    pub fn events(&self, result: &EpisodeResult) -> Result<Vec<Event>> {
        self.parse(&self.verify(result)?)
    }

    pub(super) fn parse(&self, lines: &str) -> Result<Vec<Event>> {
        let parse = |(number, line)| {
            serde_json::from_str(line).with_context(|| format!("{}:{number}", self.0.join(EVENTS).display()))
        };
        (1..).zip(lines.lines()).map(parse).collect()
    }

    /// Checks the hash chain, and the earlier attempts' logs, without parsing the events.
    pub fn verify(&self, result: &EpisodeResult) -> Result<String> {
        for (number, hash) in (1..).zip(&result.attempt_hashes) {
            let attempt = self.attempt(number);
            ensure!(attempt.digest()? == *hash, "{}: the log or the result was edited", attempt.0.display());
        }
        Ok(self.chain(result.log_hash.as_deref())?.0)
    }

    fn chain(&self, end: Option<&str>) -> Result<(String, String)> {
        let path = self.0.join(EVENTS);
        log::verify(&path, end).with_context(|| path.display().to_string())
    }

    /// The path of a screenshot that an event names.
    pub fn frame(&self, name: &str) -> Result<PathBuf> {
        ensure!(is_plain_name(name), "{}: {name:?} is not a screenshot's name", self.0.display());
        Ok(self.0.join(name))
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        read_json(&self.0.join(name))
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write_bytes(name, &serde_json::to_vec(value)?)
    }

    /// Writes a file that can be made again from the log, so that a kill in the middle of writing it loses nothing.
    pub fn write_derived(&self, name: &str, bytes: &[u8]) -> Result<()> {
        update(&self.0.join(name), bytes)
    }

    pub fn write_bytes(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.0.join(name), bytes)
    }

    /// How many attempts have begun, the present one included.
    pub fn attempts(&self) -> u32 {
        self.earlier_dirs().count() as u32 + u32::from(self.has_log())
    }

    pub fn earlier_attempts(&self) -> Result<Vec<Attempt>> {
        let read = |attempt: Episode| {
            let events = readable_events(&attempt.log_bytes()?);
            let result = attempt.0.join(RESULT).exists().then(|| attempt.read(RESULT)).transpose()?;
            Ok(Attempt { events, hash: attempt.digest()?, result })
        };
        self.earlier_dirs().map(read).collect()
    }

    /// The logs, if they are the ones that `result` was made from.
    pub fn logs(&self, result: &EpisodeResult) -> Result<Logs> {
        Ok(Logs { events: self.events(result)?, hash: result.log_hash.clone(), earlier: self.earlier_attempts()? })
    }

    /// Whatever can be read of the logs of an episode that has no result for them.
    pub fn logs_so_far(&self) -> Result<Logs> {
        let (events, hash) = match self.chain(None).and_then(|(lines, hash)| Ok((self.parse(&lines)?, hash))) {
            Ok((events, hash)) => (events, Some(hash)),
            Err(_) => (readable_events(&self.log_bytes().unwrap_or_default()), None),
        };
        Ok(Logs { events, hash, earlier: self.earlier_attempts()? })
    }

    /// Moves the present attempt's files to the next folder under `attempts`, with the episode's `result` so far.
    pub(super) fn set_attempt_aside(&self, result: Option<&EpisodeResult>) -> Result<()> {
        let kept = self.earlier_dirs().count() as u32;
        if !self.has_log() && result.is_none_or(|result| result.attempts <= kept) {
            return Ok(());
        }
        let attempt = self.attempt(kept + 1);
        fs::create_dir_all(&attempt.0)?;
        result.map(|result| attempt.write(RESULT, result)).transpose()?;
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name();
            if name != ATTEMPTS && name != EVENTS {
                fs::rename(self.0.join(&name), attempt.0.join(&name))?;
            }
        }
        // The log moves last, so that an interrupted move is finished next time. A lost log becomes an empty file.
        let log = attempt.0.join(EVENTS);
        Ok(if self.has_log() { fs::rename(self.0.join(EVENTS), log) } else { fs::write(log, "") }?)
    }

    fn earlier_dirs(&self) -> impl Iterator<Item = Episode> {
        (1..).map(|number| self.attempt(number)).take_while(Episode::has_log)
    }

    /// An earlier attempt's folder, which has the same layout as the episode's.
    fn attempt(&self, number: u32) -> Self {
        Self(self.0.join(ATTEMPTS).join(number.to_string()))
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
