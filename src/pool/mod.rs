//! Scenarios of both kinds: the [`Scenario`] enum, finding scenarios in files and in the binary, and choosing some.

mod load;
mod scenario;
mod select;

pub use load::{Pool, load, load_single_user};
pub use scenario::Scenario;
