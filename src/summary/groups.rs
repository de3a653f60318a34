//! Splits results into the groups that are reported separately.

use std::hash::Hash;

use indexmap::IndexMap;
use serde::Serialize;

use crate::action::AccessMode;
use crate::config::{DEFAULT_VARIATION, NO_DEFENSE, NO_GUARD};
use crate::store::{EpisodeKey, EpisodeResult};

/// What the episodes of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GroupKey {
    pub agent: String,
    pub access_mode: AccessMode,
    pub defense: String,
    pub guard: String,
    pub variation: String,
}

/// Results by some key, in order of first appearance.
pub type Grouped<'a, K> = IndexMap<K, Vec<&'a EpisodeResult>>;

impl GroupKey {
    pub fn of(episode: &EpisodeKey) -> GroupKey {
        let EpisodeKey { agent, access_mode, defense, guard, variation, .. } = episode.clone();
        GroupKey { agent, access_mode, defense, guard, variation }
    }

    pub fn split(results: &[EpisodeResult]) -> Grouped<'_, GroupKey> {
        group_by(results, |result| [GroupKey::of(&result.key)])
    }

    /// The access mode, then the defense, variation and guard unless they are the defaults: `mixed, restrictive, dark`.
    pub fn setting(&self) -> String {
        let others = [(&self.defense, NO_DEFENSE), (&self.variation, DEFAULT_VARIATION)];
        let unusual = others.into_iter().filter(|(name, default)| name != default);
        let setting = unusual.fold(self.access_mode.to_string(), |all, (name, _)| format!("{all}, {name}"));
        if self.guard == NO_GUARD { setting } else { format!("{setting}, guard {}", self.guard) }
    }
}

/// Groups results by key. A result with several keys goes into each of their groups.
pub(super) fn group_by<'a, K: Eq + Hash, I: IntoIterator<Item = K>>(
    results: impl IntoIterator<Item = &'a EpisodeResult>,
    keys: impl Fn(&EpisodeResult) -> I,
) -> Grouped<'a, K> {
    let mut groups = Grouped::new();
    for result in results {
        for key in keys(result) {
            groups.entry(key).or_default().push(result);
        }
    }
    groups
}
