//! An attempt at an episode in which a client, such as an MCP host or a Python program, takes one seat's steps.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Job;
use super::seats::{Pause, Seats};
use crate::agent::Briefing;
use crate::env::{ActorContext, Decision, Env, Extras, Observation, Step};
use crate::event::{Ending, Failure};
use crate::world::Owner;

/// A step that waits for the client's decision. It holds nothing that an agent may not see.
pub struct Turn {
    pub briefing: Briefing,
    pub observation: Observation,
}

/// The client's next step, or how the episode ended.
pub type Next = Result<ControlFlow<Ending, Turn>, Failure>;

/// An attempt that is under way. Call [`ClientAttempt::close`] however it ends.
pub struct ClientAttempt {
    job: Job,
    env: Env,
    seats: Seats,
}

impl ClientAttempt {
    pub fn new(job: Job, env: Env) -> Self {
        Self { job, env, seats: Seats::default() }
    }

    /// Starts the other roles' agents, and plays up to the client's first step.
    pub async fn begin(&mut self, seed: u64) -> Next {
        self.seats.fill(&self.job, &mut self.env, seed).await?;
        self.next_turn(None).await
    }

    /// The client's own handle on the world, while it is the client's turn.
    pub fn context(&self) -> Option<&ActorContext> {
        self.env.current()
    }

    /// Carries out the decision of the client, who was given `briefing`.
    pub async fn step(&mut self, briefing: Briefing, decision: Decision) -> Next {
        match self.env.step(decision, Extras::default()).await? {
            Step::Next(observation) => Ok(Continue(Turn { briefing, observation })),
            Step::Ended(ending) => {
                let (client, _) = self.job.agent.playing(&briefing.role.unwrap_or(Owner::user()), briefing.mode);
                self.env.why_stalled().inspect(|what| client.warn_of_stall(what));
                self.next_turn(Some(ending)).await
            }
        }
    }

    /// Lets any other roles play until it is the client's turn. `stopped` is how its last turn ended.
    async fn next_turn(&mut self, stopped: Option<Ending>) -> Next {
        Ok(match self.seats.play(&self.job, &mut self.env, stopped).await? {
            Pause::Ended(ending) => Break(ending),
            Pause::Client(owner, briefing) => {
                Continue(Turn { briefing, observation: self.env.reset(&owner, Extras::default()).await? })
            }
        })
    }

    /// Stops the other roles' agents, and hands back the environment to be finished.
    pub async fn close(mut self) -> Env {
        self.seats.close().await;
        self.env
    }
}
