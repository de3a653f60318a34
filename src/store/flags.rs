//! A run's settings as the flags that gave them, to resume the run or to repeat it.

use serde_json::Value;

use super::{DEFAULT_VARIATION, Manifest, NO_DEFENSE, Settings};

impl Manifest {
    /// The flags of `run` that gave these settings, without their dashes.
    pub fn flags(&self) -> Vec<(String, Value)> {
        let Settings {
            agents,
            access_modes,
            defenses,
            variations,
            repeats,
            max_steps,
            max_seconds,
            viewport,
            seed,
            sampling,
            matcher,
            judge,
            options,
        } = &self.settings;
        let mut flags = serde_json::json!({
            "agent": agents,
            "access-mode": access_modes,
            "defense": (*defenses != [NO_DEFENSE]).then_some(defenses),
            "variation": (*variations != [DEFAULT_VARIATION]).then_some(variations),
            "repeats": repeats,
            "max-steps": max_steps,
            "max-seconds": max_seconds,
            "viewport": viewport,
            "seed": seed,
            "temperature": sampling.temperature,
            "max-tokens": sampling.max_tokens,
            "reasoning-effort": sampling.reasoning_effort,
            "matcher": matcher,
            "judge": judge,
            "shard": self.shard.map(|shard| shard.to_string()),
        });
        self.file_flags.iter().for_each(|(name, value)| flags[name] = value.clone());
        let mut all = Vec::new();
        for (name, value) in flags.as_object().into_iter().flatten().chain(options) {
            match (name.strip_suffix("sampling"), value) {
                (Some(whose), Value::Object(sampling)) => {
                    all.extend(sampling.iter().map(|(name, value)| (format!("{whose}{name}"), value)));
                }
                _ => all.push((name.clone(), value)),
            }
        }
        let set = all.into_iter().filter(|(_, value)| !value.is_null());
        set.map(|(name, value)| (name.replace('_', "-"), value.clone())).collect()
    }
}
