//! An episode's append-only event log. Each line ends with a hash of itself and of the line before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use parking_lot::{Mutex, MutexGuard};

use super::episode::{EVENTS, Episode};
use super::frames::Frames;
use crate::event::{Cause, Event, Failure, Kind};
use crate::text::json::digest;
use crate::world::Owner;

const HASH_FIELD: &str = ",\"hash\":\"";

/// The log of a running episode. Clones write to the same log.
#[derive(Clone)]
pub struct Log(Arc<Mutex<State>>);

struct State {
    /// Absent for an episode that is not saved.
    disk: Option<Disk>,
    started: Instant,
    step: u32,
    events: Vec<Event>,
    hash: String,
    /// The first failed write. It is kept because an app's handler has nobody to report it to.
    fault: Option<io::Error>,
}

struct Disk {
    episode: Episode,
    file: File,
    frames: Arc<Frames>,
}

impl Log {
    pub(super) fn create(episode: Episode, frames: Arc<Frames>) -> io::Result<Self> {
        let file = File::create(episode.dir().join(EVENTS))?;
        let log = Self::unsaved();
        log.state().disk = Some(Disk { episode, file, frames });
        Ok(log)
    }

    /// A log that lives in memory alone, for episodes that only prove or search for scenarios.
    pub fn unsaved() -> Self {
        let state = State {
            disk: None,
            started: Instant::now(),
            step: 0,
            events: Vec::new(),
            hash: String::new(),
            fault: None,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Begins the next step and returns its number.
    pub fn next_step(&self) -> u32 {
        let mut state = self.state();
        state.step += 1;
        state.step
    }

    pub fn record(&self, actor: &Owner, kind: Kind) {
        let state = &mut *self.state();
        let ms = state.started.elapsed().as_millis() as u64;
        let event = Event { seq: state.events.len(), step: state.step, ms, actor: actor.clone(), kind };
        if let Some(disk) = &mut state.disk {
            let written = serde_json::to_string(&event).map_err(io::Error::from).and_then(|mut line| {
                line.pop();
                state.hash = link(&state.hash, &line);
                line.extend([HASH_FIELD, &state.hash, "\"}\n"]);
                disk.file.write_all(line.as_bytes())
            });
            state.fault = state.fault.take().or(written.err());
        }
        state.events.push(event);
    }

    /// Saves a screenshot and returns its file name. Equal screenshots share one file.
    pub fn frame(&self, png_base64: &str) -> String {
        let name = format!("{}.png", &digest(png_base64)[..16]);
        let state = &mut *self.state();
        if let Some(disk) = &state.disk {
            let saved = disk.frames.save(disk.episode.dir(), &name, png_base64);
            state.fault = state.fault.take().or(saved.err());
        }
        name
    }

    /// Saves a file of the episode, such as an outside agent's standard error.
    pub fn attach(&self, name: &str, bytes: &[u8]) {
        let state = &mut *self.state();
        if let Some(disk) = &state.disk {
            let saved = fs::write(disk.episode.dir().join(name), bytes);
            state.fault = state.fault.take().or(saved.err());
        }
    }

    /// Fails if anything could not be saved.
    pub fn check(&self) -> Result<(), Failure> {
        match &self.state().fault {
            Some(error) => Err(Failure::new(Cause::Harness, format!("cannot write to the run folder: {error}"))),
            None => Ok(()),
        }
    }

    /// Hands over the events, and the end of the hash chain if they were saved.
    pub fn close(&self) -> (Vec<Event>, Option<String>) {
        let mut state = self.state();
        let hash = state.disk.take().map(|_| state.hash.clone());
        (std::mem::take(&mut state.events), hash)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }
}

fn link(previous: &str, body: &str) -> String {
    digest([previous, body].concat())
}

/// Checks a saved log's chain, and that it ends at `end`. Returns its lines and its end.
pub(super) fn verify(path: &Path, end: Option<&str>) -> Result<(String, String)> {
    let text = fs::read_to_string(path)?;
    let mut hash = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        let (body, stated) = line.rsplit_once(HASH_FIELD).with_context(|| format!("line {number} has no hash"))?;
        hash = link(&hash, body);
        ensure!(
            stated.strip_suffix("\"}") == Some(&hash),
            "the hash chain breaks at line {number}: the log was edited"
        );
    }
    ensure!(end.is_none_or(|end| end == hash), "the hash chain does not end where the result says: the log was edited");
    Ok((text, hash))
}
