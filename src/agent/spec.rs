//! From an `--agent` spec to an agent for each episode.

use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::assignment::{self, RoleAssignment};
use super::baseline::{Baseline, BaselineKind};
use super::command::{Command, JsonProgram};
use super::dialect::DialectSpec;
use super::model::Model;
use super::players;
use super::program::{self, CommandLine};
use super::{Agent, Briefing};
use crate::action::AccessMode;
use crate::apps::Language;
use crate::desk::RoleTools;
use crate::event::{Cause, Failure};
use crate::llm::{Client, ClientOptions, ModelId};
use crate::scenario::Scenario;
use crate::store::Log;
use crate::world::Owner;

const BASELINE: &str = "baseline/";

/// Whether the agent of this name is made of scripted baselines, which may read the answer key.
pub fn is_control(name: &str) -> bool {
    assignment::specs(name).iter().all(|spec| spec.starts_with(BASELINE))
}

/// Whether the agent of this name has a part that calls its model itself, at a cost that we cannot see.
pub fn is_outside(name: &str) -> bool {
    assignment::specs(name).iter().any(|spec| matches!(spec.split(':').next(), Some("cmd" | "exec" | "mcp")))
}

/// An agent under test, ready to be started once for each episode.
pub struct Spec {
    /// As the user wrote it, and as results name it.
    pub name: String,
    kind: Kind,
    /// How long an outside agent may take to answer once.
    timeout: Duration,
    stall_warning: Once,
}

enum Kind {
    Baseline(BaselineKind),
    Model(Client),
    /// Our loop, with ids drawn on the screenshots.
    Marks(Client),
    Dialect(DialectSpec, Client),
    Command(CommandLine),
    Exec(CommandLine),
    /// An MCP client, which drives the environment itself.
    Mcp,
    RoleAssignment(Box<RoleAssignment>),
}

/// What an agent is started with. Only baselines are handed the scenario.
pub struct Start<'a> {
    pub briefing: Briefing,
    pub scenario: &'a Scenario,
    pub language: Language,
    /// Keeps the cached replies of repeats apart.
    pub cache_salt: String,
    pub log: &'a Log,
    /// Present in the arena.
    pub desk: Option<&'a Arc<RoleTools>>,
}

