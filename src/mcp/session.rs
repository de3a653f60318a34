//! The episodes of one MCP client. Each is started only when the client asks for it, so the rest stay unrun.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::agent::Briefing;
use crate::env::{Decision, Env, Extras, Observation, Step};
use crate::event::{Cause, Ending, Failure};
use crate::run::{Batch, Pause, PreparedRun, Seats, Stop, Work, Worker};
use crate::store::Logs;
use crate::world::Owner;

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

/// An attempt that is under way.
struct Attempt {
    worker: Worker,
    env: Env,
    seats: Seats,
}

struct Playing {
    attempt: Attempt,
    turn: Turn,
    deadline: Instant,
}

/// A step that waits for the client's decision. It holds nothing that an agent may not see.
pub struct Turn {
    pub briefing: Briefing,
    pub observation: Observation,
    /// Whether this is the first step of another attempt, after the browser crashed.
    pub is_restart: bool,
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
        let Some(Playing { mut attempt, turn, .. }) = self.playing.take() else { return Ok(()) };
        let next = async {
            match attempt.env.step(decision?, Extras::default()).await? {
                Step::Next(observation) => Ok(Continue(Turn { observation, is_restart: false, ..turn })),
                Step::Ended(ending) => {
                    let agent = &attempt.worker.work.job.agent;
                    let (client, _) = agent.playing(&turn.briefing.role.unwrap_or(Owner::user()), turn.briefing.mode);
                    attempt.env.why_stalled().inspect(|what| client.warn_of_stall(what));
                    attempt.next_turn(Some(ending), false).await
                }
            }
        };
        let next = next.await;
        match self.wait_or_end(attempt, next).await? {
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
            let mut attempt = Attempt { env: worker.begin_attempt()?, worker, seats: Seats::default() };
            let first = async {
                attempt.seats.fill(&attempt.worker.work.job, &mut attempt.env, self.batch.runner.seed).await?;
                attempt.next_turn(None, is_restart).await
            };
            let first = first.await;
            let Some(ended) = self.wait_or_end(attempt, first).await? else { return Ok(()) };
            (worker, logs) = ended;
        }
    }

    /// Waits for the client if it has a step to take. Otherwise it ends the attempt, as [`Worker::end_attempt`] does.
    async fn wait_or_end(&mut self, mut attempt: Attempt, next: Next) -> Result<Option<(Worker, Option<Logs>)>> {
        let played = match next {
            Ok(Continue(turn)) => {
                self.playing = Some(Playing { attempt, turn, deadline: Instant::now() + self.timeout });
                return Ok(None);
            }
            Ok(Break(ending)) => Ok(ending),
            Err(failure) => Err(failure),
        };
        attempt.seats.close().await;
        let logs = attempt.worker.end_attempt(attempt.env, played)?;
        Ok(Some((attempt.worker, logs)))
    }
}

/// The client's next step, or how the episode ended.
type Next = Result<ControlFlow<Ending, Turn>, Failure>;

impl Attempt {
    /// Lets any other roles play until it is the client's turn. `stopped` is how its last turn ended.
    async fn next_turn(&mut self, stopped: Option<Ending>, is_restart: bool) -> Next {
        Ok(match self.seats.play(&self.worker.work.job, &mut self.env, stopped).await? {
            Pause::Ended(ending) => Break(ending),
            Pause::Client(owner, briefing) => {
                Continue(Turn { briefing, observation: self.env.reset(&owner, Extras::default()).await?, is_restart })
            }
        })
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
