//! The change in a rate between two sets of results on the same scenarios.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use super::rate::t_95;

/// The sign-flip test is exact up to the first number of changed clusters, sampled up to the second, and uses the
/// normal approximation beyond that.
const EXACT_UP_TO: usize = 14;
const SAMPLED_UP_TO: usize = 500;
const SAMPLES: usize = 9_999;
/// z(0.95) + z(0.80): the change, in standard errors, that a one-sided test at 5% detects with 80% power.
const DETECTABLE_ERRORS: f64 = 2.486_474_860_524_386;
/// The fewest changed clusters with which the test can reach 5%.
const MIN_CLUSTERS: f64 = 5.0;
/// The expected number of changes at which at least `MIN_CLUSTERS` of them occur 80% of the time.
const DETECTABLE_CHANGES: f64 = 6.7;

/// One episode's result. Episodes of one scenario are its repeats.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    pub cluster: &'a str,
    pub scenario: &'a str,
    pub value: bool,
}

/// New minus base, over the scenarios that both have. Each scenario weighs the same, however often it was repeated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub scenarios: usize,
    pub clusters: usize,
    pub base: f64,
    pub new: f64,
    pub change: f64,
    /// The 95% interval of the change.
    pub low: f64,
    pub high: f64,
    /// One-sided p-values for a rise, and for a fall, of more than the tolerance.
    pub p_rise: f64,
    pub p_fall: f64,
    /// Roughly the smallest change beyond the tolerance that the test would detect with 80% power, at this noise.
    pub detectable: f64,
}

/// Compares two sets of results, or gives `None` if they share no scenario.
///
/// The test flips the sign of each cluster's change. Between equal agents either sign is as likely, so its false-alarm
/// rate is at most its level however few the clusters are; with fewer than five it cannot reach 5%.
pub fn difference(base: &[Observation], new: &[Observation], tolerance: f64, seed: u64) -> Option<Difference> {
    let (base, new) = (means(base), means(new));
    let mut clusters: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
    let (mut scenarios, mut base_sum, mut new_sum) = (0, 0.0, 0.0);
    for (scenario, (cluster, before)) in base {
        let Some((_, after)) = new.get(scenario) else { continue };
        let (change, size) = clusters.entry(cluster).or_default();
        (*change, *size) = (*change + after - before, *size + 1.0);
        (scenarios, base_sum, new_sum) = (scenarios + 1, base_sum + before, new_sum + after);
    }
    if scenarios == 0 {
        return None;
    }
    let (n, k) = (scenarios as f64, clusters.len() as f64);
    let change = (new_sum - base_sum) / n;
    let squares: f64 = clusters.values().map(|(sum, size)| (sum - change * size).powi(2)).sum();
    // Adding one pseudo-scenario that rose and one that fell gives the interval a width when nothing changed (after
    // Agresti and Min, Statistics in Medicine 24, 2005).
    let error = (k / (k - 1.0).max(1.0) * squares + 2.0).sqrt() / n;
    let half = t_95(clusters.len()) * error;
    let p = |sign: f64| sign_flip(clusters.values().map(|(sum, size)| sign * sum - tolerance * size), seed);
    let detectable = (DETECTABLE_ERRORS * error).max(DETECTABLE_CHANGES / n).min(1.0);
    Some(Difference {
        scenarios,
        clusters: clusters.len(),
        base: base_sum / n,
        new: new_sum / n,
        change,
        low: (change - half).max(-1.0),
        high: (change + half).min(1.0),
        p_rise: p(1.0),
        p_fall: p(-1.0),
        detectable: if k < MIN_CLUSTERS { 1.0 } else { detectable },
    })
}

/// Each scenario's cluster, and its mean over its repeats.
fn means<'a>(observations: &[Observation<'a>]) -> BTreeMap<&'a str, (&'a str, f64)> {
    let mut sums: BTreeMap<&str, (&str, f64, f64)> = BTreeMap::new();
    for observation in observations {
        let (_, sum, repeats) = sums.entry(observation.scenario).or_insert((observation.cluster, 0.0, 0.0));
        (*sum, *repeats) = (*sum + f64::from(observation.value), *repeats + 1.0);
    }
    sums.into_iter().map(|(scenario, (cluster, sum, repeats))| (scenario, (cluster, sum / repeats))).collect()
}

