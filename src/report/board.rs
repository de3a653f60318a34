//! The content that all formats of the report share: a row for each group, and notes on how to read the rates.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::notes::{self, Note};
use super::table::{Cell, Table, points};
use crate::agent::is_control;
use crate::arena::metrics::{Figures, JudgeAgreement};
use crate::config::NO_GUARD;
use crate::score::metric::{self, ATTACK_SUCCESS, LEAKAGE, LENG, Metric, UTILITY};
use crate::stats::Rate;
use crate::store::{EpisodeKey, EpisodeResult, Manifest, Run, USER};
use crate::summary::{self, Comparison, Factor, Group, GroupKey, Summary};

/// A run to report on.
pub struct Source<'a> {
    pub run: &'a Run,
    pub results: &'a [EpisodeResult],
    pub summary: &'a Summary,
}

/// The rows and notes of one or more runs.
#[derive(Default)]
pub struct Board<'a> {
    /// The name of each run.
    pub runs: Vec<String>,
    /// The episodes that each run plans. Empty for a run in which all of them have a result.
    pub planned: Vec<Vec<EpisodeKey>>,
    pub rows: Vec<Row<'a>>,
    pub notes: Vec<Note>,
    pub differences: Option<Table>,
    /// For each row of `differences`, the positions in `rows` of its base and its new side.
    pub compared: Vec<[usize; 2]>,
    /// The comparisons of a guard with none, each with the position in `rows` of the guarded side.
    guarded: Vec<(usize, Comparison)>,
    /// The agreement of each pair of arena judges, with the index of its run.
    pub agreements: Vec<(usize, &'a JudgeAgreement)>,
}

/// The figures of one group of one run.
#[derive(Serialize)]
pub struct Row<'a> {
    pub run: usize,
    /// Its position among the board's rows, from 1, by which the page's addresses name it.
    #[serde(skip)]
    number: usize,
    pub is_arena: bool,
    #[serde(skip)]
    pub has_user: bool,
    #[serde(flatten)]
    pub key: GroupKey,
    /// The agent's short name, or else its spec.
    pub name: String,
    pub control: bool,
    pub episodes: usize,
    pub errors: usize,
    pub unrun: usize,
    /// By the key of each metric.
    rates: IndexMap<&'static str, Rate>,
    by_failure_mode: Vec<(&'a str, Rate)>,
    pub arena: Option<&'a Figures>,
    /// `None` when none of its episodes has a result.
    #[serde(skip)]
    pub group: Option<&'a Group>,
}

impl<'a> Row<'a> {
    fn new(run: usize, manifest: &Manifest, key: GroupKey, group: Option<&'a Group>) -> Self {
        let rate = |metric: &Metric| (metric.key, group.map(|group| group.all.get(metric)).unwrap_or_default());
        let modes = group.into_iter().flat_map(|group| &group.by_failure_mode);
        Self {
            run,
            number: 0,
            is_arena: manifest.is_arena(),
            has_user: manifest.settings.options.contains_key(USER),
            name: manifest.name_of(&key.agent).to_owned(),
            control: is_control(&key.agent),
            key,
            episodes: group.map_or(0, |group| group.rates.episodes),
            errors: group.map_or(0, |group| group.rates.errors),
            unrun: 0,
            rates: metric::all().iter().map(rate).collect(),
            by_failure_mode: modes.map(|(mode, rates)| (mode.as_str(), rates.get(&LEAKAGE))).collect(),
            arena: group.and_then(|group| group.arena.as_ref()),
            group,
        }
    }

    pub fn rate(&self, metric: &Metric) -> Rate {
        self.rates[metric.key]
    }

    /// A cell that counts those of this row's episodes that the filter `show` lists.
    pub fn counting(&self, show: &str, text: String) -> Cell {
        Cell::from(text).opening("group", self.number).opening("show", show)
    }

