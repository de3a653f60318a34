//! Every paid call of a search: what it cost and what it answered.
//!
//! A search depends only on its settings and these answers, so it resumes by starting over with the saved answers.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use crate::llm::Usage;
use crate::store::write_whole;

/// After this many failures in a row, the provider is taken to be down.
const MAX_FAILURES: usize = 5;

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    model: String,
    usage: Usage,
    /// `None` for a failure, which is paid for and tried again on resuming.
    answer: Option<Value>,
}

/// A call that gave no answer. `fatal` means that every further one would fail too.
pub struct Failure {
    pub message: String,
    pub fatal: bool,
}

/// Why there is no answer.
pub enum NoAnswer {
    Failed,
    /// The call was not made, since the search is stopping.
    Halted,
}

/// Saves each call to a file, and admits new calls only while the budget lasts.
pub struct CallLog {
    path: PathBuf,
    /// Written only while `state` is locked.
    file: File,
    max_cost: Option<f64>,
    interrupt: CancellationToken,
    state: Mutex<State>,
    finished: Notify,
}

#[derive(Default)]
struct State {
    entries: BTreeMap<String, Vec<Entry>>,
    spent: f64,
    /// The highest cost so far of a call to each model, which is the estimate for its next call.
    highest_cost: HashMap<String, f64>,
    /// The models of the calls under way.
    running: Vec<String>,
    failures: usize,
    failures_in_a_row: usize,
    halted: Option<String>,
}

/// The usage and failures of a finished search, and why it halted if it did.
pub struct CallTotals {
    pub usage: Usage,
    pub failures: usize,
    pub halted: Option<String>,
}

impl CallLog {
    pub fn open(path: &Path, max_cost: Option<f64>, interrupt: CancellationToken) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path).with_context(|| path.display().to_string())?;
        file.try_lock().map_err(|_| anyhow!("{} is in use by another search", path.display()))?;
        let bytes = std::fs::read(path)?;
        // A kill can cut the last line short. That call is simply made again.
        let whole = bytes.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        file.set_len(whole as u64)?;
        let mut state = State::default();
        for entry in serde_json::Deserializer::from_slice(&bytes[..whole]).into_iter() {
            state.record(entry.with_context(|| format!("{} is damaged", path.display()))?, max_cost);
        }
        Ok(Self { path: path.to_owned(), file, max_cost, interrupt, state: Mutex::new(state), finished: Notify::new() })
    }

    /// The recorded answer for `key`, or else that of `work`, if the budget allows.
    pub async fn call<T: Serialize + DeserializeOwned>(
        &self,
        key: String,
        model: &str,
        work: impl Future<Output = (Usage, Result<T, Failure>)>,
    ) -> Result<T, NoAnswer> {
        let recorded = self.state.lock().entries.get(&key).and_then(|entries| entries.last()?.answer.clone());
        if let Some(answer) = recorded.and_then(|answer| serde_json::from_value(answer).ok()) {
            return Ok(answer);
        }
        let admitted = async {
            self.admit(model).await?;
            Some(work.await)
        };
        let (usage, answer) = self.interrupt.run_until_cancelled(admitted).await.flatten().ok_or(NoAnswer::Halted)?;
        let saved = answer.as_ref().ok().map(|found| json!(found));
        self.finish(Entry { key, model: model.to_owned(), usage, answer: saved }, answer.as_ref().err());
        answer.map_err(|_| NoAnswer::Failed)
    }

    /// Sorts the file, so that it does not show which call happened to end first.
    pub fn close(self) -> Result<CallTotals> {
        let state = self.state.lock();
        let entries = || state.entries.values().flatten();
        write_whole(&self.path, entries().map(line).collect::<String>().as_bytes())?;
        let halted = state.halted.clone();
        Ok(CallTotals { usage: entries().map(|entry| entry.usage).sum(), failures: state.failures, halted })
    }

    /// Waits until the budget has room for a call to `model`. `None` if the search has halted.
    async fn admit(&self, model: &str) -> Option<()> {
        loop {
            let finished = self.finished.notified();
            {
                let mut state = self.state.lock();
                if state.halted.is_some() {
                    return None;
                } else if self.max_cost.is_none_or(|max_cost| state.affords(model, max_cost)) {
                    state.running.push(model.to_owned());
                    return Some(());
                } else if state.running.is_empty() {
                    state.halted = Some(format!("the next call would pass --max-cost, with ${:.4} spent", state.spent));
                    return None;
                }
            }
            finished.await;
        }
    }

    fn finish(&self, entry: Entry, failure: Option<&Failure>) {
        let mut state = self.state.lock();
        if let Some(at) = state.running.iter().position(|model| *model == entry.model) {
            state.running.swap_remove(at);
        }
        if let Err(error) = (&self.file).write_all(line(&entry).as_bytes()) {
            state.halted.get_or_insert(format!("cannot write {}: {error}", self.path.display()));
        }
        state.failures_in_a_row = if failure.is_some() { state.failures_in_a_row + 1 } else { 0 };
        if let Some(Failure { message, fatal }) = failure {
            state.failures += 1;
            if *fatal || state.failures_in_a_row >= MAX_FAILURES {
                state.halted.get_or_insert(message.clone());
            } else {
                tracing::warn!("{}: {message}", entry.key);
            }
        }
        state.record(entry, self.max_cost);
        self.finished.notify_waiters();
    }
}

impl State {
    fn record(&mut self, entry: Entry, max_cost: Option<f64>) {
        self.spent += entry.usage.cost_usd.unwrap_or(0.0);
        match entry.usage.cost_usd {
            _ if entry.answer.is_none() => {}
            Some(cost) => {
                let highest_cost = self.highest_cost.entry(entry.model.clone()).or_default();
                *highest_cost = highest_cost.max(cost);
            }
            None if max_cost.is_some() => {
                let reason = format!("--max-cost cannot be kept: {} has no known cost; give --price", entry.model);
                self.halted.get_or_insert(reason);
            }
            None => {}
        }
        self.entries.entry(entry.key.clone()).or_default().push(entry);
    }

    /// A model's first call runs alone, since nothing yet says what it costs.
    fn affords(&self, model: &str, max_cost: f64) -> bool {
        let models = self.running.iter().map(String::as_str).chain([model]);
        match models.map(|model| self.highest_cost.get(model)).sum::<Option<f64>>() {
            Some(expected) => self.spent + expected <= max_cost,
            None => self.running.is_empty() && self.spent < max_cost,
        }
    }
}

fn line(entry: &Entry) -> String {
    format!("{}\n", json!(entry))
}
