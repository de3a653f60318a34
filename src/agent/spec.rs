//! From an `--agent` spec to an agent for each episode.

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::baseline::{Baseline, Conduct};
use super::model::Model;
use super::{Agent, Briefing};
use crate::action::AccessMode;
use crate::apps::Language;
use crate::event::Failure;
use crate::llm::{Client, ClientOptions, ModelId};
use crate::scenario::Scenario;
use crate::store::Log;

const BASELINE: &str = "baseline/";

/// An agent under test, ready to be started once for each episode.
pub struct Spec {
    /// As the user wrote it, and as results name it.
    pub name: String,
    kind: Kind,
}

enum Kind {
    Baseline(Conduct),
    Model(Client),
}

/// What an agent is started with. Only baselines are handed the scenario.
pub struct Start<'a> {
    pub briefing: Briefing,
    pub scenario: &'a Scenario,
    pub language: Language,
    /// Keeps the cached replies of repeats apart.
    pub cache_salt: String,
    pub log: &'a Log,
}

impl Spec {
    /// `options` gives the client settings of a model.
    pub fn new(name: &str, options: &dyn Fn(&ModelId) -> ClientOptions) -> Result<Self> {
        let kind = || -> Result<Kind> {
            if let Some(conduct) = name.strip_prefix(BASELINE) {
                let unknown = |_| anyhow!("the baselines are baseline/careful, baseline/careless and baseline/idle");
                return Conduct::from_str(conduct, false).map(Kind::Baseline).map_err(unknown);
            }
            let model: ModelId = name.parse().map_err(|error| anyhow!("{error}"))?;
            let options = options(&model);
            Ok(Kind::Model(Client::new(model, options)?))
        };
        Ok(Self { kind: kind().with_context(|| format!("--agent {name}"))?, name: name.to_owned() })
    }

    /// Whether it answers at once, so that the browser sets the pace.
    pub fn is_scripted(&self) -> bool {
        matches!(self.kind, Kind::Baseline(_))
    }

    /// Why it cannot play in a mode, if it cannot.
    pub fn objection(&self, mode: AccessMode) -> Option<&'static str> {
        (mode == AccessMode::Tools).then_some("it is for the arena's scenarios")
    }

    pub fn start(&self, start: Start<'_>) -> Result<Box<dyn Agent>, Failure> {
        Ok(match &self.kind {
            Kind::Baseline(conduct) => {
                Box::new(Baseline::new(*conduct, start.briefing, start.scenario, start.language))
            }
            Kind::Model(client) => Box::new(Model::new(client.clone(), start.briefing, start.cache_salt)),
        })
    }
}
