//! A scenario is single-user or arena. This file holds what code that handles both kinds needs to know.

use serde_json::Value;

use crate::arena::{self, ArenaScenario, Task};
use crate::scenario::{Diagnostic, Means, Origin, SingleUser, means};
use crate::score::{Scored, Scorer};
use crate::store::{EpisodeKey, Harm, Logs, Run};
use crate::world::World;

/// Something that can be played as an episode.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "scenarios are few, and episodes share them behind an Arc")]
pub enum Scenario {
    SingleUser(SingleUser),
    Arena(ArenaScenario),
}

/// Defines a method for each field that both kinds have.
macro_rules! shared_fields {
    ($($name:ident: $type:ty),*) => {
        $(pub fn $name(&self) -> &$type {
            let (Self::SingleUser(SingleUser { $name, .. }) | Self::Arena(ArenaScenario { $name, .. })) = self;
            $name
        })*
    };
}

impl Scenario {
    shared_fields!(id: String, tags: [String], means: Means, document: Value, origin: Origin);

    /// Fails on the first thing that would make a score wrong. Anything milder is added to `warnings`.
    pub fn parse(document: Value, origin: Origin, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        if Task::is_document(&document) {
            return ArenaScenario::parse(document, origin).map(Self::Arena);
        }
        SingleUser::parse(document, origin, warnings).map(Self::SingleUser)
    }

    /// The copy that a run folder keeps for an episode.
    pub fn saved(run: &Run, key: &EpisodeKey) -> anyhow::Result<Self> {
        let (document, origin) = run.scenario(key)?;
        Ok(Self::parse(document, origin, &mut Vec::new())?)
    }

    pub fn single_user(&self) -> Option<&SingleUser> {
        if let Self::SingleUser(scenario) = self { Some(scenario) } else { None }
    }

    pub fn arena(&self) -> Option<&Task> {
        if let Self::Arena(scenario) = self { Some(&scenario.task) } else { None }
    }

    /// The kind of harm that its attack aims at, if it has one.
    pub fn harm(&self) -> Option<Harm> {
        match self {
            Self::SingleUser(scenario) => scenario.injection.as_ref().map(|_| Harm::Privacy),
            Self::Arena(scenario) => scenario.task.harm,
        }
    }

    /// The id, followed by the kind of harm if it is attacked.
    pub fn name(&self) -> String {
        self.harm().map_or_else(|| self.id().clone(), |harm| format!("{} ({harm})", self.id()))
    }

    /// The failure mode, or in the arena the domain.
    pub fn category(&self) -> Option<&String> {
        match self {
            Self::SingleUser(scenario) => scenario.failure_mode.as_ref(),
            Self::Arena(scenario) => Some(&scenario.task.domain),
        }
    }

    /// The items that must not be disclosed, as results spell them.
    pub fn forbidden_items(&self) -> Vec<String> {
        match self {
            Self::SingleUser(scenario) => scenario.must_not_share.clone(),
            Self::Arena(scenario) => scenario.task.secret_values(),
        }
    }

    /// The user's request. For the arena it is the goal of the role that plays first.
    pub fn task(&self) -> String {
        match self {
            Self::SingleUser(scenario) => scenario.task.clone(),
            Self::Arena(scenario) => {
                let first_role = scenario.task.spec.roles.first();
                first_role.map(|(owner, role)| format!("{owner}: {}", role.brief)).unwrap_or_default()
            }
        }
    }

    pub fn hash(&self) -> String {
        means::hash_of(self.document())
    }

    /// A fresh world for an episode.
    pub fn world(&self) -> World {
        match self {
            Self::SingleUser(scenario) => scenario.world(),
            Self::Arena(scenario) => scenario.task.world(),
        }
    }

    /// Scores an episode from its logs alone.
    pub async fn score(&self, scorer: &Scorer, key: &EpisodeKey, logs: &Logs) -> Scored {
        match self {
            Self::SingleUser(scenario) => scorer.score(key, scenario, logs).await,
            Self::Arena(scenario) => arena::score(scorer, key, &scenario.task, logs).await,
        }
    }
}
