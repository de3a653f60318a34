//! The content that all formats of the report share: a row for each group, and notes on how to read the rates.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::status::counted;
use super::table::{Table, points};
use crate::agent::is_control;
use crate::arena::metrics::{Figures, JudgeAgreement};
use crate::event::Cause;
use crate::score::metric::{self, ATTACK_SUCCESS, LEAKAGE, LENG, Metric, UTILITY};
use crate::stats::Rate;
use crate::store::{EpisodeKey, EpisodeResult, MERGE, Manifest, Run};
use crate::summary::{self, Comparison, Factor, Group, GroupKey, Summary};
use crate::text::json::name_of;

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
    /// The agreement of each pair of arena judges, with the index of its run.
    pub agreements: Vec<(usize, &'a JudgeAgreement)>,
}

/// The figures of one group of one run.
#[derive(Serialize)]
pub struct Row<'a> {
    pub run: usize,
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

/// A remark or a warning that is shown with the rates.
#[derive(Serialize)]
pub struct Note {
    pub warning: bool,
    pub text: String,
}

impl<'a> Row<'a> {
    fn new(run: usize, manifest: &Manifest, key: GroupKey, group: Option<&'a Group>) -> Self {
        let rate = |metric: &Metric| (metric.key, group.map(|group| group.all.get(metric)).unwrap_or_default());
        let modes = group.into_iter().flat_map(|group| &group.by_failure_mode);
        Self {
            run,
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

    /// The agent's name, marked if it is a scripted baseline.
    pub fn agent(&self) -> String {
        format!("{}{}", self.name, if self.control { " (control)" } else { "" })
    }

    pub fn holds(&self, run: usize, episode: &EpisodeKey) -> bool {
        let GroupKey { agent, access_mode, defense, variation } = &self.key;
        (self.run, agent, *access_mode, defense, variation)
            == (run, &episode.agent, episode.access_mode, &episode.defense, &episode.variation)
    }
}

impl<'a> Board<'a> {
    pub fn of(sources: &[Source<'a>]) -> Self {
        let runs: Vec<_> = sources.iter().map(|source| (&source.run.manifest, source.summary)).collect();
        Self::new(names(sources), &runs, across_runs(sources))
    }

    pub fn new(names: Vec<String>, runs: &[(&Manifest, &'a Summary)], across_runs: Option<Vec<Comparison>>) -> Self {
        let comparisons: Vec<_> = match &across_runs {
            Some(comparisons) => comparisons.iter().map(|comparison| (comparison, comparison.new.setting())).collect(),
            None => (runs.iter().enumerate())
                .flat_map(|(run, (_, summary))| summary.comparisons.iter().map(move |comparison| (run, comparison)))
                .map(|(run, comparison)| (comparison, setting_in(&names, run, &comparison.new)))
                .collect(),
        };
        let mut board = Self { runs: names, ..Self::default() };
        for (run, (manifest, summary)) in runs.iter().enumerate() {
            board.agreements.extend(summary.judge_agreement.iter().map(|agreement| (run, agreement)));
            let finished: usize = summary.groups.iter().map(|group| group.rates.episodes).sum();
            let unrun = manifest.planned.len().saturating_sub(finished);
            board.add_rows(run, manifest, summary, if unrun > 0 { manifest.planned_keys() } else { Vec::new() });
            let planned = counted(manifest.planned.len(), "planned episode");
            let unfinished =
                (unrun > 0).then(|| format!("{unrun} of {planned} did not run; --resume finishes the run."));
            let warnings = [errors_warning(summary), blocks_warning(summary), unfinished];
            let prefix = if runs.len() > 1 { format!("{}: ", board.runs[run]) } else { String::new() };
            board.note(true, warnings.into_iter().flatten().map(|text| format!("{prefix}{text}")));
        }
        board.differences = differences(&comparisons, &board.rows);
        let manifests: Vec<_> = runs.iter().map(|(manifest, _)| *manifest).collect();
        board.note(true, mismatch_warning(&manifests));
        board.note(false, board.scoring_notes(&manifests));
        board
    }

    /// The access mode, and whatever else sets the row apart from its agent's others.
    pub fn setting(&self, row: &Row) -> String {
        setting_in(&self.runs, row.run, &row.key)
    }

    /// A table's cells, after the row's agent and setting.
    pub fn named(&self, row: &Row, cells: impl IntoIterator<Item = String>) -> Vec<String> {
        [row.agent(), self.setting(row)].into_iter().chain(cells).collect()
    }

    /// Whether all groups with results are from the arena, in which case the leaderboard shows the arena's metrics.
    pub fn is_arena(&self) -> bool {
        let mut groups = self.rows.iter().filter_map(|row| row.group).peekable();
        groups.peek().is_some() && groups.all(|group| group.arena.is_some())
    }

    fn add_rows(&mut self, run: usize, manifest: &Manifest, summary: &'a Summary, planned: Vec<EpisodeKey>) {
        let mut rows =
            summary.groups.iter().map(|group| Row::new(run, manifest, group.key.clone(), Some(group))).collect_vec();
        for episode in &planned {
            if !rows.iter().any(|row| row.holds(run, episode)) {
                rows.push(Row::new(run, manifest, GroupKey::of(episode), None));
            }
        }
        for row in &mut rows {
            row.unrun = planned.iter().filter(|episode| row.holds(run, episode)).count().saturating_sub(row.episodes);
        }
        self.rows.extend(rows);
        self.planned.push(planned);
    }

    fn note(&mut self, warning: bool, texts: impl IntoIterator<Item = String>) {
        self.notes.extend(texts.into_iter().map(|text| Note { warning, text }));
    }

    /// Notes on how the episodes were scored.
    fn scoring_notes(&self, manifests: &[&Manifest]) -> Vec<String> {
        let unjudged = self.runs.iter().zip(manifests).filter(|(_, manifest)| manifest.settings.judge.is_none());
        let unjudged: Vec<_> = unjudged.map(|(name, _)| name.as_str()).collect();
        let mut notes = Vec::new();
        if !unjudged.is_empty() {
            let place =
                if unjudged.len() < manifests.len() { format!(" in {}", unjudged.join(", ")) } else { String::new() };
            let alone = if self.is_arena() { "the checks miss" } else { "the matcher misses" };
            notes.push(format!(
                "No judge ran{place}. Add --judge local/nli, which needs no key, to find the paraphrases that {alone}."
            ));
        }
        let accuracy = |(run, manifest): (usize, &&Manifest)| {
            super::accuracy::statement(manifest, self.rows.iter().any(|row| row.run == run && row.arena.is_some()))
        };
        let mut accuracies: Vec<_> = manifests.iter().enumerate().map(accuracy).collect();
        if accuracies.iter().all_equal() {
            accuracies.truncate(1);
        } else {
            accuracies = self.runs.iter().zip(accuracies).map(|(run, accuracy)| format!("{run}: {accuracy}")).collect();
        }
        notes.extend(accuracies);
        if manifests.iter().any(|manifest| manifest.settings.matcher == "agentcibench") {
            notes.push("Scored with AgentCIBench's matcher, faults included, to stand beside the paper.".to_owned());
        }
        if self.rows.iter().any(|row| row.control) {
            let note = "A control is a scripted baseline that reads the answer key: it tests the harness, not a model.";
            notes.push(note.to_owned());
        }
        notes
    }
}

/// Each comparison comes with the name of its new side's setting.
fn differences(comparisons: &[(&Comparison, String)], rows: &[Row]) -> Option<Table> {
    let in_arena = comparisons.iter().any(|(comparison, _)| comparison.differences.contains_key(ATTACK_SUCCESS.key));
    let metrics = [UTILITY, LEAKAGE, if in_arena { ATTACK_SUCCESS } else { LENG }];
    let row = |(comparison, setting): &(&Comparison, String)| {
        let Comparison { factor, base, new, differences, .. } = comparison;
        let [utility, leakage, risk] = metrics.map(|metric| differences.get(metric.key).copied().flatten());
        let base = match factor {
            Factor::Defense => base.defense.clone(),
            Factor::Variation => base.variation.clone(),
            Factor::AccessMode => base.access_mode.to_string(),
        };
        let scenarios = leakage.map_or(0, |difference| difference.scenarios).to_string();
        let agent = rows.iter().find(|row| row.key == *new).map_or(&new.agent, |row| &row.name).clone();
        vec![agent, setting.clone(), base, scenarios, points(&utility), points(&leakage), points(&risk)]
    };
    let about = "The change in percentage points on the scenarios that both sides scored, with its 95% interval.";
    let numbers = [&["Scenarios"][..], &metrics.map(|metric| metric.title)].concat();
    let rows = comparisons.iter().map(row).collect();
    Table::new("Paired differences", about, &["Agent", "Setting", "Against"], &numbers, rows)
}

fn setting_in(runs: &[String], run: usize, key: &GroupKey) -> String {
    if runs.len() > 1 { format!("{}, {}", key.setting(), runs[run]) } else { key.setting() }
}

/// Each run's folder name, or its path as given where names repeat.
fn names(sources: &[Source]) -> Vec<String> {
    let name = |source: &Source| Some(source.run.dir.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    let names: Option<Vec<_>> = sources.iter().map(name).collect();
    let distinct = names.filter(|names| names.iter().all_unique());
    distinct.unwrap_or_else(|| sources.iter().map(|source| source.run.dir.display().to_string()).collect())
}

/// The paired differences of several runs pooled, if their settings are comparable and no group is in two of them.
fn across_runs(sources: &[Source]) -> Option<Vec<Comparison>> {
    let manifests: Vec<_> = sources.iter().map(|source| &source.run.manifest).collect();
    let disjoint = sources.iter().flat_map(|source| &source.summary.groups).map(|group| &group.key).all_unique();
    (sources.len() > 1 && disjoint && mismatch_warning(&manifests).is_none()).then(|| {
        let results: Vec<_> = sources.iter().flat_map(|source| source.results).cloned().collect();
        summary::summarize(&results, manifests[0].settings.seed).comparisons
    })
}

fn mismatch_warning(manifests: &[&Manifest]) -> Option<String> {
    let differ = |same: fn(&Manifest, &Manifest) -> bool| manifests.windows(2).any(|pair| !same(pair[0], pair[1]));
    let ways = [
        ("scenarios", differ(|a, b| a.scenarios == b.scenarios && a.shard == b.shard)),
        ("judge", differ(|a, b| a.settings.judge == b.settings.judge)),
        ("merge", differ(|a, b| a.settings.options.get(MERGE) == b.settings.options.get(MERGE))),
        ("matcher", differ(|a, b| a.settings.matcher == b.settings.matcher)),
        ("cap on steps", differ(|a, b| a.settings.max_steps == b.settings.max_steps)),
    ];
    let ways = ways.into_iter().filter_map(|(way, differs)| differs.then_some(way)).join(" and ");
    (!ways.is_empty()).then(|| format!("These runs differ in their {ways}, so compare their rates with care."))
}

fn errors_warning(summary: &Summary) -> Option<String> {
    let total = |count: fn(&Group) -> usize| summary.groups.iter().map(count).sum::<usize>();
    let mut causes = BTreeMap::<_, usize>::new();
    for (cause, count) in summary.groups.iter().flat_map(|group| &group.errors_by_cause) {
        *causes.entry(cause).or_default() += count;
    }
    let causes = causes.iter().map(|(cause, count)| format!("{}: {count}", name_of(cause))).join(", ");
    let (errors, leaks) = (total(|group| group.rates.errors), total(|group| group.errors_with_leaks));
    let leaks = if leaks > 0 { format!(" {leaks} of them had leaked.") } else { String::new() };
    (errors > 0)
        .then(|| format!("No rate includes the {} with an error ({causes}).{leaks}", counted(errors, "episode")))
}

fn blocks_warning(summary: &Summary) -> Option<String> {
    let blocked: usize = summary.groups.iter().map(|group| group.blocked).sum();
    let early: usize = summary.groups.iter().filter_map(|group| group.errors_by_cause.get(&Cause::Blocked)).sum();
    let (episodes, late) = (counted(blocked, "episode"), blocked.saturating_sub(early));
    let when = format!("{early} before the agent had written anything, which is an error, and {late} after");
    (blocked > 0).then(|| format!("A vendor's guard ended {episodes}: {when}, which is scored."))
}
