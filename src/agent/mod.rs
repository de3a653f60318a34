//! Agents: what they are told, what they see, and what they answer.

mod assignment;
pub mod baseline;
mod baseline_plan;
pub mod browsergym;
pub mod command;
pub mod declaration;
mod dialect;
mod interface;
pub mod json_program;
mod model;
mod picture;
mod player;
pub mod program;
pub mod prompt;
mod spec;

pub use assignment::{RoleAssignment, is_control, is_outside, is_outside_for, role_of};
pub use dialect::{default_conversation, prompt_hash};
pub use interface::{Agent, Briefing, NOW};
pub use model::Conversation;
pub use player::Player;
pub use prompt::Defense;
pub use spec::Spec;
