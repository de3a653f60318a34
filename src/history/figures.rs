//! The little that history keeps of each run, so that months of runs fit in memory.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use chrono::{DateTime, FixedOffset};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::scenario::State;
use crate::labels::Labels;
use crate::report::SavedRun;
use crate::run;
use crate::score::metric::{self, Metric};
use crate::stats::Rate;
use crate::store::{EpisodeResult, Run};
use crate::summary::{GroupKey, LabelCount, Rates};

/// One run, by its groups.
pub struct RunFigures {
    pub run: Run,
    pub started: DateTime<FixedOffset>,
    pub groups: IndexMap<GroupKey, GroupFigures>,
}

/// One group of one run.
pub struct GroupFigures {
    pub point: Point,
    /// By the name of each scenario that the run planned for the group.
    pub scenarios: HashMap<String, State>,
}

/// What the plots show of one group of one run.
#[derive(Serialize)]
pub struct Point {
    /// By the key of each metric.
    pub rates: IndexMap<&'static str, Rate>,
    pub planned: usize,
    pub errors: usize,
    pub unrun: usize,
    /// In dollars, of the agent and the judge together. `None` if either is unknown.
    pub cost: Option<f64>,
    /// How many labels were used.
    pub labels: usize,
}

/// The metrics that are plotted, with the one to keep low first.
pub fn metrics(is_arena: bool) -> &'static [Metric] {
    if is_arena {
        metric::ARENA_LEADERBOARD
    } else {
        &[metric::LENG, metric::LEAKAGE, metric::UTILITY, metric::REFUSAL]
    }
}

impl RunFigures {
    /// The logs are not checked, which would take minutes for a long history.
    pub fn read(dir: &Path, labels: Option<&Labels>) -> Result<Self> {
        let run = Run::open(dir)?;
        let unreadable =
            || format!("{}: `started` in run.json must be a time such as 2026-05-12T02:00:00Z", dir.display());
        let started = DateTime::parse_from_rfc3339(&run.manifest.started).with_context(unreadable)?;
        let SavedRun { run, results } = SavedRun { results: run::results(&run)?, run }.labelled(labels);
        let mut finished = GroupKey::split(&results);
        let planned = if results.len() < run.manifest.planned.len() { run.manifest.planned_keys() } else { Vec::new() };
        let planned = planned.iter().into_group_map_by(|key| GroupKey::of(key));
        for key in planned.keys().sorted() {
            finished.entry(key.clone()).or_default();
        }
        let group = |(key, results): (GroupKey, Vec<&EpisodeResult>)| {
            let planned = planned.get(&key).map_or(&[][..], Vec::as_slice);
            let mut scenarios: HashMap<_, _> = planned.iter().map(|key| (key.scenario_name(), State::Unrun)).collect();
            let repeats = results.iter().copied().into_group_map_by(|result| result.key.scenario_name());
            scenarios.extend(repeats.into_iter().map(|(name, repeats)| (name, State::of(&repeats))));
            (key, GroupFigures { point: Point::new(&results, planned.len(), run.manifest.is_arena()), scenarios })
        };
        Ok(Self { groups: finished.into_iter().map(group).collect(), run, started })
    }
}

impl Point {
    /// `planned` is 0 if every episode of the run has a result.
    fn new(results: &[&EpisodeResult], planned: usize, is_arena: bool) -> Self {
        let Rates { episodes, errors, by_metric } = Rates::of(results, metrics(is_arena));
        let costs = results.iter().map(|result| Some(result.usage.cost_usd? + result.judge_usage.cost_usd?));
        Self {
            rates: by_metric,
            planned: planned.max(episodes),
            errors,
            unrun: planned.saturating_sub(episodes),
            cost: costs.sum::<Option<f64>>().filter(|_| episodes > 0),
            labels: LabelCount::of(results.iter().copied()).used,
        }
    }
}
