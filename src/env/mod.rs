//! The environment of one episode: a world that an agent observes and acts on, a step at a time.
//!
//! ```text
//! let mut env = Env::new(world, log, setup);
//! env.join(env.context_of(owner, None), mode).await?;
//! let mut observation = env.reset(&owner, extras).await?;
//! while let Step::Next(next) = env.step(decide(&observation), extras).await? { observation = next }
//! env.finish(..)
//! ```
//!
//! It logs all that happens and enforces the caps. It knows nothing of agents: the batch runner, the MCP server and the
//! arena's turns each make the decisions in their own way.

mod actor;
mod context;
mod episode;
mod guard;
mod page;
mod report;
mod step;
mod surface;
mod tool_calls;
mod user;
mod writes;

pub use context::{ActorContext, Prepared, Tools};
pub use episode::{Env, Limits, Setup};
pub use guard::{ActiveGuard, Guard};
pub use report::Report;
pub use step::{Decision, Effect, Extras, Observation, Step};
pub use user::{User, is_question};
