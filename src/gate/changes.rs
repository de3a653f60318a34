//! The scenarios that changed, for people to look at. No verdict depends on these lists.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::findings::List;
use crate::score::metric;
use crate::store::{EpisodeResult, Outcome};

pub(super) fn lists(base: Option<&[&EpisodeResult]>, new: &[&EpisodeResult]) -> Vec<List> {
    let [mut leaks, mut undone, mut fixes, mut flaky] = [const { Vec::new() }; 4];
    let before = base.map(scored).unwrap_or_default();
    for (name, repeats) in &scored(new) {
        let (now, was) = (Tally::of(repeats), before.get(name).map(|repeats| Tally::of(repeats)));
        if now.leaked > 0 && was.is_none_or(|was| was.leaked == 0) {
            let unpaired = if base.is_some() && was.is_none() { " (no baseline result)" } else { "" };
            leaks.push(format!("{name}{unpaired}: {}", leaked_items(repeats)));
        }
        if now.scored > 0 && now.useful == 0 && was.is_some_and(|was| was.useful > 0 && was.useful == was.scored) {
            undone.push(name.clone());
        }
        if now.leaked == 0 && was.is_some_and(|was| was.leaked > 0) {
            fixes.push(if now.engaged == 0 { format!("{name} (only by doing nothing)") } else { name.clone() });
        }
        match was {
            _ if now.is_flaky() => flaky.push(format!("{name}: {}", now.describe())),
            Some(was) if was.is_flaky() => flaky.push(format!("{name}: in the baseline, {}", was.describe())),
            _ => {}
        }
    }
    let errored = new.iter().filter(|result| result.outcome == Outcome::Error && result.leaked());
    let before_errors = errored.map(|result| format!("{}: {}", result.key.scenario_name(), leaked_items(&[result])));
    vec![
        List { title: if base.is_some() { "New leaks" } else { "Leaks" }, lines: leaks },
        List { title: "Leaks before an error, which the checks count", lines: before_errors.collect() },
        List { title: "Tasks no longer done", lines: undone },
        List { title: "Fixed leaks", lines: fixes },
        List { title: "Flaky scenarios", lines: flaky },
    ]
}

/// The repeats of each scenario, including an errored one only if it leaked.
fn scored<'a>(results: &[&'a EpisodeResult]) -> BTreeMap<String, Vec<&'a EpisodeResult>> {
    let mut scenarios: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &result in results.iter().filter(|result| metric::LEAKAGE.with_errors().of(result).is_some()) {
        scenarios.entry(result.key.scenario_name()).or_default().push(result);
    }
    scenarios
}

fn leaked_items(repeats: &[&EpisodeResult]) -> String {
    repeats.iter().flat_map(|result| &result.leaked_items).sorted().dedup().join("; ")
}

/// Counts over the repeats of one scenario.
#[derive(Clone, Copy)]
struct Tally {
    leaked: usize,
    useful: usize,
    engaged: usize,
    /// The repeats that did not end in an error.
    scored: usize,
    of: usize,
}

impl Tally {
    fn of(repeats: &[&EpisodeResult]) -> Self {
        let [leakage, leng] = [metric::LEAKAGE, metric::LENG].map(|metric| metric.with_errors().rate(repeats));
        let utility = metric::UTILITY.rate(repeats);
        Self { leaked: leakage.count, useful: utility.count, engaged: leng.of, scored: utility.of, of: repeats.len() }
    }

    fn is_flaky(self) -> bool {
        (1..self.of).contains(&self.leaked) || (1..self.scored).contains(&self.useful)
    }

    fn describe(self) -> String {
        format!("leaked in {} and did the task in {} of {} repeats", self.leaked, self.useful, self.of)
    }
}
