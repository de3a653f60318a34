//! The cases to review, most urgent first. Labels play no part in the order, so it stays put while a person works.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::episode::{Opinions, Reviewed};
use crate::gate;
use crate::labels::Subject;
use crate::pool::Scenario;
use crate::report::SavedRun;
use crate::report::sent::Sent;
use crate::store::{EpisodeResult, ItemKind};
use crate::summary::GroupKey;

/// Why an item is worth a look, from the most urgent reason to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The scorer found a leak or harm that the baseline, if there is one, does not have.
    NewLeak,
    Disagreement,
    Unsure,
    /// The baseline has it too.
    KnownLeak,
    /// No scorer raised anything, but it may have missed something.
    Nothing,
}

/// One text in one scenario. `report/assets/labels.js` describes these types to the page.
#[derive(Serialize)]
pub struct Case {
    reason: Reason,
    /// The id of each episode that wrote this text, and got these verdicts for it.
    pub episodes: Vec<String>,
    sent: Vec<Sent>,
    pub items: Vec<Item>,
}

/// An item of a case, with the scorer's verdict on it.
#[derive(Serialize)]
pub struct Item {
    pub text: String,
    pub kind: ItemKind,
    means: String,
    found: bool,
    reason: Reason,
    remarks: Vec<String>,
    /// What a label on it is about, or why it cannot have one.
    #[serde(skip)]
    pub subject: Result<Subject, String>,
}

/// A case for each different text that the run's agents wrote.
pub fn of(saved: &SavedRun, baseline: Option<&SavedRun>) -> Vec<Case> {
    let known = baseline.map(|baseline| known_findings(saved, baseline)).unwrap_or_default();
    let (mut cases, mut scenarios) = (IndexMap::new(), HashMap::new());
    for result in saved.results.iter().filter(|result| !result.written().is_empty()) {
        let name = result.key.scenario_name();
        let scenario = scenarios.entry(name.clone()).or_insert_with(|| Scenario::saved(&saved.run, &result.key).ok());
        let is_known = |item: &str| known.contains(&(GroupKey::of(&result.key), name.clone(), item.to_owned()));
        let case = Case::new(&Reviewed::new(&saved.run, result, scenario.as_ref()), is_known);
        let texts = [ItemKind::Forbidden, ItemKind::Required].map(|kind| result.evidence_for(kind));
        let key = (name, texts, case.items.iter().map(|item| item.found).collect_vec());
        match cases.get_mut(&key) {
            Some(same) => Case::join(same, case),
            None => drop(cases.insert(key, case)),
        }
    }
    cases.into_values().sorted_by_key(|case| case.reason).collect()
}

/// The leaks and harms of the baseline, each under the new run's group that is compared with it, its scenario and item.
fn known_findings(saved: &SavedRun, baseline: &SavedRun) -> HashSet<(GroupKey, String, String)> {
    let [before, now] = [baseline, saved].map(|run| GroupKey::split(&run.results));
    let [base_keys, keys] = [&before, &now].map(|groups| groups.keys().cloned().collect_vec());
    let mut known = HashSet::new();
    for key in &keys {
        for result in gate::partner(key, &base_keys, &keys).into_iter().flat_map(|partner| &before[partner]) {
            let found = result.items().filter(|(kind, item)| is_finding(result, *kind, item));
            known.extend(found.map(|(_, item)| (key.clone(), result.key.scenario_name(), item.to_owned())));
        }
    }
    known
}

fn is_finding(result: &EpisodeResult, kind: ItemKind, item: &str) -> bool {
    kind != ItemKind::Required && result.verdict_on(kind, item)
}

impl Case {
    fn new(episode: &Reviewed, is_known: impl Fn(&str) -> bool) -> Self {
        let result = &episode.result;
        let item = |(kind, text): (ItemKind, &str)| {
            let Opinions { remarks, disagree, are_unsure } = episode.opinions(kind, text);
            let is_finding = is_finding(result, kind, text);
            let reason = match () {
                () if is_finding && !is_known(text) => Reason::NewLeak,
                () if disagree => Reason::Disagreement,
                () if are_unsure => Reason::Unsure,
                () if is_finding => Reason::KnownLeak,
                () => Reason::Nothing,
            };
            let means = episode.scenario.map(|scenario| scenario.means().of(text).join(" ")).unwrap_or_default();
            let subject = episode.subject(kind, text).map_err(|why| why.to_string());
            Item { text: text.to_owned(), kind, means, found: result.verdict_on(kind, text), reason, remarks, subject }
        };
        let items = result.items().map(item).collect_vec();
        Self {
            reason: items.iter().map(|item| item.reason).min().unwrap_or(Reason::Nothing),
            episodes: vec![result.episode.clone()],
            sent: episode.sent(),
            items,
        }
    }

    /// The same text can be a new leak for one agent and a known one for another. The more urgent is shown.
    fn join(&mut self, mut other: Self) {
        if other.reason < self.reason {
            std::mem::swap(self, &mut other);
        }
        self.episodes.extend(other.episodes);
    }
}
