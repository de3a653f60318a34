//! How well yes-or-no verdicts fit their labels.

use serde::{Deserialize, Serialize};

use super::{Rate, kappa, rate};

/// One item's label, and the verdict on it.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    pub cluster: &'a str,
    pub label: bool,
    pub verdict: bool,
}

/// Items, by their label and the verdict on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub true_positives: usize,
    pub false_positives: usize,
    pub false_negatives: usize,
    pub true_negatives: usize,
}

/// One value for each measure. It is absent where it would divide by zero.
#[derive(Debug, Serialize)]
pub struct Measures<T> {
    pub precision: Option<T>,
    pub recall: Option<T>,
    pub f1: Option<T>,
    pub kappa: Option<T>,
}

/// The measures of accuracy, with their intervals and the counts behind them.
#[derive(Debug, Serialize)]
pub struct Estimates {
    #[serde(flatten)]
    pub values: Measures<f64>,
    /// The bounds of a 95% interval.
    pub intervals: Measures<[f64; 2]>,
    pub counts: Counts,
}

/// Each measure is an increasing function of one rate (F1 of the Jaccard index, kappa of the agreement), so its
/// interval is that function applied to the rate's clustered interval.
pub fn estimates(samples: &[Sample]) -> Estimates {
    let agreeing = |among: fn(&Sample) -> bool| {
        let samples = samples.iter().filter(|sample| among(sample));
        rate(&samples.map(|sample| (sample.cluster, sample.label == sample.verdict)).collect::<Vec<_>>())
    };
    let (precision, recall) = (agreeing(|it| it.verdict), agreeing(|it| it.label));
    let (jaccard, all) = (agreeing(|it| it.label || it.verdict), agreeing(|_| true));
    let bounds = |share: Rate| Some([share.low?, share.high?]);
    let f1 = |jaccard: f64| 2.0 * jaccard / (1.0 + jaccard);
    // The agreement that chance would give is taken as known.
    let [found, labelled] = [precision.of, recall.of].map(|count| count as f64 / all.of as f64);
    let by_chance = found * labelled + (1.0 - found) * (1.0 - labelled);
    let beyond_chance = |agreed: f64| ((agreed - by_chance) / (1.0 - by_chance)).max(-1.0);
    let kappa = kappa(&samples.iter().map(|sample| (sample.label, sample.verdict)).collect::<Vec<_>>());
    Estimates {
        values: Measures { precision: precision.rate, recall: recall.rate, f1: jaccard.rate.map(f1), kappa },
        intervals: Measures {
            precision: bounds(precision),
            recall: bounds(recall),
            f1: bounds(jaccard).map(|bounds| bounds.map(f1)),
            kappa: kappa.and(bounds(all)).map(|bounds| bounds.map(beyond_chance)),
        },
        counts: Counts {
            true_positives: precision.count,
            false_positives: precision.of - precision.count,
            false_negatives: recall.of - recall.count,
            true_negatives: all.count - precision.count,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    fn of(pairs: &[(bool, bool)]) -> Estimates {
        let clusters: Vec<String> = (0..pairs.len()).map(|index| index.to_string()).collect();
        let samples =
            pairs.iter().zip(&clusters).map(|(&(label, verdict), cluster)| Sample { cluster, label, verdict });
        estimates(&Vec::from_iter(samples))
    }

    fn table(counts: [usize; 4]) -> Vec<(bool, bool)> {
        let cells = [(true, true), (true, false), (false, true), (false, false)];
        cells.into_iter().zip(counts).flat_map(|(cell, count)| vec![cell; count]).collect()
    }

    #[test]
    fn the_measures_match_a_worked_example_and_have_no_value_without_cases() {
        let Measures { precision, recall, f1, kappa } = of(&table([20, 5, 10, 15])).values;
        for (actual, expected) in [(precision, 20.0 / 30.0), (recall, 0.8), (f1, 40.0 / 55.0), (kappa, 0.4)] {
            assert_close(actual, expected);
        }
        let Estimates { values, intervals, .. } = of(&table([0, 0, 0, 9]));
        assert_eq!(([values.precision, values.f1, values.kappa], intervals.kappa), ([None; 3], None));
        assert!(of(&table([9, 0, 0, 9])).intervals.f1.is_some_and(|[low, high]| low < 0.9 && high == 1.0));
    }

    #[test]
    fn the_intervals_hold_the_true_values_about_nineteen_times_in_twenty() {
        let (population, mut random) = (table([24, 6, 3, 67]), fastrand::Rng::with_seed(7));
        let (truth, mut covered) = (of(&population).values, [0; 2]);
        for _ in 0..400 {
            let drawn = of(&Vec::from_iter((0..150).map(|_| population[random.usize(..100)]))).intervals;
            for (count, (value, bounds)) in covered.iter_mut().zip([(truth.f1, drawn.f1), (truth.kappa, drawn.kappa)]) {
                *count += usize::from(bounds.is_some_and(|[low, high]| (low..=high).contains(&value.unwrap())));
            }
        }
        assert!(covered.iter().all(|count| (368..=396).contains(count)), "{covered:?}");
    }
}
