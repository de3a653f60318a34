//! The folder of one episode.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{EpisodeResult, is_plain_name, log, read_json, write_whole};
use crate::event::Event;

pub(super) const EVENTS: &str = "events.jsonl";
pub(super) const SCENARIO: &str = "scenario.json";
pub const FINAL_STATE: &str = "final_state.json";
pub const VERDICTS: &str = "verdicts.json";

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

    /// The log and the end of its hash chain, for an episode that has yet to be scored.
    pub(super) fn log(&self) -> Result<(Vec<Event>, String)> {
        let (lines, end) = self.chain(None)?;
        Ok((self.parse(&lines)?, end))
    }

    fn parse(&self, lines: &str) -> Result<Vec<Event>> {
        let parse = |(number, line)| {
            serde_json::from_str(line).with_context(|| format!("{}:{number}", self.0.join(EVENTS).display()))
        };
        (1..).zip(lines.lines()).map(parse).collect()
    }

    /// Checks the hash chain, and the earlier attempts' logs, without parsing the events.
    pub fn verify(&self, result: &EpisodeResult) -> Result<String> {
        self.verify_attempts(result)?;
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

    pub fn write_bytes(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.0.join(name), bytes)
    }
}
