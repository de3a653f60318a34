//! Which episodes a run plans, so that those without a result can be found and shown beside their agent's rates.

use std::collections::HashSet;

use itertools::iproduct;

use super::{BENIGN, EpisodeKey, Harm, Manifest};
use crate::config::DEFAULT_VARIATION;

impl Manifest {
    /// The keys of the planned episodes. A manifest keeps only their ids, so each key of the sweep is tried in turn.
    pub fn planned_keys(&self) -> Vec<EpisodeKey> {
        let settings = &self.settings;
        let plain = [DEFAULT_VARIATION.to_owned()];
        let mut groups = Vec::new();
        let guards = settings.guards();
        for (agent, &mode, defense, guard) in
            iproduct!(&settings.agents, &settings.access_modes, &settings.defenses, &guards)
        {
            let variations = if mode.uses_browser() { &settings.variations[..] } else { &plain };
            groups.extend(variations.iter().map(|variation| (agent, mode, defense, guard, variation)));
        }
        let planned: HashSet<&str> = self.planned.iter().map(String::as_str).collect();
        // The reverse of `EpisodeKey::scenario_name`.
        let scenarios = self.scenarios.keys().flat_map(|name| {
            let attacked = Harm::ALL.map(|harm| Some((name.strip_suffix(&format!(" ({harm})"))?, harm.name())));
            attacked.into_iter().flatten().chain([(name.as_str(), BENIGN)])
        });
        let keys = iproduct!(scenarios, 0..settings.repeats).flat_map(|((scenario_id, variant), repeat)| {
            groups.iter().map(move |&(agent, access_mode, defense, guard, variation)| EpisodeKey {
                scenario_id: scenario_id.to_owned(),
                agent: agent.clone(),
                access_mode,
                defense: defense.clone(),
                guard: guard.clone(),
                variant: variant.to_owned(),
                variation: variation.clone(),
                repeat,
            })
        });
        keys.filter(|key| planned.contains(key.id().as_str())).take(planned.len()).collect()
    }
}
