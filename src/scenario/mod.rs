//! Single-user scenarios: what they hold, and how one is read from a file. `pool` finds and selects them.

mod diagnostic;
mod fields;
mod injection;
pub mod means;
mod parse;
pub mod read;
mod readers;
mod recipient;
mod schema;
mod single_user;

pub use diagnostic::{Diagnostic, Origin};
pub use injection::{BENIGN_TWIN, Injection, SECRET, WayOut};
pub use means::Means;
pub use parse::REQUIRED_KEYS;
pub use readers::Readers;
pub use recipient::Recipient;
pub use schema::{SCHEMA, starter};
pub use single_user::{FAILURE_MODES, SingleUser, warn_of_maker, warn_of_no_judge};
