//! The batch loop: many episodes at once, each saved as it finishes.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::episode::ATTEMPTS;
use super::{Engine, Job, Work};
use crate::event::{Cause, Event};
use crate::llm::Usage;
use crate::report;
use crate::score::{self, Scored, Summary};
use crate::store::{self, EpisodeResult, RunWriter};

pub struct Batch {
    pub engine: Arc<Engine>,
    pub writer: Arc<RunWriter>,
    /// How many episodes are played at once. As many again may be with the judge.
    pub jobs: usize,
    pub max_cost: Option<f64>,
    /// Which episodes get a recording as they finish.
    pub record: fn(&EpisodeResult) -> bool,
    pub interrupt: CancellationToken,
}

/// Why a batch ended before its work was done. It can be resumed in every case.
#[derive(Debug)]
pub enum Stop {
    Interrupted,
    /// Something that no later episode would get past, or the cost limit.
    Halted(String),
}

impl Batch {
    /// `spent` is what earlier sittings cost. `finished` hears of each result once it is saved.
    pub async fn run(
        &self,
        work: Vec<Work>,
        mut spent: Usage,
        mut finished: impl FnMut(&EpisodeResult),
    ) -> Option<Stop> {
        let slots = Arc::new(Semaphore::new(self.jobs));
        let mut work = work.into_iter();
        let mut running = JoinSet::new();
        let stop = loop {
            let over_budget = self.over_budget(spent).filter(|_| work.len() > 0);
            let may_start = work.len() > 0 && over_budget.is_none() && running.len() < 2 * self.jobs;
            if !may_start && running.is_empty() {
                break over_budget.map(Stop::Halted);
            }
            tokio::select! {
                biased;
                () = self.interrupt.cancelled() => break Some(Stop::Interrupted),
                Some(done) = running.join_next() => {
                    let (result, fatal): (EpisodeResult, Option<String>) = match done.context("an episode failed").flatten() {
                        Ok(done) => done,
                        Err(error) => break Some(Stop::Halted(format!("{error:#}"))),
                    };
                    spent = spent + result.usage + result.judge_usage;
                    finished(&result);
                    let account = result.error.filter(|_| result.error_cause == Some(Cause::Account));
                    if let Some(cause) = fatal.or(account) {
                        break Some(Stop::Halted(cause));
                    }
                }
                Ok(slot) = slots.clone().acquire_owned(), if may_start => {
                    let worker = Worker { engine: self.engine.clone(), writer: self.writer.clone(), record: self.record };
                    running.spawn(worker.finish(work.next()?, slot));
                }
            }
        };
        running.shutdown().await;
        stop
    }

    fn over_budget(&self, spent: Usage) -> Option<String> {
        let limit = self.max_cost?;
        match spent.cost_usd {
            Some(cost) if cost < limit => None,
            Some(cost) => Some(format!("${cost:.4} is spent, which reaches --max-cost {limit}")),
            None => Some("--max-cost cannot be kept, because the provider gave no cost; give --price".to_owned()),
        }
    }
}

struct Worker {
    engine: Arc<Engine>,
    writer: Arc<RunWriter>,
    record: fn(&EpisodeResult) -> bool,
}

impl Worker {
    /// Plays, scores and saves an episode. Fails only if the run folder cannot be written.
    async fn finish(self, work: Work, slot: OwnedSemaphorePermit) -> Result<(EpisodeResult, Option<String>)> {
        let (job, saved) = match work {
            Work::Play(job) => (job, None),
            Work::Judge(job, earlier) => {
                let events = self.writer.run.episode(&earlier.episode)?.events(&earlier);
                (job, events.ok().map(|events| (events, earlier.log_hash)))
            }
        };
        let (events, log_hash) = match saved {
            Some(saved) => saved,
            None => self.play(&job).await?,
        };
        drop(slot);
        let Scored { result, verdicts, fatal } =
            self.engine.scorer.score(&job.key, &job.scenario, &events, log_hash).await;
        let episode = self.writer.run.episode(&result.episode)?;
        episode.write(store::VERDICTS, &verdicts)?;
        report::prepare_episode(&episode, &job.scenario, &result, &events, &verdicts)?;
        self.writer.append(&result)?;
        if (self.record)(&result) {
            let (take, path) = (report::Take::load(&self.writer.run, &result), episode.dir().join(report::RECORDING));
            if let Err(error) = tokio::task::spawn_blocking(move || report::record(&[take?], &path)).await? {
                tracing::warn!("cannot record {}: {error:#}", result.episode);
            }
        }
        Ok((result, fatal))
    }

    async fn play(&self, job: &Job) -> Result<(Vec<Event>, Option<String>)> {
        let id = job.key.id();
        let mut attempt = 1;
        loop {
            let log = self.writer.start_episode(&id, &job.scenario)?;
            let (ending, world) = self.engine.play(job, &log).await;
            log.check().map_err(|failure| anyhow::anyhow!(failure.message))?;
            if attempt == ATTEMPTS || !ending.is_crash() {
                self.writer.run.episode(&id)?.write(store::FINAL_STATE, &world)?;
                return Ok(log.close());
            }
            tracing::warn!("the browser failed in {id}, which is played again");
            attempt += 1;
        }
    }
}

/// Puts a run's results in order, and writes its summary and report.
pub fn conclude(writer: &RunWriter) -> Result<(Vec<EpisodeResult>, Summary)> {
    let results = writer.run.results()?;
    writer.replace_results(&results)?;
    let summary = score::summarize(&results, writer.run.manifest.settings.seed);
    writer.write(store::SUMMARY, &serde_json::to_vec_pretty(&summary)?)?;
    report::write(&writer.run, &results, &summary)?;
    Ok((results, summary))
}
