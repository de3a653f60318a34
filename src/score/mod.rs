//! From a saved episode to its verdicts.

pub mod matcher;
