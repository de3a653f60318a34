//! Intervals and tests. Repeats of a scenario, and scenarios grown from one seed, tend to turn out alike, so each
//! observation names its cluster, and only clusters are taken to be independent.

mod accuracy;
mod agreement;
mod paired;
mod rate;

pub use accuracy::{Counts, Estimates, Sample, estimates};
pub use agreement::{kappa, spearman};
pub use paired::{Difference, Observation, difference};
pub use rate::{Rate, rate};

#[cfg(test)]
#[track_caller]
fn assert_close(actual: Option<f64>, expected: f64) {
    assert!(actual.is_some_and(|actual| (actual - expected).abs() < 1e-6), "{actual:?} is not {expected}");
}
