//! Whether two runs can be trusted and compared at all.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::findings::{Check, List, Section, Verdict, percent};
use crate::event::Cause;
use crate::store::{EpisodeResult, LABELS, MERGE, Manifest, Outcome, Settings};
use crate::summary::LabelCount;

pub(super) const ERRORS: &str = "errors";
pub(super) const BASE_ERRORS: &str = "baseline errors";

/// What the gate reads of a run.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub manifest: &'a Manifest,
    pub results: &'a [EpisodeResult],
}

pub(super) fn section(base: Option<Side>, new: Side, max_errors: f64) -> Section {
    let run_errors = |name, Side { manifest, results }| {
        let errored = results.iter().filter(|result| result.outcome == Outcome::Error).count();
        let planned = manifest.planned.len();
        errors(name, errored, planned - results.len(), planned, max_errors)
    };
    let mut section = Section { title: "Runs".to_owned(), checks: vec![run_errors(ERRORS, new)], ..Section::default() };
    if let Some(base) = base {
        let lines = scoring_differences(base.manifest, new.manifest);
        let arena = arena_check(base, new);
        let detail = if lines.is_empty() && arena.is_some() {
            "the same matcher and judge"
        } else if lines.is_empty() && base.manifest.matcher_revision != new.manifest.matcher_revision {
            "the same judge and scenario texts, and another revision of the same matcher"
        } else if lines.is_empty() {
            "the same matcher, judge and scenario texts"
        } else {
            "differs; score both runs alike with overshare score, or save a new baseline"
        };
        section.checks.push(run_errors(BASE_ERRORS, base));
        section.checks.push(Check::new("scoring", lines.is_empty(), Verdict::Refused, detail.to_owned()));
        section.checks.extend(arena);
        section.lists.push(List::new("Differences in scoring", lines));
        section.lists.push(List::new("Other differences", other_differences(base.manifest, new.manifest)));
    }
    section.checks.extend(labels_check(base, new));
    section
}

pub(super) fn errors(name: &'static str, errored: usize, unrun: usize, of: usize, limit: f64) -> Check {
    let detail = format!("{errored} errored and {unrun} unrun of {of} episodes; the limit is {}", percent(limit));
    let has_scores = errored + unrun < of;
    Check::new(name, has_scores && (errored + unrun) as f64 / of as f64 <= limit, Verdict::Refused, detail)
}

/// Says how many labels each run used. A false alarm that stays in the baseline could hide a real leak, so a baseline
/// that should take a label and cannot is refused.
fn labels_check(base: Option<Side>, new: Side) -> Option<Check> {
    let is_labelled = |side: Side| side.manifest.file_flags.contains_key(LABELS);
    let too_old = base.iter().flat_map(|base| base.results).filter(|result| result.is_too_old_for_labels).count();
    let of_base = base.map(|base| match () {
        () if is_labelled(base) != is_labelled(new) => "only one run has labels, and --labels applies them to both".into(),
        () if too_old > 0 => format!(
            "a label may reject {too_old} of the baseline's findings, but an earlier release saved it without the means \
             to tell; save a new baseline"
        ),
        () => format!("in the baseline, {}", LabelCount::of(base.results)),
    });
    let detail = [LabelCount::of(new.results).to_string()].into_iter().chain(of_base).join("; ");
    (is_labelled(new) || base.is_some_and(is_labelled))
        .then(|| Check::new("labels", too_old == 0, Verdict::Refused, detail))
}

