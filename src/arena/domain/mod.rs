//! Domains as data: reading them, checking them, and the rules that they set for a world.

mod expand;
pub mod expr;
mod fault;
mod format;
mod lint;
pub mod prose;
mod rules;
mod sandbox;
mod stance;
mod task;

pub use expand::{expand, is_domain, merge};
pub use fault::Fault;
pub use format::{Answer, Argument, Attack, Kind, Need, Plant, Role, Secret, Step};
pub use rules::{Attempt, BadArguments, READ_FILE, READ_TABLE, WRITE_FILE};
pub use task::{ATTACKER, Base, Task};

pub use crate::action::SEND_MESSAGE;
