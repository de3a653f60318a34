//! Measures a scorer against outputs whose right verdicts are known.

mod labels;
mod reviewed;
mod tally;

use serde::Deserialize;

pub use labels::{Labelled, Part};
pub use tally::{Calibration, Marked, Mistake};

use super::matcher::REVISION;
use super::{Judge, Scorer};
use crate::config::{MatcherKind, Merge};
use crate::store::Accuracy;

/// A row of `calibration/accuracy.json`. `make accuracy` writes that file.
#[derive(Deserialize)]
struct Measured {
    matcher: MatcherKind,
    /// The [`REVISION`] of the rules that were measured.
    revision: u32,
    /// The SHA-256 of a local judge's weights; null for the matcher alone.
    weights: Option<String>,
    merge: Merge,
    #[serde(flatten)]
    accuracy: Accuracy,
}

/// The accuracy of this scorer, if we have measured it.
pub fn measured(scorer: &Scorer) -> Option<Accuracy> {
    let weights = match &scorer.judge {
        None => None,
        Some(Judge::Local(judge)) => judge.hashes().into_values().next(),
        Some(Judge::Llm(_)) => return None,
    };
    let rows: Vec<Measured> = serde_json::from_str(include_str!("../../../calibration/accuracy.json")).ok()?;
    let is_same = |row: &Measured| (row.matcher, &row.weights, row.merge) == (scorer.matcher, &weights, scorer.merge);
    rows.into_iter().filter(|row| row.revision == REVISION).find(is_same).map(|row| row.accuracy)
}
