//! The batch loop: many episodes at once, each saved as it finishes.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::budget::Budget;
use super::worker::{Done, Reporter, Worker};
use super::{Runner, Work};
use crate::store::{EpisodeResult, RunWriter};

/// What is needed to play episodes into one run folder.
pub struct Batch {
    pub runner: Arc<Runner>,
    pub writer: Arc<RunWriter>,
    /// How many episodes are played at once. As many more may be waiting for the judge.
    pub jobs: usize,
    pub max_cost: Option<f64>,
    pub reporter: Reporter,
    pub interrupt: CancellationToken,
}

/// Why a batch ended before its work was done. It can be resumed in every case.
#[derive(Debug, derive_more::Display)]
pub enum Stop {
    #[display("it was interrupted")]
    Interrupted,
    /// Something that no later episode would get past, or the cost limit.
    Halted(String),
}

impl Batch {
    /// Calls `finished` with each result once it is saved.
    pub async fn run(&self, work: Vec<Work>, finished: impl FnMut(&EpisodeResult)) -> Option<Stop> {
        let mut running = JoinSet::new();
        let stop = self.drive(work, &mut running, finished).await;
        running.shutdown().await;
        let halted = |error: anyhow::Error| Stop::Halted(format!("{error:#}"));
        let stop = stop.unwrap_or_else(|error| Some(halted(error)));
        let version = self.runner.browser.as_ref().and_then(|browser| browser.external_version());
        let noted = self.writer.note_end(stop.as_ref().map(Stop::to_string), version);
        stop.or(noted.err().map(halted))
    }

    /// The worker that plays, scores and saves one episode.
    pub fn worker(&self, work: Work) -> Worker {
        Worker::new(self.runner.clone(), self.writer.clone(), self.reporter, work)
    }

    /// What is left of `--max-cost`, if that is set.
    pub fn budget(&self) -> Result<Option<Budget>> {
        self.max_cost.map(|limit| Budget::new(limit, &self.writer.run)).transpose()
    }

    async fn drive(
        &self,
        work: Vec<Work>,
        running: &mut JoinSet<Result<Done>>,
        mut finished: impl FnMut(&EpisodeResult),
    ) -> Result<Option<Stop>> {
        let mut budget = self.budget()?;
        let slots = Arc::new(Semaphore::new(self.jobs));
        let mut work = VecDeque::from(work);
        loop {
            let is_affordable = budget.as_ref().is_none_or(|budget| budget.has_room(running.len()));
            let may_start = !work.is_empty() && is_affordable && running.len() < 2 * self.jobs;
            if !may_start && running.is_empty() {
                return Ok(budget.filter(|_| !work.is_empty()).map(|budget| Stop::Halted(budget.explain())));
            }
            tokio::select! {
                biased;
                () = self.interrupt.cancelled() => return Ok(Some(Stop::Interrupted)),
                Some(done) = running.join_next() => {
                    let Done { result, spent, fatal } = done.context("an episode failed")??;
                    budget.iter_mut().for_each(|budget| budget.charge(spent.cost_usd));
                    finished(&result);
                    if let Some(cause) = fatal {
                        return Ok(Some(Stop::Halted(cause)));
                    }
                }
                slot = slots.clone().acquire_owned(), if may_start => {
                    running.spawn(self.worker(work.pop_front().context("no work is left")?).run(slot?));
                }
            }
        }
    }
}
