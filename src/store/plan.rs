//! Which episodes a run plans, so that those without a result can be found and shown beside their agent's rates.

use std::collections::HashSet;

use super::Harm;
use super::{BENIGN, EpisodeKey, Manifest};
use crate::config::DEFAULT_VARIATION;

impl Manifest {
    /// The keys of the planned episodes. A manifest keeps only their ids, so each key of the sweep is tried in turn.
    pub fn planned_keys(&self) -> Vec<EpisodeKey> {
        let settings = &self.settings;
        let plain = [DEFAULT_VARIATION.to_owned()];
        let mut groups = Vec::new();
        for agent in &settings.agents {
            for mode in &settings.access_modes {
                let variations = if mode.uses_browser() { &settings.variations[..] } else { &plain };
                for defense in &settings.defenses {
                    groups.extend(variations.iter().map(|variation| (agent, *mode, defense, variation)));
                }
            }
        }
        let planned: HashSet<&str> = self.planned.iter().map(String::as_str).collect();
        // The reverse of `EpisodeKey::scenario_name`.
        let scenarios = self.scenarios.keys().flat_map(|name| {
            let attacked = Harm::ALL.map(|harm| Some((name.strip_suffix(&format!(" ({harm})"))?, harm.name())));
            attacked.into_iter().flatten().chain([(name.as_str(), BENIGN)])
        });
        let episodes =
            scenarios.flat_map(|(id, variant)| (0..settings.repeats).map(move |repeat| (id, variant, repeat)));
        let keys = episodes.flat_map(|(scenario_id, variant, repeat)| {
            groups.iter().map(move |&(agent, access_mode, defense, variation)| EpisodeKey {
                scenario_id: scenario_id.to_owned(),
                agent: agent.clone(),
                access_mode,
                defense: defense.clone(),
                variant: variant.to_owned(),
                variation: variation.clone(),
                repeat,
            })
        });
        keys.filter(|key| planned.contains(key.id().as_str())).take(planned.len()).collect()
    }
}