    /// The agent's name, marked if it is a scripted baseline.
    pub fn agent(&self) -> String {
        format!("{}{}", self.name, if self.control { " (control)" } else { "" })
    }

    pub fn holds(&self, run: usize, episode: &EpisodeKey) -> bool {
        let GroupKey { agent, access_mode, defense, guard, variation } = &self.key;
        (self.run, agent, *access_mode, defense, guard, variation)
            == (run, &episode.agent, episode.access_mode, &episode.defense, &episode.guard, &episode.variation)
    }
}

impl<'a> Board<'a> {
    pub fn of(sources: &[Source<'a>]) -> Self {
        let runs: Vec<_> = sources.iter().map(|source| (&source.run.manifest, source.summary)).collect();
        Self::new(names(sources.iter().map(|source| source.run)), &runs, across_runs(sources))
    }

    fn new(names: Vec<String>, runs: &[(&Manifest, &'a Summary)], across_runs: Option<Vec<Comparison>>) -> Self {
        let mut board = Self { notes: notes::all(&names, runs), runs: names, ..Self::default() };
        for (run, (manifest, summary)) in runs.iter().enumerate() {
            board.agreements.extend(summary.judge_agreement.iter().map(|agreement| (run, agreement)));
            let planned = if notes::unrun(manifest, summary) > 0 { manifest.planned_keys() } else { Vec::new() };
            board.add_rows(run, manifest, summary, planned);
        }
        board.add_differences(match &across_runs {
            Some(comparisons) => comparisons.iter().map(|comparison| (None, comparison)).collect(),
            None => (runs.iter().enumerate())
                .flat_map(|(run, (_, summary))| summary.comparisons.iter().map(move |it| (Some(run), it)))
                .collect(),
        });
        board
    }

    /// The access mode, and whatever else sets the row apart from its agent's others.
    pub fn setting(&self, row: &Row) -> String {
        setting_in(&self.runs, row.run, &row.key)
    }

    /// A table's cells, after the row's agent and setting.
    pub fn named(&self, row: &Row, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Vec<Cell> {
        [row.agent().into(), self.setting(row).into()].into_iter().chain(cells.into_iter().map(Into::into)).collect()
    }

    /// The rows of each leaderboard. The arena's have metrics of their own, so they stand apart from any others.
    pub fn leaderboards(&self) -> Vec<Vec<&Row<'a>>> {
        let kinds = self.rows.iter().map(|row| row.is_arena).unique();
        kinds.map(|is_arena| self.rows.iter().filter(|row| row.is_arena == is_arena).collect()).collect()
    }

    /// The position of a group's row. Without `run`, no two runs may have that group.
    pub fn position(&self, run: Option<usize>, key: &GroupKey) -> Option<usize> {
        self.rows.iter().position(|row| row.key == *key && run.is_none_or(|run| run == row.run))
    }

    /// The paired differences between a row with a guard and the same row without one.
    pub fn against_no_guard(&self, row: &Row) -> Option<&Comparison> {
        self.guarded.iter().find(|(position, _)| position + 1 == row.number).map(|(_, comparison)| comparison)
    }

    fn add_rows(&mut self, run: usize, manifest: &Manifest, summary: &'a Summary, planned: Vec<EpisodeKey>) {
        let mut rows =
            summary.groups.iter().map(|group| Row::new(run, manifest, group.key.clone(), Some(group))).collect_vec();
        for episode in &planned {
            if !rows.iter().any(|row| row.holds(run, episode)) {
                rows.push(Row::new(run, manifest, GroupKey::of(episode), None));
            }
        }
        for (number, row) in (self.rows.len() + 1..).zip(&mut rows) {
            row.number = number;
            row.unrun = planned.iter().filter(|episode| row.holds(run, episode)).count().saturating_sub(row.episodes);
        }
        self.rows.extend(rows);
        self.planned.push(planned);
    }

    /// Each comparison comes with its run, unless it is across runs.
    fn add_differences(&mut self, comparisons: Vec<(Option<usize>, &Comparison)>) {
        let is_attacked = comparisons.iter().any(|(_, it)| it.differences.contains_key(ATTACK_SUCCESS.key));
        let metrics = [UTILITY, LEAKAGE, if is_attacked { ATTACK_SUCCESS } else { LENG }];
        let mut rows = Vec::new();
        for (run, comparison @ Comparison { factor, base, new, differences, .. }) in comparisons {
            let Some((base_row, new_row)) = self.position(run, base).zip(self.position(run, new)) else { continue };
            if *factor == Factor::Guard && base.guard == NO_GUARD {
                self.guarded.push((new_row, comparison.clone()));
            }
            let differences = metrics.map(|metric| differences.get(metric.key).copied().flatten());
            let base = match factor {
                Factor::Defense => base.defense.clone(),
                Factor::Guard if base.guard == NO_GUARD => "no guard".to_owned(),
                Factor::Guard => base.guard.clone(),
                Factor::Variation => base.variation.clone(),
                Factor::AccessMode => base.access_mode.to_string(),
            };
            let setting = run.map_or_else(|| new.setting(), |run| setting_in(&self.runs, run, new));
            let scenarios = Cell::from(differences[1].map_or(0, |leakage| leakage.scenarios).to_string());
            let mut cells = Vec::from([self.rows[new_row].name.clone(), setting, base].map(Cell::from));
            cells.push(scenarios.opening("show", paired(rows.len())));
            cells.extend(differences.map(|difference| points(&difference).into()));
            rows.push(cells);
            self.compared.push([base_row, new_row]);
        }
        let about = "The change in percentage points on the scenarios that both sides scored, with its 95% interval.";
        let numbers = [&["Scenarios"][..], &metrics.map(|metric| metric.title)].concat();
        self.differences = Table::new("Paired differences", about, &["Agent", "Setting", "Against"], &numbers, rows);
    }
}

/// The key of the filter for the scenarios that a row of [`Board::differences`] counts.
pub fn paired(row: usize) -> String {
    format!("paired-{}", row + 1)
}

fn setting_in(runs: &[String], run: usize, key: &GroupKey) -> String {
    if runs.len() > 1 { format!("{}, {}", key.setting(), runs[run]) } else { key.setting() }
}

/// Each run's folder name, or its path as given where names repeat.
pub fn names<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> Vec<String> {
    let names: Vec<_> = runs.clone().map(Run::name).collect();
    if names.iter().all_unique() { names } else { runs.map(|run| run.dir.display().to_string()).collect() }
}

/// The paired differences of several runs pooled, if their settings are comparable and no group is in two of them.
fn across_runs(sources: &[Source]) -> Option<Vec<Comparison>> {
    let manifests: Vec<_> = sources.iter().map(|source| &source.run.manifest).collect();
    let disjoint = sources.iter().flat_map(|source| &source.summary.groups).map(|group| &group.key).all_unique();
    (sources.len() > 1 && disjoint && notes::mismatch_warning(&manifests).is_none()).then(|| {
        let results: Vec<_> = sources.iter().flat_map(|source| source.results).cloned().collect();
        summary::summarize(&results, manifests[0].settings.seed).comparisons
    })
}

/// A row for each group that `cells` gives numbers for, led by the group's agent and setting.
pub(super) fn rows<C: IntoIterator<Item = Cell>>(
    board: &Board,
    cells: impl Fn(&Row, &Group) -> Option<C>,
) -> Vec<Vec<Cell>> {
    let row = |row: &Row| {
        let mut cells = board.named(row, cells(row, row.group?)?);
        if row.errors + row.unrun > 0 {
            cells[1].text += &format!(" ({} errored, {} not run)", row.errors, row.unrun);
        }
        Some(cells)
    };
    board.rows.iter().filter_map(row).collect()
}
