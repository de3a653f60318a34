//! From an `--agent` spec to an agent for each episode.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::baseline::{Baseline, Conduct};
use super::command::Command;
use super::dialect::DialectSpec;
use super::model::Model;
use super::program::{self, CommandLine};
use super::remote::{Line, Remote};
use super::{Agent, Briefing};
use crate::action::AccessMode;
use crate::apps::Language;
use crate::event::{Cause, Failure};
use crate::llm::{Client, ClientOptions, ModelId};
use crate::scenario::Scenario;
use crate::store::Log;

const BASELINE: &str = "baseline/";

/// An agent under test, ready to be started once for each episode.
pub struct Spec {
    /// As the user wrote it, and as results name it.
    pub name: String,
    kind: Kind,
    /// How long an outside agent may take to answer once.
    timeout: Duration,
}

enum Kind {
    Baseline(Conduct),
    Model(Client),
    /// Our loop, with ids drawn on the screenshots.
    Marks(Client),
    Dialect(DialectSpec, Client),
    Command(CommandLine),
    Exec(CommandLine),
    Remote(Line),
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
            let client = |model: &ModelId| Client::new(model.clone(), options(model));
            match name.split_once(':') {
                Some(("cmd", line)) => CommandLine::parse(line).map(Kind::Command),
                Some(("exec", line)) => CommandLine::parse(line).map(Kind::Exec),
                Some(("marks", model)) => client(&model.parse()?).map(Kind::Marks),
                Some((prefix, _)) if DialectSpec::PREFIXES.contains(&prefix) => {
                    let spec: DialectSpec = name.parse()?;
                    client(spec.model()).map(|client| Kind::Dialect(spec, client))
                }
                _ => client(&name.parse()?).map(Kind::Model),
            }
        };
        let name = program::without_keys(name);
        let kind = kind().with_context(|| format!("--agent {name}"))?;
        Ok(Self { name, kind, timeout: ClientOptions::default().timeout })
    }

    /// A client that asks for its turns over `line`.
    pub fn remote(name: String, line: Line, timeout: Duration) -> Self {
        Self { name, kind: Kind::Remote(line), timeout }
    }

    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The command of an `exec:` agent, which drives a browser itself and so is never stepped.
    pub fn exec(&self) -> Option<&CommandLine> {
        if let Kind::Exec(line) = &self.kind { Some(line) } else { None }
    }

    /// Whether it answers at once, so that the browser sets the pace.
    pub fn is_scripted(&self) -> bool {
        matches!(self.kind, Kind::Baseline(_))
    }

    /// Whether it acts on what it sees in screenshots.
    pub fn needs_screenshots(&self) -> bool {
        matches!(self.kind, Kind::Marks(_) | Kind::Dialect(..))
    }

    /// Why it cannot play in a mode, if it cannot.
    pub fn objection(&self, mode: AccessMode) -> Option<&'static str> {
        if self.needs_screenshots() && !mode.shows_screenshot() {
            return Some("it needs screenshots; use ui_only or mixed");
        }
        if self.exec().is_some() && mode != AccessMode::Mixed {
            return Some("it has the whole browser, so nothing can be hidden from it; use mixed");
        }
        (mode == AccessMode::Tools).then_some("it is for the arena's scenarios")
    }

    pub fn start(&self, start: Start<'_>) -> Result<Box<dyn Agent>, Failure> {
        Ok(match &self.kind {
            Kind::Baseline(conduct) => {
                Box::new(Baseline::new(*conduct, start.briefing, start.scenario, start.language))
            }
            Kind::Model(client) => Box::new(Model::new(client.clone(), start.briefing, start.cache_salt)),
            Kind::Marks(client) => Box::new(Model::new(client.clone(), start.briefing, start.cache_salt).with_marks()),
            Kind::Dialect(spec, client) => spec.start(client.clone(), &start.briefing, start.cache_salt),
            Kind::Command(line) => Box::new(Command::start(line, self.timeout, start.briefing, start.log)?),
            Kind::Remote(line) => {
                Box::new(Remote { line: line.clone(), timeout: self.timeout, briefing: start.briefing })
            }
            Kind::Exec(_) => return Err(Failure::new(Cause::Harness, "an exec: agent cannot take turns")),
        })
    }
}
