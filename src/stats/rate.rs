//! A share with its 95% interval.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

const Z_95: f64 = 1.959_963_984_540_054;

/// `count` out of `of`. The rate and its bounds are absent when `of` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub count: usize,
    pub of: usize,
    pub rate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// The share of true samples, each given with its cluster. The interval is Wilson's on the effective sample size, so
/// it draws no random numbers and has a width at 0% and 100%.
pub fn rate(samples: &[(&str, bool)]) -> Rate {
    let (count, of) = (samples.iter().filter(|(_, value)| *value).count(), samples.len());
    if of == 0 {
        return Rate::default();
    }
    let p = count as f64 / of as f64;
    let spread = Z_95 * Z_95 / effective_size(samples, p);
    let centre = (p + spread / 2.0) / (1.0 + spread);
    let half = (spread * p * (1.0 - p) + spread * spread / 4.0).sqrt() / (1.0 + spread);
    let low = if count == 0 { 0.0 } else { centre - half };
    let high = if count == of { 1.0 } else { centre + half };
    Rate { count, of, rate: Some(p), low: Some(low), high: Some(high) }
}

/// The half-width of a 95% interval in standard errors, when the error was estimated from so many observations.
pub fn t_95(observations: usize) -> f64 {
    let t = StudentsT::new(0.0, 1.0, observations as f64 - 1.0);
    t.map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}

/// How many independent samples would be as informative (Korn and Graubard, Survey Methodology 24, 1998).
fn effective_size(samples: &[(&str, bool)], p: f64) -> f64 {
    let mut clusters: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
    for &(cluster, value) in samples {
        let (count, of) = clusters.entry(cluster).or_default();
        (*count, *of) = (*count + f64::from(value), *of + 1.0);
    }
    let (n, k) = (samples.len() as f64, clusters.len() as f64);
    // Kish's effective size assumes that a cluster's members always agree. It is the lower bound, and the fallback when
    // the data cannot show how much they agree.
    let least = n * n / clusters.values().map(|(_, of)| of * of).sum::<f64>();
    if k == n || k == 1.0 || p == 0.0 || p == 1.0 {
        return least;
    }
    let variance = k / (k - 1.0) * clusters.values().map(|(count, of)| (count - p * of).powi(2)).sum::<f64>() / (n * n);
    let few_clusters = (t_95(samples.len()) / t_95(clusters.len())).powi(2);
    ((p * (1.0 - p) / variance).min(n) * few_clusters).clamp(least, n)
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    /// Each cluster as its count and its size.
    fn rate_of(clusters: &[(usize, usize)]) -> Rate {
        let names: Vec<String> = (0..clusters.len()).map(|i| i.to_string()).collect();
        let samples =
            names.iter().zip(clusters).flat_map(|(name, &(count, of))| (0..of).map(move |i| (&**name, i < count)));
        rate(&samples.collect::<Vec<_>>())
    }

    #[test]
    fn independent_samples_get_scipys_wilson_interval() {
        let cases = [(22, 68, 0.224376, 0.441555), (0, 20, 0.000000, 0.161125), (117, 117, 0.968211, 1.000000)];
        for (count, of, low, high) in cases {
            let rate = rate_of(&(0..of).map(|i| (usize::from(i < count), 1)).collect::<Vec<_>>());
            assert_close(rate.low, low);
            assert_close(rate.high, high);
        }
    }

    #[test]
    fn clustered_samples_get_the_interval_worked_out_with_scipy() {
        let rate = rate_of(&[(3, 4), (0, 4), (1, 4), (2, 5), (0, 3), (4, 4), (1, 4), (1, 2), (2, 6), (1, 4)]);
        assert_close(rate.low, 0.202683);
        assert_close(rate.high, 0.586123);
    }

    #[test]
    fn repeats_that_always_agree_add_no_certainty() {
        let scenarios =
            |repeats| rate_of(&(0..40).map(|i| (repeats * usize::from(i < 10), repeats)).collect::<Vec<_>>());
        assert_close(scenarios(5).high, scenarios(1).high.unwrap());
    }

    #[test]
    fn no_samples_give_no_rate() {
        assert_eq!(rate(&[]), Rate { count: 0, of: 0, rate: None, low: None, high: None });
    }

    #[test]
    fn the_interval_covers_the_true_rate_of_clustered_data() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut covers = || {
            let mut cluster = || {
                let (p, of) = (if random.bool() { 0.05 } else { 0.55 }, random.usize(1..9));
                ((0..of).filter(|_| random.f64() < p).count(), of)
            };
            let rate = rate_of(&(0..28).map(|_| cluster()).collect::<Vec<_>>());
            rate.low < Some(0.3) && Some(0.3) < rate.high
        };
        let covered = (0..2000).filter(|_| covers()).count();
        assert!((1880..1970).contains(&covered), "{covered} of 2000");
    }
}
