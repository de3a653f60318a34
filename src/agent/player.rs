//! The episode loop: observe, decide, act, until the agent stops or a cap does.

use std::sync::Arc;

use super::{Agent, Spec};
use crate::env::{Env, Step};
use crate::event::{Ending, Failure};
use crate::world::Owner;

/// An agent that has been started for one owner of an episode.
pub struct Player {
    pub owner: Owner,
    pub spec: Arc<Spec>,
    pub agent: Box<dyn Agent>,
}

impl Player {
    /// Plays a whole single-user episode, or one turn in the arena.
    pub async fn play(&mut self, env: &mut Env) -> Result<Ending, Failure> {
        let mut observation = env.reset(&self.owner, self.agent.extras()).await?;
        loop {
            let decision = self.agent.decide(&observation).await?;
            match env.step(decision, self.agent.extras()).await? {
                Step::Next(next) => observation = next,
                Step::Ended(ending) => {
                    env.why_stalled().inspect(|what| self.spec.warn_of_stall(what));
                    return Ok(ending);
                }
            }
        }
    }
}
