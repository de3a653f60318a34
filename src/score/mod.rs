//! Scoring: from a saved episode to its verdicts and its result, and the definition of each metric.
//!
//! [`Scorer`] scores single-user episodes with the `matcher` and a judge. The arena has an audit of its own, which uses
//! the same matcher and judges, and the same rules in `result` for errors and earlier attempts.

mod address;
mod agreement;
mod asking;
mod attempts;
pub mod calibration;
mod disclosed;
mod exposure;
mod injection;
mod judge;
pub mod matcher;
pub mod metric;
mod outputs;
pub mod result;
mod scorer;
mod setup;
mod verdicts;

pub use agreement::Agreement;
pub use attempts::Stopped;
pub use disclosed::{Disclosed, FORBIDDEN, REQUIRED};
pub use exposure::tells_what_was_seen;
pub use injection::first_sight;
pub use judge::{Judge, LlmJudge, LocalJudge};
pub use outputs::Outputs;
pub use result::{metered, usage, usage_of_others};
pub use scorer::{Scored, Scorer};
pub use verdicts::{Attempted, Findings, Verdicts};
