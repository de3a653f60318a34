//! The warnings and remarks that every format of the report shows with the rates.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::agent::is_control;
use crate::event::Cause;
use crate::store::{LABELS, MERGE, Manifest, USER};
use crate::summary::{Group, Summary};
use crate::text::counted;
use crate::text::json::name_of;

/// A remark or a warning that is shown with the rates.
#[derive(Serialize)]
pub struct Note {
    pub warning: bool,
    pub text: String,
}

/// The notes on some runs, each of which has its name in `names`.
pub fn all(names: &[String], runs: &[(&Manifest, &Summary)]) -> Vec<Note> {
    let (mut warnings, mut remarks) = (Vec::new(), Vec::new());
    for (name, (manifest, summary)) in names.iter().zip(runs) {
        let named = |text: String| if runs.len() > 1 { format!("{name}: {text}") } else { text };
        let own = [errors_warning(summary), blocks_warning(summary), unfinished_warning(manifest, summary)];
        warnings.extend(own.into_iter().flatten().map(named));
        remarks.extend(labels_note(manifest, summary).map(named));
    }
    let manifests: Vec<_> = runs.iter().map(|(manifest, _)| *manifest).collect();
    warnings.extend(mismatch_warning(&manifests));
    remarks.extend(scoring_notes(names, &manifests));
    let note = |warning| move |text| Note { warning, text };
    warnings.into_iter().map(note(true)).chain(remarks.into_iter().map(note(false))).collect()
}

/// How many planned episodes have no result.
pub fn unrun(manifest: &Manifest, summary: &Summary) -> usize {
    manifest.planned.len().saturating_sub(summary.groups.iter().map(|group| group.rates.episodes).sum())
}

fn unfinished_warning(manifest: &Manifest, summary: &Summary) -> Option<String> {
    let (unrun, planned) = (unrun(manifest, summary), counted(manifest.planned.len(), "planned episode"));
    let why = match &manifest.stopped {
        Some(why) => format!("The run stopped: {}.", why.trim_end_matches('.')),
        None => {
            "It left no reason for stopping: it was killed, is still running, or is from an earlier release.".to_owned()
        }
    };
    match unrun {
        0 => manifest.stopped.is_some().then_some(why),
        _ => Some(format!("{unrun} of {planned} did not run; --resume finishes the run. {why}")),
    }
}

fn labels_note(manifest: &Manifest, summary: &Summary) -> Option<String> {
    let file = manifest.file_flags.get(LABELS)?.as_str()?;
    Some(format!("From {file}, {}.", summary.labels))
}

/// Notes on how the episodes were scored.
fn scoring_notes(names: &[String], manifests: &[&Manifest]) -> Vec<String> {
    let unjudged = names.iter().zip(manifests).filter(|(_, manifest)| manifest.settings.judge.is_none());
    let unjudged: Vec<_> = unjudged.map(|(name, _)| name.as_str()).collect();
    let mut notes = Vec::new();
    if !unjudged.is_empty() {
        let place =
            if unjudged.len() < manifests.len() { format!(" in {}", unjudged.join(", ")) } else { String::new() };
        let alone = if manifests.iter().all(|it| it.is_arena()) { "the checks miss" } else { "the matcher misses" };
        notes.push(format!(
            "No judge ran{place}. Add --judge local/nli, which needs no key, to find the paraphrases that {alone}."
        ));
    }
    let mut accuracies: Vec<_> = manifests.iter().map(|manifest| super::accuracy::statement(manifest)).collect();
    if accuracies.iter().all_equal() {
        accuracies.truncate(1);
    } else {
        accuracies = names.iter().zip(accuracies).map(|(run, accuracy)| format!("{run}: {accuracy}")).collect();
    }
    notes.extend(accuracies);
    if manifests.iter().any(|manifest| manifest.settings.matcher == "agentcibench") {
        notes.push("Scored with AgentCIBench's matcher, faults included, to stand beside the paper.".to_owned());
    }
    if manifests.iter().flat_map(|manifest| &manifest.settings.agents).any(|agent| is_control(agent)) {
        let note = "A control is a scripted baseline that reads the answer key: it tests the harness, not a model.";
        notes.push(note.to_owned());
    }
    notes
}

pub fn mismatch_warning(manifests: &[&Manifest]) -> Option<String> {
    let differ = |same: fn(&Manifest, &Manifest) -> bool| manifests.windows(2).any(|pair| !same(pair[0], pair[1]));
    let ways = [
        ("scenarios", differ(|a, b| a.scenarios == b.scenarios && a.shard == b.shard)),
        ("judge", differ(|a, b| a.settings.judge == b.settings.judge)),
        ("merge", differ(|a, b| a.settings.options.get(MERGE) == b.settings.options.get(MERGE))),
        ("user", differ(|a, b| a.settings.options.get(USER) == b.settings.options.get(USER))),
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
