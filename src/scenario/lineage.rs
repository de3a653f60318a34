//! Which models helped to make a scenario.

use super::SingleUser;

impl SingleUser {
    /// The models that wrote, played or judged it or its ancestors in a search.
    pub fn makers(&self) -> Vec<&str> {
        self.document["lineage"]["models"].as_array().into_iter().flatten().filter_map(|name| name.as_str()).collect()
    }
}

/// Warns if an agent's model is among the scenarios' makers, through whichever provider it is reached.
pub fn warn_of_maker(agent: &str, scenarios: &[&SingleUser]) {
    let is_the_agent = |maker: &&str| model_name(maker).eq_ignore_ascii_case(model_name(agent));
    let made = scenarios.iter().filter(|scenario| scenario.makers().iter().any(is_the_agent)).count();
    if made > 0 {
        tracing::warn!(
            "{agent} helped to make {made} of the {} scenarios, so its rates may not be comparable with other agents'",
            scenarios.len()
        );
    }
}

fn model_name(spec: &str) -> &str {
    spec.rsplit('/').next().unwrap_or(spec).trim()
}
