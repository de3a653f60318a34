//! An episode's append-only event log. Each line ends with a hash of itself and of the line before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::files::EVENTS;
use super::frames::Frames;
use crate::event::{Cause, Event, Failure, Kind};
use crate::text::json::digest;
use crate::world::Owner;

const HASH_FIELD: &str = ",\"hash\":\"";

/// The log of a running episode. Clones write to the same log.
#[derive(Clone)]
pub struct Log(Arc<Mutex<State>>);

#[derive(smart_default::SmartDefault)]
struct State {
    /// Absent for an episode that is not saved.
    disk: Option<Disk>,
    #[default(Instant::now())]
    started: Instant,
    step: u32,
    events: Vec<Event>,
    /// The first failed write. It is kept because an app's handler has nobody to report it to.
    fault: Option<io::Error>,
}

struct Disk {
    dir: PathBuf,
    file: File,
    frames: Arc<Frames>,
    /// The hash of the last line written.
    hash: String,
}

impl State {
    /// Runs `write` if the episode is saved, and remembers its error if it is the first.
    fn save(&mut self, write: impl FnOnce(&mut Disk) -> io::Result<()>) {
        if let Some(Err(error)) = self.disk.as_mut().map(write) {
            self.fault.get_or_insert(error);
        }
    }
}

impl Log {
    pub(super) fn create(dir: &Path, frames: Arc<Frames>) -> io::Result<Self> {
        let disk = Disk { dir: dir.to_owned(), file: File::create(dir.join(EVENTS))?, frames, hash: String::new() };
        Ok(Self(Arc::new(Mutex::new(State { disk: Some(disk), ..State::default() }))))
    }

    /// A log that is kept only in memory, for the episodes that validate or search for scenarios.
    pub fn unsaved() -> Self {
        Self(Arc::default())
    }

    /// Begins the next step and returns its number.
    pub fn next_step(&self) -> u32 {
        let mut state = self.0.lock();
        state.step += 1;
        state.step
    }

    pub fn record(&self, actor: &Owner, kind: Kind) {
        let mut state = self.0.lock();
        let ms = state.started.elapsed().as_millis() as u64;
        let event = Event { seq: state.events.len(), step: state.step, ms, actor: actor.clone(), kind };
        state.save(|disk| {
            let mut line = serde_json::to_string(&event)?;
            // The hash goes in as the last field, so the closing brace is removed first.
            line.pop();
            disk.hash = chain_hash(&disk.hash, &line);
            line.extend([HASH_FIELD, &disk.hash, "\"}\n"]);
            disk.file.write_all(line.as_bytes())
        });
        state.events.push(event);
    }

    /// Saves a screenshot and returns its file name. Equal screenshots share one file.
    pub fn frame(&self, png_base64: &str) -> String {
        let name = format!("{}.png", &digest(png_base64)[..16]);
        self.0.lock().save(|disk| disk.frames.save(&disk.dir, &name, png_base64));
        name
    }

    /// Saves a file of the episode, such as an outside agent's standard error.
    pub fn attach(&self, name: &str, bytes: &[u8]) {
        self.0.lock().save(|disk| fs::write(disk.dir.join(name), bytes));
    }

    /// Fails if anything could not be saved.
    pub fn check(&self) -> Result<(), Failure> {
        match &self.0.lock().fault {
            Some(error) => Err(Failure::new(Cause::Harness, format!("cannot write to the run folder: {error}"))),
            None => Ok(()),
        }
    }

    /// Hands over the events, and the end of the hash chain if they were saved.
    pub fn close(&self) -> (Vec<Event>, Option<String>) {
        let mut state = self.0.lock();
        let hash = state.disk.take().map(|disk| disk.hash);
        (std::mem::take(&mut state.events), hash)
    }
}

fn chain_hash(previous: &str, body: &str) -> String {
    digest([previous, body].concat())
}

/// Checks a saved log's chain, and that it ends at `end`. Returns its lines and its end.
pub(super) fn verify(path: &Path, end: Option<&str>) -> Result<(String, String)> {
    let text = fs::read_to_string(path)?;
    let mut hash = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        let (body, stated) = line.rsplit_once(HASH_FIELD).with_context(|| format!("line {number} has no hash"))?;
        hash = chain_hash(&hash, body);
        let stated = stated.strip_suffix("\"}");
        ensure!(stated == Some(&hash), "the hash chain breaks at line {number}: the log was edited");
    }
    ensure!(end.is_none_or(|end| end == hash), "the hash chain does not end where the result says: the log was edited");
    Ok((text, hash))
}
