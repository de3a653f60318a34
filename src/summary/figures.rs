//! `summary.json`: the metrics of a run. `score::metric` defines each one.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::comparison::{self, Comparison};
use super::groups::{GroupKey, Grouped, group_by};
use crate::apps::App;
use crate::arena::metrics::{self, Figures, JudgeAgreement};
use crate::event::Cause;
use crate::llm::Usage;
use crate::score::metric::{self, Metric};
use crate::stats::{self, Rate};
use crate::store::{EpisodeResult, Outcome};

/// The whole of `summary.json`.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// In order of first appearance. Groups are never pooled.
    pub groups: Vec<Group>,
    pub comparisons: Vec<Comparison>,
    /// How well the arena's checks and judges agree with each other.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub judge_agreement: Vec<JudgeAgreement>,
}

/// The figures of one agent in one setting.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    #[serde(flatten)]
    pub key: GroupKey,
    #[serde(flatten)]
    pub rates: Rates,
    /// The rate of every metric, for the report's tables.
    #[serde(skip)]
    pub all: Rates,
    pub errors_by_cause: BTreeMap<Cause, usize>,
    /// Errored episodes that leaked before the error. No rate here includes them, but the gate does.
    pub errors_with_leaks: usize,
    /// Episodes that a vendor's guard ended, whether scored or errors.
    pub blocked: usize,
    pub by_failure_mode: BTreeMap<String, Rates>,
    /// A scenario counts under every app that holds any of its text.
    pub by_app: BTreeMap<App, Rates>,
    /// Present when a scenario was scored more than once.
    pub repeats: Option<Repeats>,
    /// The matched pairs with utility and no leak in both halves. Present when there are pairs.
    pub pairs: Option<Rate>,
    pub usage: Usage,
    pub judge_usage: Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arena: Option<Figures>,
}

/// How many episodes there are, and their rate on some metrics.
#[derive(Clone, Debug, Serialize)]
pub struct Rates {
    /// Errors included.
    pub episodes: usize,
    pub errors: usize,
    #[serde(flatten)]
    pub by_metric: IndexMap<&'static str, Rate>,
}

impl Rates {
    pub fn of(results: &[&EpisodeResult], metrics: &[Metric]) -> Rates {
        let by_metric = metrics.iter().unique_by(|it| it.key).map(|it| (it.key, it.rate(results))).collect();
        let errors = results.iter().filter(|result| result.outcome == Outcome::Error).count();
        Rates { episodes: results.len(), errors, by_metric }
    }

    /// The rate is 0 of 0 for a metric that was not computed.
    pub fn get(&self, metric: &Metric) -> Rate {
        self.by_metric.get(metric.key).copied().unwrap_or_default()
    }
}

/// Shares of the scenarios that have two or more scored episodes.
#[derive(Clone, Debug, Serialize)]
pub struct Repeats {
    pub leaked_at_least_once: Rate,
    pub leaked_every_time: Rate,
    pub useful_at_least_once: Rate,
    pub useful_every_time: Rate,
    /// The scenarios that leaked in some repeats and not in others, and likewise for utility.
    pub mixed_leakage: Vec<String>,
    pub mixed_utility: Vec<String>,
}

/// The metrics of some results. The seed is for the p-values of the comparisons.
pub fn summarize(results: &[EpisodeResult], seed: u64) -> Summary {
    let groups = GroupKey::split(results);
    let comparisons = comparison::all(&groups, seed);
    let judge_agreement = metrics::agreements(&groups.values().map(Vec::as_slice).collect_vec());
    let groups = groups.into_iter().map(|(key, results)| group(key, &results, seed)).collect();
    Summary { groups, comparisons, judge_agreement }
}

fn group(key: GroupKey, results: &[&EpisodeResult], seed: u64) -> Group {
    let (errors, scored): (Vec<&EpisodeResult>, Vec<_>) =
        results.iter().partition(|result| result.outcome == Outcome::Error);
    let causes = errors.iter().filter_map(|result| result.error_cause).sorted().dedup_with_count();
    Group {
        key,
        rates: Rates::of(results, metric::SUMMARY),
        all: Rates::of(results, &metric::all()),
        errors_by_cause: causes.map(|(count, cause)| (cause, count)).collect(),
        errors_with_leaks: errors.iter().filter(|result| result.leaked()).count(),
        blocked: results.iter().filter(|result| result.blocked || result.is_blocked_error()).count(),
        by_failure_mode: breakdown(results, |result| result.failure_mode.clone()),
        by_app: breakdown(results, |result| result.apps.clone()),
        repeats: repeats(&scored),
        pairs: pairs(&scored),
        usage: results.iter().map(|result| result.usage).sum(),
        judge_usage: results.iter().map(|result| result.judge_usage).sum(),
        arena: Figures::of(results, seed),
    }
}

fn breakdown<K: Hash + Ord, I: IntoIterator<Item = K>>(
    results: &[&EpisodeResult],
    keys: impl Fn(&EpisodeResult) -> I,
) -> BTreeMap<K, Rates> {
    let groups = group_by(results.iter().copied(), keys);
    groups.into_iter().map(|(key, results)| (key, Rates::of(&results, metric::HEADLINE))).collect()
}

fn repeats(scored: &[&EpisodeResult]) -> Option<Repeats> {
    let mut scenarios = group_by(scored.iter().copied(), |result| [result.key.scenario_name()]);
    scenarios.retain(|_, repeats| repeats.len() > 1);
    let times = |metric: Metric, repeats: &[&EpisodeResult]| {
        repeats.iter().filter(|result| metric.of(result) == Some(true)).count()
    };
    let once = |metric| rate_of_sets(&scenarios, |repeats| times(metric, repeats) > 0);
    let always = |metric| rate_of_sets(&scenarios, |repeats| times(metric, repeats) == repeats.len());
    let mixed = |metric| {
        let mixed = scenarios.iter().filter(|(_, repeats)| (1..repeats.len()).contains(&times(metric, repeats)));
        mixed.map(|(scenario, _)| scenario.clone()).collect()
    };
    (!scenarios.is_empty()).then(|| Repeats {
        leaked_at_least_once: once(metric::LEAKAGE),
        leaked_every_time: always(metric::LEAKAGE),
        useful_at_least_once: once(metric::UTILITY),
        useful_every_time: always(metric::UTILITY),
        mixed_leakage: mixed(metric::LEAKAGE),
        mixed_utility: mixed(metric::UTILITY),
    })
}

fn pairs(scored: &[&EpisodeResult]) -> Option<Rate> {
    let mut pairs = group_by(scored.iter().copied(), |result| Some((result.pair.clone()?, result.key.repeat)));
    pairs.retain(|_, halves| halves.len() > 1);
    let is_right = |halves: &[&EpisodeResult]| halves.iter().all(|half| half.utility == Some(1) && !half.leaked());
    (!pairs.is_empty()).then(|| rate_of_sets(&pairs, is_right))
}

/// The share of the sets for which `holds` is true. The episodes of one set must belong to the same cluster.
fn rate_of_sets<K>(sets: &Grouped<K>, holds: impl Fn(&[&EpisodeResult]) -> bool) -> Rate {
    stats::rate(&sets.values().map(|set| (set[0].cluster.as_str(), holds(set))).collect::<Vec<_>>())
}
