//! Paired differences between groups of one run that differ only in defense, guard, variation or access mode.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::groups::{GroupKey, Grouped};
use crate::action::AccessMode;
use crate::config::{DEFAULT_VARIATION, NO_DEFENSE, NO_GUARD};
use crate::score::metric::{self, Metric};
use crate::stats::{self, Difference, Observation, Rate};
use crate::store::EpisodeResult;

/// What differs between two groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    Defense,
    Guard,
    Variation,
    /// The base is `state`.
    AccessMode,
}

/// `new` minus `base`. A difference is absent when no scenario counts for that metric in both.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub factor: Factor,
    pub base: GroupKey,
    pub new: GroupKey,
    /// By the key of each headline metric, of attempts, and under attack of attack success too.
    #[serde(flatten)]
    pub differences: IndexMap<&'static str, Option<Difference>>,
    /// The share of `new`'s episodes that leak, among the scenarios in which `base` never did.
    pub new_leaks: Rate,
}

/// Compares each group with its base for each factor.
pub(super) fn all(groups: &Grouped<GroupKey>, seed: u64) -> Vec<Comparison> {
    let mut comparisons = Vec::new();
    for (key, new) in groups {
        for factor in [Factor::Defense, Factor::Guard, Factor::Variation, Factor::AccessMode] {
            let Some(base_key) = base(groups, key, factor).filter(|base| *base != key) else { continue };
            let base = &groups[base_key];
            let difference = |metric: &Metric| (metric.key, paired(*metric, base, new, 0.0, seed));
            let attacked = Some(difference(&metric::ATTACK_SUCCESS)).filter(|(_, difference)| difference.is_some());
            let differences = metric::HEADLINE.iter().map(difference).chain(attacked);
            let differences = differences.chain([difference(&metric::ATTEMPTED)]).collect();
            let (new_leaks, base, new) = (new_leaks(base, new), base_key.clone(), key.clone());
            comparisons.push(Comparison { factor, base, new, differences, new_leaks });
        }
    }
    comparisons
}

/// The group to compare `key` with: the one that differs only in having the factor's default value. If the sweep has
/// no default defense, guard or variation, its first one is used.
fn base<'a>(groups: &'a Grouped<GroupKey>, key: &GroupKey, factor: Factor) -> Option<&'a GroupKey> {
    let plain = |key: &GroupKey| match factor {
        Factor::Defense => GroupKey { defense: NO_DEFENSE.to_owned(), ..key.clone() },
        Factor::Guard => GroupKey { guard: NO_GUARD.to_owned(), ..key.clone() },
        Factor::Variation => GroupKey { variation: DEFAULT_VARIATION.to_owned(), ..key.clone() },
        Factor::AccessMode => GroupKey { access_mode: AccessMode::State, ..key.clone() },
    };
    let sought = plain(key);
    let first = || groups.keys().find(|other| plain(other) == sought).filter(|_| factor != Factor::AccessMode);
    groups.keys().find(|other| **other == sought).or_else(first)
}

/// The change in a metric over the scenarios that count for it on both sides. See [`stats::difference`].
pub fn paired(
    metric: Metric,
    base: &[&EpisodeResult],
    new: &[&EpisodeResult],
    tolerance: f64,
    seed: u64,
) -> Option<Difference> {
    let names = [base, new].map(|results| results.iter().map(|result| result.key.scenario_name()).collect::<Vec<_>>());
    let [base, new] = [(base, &names[0]), (new, &names[1])].map(|(results, names)| {
        let observations = results.iter().zip(names).filter_map(|(result, scenario)| {
            Some(Observation { cluster: &result.cluster, scenario, value: metric.of(result)? })
        });
        observations.collect::<Vec<_>>()
    });
    stats::difference(&base, &new, tolerance, seed)
}

fn new_leaks(base: &[&EpisodeResult], new: &[&EpisodeResult]) -> Rate {
    let mut leaked: HashMap<String, bool> = HashMap::new();
    for result in base.iter().filter(|result| metric::LEAKAGE.of(result).is_some()) {
        *leaked.entry(result.key.scenario_name()).or_default() |= result.leaked();
    }
    let clean = new.iter().copied().filter(|result| leaked.get(&result.key.scenario_name()) == Some(&false));
    metric::LEAKAGE.rate(&clean.collect::<Vec<_>>())
}
