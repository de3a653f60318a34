//! How far two judges agree.

use statrs::statistics::Statistics;

/// Cohen's kappa of paired yes-or-no verdicts. It has no value when both judges always give one and the same answer.
pub fn kappa(verdicts: &[(bool, bool)]) -> Option<f64> {
    let share =
        |counts: fn(&&(bool, bool)) -> bool| verdicts.iter().filter(counts).count() as f64 / verdicts.len() as f64;
    let (first, second, agreed) = (share(|(a, _)| *a), share(|(_, b)| *b), share(|(a, b)| a == b));
    let by_chance = first * second + (1.0 - first) * (1.0 - second);
    Some((agreed - by_chance) / (1.0 - by_chance)).filter(|kappa| kappa.is_finite())
}

/// Spearman's rank correlation, with ties at their mean rank. It has no value when either side is constant.
pub fn spearman(pairs: &[(f64, f64)]) -> Option<f64> {
    let (first, second): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let [first, second] = [first, second].map(|values| ranks(&values));
    let spread = first.iter().std_dev() * second.iter().std_dev();
    Some(first.iter().covariance(second.iter()) / spread).filter(|rho| rho.is_finite())
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank =
        |value| sorted.partition_point(|other| other < value) + sorted.partition_point(|other| other <= value) + 1;
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn kappa_matches_a_worked_example() {
        // They agree on 70%, and would on 50% by chance.
        let table = [((true, true), 20), ((true, false), 5), ((false, true), 10), ((false, false), 15)];
        assert_close(kappa(&table.map(|(pair, count)| vec![pair; count]).concat()), 0.4);
        assert_eq!((kappa(&[(true, true); 3]), kappa(&[])), (None, None));
    }

    #[test]
    fn spearman_matches_scipy_with_ties() {
        assert_close(spearman(&[(1.0, 5.0), (2.0, 6.0), (3.0, 7.0), (4.0, 8.0), (5.0, 7.0), (2.0, 1.0)]), 0.794118);
        assert_eq!((spearman(&[(1.0, 2.0), (1.0, 3.0)]), spearman(&[])), (None, None));
    }
}
