//! Whether two runs can be trusted and compared at all.

use super::findings::{Check, List, Section, Verdict, percent};
use crate::store::{EpisodeResult, MERGE, Manifest, Outcome, Settings};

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
    let mut section = Section { title: "Runs".to_owned(), checks: vec![run_errors(ERRORS, new)], lists: Vec::new() };
    if let Some(base) = base {
        let lines = scoring_differences(base.manifest, new.manifest);
        let detail = if lines.is_empty() && base.manifest.matcher_revision != new.manifest.matcher_revision {
            "the same judge and scenario texts, and another revision of the same matcher"
        } else if lines.is_empty() {
            "the same matcher, judge and scenario texts"
        } else {
            "differs; score both runs alike with overshare score, or save a new baseline"
        };
        section.checks.push(run_errors(BASE_ERRORS, base));
        section.checks.push(Check::new("scoring", lines.is_empty(), Verdict::Refused, detail.to_owned()));
        section.lists.push(List { title: "Differences in scoring", lines });
        section.lists.push(List { title: "Other differences", lines: other_differences(base.manifest, new.manifest) });
    }
    section
}

pub(super) fn errors(name: &'static str, errored: usize, unrun: usize, of: usize, limit: f64) -> Check {
    let detail = format!("{errored} errored and {unrun} unrun of {of} episodes; the limit is {}", percent(limit));
    let has_scores = errored + unrun < of;
    Check::new(name, has_scores && (errored + unrun) as f64 / of as f64 <= limit, Verdict::Refused, detail)
}

/// The differences that could change a score even if the agent behaved the same.
fn scoring_differences(base: &Manifest, new: &Manifest) -> Vec<String> {
    let scoring = |run: &Manifest, other: &Manifest| {
        let mut scoring = run.clone();
        let Settings { matcher, judge, .. } = run.settings.clone();
        scoring.settings = Settings { matcher, judge, ..base.settings.clone() };
        scoring.settings.options.retain(|name, _| name != MERGE);
        scoring.settings.options.extend(run.settings.options.clone().into_iter().filter(|(name, _)| name == MERGE));
        scoring.prompts.retain(|name, _| name.starts_with("judge"));
        scoring.scenarios.retain(|id, _| other.scenarios.contains_key(id));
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
