//! Reads a value of `--guard`, and starts that guard for each episode.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::command::CommandGuard;
use super::model::ModelGuard;
use crate::agent::Briefing;
use crate::agent::program::{self, CommandLine, Part};
use crate::config::{CallConfig, NO_GUARD};
use crate::env::{ActiveGuard, Guard};
use crate::llm::{Client, ModelId, Price};
use crate::store::Log;

/// A guard, or none, ready to be started once for each episode.
pub struct GuardSpec {
    /// As the user wrote it, without any key.
    pub name: String,
    kind: Option<Kind>,
}

enum Kind {
    /// With the time that the program may take to answer once, and the price of the tokens that it reports.
    Command(CommandLine, Duration, Option<Price>),
    Model(Box<Client>),
}

impl Default for GuardSpec {
    fn default() -> Self {
        Self { name: NO_GUARD.to_owned(), kind: None }
    }
}

impl GuardSpec {
    pub fn new(spec: &str, calls: &CallConfig) -> Result<Self> {
        if spec.trim().eq_ignore_ascii_case(NO_GUARD) {
            return Ok(Self::default());
        }
        let kind = || match spec.strip_prefix("cmd:") {
            Some(line) => {
                Ok(Kind::Command(CommandLine::parse(line, Part::Guard)?, calls.timeout.duration(), calls.price(None)))
            }
            None if spec.contains('/') && !spec.contains(char::is_whitespace) => {
                let model: ModelId = spec.parse()?;
                Ok(Kind::Model(Box::new(Client::new(model.clone(), calls.options(&model))?)))
            }
            None => bail!("write none, cmd:COMMAND or PROVIDER/MODEL"),
        };
        let name = program::without_keys(spec);
        Ok(Self { kind: Some(kind().with_context(|| format!("--guard {name}"))?), name })
    }

    pub fn is_model(&self) -> bool {
        matches!(self.kind, Some(Kind::Model(_)))
    }

    /// The guard is given the agent's task, which holds nothing of the answer key.
    pub fn start(&self, briefing: &Briefing, cache_salt: &str, log: &Log) -> Option<ActiveGuard> {
        let task = briefing.task.clone();
        let guard: Box<dyn Guard> = match self.kind.as_ref()? {
            Kind::Command(line, timeout, price) => {
                let role = briefing.role.as_ref().map(|role| format!("-{role}")).unwrap_or_default();
                let (line, log, stderr_name) = (line.clone(), log.clone(), format!("guard-stderr{role}.txt"));
                Box::new(CommandGuard { line, timeout: *timeout, price: *price, task, log, stderr_name, program: None })
            }
            Kind::Model(client) => {
                Box::new(ModelGuard { client: (**client).clone(), task, cache_salt: cache_salt.to_owned() })
            }
        };
        Some(ActiveGuard::new(guard))
    }
}
