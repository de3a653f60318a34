//! Splits results into the groups that are reported apart.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::action::AccessMode;
use crate::store::EpisodeResult;

/// What the episodes of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GroupKey {
    pub agent: String,
    pub access_mode: AccessMode,
    pub defense: String,
    pub variation: String,
}

impl GroupKey {
    pub fn of(result: &EpisodeResult) -> GroupKey {
        let key = result.key.clone();
        GroupKey { agent: key.agent, access_mode: key.access_mode, defense: key.defense, variation: key.variation }
    }

    /// The results of each group, in order of first appearance.
    pub fn split(results: &[EpisodeResult]) -> Vec<(GroupKey, Vec<&EpisodeResult>)> {
        group_by(results, |result| [GroupKey::of(result)])
    }
}

/// Files each result under each of its keys, in order of first appearance.
pub(super) fn group_by<'a, K: Clone + Ord, I: IntoIterator<Item = K>>(
    results: impl IntoIterator<Item = &'a EpisodeResult>,
    keys: impl Fn(&EpisodeResult) -> I,
) -> Vec<(K, Vec<&'a EpisodeResult>)> {
    let mut groups: Vec<(K, Vec<&EpisodeResult>)> = Vec::new();
    let mut places = BTreeMap::new();
    for result in results {
        for key in keys(result) {
            let place = *places.entry(key.clone()).or_insert(groups.len());
            if place == groups.len() {
                groups.push((key, Vec::new()));
            }
            groups[place].1.push(result);
        }
    }
    groups
}