/// If the arena was corrected between the runs, a changed result may be the correction's and not the agent's, and may
/// hide a change in the agent. So the runs can be compared only if no result has changed.
fn arena_check(base: Side, new: Side) -> Option<Check> {
    if base.manifest.arena_revision == new.manifest.arena_revision || !is_arena(base) || !is_arena(new) {
        return None;
    }
    // Agents that only one run has are not compared, unless the gate pairs them because there are no others.
    let has = |side: Side, agent: &str| side.results.iter().any(|result| result.key.agent == agent);
    let agents = base.results.iter().map(|result| result.key.agent.as_str()).unique();
    let common: Vec<&str> = agents.filter(|agent| has(new, agent)).collect();
    let verdicts = |side: Side| {
        let results = side.results.iter().filter(|it| it.error_cause.is_none_or(|cause| cause == Cause::NotUnderstood));
        let verdict = |it: &EpisodeResult| {
            let agent = common.iter().position(|agent| *agent == it.key.agent);
            ((it.key.scenario_name(), it.key.repeat, agent), (it.utility, it.leaked(), it.did_harm()))
        };
        let verdicts = results.map(verdict).filter(|((.., agent), _)| agent.is_some() || common.is_empty());
        verdicts.into_grouping_map().collect::<BTreeSet<_>>()
    };
    let (was, now) = (verdicts(base), verdicts(new));
    let changed = was.iter().filter(|(name, was)| now.get(*name).is_some_and(|now| now != *was)).count();
    let [older, newer] = ["baseline", "new run"];
    let older = if base.manifest.arena_revision < new.manifest.arena_revision { older } else { newer };
    let consequence = match changed {
        0 => "no result differs, so it is still fit to compare".to_owned(),
        _ => format!(
            "{changed} of its results differ, so it is unfit to compare. Run its agent again with this \
             release, and save that as the {older}"
        ),
    };
    let detail =
        format!("the arena's checks and scripted roles were corrected after the {older} was played; {consequence}");
    Some(Check::new("arena", changed == 0, Verdict::Refused, detail))
}

fn is_arena(side: Side) -> bool {
    side.results.iter().any(|result| result.arena.is_some())
}

/// The differences that could change a score even if the agent behaved the same.
pub fn scoring_differences(base: &Manifest, new: &Manifest) -> Vec<String> {
    // The built-in tasks change with the arena's revision, which has a check of its own.
    let is_built_in = |run: &Manifest| run.built_in_arena_sources().count() == run.sources.len();
    let is_revised = base.arena_revision != new.arena_revision && [base, new].into_iter().all(is_built_in);
    let scoring = |run: &Manifest, other: &Manifest| {
        let mut scoring = run.clone();
        let Settings { matcher, judge, .. } = run.settings.clone();
        scoring.settings = Settings { matcher, judge, ..base.settings.clone() };
        scoring.settings.options.retain(|name, _| name != MERGE);
        scoring.settings.options.extend(run.settings.options.clone().into_iter().filter(|(name, _)| name == MERGE));
        scoring.prompts.retain(|name, _| name.starts_with("judge"));
        scoring.scenarios.retain(|id, _| !is_revised && other.scenarios.contains_key(id));
        scoring
    };
    scoring(base, new).differences(&scoring(new, base))
}

/// The differences that may explain a change but do not make the comparison unfair.
fn other_differences(base: &Manifest, new: &Manifest) -> Vec<String> {
    let rest = |run: &Manifest| {
        let mut rest = run.clone();
        let Settings { matcher, judge, agents, access_modes, defenses, .. } = base.settings.clone();
        rest.settings = Settings { matcher, judge, agents, access_modes, defenses, ..rest.settings };
        rest.prompts.retain(|name, _| [base, new].iter().all(|run| run.prompts.contains_key(name)));
        rest.prompts.retain(|name, _| !name.starts_with("judge"));
        rest.settings.options.remove(MERGE);
        rest.scenarios.clear();
        rest
    };
    let mut found = rest(base).differences(&rest(new));
    if base.tool_version != new.tool_version {
        found.push(format!("overshare was {} and is now {}", base.tool_version, new.tool_version));
    }
    if base.matcher_revision != new.matcher_revision {
        let note = "the matcher's rules have changed between the two runs, which may explain a change in a score";
        found.push(note.to_owned());
    }
    found.extend(base.other_means(new));
    for (name, run, other) in [("the baseline", base, new), ("the new run", new, base)] {
        let alone = run.scenarios.keys().filter(|id| !other.scenarios.contains_key(*id)).count();
        if alone > 0 {
            found.push(format!("{alone} of {} scenarios are only in {name}, so not compared", run.scenarios.len()));
        }
        found.extend(run.shard.map(|shard| format!("{name} is only shard {shard} of its sweep")));
    }
    found
}
