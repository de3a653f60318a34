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

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The half-width of a 95% interval in standard errors, when the error was estimated from so many observations.
fn t_95(observations: usize) -> f64 {
    let t = StudentsT::new(0.0, 1.0, observations as f64 - 1.0);
    t.map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}

#[cfg(test)]
#[track_caller]
fn assert_close(actual: Option<f64>, expected: f64) {
    assert!(actual.is_some_and(|actual| (actual - expected).abs() < 1e-6), "{actual:?} is not {expected}");
}
