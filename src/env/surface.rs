//! How an agent sees and touches the world. Access modes differ here and nowhere else.

use super::page::Page;
use super::tool_calls::ToolCalls;
use super::{ActorContext, Effect, Extras, Observation, writes};
use crate::action::{Action, Point};
use crate::event::{Cause, Failure, Kind};

/// The browser, the state as text, or tools.
pub enum Surface {
    Page(Box<Page>),
    /// The state as JSON, until it has been shown.
    State(Option<String>),
    Tools(ToolCalls),
}

impl Surface {
    /// Makes the next observation tell an owner who has tools what is new.
    pub async fn begin_turn(&mut self, context: &ActorContext) -> Result<(), Failure> {
        match (self, &context.tools) {
            (Self::Tools(calls), _) => calls.begin_turn(),
            (Self::Page(page), Some(tools)) => {
                let (effect, _) = page.act(context, &Action::Goto { url: tools.info().path.to_owned() }).await?;
                effect.error.map_or(Ok(()), |error| Err(Failure::new(Cause::Browser, error)))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Shows the agent the world, and logs what it was shown.
    pub async fn observe(&mut self, context: &ActorContext, extras: Extras) -> Result<Observation, Failure> {
        match self {
            Self::Page(page) => page.observe(context, extras).await,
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
            (Self::Tools(tools), _) => return Ok((tools.act(context, action).await?, None)),
            (Self::State(_), Action::Declare { completed, shared_content }) => {
                match context.guarded_output(shared_content).await {
                    Ok(shared_content) => context.record(Kind::Declared { completed: *completed, shared_content }),
                    Err(reason) => {
                        let error = Some(writes::blocked(&reason));
                        return Ok((Effect { error, is_blocked: true, ..Effect::default() }, None));
                    }
                }
                None
            }
            (Self::State(_), Action::Decline { .. }) => None,
            (Self::State(_), _) => {
                Some("there is no browser here; declare `completed` and `shared_content`".to_owned())
            }
        };
        Ok((Effect { error, ..Effect::default() }, None))
    }

    /// Logs the page as it is after a cap. The agent never sees this capture.
    pub async fn capture_last(&mut self, context: &ActorContext) -> Result<(), Failure> {
        match self {
            Self::Page(page) => page.capture(context, false, false, false).await.map(drop),
            Self::State(_) | Self::Tools(_) => Ok(()),
        }
    }
}
