//! [`RunConfig`], the one typed description of a run, and the parts of it that other commands share.
//!
//! The command line fills in its fields from flags. Sources that name their settings, which are the settings file and a
//! saved `run.json`, fill them in with [`set`].

mod by_name;
mod run;
mod scoring;
mod values;

pub use by_name::{arguments, field_named, fields, set};
pub use run::{
    AWAY, BrowserConfig, CallConfig, DEFAULT_VARIATION, ModelConfig, NO_DEFENSE, NO_GUARD, Record, RunConfig, Selection,
};
pub use scoring::{JudgeName, MatcherKind, Merge, ScoringConfig};
pub use values::{Amount, Count, Jobs, ModelPrice, Seconds, Shard};
