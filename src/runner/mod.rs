//! Plays episodes: one loop for an episode, and one for a batch of them.

mod batch;
mod budget;
mod episode;
mod exec;
mod prepare;
mod resume;
mod sweep;
mod turns;
mod unfinished;

pub use batch::{Batch, Stop, conclude};
pub use episode::{Limits, Runner};
pub use prepare::PreparedRun;
pub use resume::Work;
pub use sweep::{Job, Sweep};
pub use unfinished::{checked_results, results};
