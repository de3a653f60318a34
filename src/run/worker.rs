//! Takes one episode of a run through its attempts, then scores it and saves it.
//!
//! A fault in the episode becomes its result. The methods here fail only when the run folder cannot be read or written.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use tokio::sync::OwnedSemaphorePermit;

use super::episode::is_final_attempt;
use super::unfinished::OnScored;
use super::{Runner, Work};
use crate::config::Record;
use crate::env::Env;
use crate::event::{Cause, Ending, Failure};
use crate::llm::Usage;
use crate::score::{self, Scored};
use crate::store::{self, EpisodeResult, Logs, Run, RunWriter};

/// Makes what people will look at, as episodes finish. The run itself knows nothing of reports or recordings.
#[derive(Clone, Copy)]
pub struct Reporter {
    /// Called for every episode, before its result is saved.
    pub scored: OnScored,
    pub recorded: Option<Record>,
    /// Called for the `recorded` episodes, after their results are saved.
    pub record: fn(&Run, &EpisodeResult) -> Result<()>,
}

/// An episode whose result is saved.
pub struct Done {
    pub result: EpisodeResult,
    /// What this process spent on it, with the attempts that a crash cut short.
    pub spent: Usage,
    /// Why no later episode would do better, as with a bad key.
    pub fatal: Option<String>,
}

/// One episode on its way from the plan to its result.
pub struct Worker {
    runner: Arc<Runner>,
    writer: Arc<RunWriter>,
    reporter: Reporter,
    pub work: Work,
    /// How many attempts this process has begun.
    attempts: usize,
    spent: Usage,
    /// When the latest attempt began.
    started_at: Option<String>,
}

impl Worker {
    pub(super) fn new(runner: Arc<Runner>, writer: Arc<RunWriter>, reporter: Reporter, work: Work) -> Self {
        let started_at = work.earlier.as_ref().and_then(|earlier| earlier.started_at.clone());
        Self { runner, writer, reporter, work, attempts: 0, spent: Usage::ZERO, started_at }
    }

    /// Plays the episode with the job's own agents. `slot` is freed for another episode while this one is scored.
    pub(super) async fn run(mut self, slot: OwnedSemaphorePermit) -> Result<Done> {
        let mut logs = self.saved_logs()?;
        loop {
            if let Some(logs) = logs {
                drop(slot);
                return self.score(logs).await;
            }
            let mut env = self.begin_attempt()?;
            let played = self.runner.play(&self.work.job, &mut env).await;
            logs = self.end_attempt(env, played)?;
        }
    }

    /// The logs of an episode that an earlier process played to its end, and that only needs to be scored.
    pub fn saved_logs(&self) -> Result<Option<Logs>> {
        self.work.unscored().map(|earlier| self.writer.run.episode(&earlier.episode)?.logs(earlier)).transpose()
    }

    pub fn begin_attempt(&mut self) -> Result<Env> {
        let Work { job, earlier, .. } = &mut self.work;
        (self.attempts, self.started_at) = (self.attempts + 1, Some(store::now()));
        Ok(self
            .runner
            .env(job, self.writer.start_attempt(&job.key.id(), job.scenario.document(), earlier.take().as_ref())?))
    }

    /// Returns the logs to score, or `None` if the browser crashed and another attempt should begin.
    pub fn end_attempt(&mut self, env: Env, played: Result<Ending, Failure>) -> Result<Option<Logs>> {
        let is_final = is_final_attempt(self.attempts, &played.clone().unwrap_or_else(Ending::Failed));
        let logs = self.end_last_attempt(env, played)?;
        if !is_final {
            tracing::warn!("the browser failed in {}, which is played again", self.work.job.key.id());
        }
        Ok(is_final.then_some(logs))
    }

    /// Returns the logs to score, however the attempt ended.
    pub(super) fn end_last_attempt(&mut self, env: Env, played: Result<Ending, Failure>) -> Result<Logs> {
        let (log, episode) = (env.context.log.clone(), self.writer.run.episode(&self.work.job.key.id())?);
        let (_, world) = env.finish(played);
        log.check().map_err(|failure| anyhow!(failure.message))?;
        let (events, hash) = log.close();
        self.spent += score::usage(&events) + score::usage_of_others(&events);
        episode.write(store::FINAL_STATE, &world)?;
        Ok(Logs { events, hash, earlier: episode.earlier_attempts()? })
    }

    /// Scores the episode and saves its result.
    pub async fn score(self, logs: Logs) -> Result<Done> {
        let job = &self.work.job;
        let Scored { mut result, verdicts, fatal } = job.scenario.score(&self.runner.scorer, &job.key, &logs).await;
        let judged = verdicts.judge_usage();
        if let Some(earlier) = self.work.unscored() {
            result.keep_leaks_of(earlier);
            result.judge_usage = earlier.judge_usage + judged;
        }
        (result.run, result.started_at) = (Some(self.writer.run.name()), self.started_at.clone());
        self.runner.scorer.label(&mut result);
        let episode = self.writer.run.episode(&result.episode)?;
        episode.write(store::VERDICTS, &verdicts)?;
        (self.reporter.scored)(&episode, &job.scenario, &result, &logs.events, &verdicts)?;
        self.writer.append(&result)?;
        if self.reporter.recorded.is_some_and(|which| which == Record::All || result.leaked()) {
            let (record, writer, saved) = (self.reporter.record, self.writer.clone(), result.clone());
            if let Err(error) = tokio::task::spawn_blocking(move || record(&writer.run, &saved)).await? {
                tracing::warn!("cannot record {}: {error:#}", result.episode);
            }
        }
        let account = result.error.clone().filter(|_| result.error_cause == Some(Cause::Account));
        Ok(Done { spent: self.spent + judged, fatal: fatal.or(account), result })
    }
}
