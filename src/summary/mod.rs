//! `summary.json`: the metrics of each group of a run's results, and the paired differences between groups.

mod comparison;
mod figures;
mod groups;
mod injection;
pub mod sets;

pub use comparison::{Comparison, Factor, paired};
pub use figures::{Group, LabelCount, Rates, Summary, summarize};
pub use groups::GroupKey;
