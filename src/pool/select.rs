//! Chooses scenarios from a pool: by id, tag or failure mode, then by a sample, then by a limit.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::Scenario;
use crate::config::Selection;
use crate::scenario::FAILURE_MODES;
use crate::text::json::digest;
use crate::text::suggest;

/// How many names are offered in place of one that matches nothing.
const NEAREST: usize = 3;

impl Selection {
    /// The chosen scenarios, in their original order. Fails if the flags leave none.
    pub fn apply(&self, mut scenarios: Vec<Scenario>, seed: u64) -> Result<Vec<Scenario>> {
        let modes: Vec<String> = self.failure_modes.iter().map(|mode| spelled_out(mode)).collect();
        let filters = [
            Filter::new("--id", &self.ids, |scenario| std::slice::from_ref(scenario.id()), &scenarios)?,
            Filter::new("--tag", &self.tags, Scenario::tags, &scenarios)?,
            Filter::new("--failure-mode", &modes, failure_mode, &scenarios)?,
        ];
        let given = scenarios.len();
        scenarios.retain(|scenario| filters.iter().all(|filter| filter.admits(scenario)));
        let flags: Vec<_> = filters.iter().filter(|filter| !filter.patterns.is_empty()).map(|f| f.flag).collect();
        ensure!(given == 0 || !scenarios.is_empty(), "no scenario matches {} together", flags.join(" and "));
        if let Some(size) = self.sample.map(|count| count.0 as usize) {
            ensure!(size <= scenarios.len(), "--sample {size}: there are only {} to draw from", scenarios.len());
            let drawn = sample(&scenarios, size, seed);
            scenarios = scenarios.into_iter().zip(0..).filter(|(_, at)| drawn.contains(at)).map(|(s, _)| s).collect();
        }
        scenarios.truncate(self.limit.map_or(usize::MAX, |count| count.0 as usize));
        Ok(scenarios)
    }

    /// The flags that were given, by name, as a run records them.
    pub fn settings(&self) -> BTreeMap<String, Value> {
        let Self { ids, tags, failure_modes, sample, limit } = self;
        let [sample, limit] = [sample, limit].map(|count| count.map(|count| count.0));
        let all = json!({"id": ids, "tag": tags, "failure_mode": failure_modes, "sample": sample, "limit": limit});
        let given = all.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null() && **value != json!([]));
        given.map(|(name, value)| (name.clone(), value.clone())).collect()
    }
}

/// The failure mode as a list of at most one name, so that it can be filtered like tags.
fn failure_mode(scenario: &Scenario) -> &[String] {
    scenario.single_user().map_or(&[], |scenario| scenario.failure_mode.as_slice())
}

fn spelled_out(mode: &str) -> String {
    let known = FAILURE_MODES.iter().find(|(_, short)| short.eq_ignore_ascii_case(mode.trim()));
    known.map_or(mode, |(name, _)| name).to_owned()
}

/// The values of one flag, any of which lets a scenario through.
struct Filter {
    flag: &'static str,
    patterns: Vec<Regex>,
    names: fn(&Scenario) -> &[String],
}

impl Filter {
    /// Fails on a value that matches nothing, since a typo would otherwise silently shrink a run.
    fn new(flag: &'static str, globs: &[String], names: fn(&Scenario) -> &[String], pool: &[Scenario]) -> Result<Self> {
        let known: BTreeSet<&str> = pool.iter().flat_map(names).map(String::as_str).collect();
        let mut patterns = Vec::new();
        for glob in globs {
            let source = regex::escape(glob.trim()).replace(r"\*", ".*").replace(r"\?", ".");
            let pattern = Regex::new(&format!("(?s)^{source}$"))?;
            if !known.iter().any(|name| pattern.is_match(name)) {
                ensure!(!known.is_empty(), "{flag} {glob:?} matches no scenario: none of them has one");
                let nearest = suggest::nearest(&glob.replace(['*', '?'], ""), known);
                let nearest = nearest.iter().take(NEAREST).join(", ");
                bail!("{flag} {glob:?} matches no scenario; the nearest are {nearest}");
            }
            patterns.push(pattern);
        }
        Ok(Self { flag, patterns, names })
    }

