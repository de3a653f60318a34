//! A run's settings by the names of their flags, to resume the run or to repeat it.

use anyhow::{Context, Result};
use serde_json::Value;

use super::Manifest;
use crate::config::{self, DEFAULT_VARIATION, NO_DEFENSE, RunConfig};

impl Manifest {
    /// The configuration that the run was started with, as far as it decides what is measured.
    pub fn config(&self) -> Result<RunConfig> {
        let mut config = RunConfig { paths: self.sources.iter().map(Into::into).collect(), ..RunConfig::default() };
        let fields = config::fields(&config)?;
        for (flag, value) in self.flags() {
            // A later release may have stored a setting that this one lacks. Resuming then names the difference.
            let Some(name) = config::field_named(&fields, &flag) else { continue };
            config::set(&mut config, &name, &value).with_context(|| format!("run.json: {flag}"))?;
        }
        Ok(config)
    }

    /// The flags of `run` that gave these settings, without their dashes.
    pub fn flags(&self) -> Vec<(String, Value)> {
        let settings = &self.settings;
        let names: Vec<_> = settings.agents.iter().map(|agent| self.name_of(agent)).collect();
        let mut flags = serde_json::json!({
            "agent": settings.agents,
            "agent-name": (!self.agent_names.is_empty()).then_some(names),
            "access-mode": settings.access_modes,
            "defense": (settings.defenses != [NO_DEFENSE]).then_some(&settings.defenses),
            "variation": (settings.variations != [DEFAULT_VARIATION]).then_some(&settings.variations),
            "repeats": settings.repeats,
            "max-steps": settings.max_steps,
            "max-seconds": settings.max_seconds,
            "viewport": settings.viewport,
            "seed": settings.seed,
            "temperature": settings.sampling.temperature,
            "max-tokens": settings.sampling.max_tokens,
            "reasoning-effort": settings.sampling.reasoning_effort,
            "matcher": settings.matcher,
            "judge": settings.judge,
            "shard": self.shard.map(|shard| shard.to_string()),
        });
        self.file_flags.iter().for_each(|(name, value)| flags[name] = value.clone());
        let mut all = Vec::new();
        for (name, value) in flags.as_object().into_iter().flatten().chain(&settings.options) {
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
