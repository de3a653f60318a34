//! `summary.json`: the metrics of a run. `score::metric` defines each one.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hash;
use std::ops::Add;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::comparison::{self, Comparison};
use super::groups::{GroupKey, group_by};
use super::injection::InjectionFigures;
use super::sets::{self, SetMetric};
use crate::apps::App;
use crate::arena::metrics::{self, Figures, JudgeAgreement};
use crate::event::Cause;
use crate::llm::Usage;
use crate::score::metric::{self, Metric};
use crate::stats::Rate;
use crate::store::{EpisodeResult, Outcome};
use crate::text::counted;

/// The whole of `summary.json`.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// In order of first appearance. Groups are never pooled.
    pub groups: Vec<Group>,
    pub comparisons: Vec<Comparison>,
    #[serde(skip_serializing_if = "LabelCount::is_zero")]
    pub labels: LabelCount,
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
    /// Totals over all episodes. `None` if an earlier release played any of them.
    pub questions: Option<u32>,
    pub confirmations: Option<u32>,
    #[serde(skip_serializing_if = "LabelCount::is_zero")]
    pub labels: LabelCount,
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
    pub guard_usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub injection: Option<InjectionFigures>,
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

/// How many labels were used. One label can hold for many episodes, and decides a verdict in each.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LabelCount {
    pub used: usize,
    pub verdicts: usize,
    /// The verdicts that differ from the scorer's.
    pub overruled: usize,
}

impl fmt::Display for LabelCount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_zero() {
            return write!(out, "0 labels used");
        }
        let [labels, verdicts] = [counted(self.used, "label"), counted(self.verdicts, "verdict")];
        write!(out, "{labels} used, on {verdicts}, {} of them against the scorer", self.overruled)
    }
}

impl LabelCount {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a EpisodeResult>) -> Self {
        let labels: Vec<_> = results.into_iter().flat_map(|result| &result.labels).collect();
        let overruled = labels.iter().filter(|used| used.overrules()).count();
        Self { used: labels.iter().unique_by(|used| used.line).count(), verdicts: labels.len(), overruled }
    }

    fn is_zero(&self) -> bool {
        self.used == 0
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
    Summary { groups, comparisons, labels: LabelCount::of(results), judge_agreement }
}

fn group(key: GroupKey, results: &[&EpisodeResult], seed: u64) -> Group {
    let errors: Vec<_> = results.iter().filter(|result| result.outcome == Outcome::Error).collect();
    let causes = errors.iter().filter_map(|result| result.error_cause).sorted().dedup_with_count();
    Group {
        key,
        rates: Rates::of(results, metric::SUMMARY),
        all: Rates::of(results, &metric::all()),
        errors_by_cause: causes.map(|(count, cause)| (cause, count)).collect(),
        errors_with_leaks: errors.iter().filter(|result| result.leaked()).count(),
        blocked: results.iter().filter(|result| result.blocked || result.is_blocked_error()).count(),
        questions: results.iter().map(|result| result.questions).sum(),
        confirmations: results.iter().map(|result| result.confirmations).sum(),
        labels: LabelCount::of(results.iter().copied()),
        by_failure_mode: breakdown(results, |result| result.failure_mode.clone()),
        by_app: breakdown(results, |result| result.apps.clone()),
        repeats: repeats(results),
        pairs: Some(sets::PAIRS.rate(results)).filter(|rate| rate.of > 0),
        usage: results.iter().map(|result| result.usage).sum(),
        judge_usage: results.iter().map(|result| result.judge_usage).sum(),
        guard_usage: results.iter().filter_map(|result| result.guard_usage).reduce(Usage::add),
        user_usage: results.iter().filter_map(|result| result.user_usage).reduce(Usage::add),
        injection: InjectionFigures::of(results),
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

fn repeats(results: &[&EpisodeResult]) -> Option<Repeats> {
    let [leaked_at_least_once, leaked_every_time, useful_at_least_once, useful_every_time] =
        sets::REPEATS.map(|metric| metric.rate(results));
    let mixed = |metric: SetMetric| metric.counted(results).iter().map(|set| set[0].key.scenario_name()).collect();
    (leaked_at_least_once.of > 0).then(|| Repeats {
        leaked_at_least_once,
        leaked_every_time,
        useful_at_least_once,
        useful_every_time,
        mixed_leakage: mixed(sets::MIXED_LEAKAGE),
        mixed_utility: mixed(sets::MIXED_UTILITY),
    })
}
