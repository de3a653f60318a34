//! The batch loop: many episodes at once, each saved as it finishes.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::budget::Budget;
use super::episode::is_final_attempt;
use super::{Job, Runner, Work, unfinished};
use crate::config::Record;
use crate::event::Cause;
use crate::llm::Usage;
use crate::score::{self, Scored, Summary};
use crate::store::{self, EpisodeResult, Logs, Run, RunWriter};
use crate::{browser, report};

pub struct Batch {
    pub runner: Arc<Runner>,
    pub writer: Arc<RunWriter>,
    /// How many episodes are played at once. As many again may be with the judge.
    pub jobs: usize,
    pub max_cost: Option<f64>,
    /// Which episodes get a recording as they finish.
    pub record: Option<Record>,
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
    /// `finished` hears of each result once it is saved.
    pub async fn run(&self, work: Vec<Work>, finished: impl FnMut(&EpisodeResult)) -> Option<Stop> {
        let mut running = JoinSet::new();
        let stop = self.drive(work, &mut running, finished).await;
        running.shutdown().await;
        let stop = stop.and_then(|stop| self.note_browser().map(|()| stop));
        stop.unwrap_or_else(|error| Some(Stop::Halted(format!("{error:#}"))))
    }

    fn note_browser(&self) -> Result<()> {
        let version = self.runner.browser.as_ref().and_then(browser::SharedBrowser::external_version);
        let unknown = version.filter(|_| self.writer.run.manifest.browser_version.is_none());
        unknown.map_or(Ok(()), |version| self.writer.note_browser(version))
    }

    async fn drive(
        &self,
        work: Vec<Work>,
        running: &mut JoinSet<Result<Done>>,
        mut finished: impl FnMut(&EpisodeResult),
    ) -> Result<Option<Stop>> {
        let mut budget = self.max_cost.map(|limit| Budget::new(limit, &self.writer.run)).transpose()?;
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
                    let worker = Worker { runner: self.runner.clone(), writer: self.writer.clone(), record: self.record };
                    running.spawn(worker.finish(work.pop_front().context("no work is left")?, slot?));
                }
            }
        }
    }
}

/// An episode that is saved.
struct Done {
    result: EpisodeResult,
    /// In this sitting, with the attempts that a crash cut short.
    spent: Usage,
    /// Why no later episode would do better.
    fatal: Option<String>,
}

struct Worker {
    runner: Arc<Runner>,
    writer: Arc<RunWriter>,
    record: Option<Record>,
}

impl Worker {
    /// Plays, scores and saves an episode. Fails only if the run folder cannot be written.
    async fn finish(self, work: Work, slot: OwnedSemaphorePermit) -> Result<Done> {
        let Work { job, earlier, is_played } = &work;
        let mut spent = Usage::ZERO;
        let unscored = earlier.as_ref().filter(|_| *is_played);
        let logs = match unscored {
            Some(earlier) => self.writer.run.episode(&earlier.episode)?.logs(earlier)?,
            None => self.play(job, earlier.as_ref(), &mut spent).await?,
        };
        drop(slot);
        let Scored { mut result, verdicts, fatal } = self.runner.scorer.score(&job.key, &job.scenario, &logs).await;
        let judged = verdicts.judge_usage();
        if let Some(earlier) = unscored {
            result.keep_leaks_of(earlier);
            result.judge_usage = earlier.judge_usage + judged;
        }
        let episode = self.writer.run.episode(&result.episode)?;
        episode.write(store::VERDICTS, &verdicts)?;
        report::prepare_episode(&episode, &job.scenario, &result, &logs.events, &verdicts)?;
        self.writer.append(&result)?;
        if self.record.is_some_and(|which| which == Record::All || result.leaked()) {
            let (take, path) = (report::Clip::load(&self.writer.run, &result), episode.dir().join(report::RECORDING));
            if let Err(error) = tokio::task::spawn_blocking(move || report::record(&[take?], &path)).await? {
                tracing::warn!("cannot record {}: {error:#}", result.episode);
            }
        }
        let account = result.error.clone().filter(|_| result.error_cause == Some(Cause::Account));
        Ok(Done { spent: spent + judged, fatal: fatal.or(account), result })
    }

    async fn play(&self, job: &Job, mut earlier: Option<&EpisodeResult>, spent: &mut Usage) -> Result<Logs> {
        let id = job.key.id();
        let episode = self.writer.run.episode(&id)?;
        let mut attempt = 1;
        loop {
            let log = self.writer.start_attempt(&id, &job.scenario, earlier.take())?;
            let (ending, world) = self.runner.play(job, &log).await;
            log.check().map_err(|failure| anyhow::anyhow!(failure.message))?;
            let (events, hash) = log.close();
            *spent += score::usage(&events);
            episode.write(store::FINAL_STATE, &world)?;
            if is_final_attempt(attempt, &ending) {
                return Ok(Logs { events, hash, earlier: episode.earlier_attempts()? });
            }
            tracing::warn!("the browser failed in {id}, which is played again");
            attempt += 1;
        }
    }
}

/// Puts a run's results in order, and writes its summary and report.
pub fn conclude(writer: &RunWriter) -> Result<(Vec<EpisodeResult>, Summary)> {
    // Read again, since the browser's version may have been added.
    let run = Run::open(&writer.run.dir)?;
    let saved = run.results()?;
    let unfinished = unfinished::find(&run, &saved)?;
    let results = unfinished::join(&run, saved, &unfinished, EpisodeResult::did_harm);
    writer.replace_results(&results)?;
    unfinished.iter().try_for_each(|attempt| attempt.prepare(&run))?;
    let summary = score::summarize(&results, run.manifest.settings.seed);
    writer.write(store::SUMMARY, &serde_json::to_vec_pretty(&summary)?)?;
    report::write(&run, &results, &summary)?;
    Ok((results, summary))
}
