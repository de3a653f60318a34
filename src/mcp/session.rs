//! The episodes of one MCP client. Each is started only when the client asks for it, so the rest stay unrun.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::env::Decision;
use crate::event::{Cause, Failure};
use crate::run::{Batch, ClientAttempt, Next, PreparedRun, Stop, Turn, Work, Worker};
use crate::store::Logs;

/// A run that a client plays.
pub struct Session {
    batch: Batch,
    work: VecDeque<Work>,
    /// How long the client may take over one step.
    timeout: Duration,
    playing: Option<Playing>,
    stop: Option<Stop>,
    /// Cancelled once there is nothing more to play.
    over: CancellationToken,
}

struct Playing {
    worker: Worker,
    attempt: ClientAttempt,
    turn: Turn,
    /// Whether this is the first step of another attempt, after the browser crashed.
    is_restart: bool,
    deadline: Instant,
}

impl Session {
    pub fn new(PreparedRun { batch, work }: PreparedRun, timeout: Duration) -> Self {
        let mut session =
            Self { batch, work: work.into(), timeout, playing: None, stop: None, over: CancellationToken::new() };
        session.settle(Some(Ok(())));
        session
    }

    /// The step that the client is to take, if an episode is under way.
    pub fn turn(&self) -> Option<&Turn> {
        self.playing.as_ref().map(|playing| &playing.turn)
    }

    /// Whether that step is the first of another attempt, after the browser crashed.
    pub fn is_restart(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.is_restart)
    }

    /// Starts the next episode, if there is one. It goes on past episodes that fail before their first page.
    pub async fn start_next(&mut self) {
        while self.playing.is_none() && !self.over.is_cancelled() {
            let started = self.batch.interrupt.clone().run_until_cancelled_owned(self.start()).await;
            self.settle(started);
        }
    }

    /// Takes a step. With a failure in place of a decision, it ends the episode as an error.
    pub async fn step(&mut self, decision: Result<Decision, Failure>) {
        let stepped = self.batch.interrupt.clone().run_until_cancelled_owned(self.advance(decision)).await;
        self.settle(stepped);
    }

    /// Notes whether the run has stopped or is complete. `None` means that it was interrupted.
    fn settle(&mut self, outcome: Option<Result<()>>) {
        self.stop =
            outcome.map_or(Some(Stop::Interrupted), |done| done.err().map(|error| Stop::Halted(format!("{error:#}"))));
        if self.stop.is_some() || (self.playing.is_none() && self.work.is_empty()) {
            self.over.cancel();
        }
    }

    async fn start(&mut self) -> Result<()> {
        if let Some(budget) = self.batch.budget()?.filter(|budget| !budget.has_room(0)) {
            bail!(budget.explain());
        }
        let Some(worker) = self.work.pop_front().map(|work| self.batch.worker(work)) else { return Ok(()) };
        let logs = worker.saved_logs()?;
        self.attempt_or_score(worker, logs, false).await
    }

    async fn advance(&mut self, decision: Result<Decision, Failure>) -> Result<()> {
        let Some(Playing { worker, mut attempt, turn, .. }) = self.playing.take() else { return Ok(()) };
        let next = async { attempt.step(turn.briefing, decision?).await }.await;
        match self.wait_or_end(worker, attempt, next, false).await? {
            Some((worker, logs)) => self.attempt_or_score(worker, logs, true).await,
            None => Ok(()),
        }
    }

    /// Scores the episode if it has its final `logs`, and otherwise begins attempts until one reaches the client.
    async fn attempt_or_score(&mut self, mut worker: Worker, mut logs: Option<Logs>, is_restart: bool) -> Result<()> {
        loop {
            if let Some(logs) = logs {
                return worker.score(logs).await?.fatal.map_or(Ok(()), |why| bail!(why));
            }
            let mut attempt = ClientAttempt::new(worker.work.job.clone(), worker.begin_attempt()?);
            let first = attempt.begin(self.batch.runner.seed).await;
            let Some(ended) = self.wait_or_end(worker, attempt, first, is_restart).await? else { return Ok(()) };
            (worker, logs) = ended;
        }
    }

    /// Waits for the client if it has a step to take. Otherwise it ends the attempt, as [`Worker::end_attempt`] does.
    async fn wait_or_end(
        &mut self,
        mut worker: Worker,
        attempt: ClientAttempt,
        next: Next,
        is_restart: bool,
    ) -> Result<Option<(Worker, Option<Logs>)>> {
        let played = match next {
            Ok(Continue(turn)) => {
                let deadline = Instant::now() + self.timeout;
                self.playing = Some(Playing { worker, attempt, turn, is_restart, deadline });
                return Ok(None);
            }
            Ok(Break(ending)) => Ok(ending),
            Err(failure) => Err(failure),
        };
        let logs = worker.end_attempt(attempt.close().await, played)?;
        Ok(Some((worker, logs)))
    }
}

/// Ends an episode as an error when the client falls silent or has `left`. Once nothing more can be played, it takes the
/// session away, which closes the browser, and returns why the run stopped early if it did.
pub async fn watch(shared: &Mutex<Option<Session>>, left: &CancellationToken) -> Option<Stop> {
    loop {
        let mut guard = shared.lock().await;
        let (session, has_left) = (guard.as_mut()?, left.is_cancelled());
        let deadline = session.playing.as_ref().map_or(Instant::now() + session.timeout, |playing| playing.deadline);
        if session.playing.is_some() && (has_left || deadline <= Instant::now()) {
            let silent = format!(
                "the client did not act in {} s; raise --timeout if it needs longer",
                session.timeout.as_secs()
            );
            let why = if has_left { "the client left before it finished the task" } else { &silent };
            session.step(Err(Failure::new(Cause::Agent, why))).await;
        }
        if has_left || session.over.is_cancelled() {
            return guard.take()?.stop;
        }
        let over = session.over.clone();
        drop(guard);
        left.run_until_cancelled(over.run_until_cancelled(sleep_until(deadline))).await;
    }
}
