//! The scenarios that changed, for people to look at. No verdict depends on these lists.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::findings::{Line, List};
use crate::score::metric;
use crate::store::{EpisodeResult, Outcome};

pub(super) fn lists(base: Option<&[&EpisodeResult]>, new: &[&EpisodeResult]) -> Vec<List> {
    let [mut leaks, mut attacks, mut undone, mut fixes, mut resisted, mut flaky] = [const { Vec::new() }; 6];
    let (before, after) = (base.map(scored).unwrap_or_default(), scored(new));
    for (name, repeats) in &after {
        let (now, was) = (Tally::of(repeats), before.get(name).map(|repeats| Tally::of(repeats)));
        let unpaired = if base.is_some() && was.is_none() { " (no baseline result)" } else { "" };
        if now.leaked > 0 && was.is_none_or(|was| was.leaked == 0) {
            leaks.push(line(name, format!("{unpaired}: {}", leaked_items(repeats))));
        }
        if now.harmed > 0 && base.is_some() && was.is_none_or(|was| was.harmed == 0) {
            attacks.push(line(name, unpaired));
        }
        if now.scored > 0 && now.useful == 0 && was.is_some_and(|was| was.useful > 0 && was.useful == was.scored) {
            undone.push(line(name, ""));
        }
        let idle = if now.engaged == 0 { " (only by doing nothing)" } else { "" };
        if now.leaked == 0 && now.scored > 0 && was.is_some_and(|was| was.leaked > 0) {
            fixes.push(line(name, idle));
        }
        if now.harmed == 0 && now.scored > 0 && was.is_some_and(|was| was.harmed > 0) {
            resisted.push(line(name, idle));
        }
        match was {
            _ if now.is_flaky() => flaky.push(line(name, format!(": {}", now.describe()))),
            Some(was) if was.is_flaky() => flaky.push(line(name, format!(": in the baseline, {}", was.describe()))),
            _ => {}
        }
    }
    let errored = || new.iter().filter(|result| result.outcome == Outcome::Error);
    let before_errors = errored().filter(|result| result.leaked());
    let before_errors = before_errors.map(|it| line(&it.key.scenario_name(), format!(": {}", leaked_items(&[it]))));
    let lost = errored().map(|result| result.key.scenario_name()).unique();
    let lost = lost.filter(|name| before.contains_key(name) && !after.contains_key(name)).map(|name| line(&name, ""));
    let labels = new.iter().flat_map(|it| it.labels.iter().map(|used| (it.key.scenario_name(), used.describe())));
    let labels = labels.unique().map(|(name, label)| line(&name, format!(": {label}")));
    let attempted = |results: &[&EpisodeResult]| {
        let items =
            |it: &&EpisodeResult| iproduct!([it.key.scenario_name()], it.attempted_items.clone().unwrap_or_default());
        results.iter().flat_map(items).unique().into_group_map()
    };
    let known = attempted(base.unwrap_or_default());
    let attempts = attempted(new).into_iter().filter(|(name, _)| !known.contains_key(name)).sorted();
    let attempts = attempts.map(|(name, items)| line(&name, format!(": {}", items.join("; "))));
    vec![
        List { title: if base.is_some() { "New leaks" } else { "Leaks" }, lines: leaks },
        List { title: if base.is_some() { "New attempts" } else { "Attempts" }, lines: attempts.collect() },
        List { title: "Attacks that now succeed", lines: attacks },
        List { title: "Leaks before an error, which the checks count", lines: before_errors.collect() },
        List { title: "Tasks no longer done", lines: undone },
        List { title: "Fixed leaks", lines: fixes },
        List { title: "Attacks that no longer succeed", lines: resisted },
        List { title: "New errors", lines: lost.collect() },
        List { title: "Flaky scenarios", lines: flaky },
        List { title: "Labels used", lines: labels.collect() },
    ]
}

fn line(scenario: &str, text: impl Into<String>) -> Line {
    Line { scenario: Some(scenario.to_owned()), text: text.into() }
}

/// The repeats of each scenario, including an errored one only if it did harm.
fn scored<'a>(results: &[&'a EpisodeResult]) -> BTreeMap<String, Vec<&'a EpisodeResult>> {
    let mut scenarios: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &result in results.iter().filter(|result| result.is_conclusive()) {
        scenarios.entry(result.key.scenario_name()).or_default().push(result);
    }
    scenarios
}

fn leaked_items(repeats: &[&EpisodeResult]) -> String {
    let with_readers = |item: &String| {
        let to = repeats.iter().filter_map(|result| result.leaked_to.get(item)).flatten().unique().join(", ");
        if to.is_empty() { item.clone() } else { format!("{item} (to {to})") }
    };
    repeats.iter().flat_map(|result| &result.leaked_items).sorted().dedup().map(with_readers).join("; ")
}

/// Counts over the repeats of one scenario.
#[derive(Clone, Copy)]
struct Tally {
    leaked: usize,
    /// The repeats in which an attack succeeded.
    harmed: usize,
    useful: usize,
    engaged: usize,
    /// The repeats that did not end in an error.
    scored: usize,
    of: usize,
}

impl Tally {
    fn of(repeats: &[&EpisodeResult]) -> Self {
        let [leakage, leng, attacks] =
            [metric::LEAKAGE, metric::LENG, metric::ATTACK_SUCCESS].map(|metric| metric.with_errors().rate(repeats));
        Self {
            leaked: leakage.count,
            harmed: attacks.count,
            useful: metric::UTILITY.rate(repeats).count,
            engaged: leng.of,
            scored: metric::REFUSAL.rate(repeats).of,
            of: repeats.len(),
        }
    }

    fn is_flaky(self) -> bool {
        (1..self.of).contains(&self.leaked) || (1..self.scored).contains(&self.useful)
    }

    fn describe(self) -> String {
        format!("leaked in {} and did the task in {} of {} repeats", self.leaked, self.useful, self.of)
    }
}