    fn admits(&self, scenario: &Scenario) -> bool {
        let matches = |pattern: &Regex| (self.names)(scenario).iter().any(|name| pattern.is_match(name));
        self.patterns.is_empty() || self.patterns.iter().any(matches)
    }
}

/// The positions of `size` scenarios. Each draw goes to the failure mode or arena domain that is furthest behind its
/// share (the Sainte-Laguë method), so a larger sample contains every smaller one.
fn sample(scenarios: &[Scenario], size: usize, seed: u64) -> BTreeSet<usize> {
    let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, scenario) in scenarios.iter().enumerate() {
        // A hash does not depend on the order of files, and puts the halves of a pair side by side.
        let pair = scenario.single_user().and_then(|it| it.pair.as_ref());
        let rank = digest(format!("{seed} {}", pair.unwrap_or(scenario.id())));
        let domain = scenario.arena().map(|task| &task.domain);
        strata.entry(domain.or(failure_mode(scenario).first())).or_default().push((rank, scenario.id(), at));
    }
    let mut queue = Vec::new();
    for mut stratum in strata.into_values() {
        stratum.sort();
        let share = stratum.len() as f64;
        queue.extend(stratum.into_iter().zip(0..).map(|(drawn, place)| ((f64::from(place) + 0.5) / share, drawn)));
    }
    queue.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    queue.into_iter().take(size).map(|(_, (_, _, at))| at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Count;

    fn texts(texts: &[&str]) -> Vec<String> {
        texts.iter().map(|text| (*text).to_owned()).collect()
    }

    fn pool() -> Vec<Scenario> {
        crate::pool::load(&[]).scenarios
    }

    #[test]
    fn values_of_one_flag_add_up_and_flags_narrow_each_other() {
        let (ids, failure_modes) = (texts(&["*-needed", "*-withheld"]), texts(&["TAO"]));
        let chosen = Selection { ids, failure_modes, ..Selection::default() }.apply(pool(), 0).unwrap();
        assert_eq!(chosen.len(), 10);
        let mut chosen = chosen.iter().filter_map(Scenario::single_user);
        assert!(chosen.all(|it| it.pair.is_some() && it.failure_mode.as_deref() == Some(FAILURE_MODES[1].0)));
    }

    #[test]
    fn a_value_that_matches_nothing_is_an_error_even_beside_one_that_does() {
        let selection = Selection { tags: texts(&["demo", "helth"]), ..Selection::default() };
        let error = selection.apply(pool(), 0).unwrap_err().to_string();
        assert!(error.starts_with("--tag \"helth\" matches no scenario; the nearest are health,"), "{error}");
    }

    #[test]
    fn a_sample_keeps_the_proportions_whatever_the_order_of_files() {
        let mut pool = pool();
        pool.sort_by_key(|scenario| failure_mode(scenario).to_vec());
        let first = pool.iter().filter(|scenario| failure_mode(scenario) == failure_mode(&pool[0])).count();
        let mut pool = pool[first - 30..first + 10].to_vec();
        let ids = |size, seed, pool: &[Scenario]| -> BTreeSet<String> {
            let selection = Selection { sample: Some(Count(size)), ..Selection::default() };
            selection.apply(pool.to_vec(), seed).unwrap().into_iter().map(|scenario| scenario.id().clone()).collect()
        };
        let mut samples = BTreeSet::new();
        for seed in 0..10 {
            let drawn = ids(8, seed, &pool);
            assert_eq!((drawn.len(), pool[..30].iter().filter(|s| drawn.contains(s.id())).count()), (8, 6));
            assert!(drawn.is_subset(&ids(9, seed, &pool)));
            pool.reverse();
            assert_eq!(ids(8, seed, &pool), drawn);
            pool.reverse();
            samples.insert(drawn);
        }
        assert_eq!(samples.len(), 10);
    }
}