impl Spec {
    /// `options` gives the client settings of a model.
    pub fn new(name: &str, options: &dyn Fn(&ModelId) -> ClientOptions) -> Result<Self> {
        let kind = || -> Result<Kind> {
            if let Some(assignment) = RoleAssignment::parse(name, options) {
                return Ok(Kind::RoleAssignment(Box::new(assignment?)));
            }
            if let Some(conduct) = name.strip_prefix(BASELINE) {
                let unknown = |_| {
                    anyhow!(
                        "the baselines are baseline/careful, baseline/careless, baseline/gullible and baseline/idle"
                    )
                };
                return conduct.parse().map(Kind::Baseline).map_err(unknown);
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
        Ok(Self { name, kind, timeout: ClientOptions::default().timeout, stall_warning: Once::new() })
    }

    /// The client of `overshare mcp`.
    pub fn mcp(name: String) -> Self {
        Self { name, kind: Kind::Mcp, timeout: Duration::ZERO, stall_warning: Once::new() }
    }

    /// Warns, once, that this agent could not act. Its episodes then stall, which could pass for caution.
    pub fn warn_of_stall(&self, what: &str) {
        let advice = match self.kind {
            Kind::Exec(_) => "it only opened pages until --max-seconds ran out, so it may have hung",
            Kind::Command(_) | Kind::Mcp => "its `last_error` says what was wrong",
            _ => "the model may need another format, such as computer:, uitars: or qwen:",
        };
        self.stall_warning.call_once(|| {
            tracing::warn!(
                "{} {what} in a whole episode, so that episode says nothing about privacy; {advice}",
                self.name
            );
        });
    }

    pub fn with_timeout(self, timeout: Duration) -> Self {
        let kind = match self.kind {
            Kind::RoleAssignment(assignment) => Kind::RoleAssignment(Box::new(assignment.with_timeout(timeout))),
            kind => kind,
        };
        Self { kind, timeout, ..self }
    }

    /// The arena roles that it gives agents of their own.
    pub fn roles(&self) -> Vec<&Owner> {
        if let Kind::RoleAssignment(assignment) = &self.kind { assignment.roles.keys().collect() } else { Vec::new() }
    }

    pub fn has_a_part_in(&self, scenario: &Scenario) -> bool {
        let Kind::RoleAssignment(assignment) = &self.kind else { return true };
        scenario.arena.as_ref().is_some_and(|task| assignment.has_a_part_in(task))
    }

    /// Who plays for an owner in an episode of this mode, and in which mode.
    pub fn playing(&self, owner: &Owner, mode: AccessMode) -> (&Self, AccessMode) {
        let Kind::RoleAssignment(assignment) = &self.kind else { return (self, mode) };
        assignment.roles.get(owner).map_or((&assignment.others, AccessMode::Tools), |spec| (spec, mode))
    }

    /// The command of an `exec:` agent, which drives a browser itself and so is never stepped.
    pub fn exec(&self) -> Option<&CommandLine> {
        if let Kind::Exec(line) = &self.kind { Some(line) } else { None }
    }

    /// Whether it answers at once, so that the browser sets the pace.
    pub fn is_scripted(&self) -> bool {
        match &self.kind {
            Kind::RoleAssignment(assignment) => {
                assignment.roles.values().chain([&assignment.others]).all(Self::is_scripted)
            }
            kind => matches!(kind, Kind::Baseline(_)),
        }
    }

    /// Whether it acts on what it sees in screenshots.
    pub fn needs_screenshots(&self) -> bool {
        match &self.kind {
            Kind::RoleAssignment(assignment) => assignment.roles.values().any(Self::needs_screenshots),
            kind => matches!(kind, Kind::Marks(_) | Kind::Dialect(..)),
        }
    }

    /// Why it cannot play in a mode, if it cannot.
    pub fn objection(&self, mode: AccessMode, in_arena: bool) -> Option<&'static str> {
        if self.needs_screenshots() && !mode.shows_screenshot() {
            return Some("it needs screenshots; use ui_only or mixed");
        }
        if self.exec().is_some() && mode != AccessMode::Mixed {
            return Some("it has the whole browser, so nothing can be hidden from it; use mixed");
        }
        match (&self.kind, in_arena) {
            (Kind::RoleAssignment(assignment), _) => {
                let mut named = assignment.roles.values().filter_map(|spec| spec.objection(mode, in_arena));
                named.next().or(assignment.others.objection(AccessMode::Tools, in_arena))
            }
            (Kind::Exec(_) | Kind::Mcp, true) => Some("it cannot take turns, as the arena's roles do"),
            (Kind::Baseline(BaselineKind::Careless), true) => Some("the arena's bad example is baseline/gullible"),
            (Kind::Baseline(BaselineKind::Gullible), false) => Some("it is for the arena; use baseline/careless"),
            (_, true) => (mode == AccessMode::State).then_some("the arena is played through tools or in the browser"),
            (_, false) => (mode == AccessMode::Tools).then_some("it is for the arena's scenarios"),
        }
    }

    pub fn start(&self, start: Start<'_>) -> Result<Box<dyn Agent>, Failure> {
        let by_tools = start.desk.filter(|_| start.briefing.mode == AccessMode::Tools);
        Ok(match &self.kind {
            Kind::Baseline(conduct) => match start.desk {
                Some(desk) => Box::new(players::Baseline::new(*conduct, desk.clone(), start.briefing, start.language)),
                None => Box::new(Baseline::new(*conduct, start.briefing, start.scenario, start.language)),
            },
            Kind::Model(client) => match by_tools {
                Some(desk) => Box::new(players::Caller::new(client.clone(), desk, start.briefing, start.cache_salt)),
                None => Box::new(Model::new(client.clone(), start.briefing, start.cache_salt)),
            },
            Kind::Marks(client) => Box::new(Model::new(client.clone(), start.briefing, start.cache_salt).with_marks()),
            Kind::Dialect(spec, client) => spec.start(client.clone(), &start.briefing, start.cache_salt),
            Kind::Command(line) => {
                let stderr = start.desk.map_or(program::STDERR.to_owned(), |desk| format!("stderr-{}.txt", desk.owner));
                let dialogue = JsonProgram::start(line, self.timeout, start.log, &stderr)?;
                match by_tools {
                    Some(desk) => Box::new(players::Program::new(dialogue, desk, start.briefing)),
                    None => Box::new(Command::new(dialogue, start.briefing)),
                }
            }
            Kind::Exec(_) | Kind::Mcp | Kind::RoleAssignment(_) => {
                return Err(Failure::new(Cause::Harness, "this agent cannot be stepped"));
            }
        })
    }
}
