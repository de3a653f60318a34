//! Joins the groups of many runs into series, each of which follows one agent over time.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::Serialize;

use super::changes::Changes;
use super::figures::{self, GroupFigures, Point, RunFigures};
use super::scenario::{State, Timeline};
use crate::labels::Labels;
use crate::score::metric::Metric;
use crate::store::Run;
use crate::summary::GroupKey;
use crate::{agent, gate, parallel, report};

/// Some runs, oldest first, and the series in them.
pub struct History {
    pub(super) runs: Vec<Run>,
    pub(super) names: Vec<String>,
    pub(super) series: Vec<Series>,
}

/// One agent in one setting. `report/assets/history.js` describes these types to the page.
#[derive(Serialize)]
pub struct Series {
    /// As the latest run that has it calls it.
    pub name: String,
    pub control: bool,
    pub is_arena: bool,
    pub metrics: &'static [Metric],
    /// Only the runs that have the series. Its timelines name a run by its position here.
    pub entries: Vec<Entry>,
    /// Those that most need a look come first.
    pub scenarios: Vec<Timeline>,
}

/// A series in one run.
#[derive(Serialize)]
pub struct Entry {
    /// A position in [`History::runs`].
    pub run: usize,
    #[serde(flatten)]
    pub point: Point,
    /// Since the series' entry before this one.
    pub changes: Changes,
}

/// The groups that make a series, each with the position of its run.
type Groups = Vec<(usize, GroupKey, GroupFigures)>;

impl History {
    pub fn read(dirs: &[PathBuf], labels: Option<&Labels>) -> Result<Self> {
        if let Some(dir) = dirs.iter().duplicates_by(|dir| dir.canonicalize().unwrap_or(dir.to_path_buf())).next() {
            bail!("{} is given twice; name each run once", dir.display());
        }
        let mut all = read_all(dirs, labels)?;
        // Runs that began in the same second stay in the order given.
        all.sort_by_key(|figures| figures.started);
        let (mut runs, mut series) = (Vec::new(), Vec::new());
        for RunFigures { run, groups, .. } in all {
            runs.push(run);
            let keys = groups.keys().cloned().collect_vec();
            let places = keys.iter().map(|key| continued(&series, key, &keys, &runs)).collect_vec();
            for ((key, figures), place) in groups.into_iter().zip(places) {
                let group = (runs.len() - 1, key, figures);
                match place {
                    Some(place) => series[place].push(group),
                    None => series.push(vec![group]),
                }
            }
        }
        let series = series.into_iter().map(|groups| Series::new(groups, &runs));
        let series =
            series.sorted_by_key(|series| (Reverse(series.entries.last().map(|it| it.run)), series.control)).collect();
        Ok(Self { names: report::names(runs.iter()), series, runs })
    }
}

/// Parsing the results takes most of the time, so the runs are read on all cores.
fn read_all(dirs: &[PathBuf], labels: Option<&Labels>) -> Result<Vec<RunFigures>> {
    parallel::map(dirs.iter().collect(), |dir| RunFigures::read(dir, labels)).into_iter().collect()
}

/// The series that a group of the last of `runs` continues: the one with its key, or else the one that the gate would
/// compare it with in the run before. `keys` are all the groups of its run.
fn continued(series: &[Groups], key: &GroupKey, keys: &[GroupKey], runs: &[Run]) -> Option<usize> {
    let now = runs.len() - 1;
    let ends =
        series.iter().enumerate().filter_map(|(place, groups)| groups.last().map(|(run, key, _)| (place, *run, key)));
    let ends = ends.filter(|(_, run, _)| runs[*run].manifest.is_arena() == runs[now].manifest.is_arena()).collect_vec();
    if let Some((place, ..)) = ends.iter().find(|(.., last)| *last == key) {
        return Some(*place);
    }
    let (places, before): (Vec<_>, Vec<_>) =
        ends.iter().filter(|(_, run, _)| run + 1 == now).map(|(place, _, key)| (*place, (*key).clone())).unzip();
    gate::partner(key, &before, keys).map(|partner| places[partner])
}

impl Series {
    fn new(groups: Groups, runs: &[Run]) -> Self {
        let names = groups.iter().flat_map(|(.., figures)| figures.scenarios.keys()).unique();
        let timeline = |name: &String| {
            let states = groups.iter().map(|(.., it)| it.scenarios.get(name).copied().unwrap_or(State::Absent));
            Timeline::new(name.clone(), &states.collect_vec())
        };
        let mut scenarios = names.map(timeline).collect_vec();
        scenarios.sort_by_cached_key(|it| {
            let began = it.since.filter(|_| it.has_regressed);
            (Reverse((began, it.is_flaky, it.since.is_some(), it.last_leak)), it.name.clone())
        });
        let (last, key, _) = groups.last().expect("a series has a group");
        let manifest = &runs[*last].manifest;
        let (name, control) =
            (format!("{} ({})", manifest.name_of(&key.agent), key.setting()), agent::is_control(&key.agent));
        let mut before = None;
        let entries = groups.into_iter().map(|(run, _, figures)| {
            let now = &runs[run].manifest;
            let changes = before.replace(now).map(|before| Changes::between(before, now)).unwrap_or_default();
            Entry { run, point: figures.point, changes }
        });
        let is_arena = manifest.is_arena();
        Self { name, control, is_arena, metrics: figures::metrics(is_arena), entries: entries.collect(), scenarios }
    }
}
