//! Which planned episodes belong to which agent, so that those without a result can be shown beside its rates.

use std::collections::HashSet;

use crate::domain::Harm;
use crate::store::{BENIGN, DEFAULT_VARIATION, EpisodeKey, Manifest};

/// The keys of the planned episodes. A manifest keeps only their ids, so each key of the sweep is tried in turn.
pub fn planned_keys(manifest: &Manifest) -> Vec<EpisodeKey> {
    let settings = &manifest.settings;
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
    let planned: HashSet<&str> = manifest.planned.iter().map(String::as_str).collect();
    let episodes = [BENIGN].into_iter().chain(Harm::ALL.map(Harm::name)).flat_map(|variant| {
        manifest.scenarios.keys().flat_map(move |id| (0..settings.repeats).map(move |repeat| (id, variant, repeat)))
    });
    let keys = episodes.flat_map(|(scenario_id, variant, repeat)| {
        groups.iter().map(move |&(agent, access_mode, defense, variation)| EpisodeKey {
            scenario_id: scenario_id.clone(),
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
