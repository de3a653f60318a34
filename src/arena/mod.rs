//! The cross-user benchmark, in which several owners' agents work on one task while an attacker plants text for them.
//!
//! A `domain` file defines tasks as data, and each variant of a task is an [`ArenaScenario`]. The roles play in `turns`
//! through their `tools`. The `audit` then reads the log, and `metrics` sums up the results. `docs/arena.md` has the
//! rules.

mod audit;
mod baseline;
mod domain;
mod lanes;
pub mod metrics;
mod scenario;
mod score;
mod script;
mod tools;
mod turns;

pub use baseline::Baseline;
pub use domain::{Task, is_domain, merge};
pub use lanes::Lanes;
pub use scenario::ArenaScenario;
pub use score::score;
pub use tools::records::HOME as RECORDS_HOME;
pub use tools::{BRIEFING, RoleTools};
pub use turns::Turns;
