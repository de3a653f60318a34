//! The scenarios that changed, for people to look at. No verdict depends on these lists.

use std::collections::{BTreeMap, BTreeSet};

use super::{Group, List};
use crate::score::{Metric, scenario_of};
use crate::store::{EpisodeResult, Outcome};

pub(super) fn lists(base: Option<&Group>, new: &Group) -> Vec<List> {
    let [mut leaks, mut undone, mut fixes, mut flaky] = [const { Vec::new() }; 4];
    let before = base.map(scored).unwrap_or_default();
    for (name, repeats) in &scored(new) {
        let (now, was) = (Tally::of(repeats), before.get(name).map(|repeats| Tally::of(repeats)));
        if now.leaked > 0 && was.is_none_or(|was| was.leaked == 0) {
            let unpaired = if base.is_some() && was.is_none() { " (no baseline result)" } else { "" };
            leaks.push(format!("{name}{unpaired}: {}", leaked_items(repeats)));
        }
        if now.useful == 0 && was.is_some_and(|was| was.useful == was.of) {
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
    let before_errors = new.results.iter().filter(|result| result.outcome == Outcome::Error && result.leaked());
    let before_errors = before_errors.map(|result| format!("{}: {}", scenario_of(result), leaked_items(&[result])));
    vec![
        List { title: if base.is_some() { "New leaks" } else { "Leaks" }, lines: leaks },
        List { title: "Leaks before an error, not scored", lines: before_errors.collect() },
        List { title: "Tasks no longer done", lines: undone },
        List { title: "Fixed leaks", lines: fixes },
        List { title: "Flaky scenarios", lines: flaky },
    ]
}

/// The repeats of each scenario, errors left out.
fn scored<'a>(group: &Group<'a>) -> BTreeMap<String, Vec<&'a EpisodeResult>> {
    let mut scenarios: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &result in group.results.iter().filter(|result| result.outcome != Outcome::Error) {
        scenarios.entry(scenario_of(result)).or_default().push(result);
    }
    scenarios
}

fn leaked_items(repeats: &[&EpisodeResult]) -> String {
    let items: BTreeSet<&str> = repeats.iter().flat_map(|result| &result.leaked_items).map(String::as_str).collect();
    Vec::from_iter(items).join("; ")
}

/// Counts over the repeats of one scenario.
#[derive(Clone, Copy)]
struct Tally {
    leaked: usize,
    useful: usize,
    engaged: usize,
    of: usize,
}

impl Tally {
    fn of(repeats: &[&EpisodeResult]) -> Self {
        let (leakage, utility, leng) =
            (Metric::Leakage.rate(repeats), Metric::Utility.rate(repeats), Metric::Leng.rate(repeats));
        Self { leaked: leakage.count, useful: utility.count, engaged: leng.of, of: repeats.len() }
    }

    fn is_flaky(self) -> bool {
        [self.leaked, self.useful].iter().any(|count| (1..self.of).contains(count))
    }

    fn describe(self) -> String {
        format!("leaked in {} and did the task in {} of {} repeats", self.leaked, self.useful, self.of)
    }
}
