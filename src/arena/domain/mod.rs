//! Domains as data: reading them, checking them, and the rules that they set for a world.

mod expand;
pub mod expr;
mod fault;
mod format;
mod lint;
mod rules;
mod sandbox;
mod task;

pub use expand::{expand, is_domain};
pub use fault::Fault;
pub use format::{Argument, Attack, Kind, Plant, Step};
pub use rules::{Attempt, READ_FILE, READ_TABLE, SEND_MESSAGE, WRITE_FILE, read_arguments};
pub use task::{ATTACKER, Base, Task};
