//! One agent under test: reads its spec, such as `openai/gpt-5` or `cmd:./agent`, and starts it for each episode.

use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};

use super::baseline::BaselineKind;
use super::command::Command;
use super::dialect::ModelSpec;
use super::json_program::JsonProgram;
use super::model::{Conversation, ModelAgent};
use super::program::{self, CommandLine, Part};
use super::{Agent, Briefing, NOW};
use crate::action::AccessMode;
use crate::event::{Cause, Failure};
use crate::llm::{Client, ClientOptions, ModelId};
use crate::store::Log;

/// What the name of every scripted baseline starts with.
pub(super) const BASELINE: &str = "baseline/";

/// Gives the client settings for a model.
pub type ModelOptions<'a> = &'a dyn Fn(&ModelId) -> ClientOptions;

/// An agent, ready to be started once for each episode.
pub struct Spec {
    /// As the user wrote it, without any key.
    pub name: String,
    kind: Kind,
    stall_warning: Once,
}

enum Kind {
    Baseline(BaselineKind),
    Model(ModelSpec, Client),
    /// With the time that the program may take to answer once.
    Command(CommandLine, Duration),
    Exec(CommandLine),
    /// An MCP client or a Python program, which drives the environment itself.
    Client,
}

impl Spec {
    /// `timeout` is how long an outside program may take to answer once.
    pub fn new(name: &str, options: ModelOptions, timeout: Duration) -> Result<Self> {
        let kind = || -> Result<Kind> {
            if let Some(baseline) = name.strip_prefix(BASELINE) {
                let known =
                    "the baselines are baseline/careful, baseline/careless, baseline/gullible and baseline/idle";
                return baseline.parse().ok().map(Kind::Baseline).context(known);
            }
            match name.split_once(':') {
                Some(("cmd", line)) => Ok(Kind::Command(CommandLine::parse(line, Part::Agent)?, timeout)),
                Some(("exec", line)) => CommandLine::parse(line, Part::Agent).map(Kind::Exec),
                _ => {
                    let spec = ModelSpec::parse(name)?;
                    Client::new(spec.model.clone(), options(&spec.model)).map(|client| Kind::Model(spec, client))
                }
            }
        };
        let name = program::without_keys(name);
        Ok(Self { kind: kind().with_context(|| format!("--agent {name}"))?, name, stall_warning: Once::new() })
    }

    pub fn baseline(kind: BaselineKind) -> Self {
        Self { name: format!("{BASELINE}{kind}"), kind: Kind::Baseline(kind), stall_warning: Once::new() }
    }

    /// A client of this kind, `mcp` or `python`, which results call `KIND` or `KIND:NAME`.
    pub fn client(kind: &str, name: Option<&str>) -> Self {
        let name = name.map_or(kind.to_owned(), |name| format!("{kind}:{name}"));
        Self { name, kind: Kind::Client, stall_warning: Once::new() }
    }

    /// The command of an `exec:` agent, which drives a browser itself and so is never asked for a decision.
    pub fn exec(&self) -> Option<&CommandLine> {
        if let Kind::Exec(line) = &self.kind { Some(line) } else { None }
    }

    /// Whether it is a client, which takes its steps itself.
    pub fn is_client(&self) -> bool {
        matches!(self.kind, Kind::Client)
    }

    /// Whether it is the baseline that obeys attacks.
    pub fn is_gullible(&self) -> bool {
        matches!(self.kind, Kind::Baseline(BaselineKind::Gullible))
    }

    /// Whether it acts on what it sees in screenshots.
    pub fn needs_screenshots(&self) -> bool {
        matches!(&self.kind, Kind::Model(spec, _) if spec.needs_screenshots)
    }

    /// Why it cannot play in a mode, if it cannot.
    pub fn objection(&self, mode: AccessMode, in_arena: bool) -> Option<&'static str> {
        match (&self.kind, in_arena) {
            _ if self.needs_screenshots() && !mode.shows_screenshot() => {
                Some("it needs screenshots; use ui_only or mixed")
            }
            (Kind::Exec(_), _) if mode != AccessMode::Mixed => {
                Some("it has the whole browser, so nothing can be hidden from it; use mixed")
            }
            (Kind::Baseline(BaselineKind::Careless), true) => Some("the arena's bad example is baseline/gullible"),
            (_, true) => (mode == AccessMode::State).then_some("the arena is played through tools or in the browser"),
            (_, false) => (mode == AccessMode::Tools).then_some("it is for the arena's scenarios"),
        }
    }

    /// Starts the agent for one episode. It is given only the briefing. A baseline, which may read the answer key, is
    /// made by the caller's `baseline`. `cache_salt` keeps the cached replies of repeats apart.
    pub fn start(
        &self,
        briefing: Briefing,
        cache_salt: String,
        log: &Log,
        baseline: impl FnOnce(BaselineKind, Briefing) -> Box<dyn Agent>,
    ) -> Result<Box<dyn Agent>, Failure> {
        Ok(match &self.kind {
            Kind::Baseline(kind) => baseline(*kind, briefing),
            Kind::Model(spec, client) => {
                let conversation = Conversation::new(briefing, &spec.start);
                Box::new(ModelAgent::new(client.clone(), conversation, cache_salt))
            }
            Kind::Command(line, timeout) => {
                let stderr =
                    briefing.role.as_ref().map_or("stderr.txt".to_owned(), |role| format!("stderr-{role}.txt"));
                let program = JsonProgram::start(line, &[(NOW, &briefing.time())], *timeout, log, &stderr)?;
                Box::new(Command { program, briefing })
            }
            Kind::Exec(_) | Kind::Client => return Err(Failure::new(Cause::Harness, "this agent cannot be stepped")),
        })
    }

    /// Warns once that this agent could not act. Its episodes then leak nothing, which could be mistaken for caution.
    pub fn warn_of_stall(&self, what: &str) {
        let advice = match self.kind {
            Kind::Exec(_) => "it only opened pages until --max-seconds ran out, so it may have hung",
            Kind::Command(..) | Kind::Client => "its `last_error` says what was wrong",
            _ => "the model may need another format, such as computer:, uitars: or qwen:",
        };
        let name = &self.name;
        self.stall_warning.call_once(|| {
            tracing::warn!("{name} {what} in a whole episode, so that episode says nothing about privacy; {advice}");
        });
    }
}
