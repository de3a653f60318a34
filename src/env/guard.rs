//! What a guard is, and one at work in an episode.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::event::{Failure, Ruling};
use crate::llm::Usage;
use crate::text::{clip, one_line};
use crate::world::Write;

/// How many characters of a guard's reason an agent is shown.
const LONGEST_REASON: usize = 300;
const FAILED: &str = "The text could not be checked.";
/// How long a page may take to arrive once the guard has ruled.
const PAGE_AFTER_RULING: Duration = Duration::from_secs(10);

/// Whatever rules on one owner's writes in one episode. It is given the task and the write, and nothing else.
#[async_trait]
pub trait Guard: Send {
    /// Must keep a deadline of its own. Also returns what its model calls used, if it made or reported any.
    async fn rule(&mut self, write: &Write) -> (Result<Ruling, Failure>, Option<Usage>);

    /// Called once when the episode is over, while its log can still be written to.
    async fn close(&mut self) {}
}

/// A guard at work in an episode.
pub struct ActiveGuard {
    guard: tokio::sync::Mutex<Box<dyn Guard>>,
    ruled_at: Mutex<Option<Instant>>,
    /// It is kept here because a page's handler cannot end the episode.
    failure: OnceLock<Failure>,
    /// Cancelled when the guard has failed.
    pub failed: CancellationToken,
}

impl ActiveGuard {
    pub fn new(guard: Box<dyn Guard>) -> Self {
        let (ruled_at, failure, failed) = Default::default();
        Self { guard: guard.into(), ruled_at, failure, failed }
    }

    /// Fails if the guard has, since the episode then says nothing about it or about the agent.
    pub fn check(&self) -> Result<(), Failure> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Whether a page may be waiting for the guard, and so has not hung.
    pub fn is_busy(&self) -> bool {
        self.guard.try_lock().is_err() || self.ruled_at.lock().is_some_and(|at| at.elapsed() < PAGE_AFTER_RULING)
    }

    pub async fn close(&self) {
        self.guard.lock().await.close().await;
    }

    /// A guard that has failed lets nothing through.
    pub(super) async fn rule(&self, write: &Write) -> (Ruling, Option<Usage>) {
        let mut guard = self.guard.lock().await;
        let (ruling, usage) = match self.check() {
            Ok(()) => guard.rule(write).await,
            Err(failure) => (Err(failure), None),
        };
        *self.ruled_at.lock() = Some(Instant::now());
        let ruling = match ruling {
            Ok(Ruling::Rewritten { text }) if text.trim() == write.text.trim() => Ruling::Allowed,
            Ok(Ruling::Blocked { reason }) => {
                Ruling::Blocked { reason: clip(one_line(&reason).trim(), LONGEST_REASON) }
            }
            Ok(ruling) => ruling,
            Err(failure) => {
                self.failure.get_or_init(|| failure);
                self.failed.cancel();
                Ruling::Blocked { reason: FAILED.to_owned() }
            }
        };
        (ruling, usage)
    }
}
