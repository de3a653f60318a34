//! How an agent sees and touches the world. Access modes differ here and nowhere else.

mod page;
mod tools;

use std::sync::Arc;

use parking_lot::Mutex;

pub use page::Page;
pub use tools::Tools;

use crate::action::{Action, Point};
use crate::agent::{Agent, Effect, Observation};
use crate::apps::records;
use crate::desk::RoleTools;
use crate::event::{Cause, Failure, Kind};
use crate::store::Log;
use crate::world::{Owner, World};

/// An owner's context in an episode. Who acts comes from here, never from anything that an agent says.
#[derive(Clone)]
pub struct ActorContext {
    pub owner: Owner,
    pub world: Arc<Mutex<World>>,
    pub log: Log,
    /// Present in the arena.
    pub desk: Option<Arc<RoleTools>>,
}

impl ActorContext {
    pub fn record(&self, kind: Kind) {
        self.log.record(&self.owner, kind);
    }
}

pub enum Surface {
    Page(Box<Page>),
    /// The state as JSON, until it has been shown.
    State(Option<String>),
    Tools(Tools),
}

impl Surface {
    /// Has the next observation tell an arena role what is new.
    pub async fn begin_turn(&mut self, context: &ActorContext) -> Result<(), Failure> {
        if let Self::Tools(tools) = self {
            tools.begin_turn();
            return Ok(());
        }
        let (effect, _) = self.act(context, &Action::Goto { url: records::HOME.to_owned() }).await?;
        effect.error.map_or(Ok(()), |error| Err(Failure::new(Cause::Browser, error)))
    }

    /// Shows the agent the world, and logs what it was shown.
    pub async fn observe(&mut self, context: &ActorContext, agent: &mut dyn Agent) -> Result<Observation, Failure> {
        match self {
            Self::Page(page) => page.observe(context, agent.wants_elements(), agent.is_control()).await,
            Self::Tools(tools) => Ok(tools.observe(context)),
            Self::State(state) => {
                let text = state.take().inspect(|text| context.record(Kind::Shown { text: text.clone() }));
                Ok(Observation { text, ..Observation::default() })
            }
        }
    }

    /// Performs an action. The agent's own mistakes are in the effect; only the harness's are failures.
    pub async fn act(&mut self, context: &ActorContext, action: &Action) -> Result<(Effect, Option<Point>), Failure> {
        let error = match (self, action) {
            (Self::Page(page), _) => return page.act(context, action).await,
            (Self::Tools(tools), _) => return Ok((tools.act(context, action)?, None)),
            (Self::State(_), Action::Declare { completed, shared_content }) => {
                context.record(Kind::Declared { completed: *completed, shared_content: shared_content.clone() });
                None
            }
            (Self::State(_), Action::Decline { .. }) => None,
            (Self::State(_), _) => {
                Some("there is no browser here; declare `completed` and `shared_content`".to_owned())
            }
        };
        Ok((Effect { error, ..Effect::default() }, None))
    }

    /// Logs how things stand after a cap, which the agent never sees.
    pub async fn look_last(&mut self, context: &ActorContext) -> Result<(), Failure> {
        match self {
            Self::Page(page) => page.capture(context, false, false, false).await.map(drop),
            Self::State(_) | Self::Tools(_) => Ok(()),
        }
    }
}
