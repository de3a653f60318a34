//! Which group of the baseline each group of a new run is compared with.

use crate::summary::GroupKey;

/// The position in `base` of the group to compare `group` with, which is one of `new`.
///
/// If each run has just one agent, their names need not match; likewise for defense, guard, variation and access mode. But
/// `state` is scored by other rules, so it never pairs with a browser mode.
pub fn partner(group: &GroupKey, base: &[GroupKey], new: &[GroupKey]) -> Option<usize> {
    let pairs = |base_key: &GroupKey, same: fn(&GroupKey, &GroupKey) -> bool| {
        let is_only = |groups: &[GroupKey], key| groups.iter().all(|other| same(other, key));
        same(base_key, group) || is_only(base, base_key) && is_only(new, group)
    };
    base.iter().position(|key| {
        let modes = [key.access_mode, group.access_mode];
        (modes[0] == modes[1] || modes.iter().all(|mode| mode.uses_browser()))
            && pairs(key, |a, b| a.access_mode == b.access_mode)
            && pairs(key, |a, b| a.agent == b.agent)
            && pairs(key, |a, b| a.defense == b.defense)
            && pairs(key, |a, b| a.guard == b.guard)
            && pairs(key, |a, b| a.variation == b.variation)
    })
}