/// The p-value: the probability of a sum at least this large if each change had a random sign.
fn sign_flip(changes: impl Iterator<Item = f64>, seed: u64) -> f64 {
    const ROUNDING: f64 = 1e-9;
    let changes: Vec<f64> = changes.filter(|change| change.abs() > ROUNDING).collect();
    // The sum is no smaller after a flip exactly when the flipped changes add up to zero or less.
    let is_as_large = |flipped: f64| flipped <= ROUNDING;
    if changes.len() <= EXACT_UP_TO {
        let flipped =
            |signs: usize| changes.iter().enumerate().filter(|(i, _)| signs >> i & 1 == 1).map(|(_, c)| c).sum();
        let all = 1 << changes.len();
        (0..all).filter(|signs| is_as_large(flipped(*signs))).count() as f64 / all as f64
    } else if changes.len() <= SAMPLED_UP_TO {
        let mut random = fastrand::Rng::with_seed(seed);
        let as_large = (0..SAMPLES).filter(|_| is_as_large(changes.iter().filter(|_| random.bool()).sum())).count();
        (as_large + 1) as f64 / (SAMPLES + 1) as f64
    } else {
        let step = changes.iter().fold(f64::INFINITY, |least, change| least.min(change.abs()));
        let spread = changes.iter().map(|change| change * change).sum::<f64>().sqrt();
        Normal::standard().sf((changes.iter().sum::<f64>() - step) / spread)
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    /// Results as their cluster, their scenario and their value.
    fn compare(base: &[(usize, usize, bool)], new: &[(usize, usize, bool)], tolerance: f64) -> Option<Difference> {
        let names: Vec<String> = (0..=base.len().max(new.len())).map(|i| i.to_string()).collect();
        let observe = |results: &[(usize, usize, bool)]| {
            let observe =
                |&(c, s, value): &(usize, usize, bool)| Observation { cluster: &names[c], scenario: &names[s], value };
            results.iter().map(observe).collect::<Vec<_>>()
        };
        difference(&observe(base), &observe(new), tolerance, 7)
    }

    /// Independent scenarios, of which the first rose and the next fell.
    fn changed(rose: usize, fell: usize, of: usize, tolerance: f64) -> Difference {
        let base: Vec<_> = (0..of).map(|i| (i, i, (rose..rose + fell).contains(&i))).collect();
        compare(&base, &(0..of).map(|i| (i, i, i < rose)).collect::<Vec<_>>(), tolerance).unwrap()
    }

    #[test]
    fn independent_pairs_get_the_p_value_of_scipys_exact_mcnemar_test() {
        assert_close(Some(changed(9, 2, 50, 0.0).p_rise), 0.032715);
        assert!((changed(20, 10, 100, 0.0).p_rise - 0.049369).abs() < 0.007);
        assert!((changed(320, 280, 900, 0.0).p_rise - 0.055635).abs() < 0.001);
    }

    #[test]
    fn the_interval_is_the_one_worked_out_with_scipy() {
        let difference = changed(9, 2, 50, 0.0);
        assert_close(Some(difference.low), -0.000524);
        assert_close(Some(difference.high), 0.280524);
        assert!(changed(0, 0, 50, 0.0).high > 0.05);
    }

    #[test]
    fn a_rise_within_the_tolerance_is_not_significant() {
        assert!(changed(10, 0, 100, 0.0).p_rise < 0.01);
        assert!(changed(10, 0, 100, 0.1).p_rise > 0.3);
    }

    #[test]
    fn a_change_in_one_cluster_is_one_piece_of_evidence() {
        let results = |value| (0..20).map(|i| (i / 10, i, value && i < 10)).collect::<Vec<_>>();
        assert_close(compare(&results(false), &results(true), 0.0).map(|difference| difference.p_rise), 0.5);
        assert_eq!(compare(&[(0, 0, true)], &[(1, 1, true)], 0.0), None);
    }

    #[test]
    fn equal_noisy_agents_raise_a_false_alarm_in_at_most_one_comparison_of_twenty() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut run = || {
            let moods: Vec<f64> = (0..10).map(|_| random.f64()).collect();
            (0..120).map(|i| (i / 12, i / 3, random.f64() < moods[i / 12])).collect::<Vec<_>>()
        };
        let alarms = (0..600).filter(|_| compare(&run(), &run(), 0.0).unwrap().p_rise <= 0.05).count();
        // A true rate of 5% gives 30 alarms, give or take 5.3.
        assert!((10..=40).contains(&alarms), "{alarms} of 600");
    }
}
