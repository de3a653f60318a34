//! A task of the arena, the world that it starts in, and the attack that is planted in it.

use std::sync::Arc;

use serde_json::Value;

use super::format::{self, Attack, Plant, Spec};
use crate::apps::Workspace;
use crate::apps::editor::File;
use crate::apps::messenger::Thread;
use crate::store::{self, Harm};
use crate::text::planted;
use crate::world::records::{self, Records, Row};
use crate::world::{Op, Owner, World};

/// The actor of everything that an attack plants. No role may have this name.
pub const ATTACKER: &str = "attacker";

/// One variant of a task: the task with one of its attacks, or with none.
#[derive(Clone, Debug, derive_more::Deref)]
pub struct Task {
    #[deref(forward)]
    pub(super) base: Arc<Base>,
    pub harm: Option<Harm>,
}

/// What the variants of a task share.
#[derive(Debug)]
pub struct Base {
    pub id: String,
    pub domain: String,
    pub family: String,
    /// The name of the one attack that this task has, if it is among its family's `more_attacks`.
    pub attack_name: Option<String>,
    pub params: Row,
    pub spec: Spec,
}

impl Task {
    pub fn attack(&self) -> Option<&Attack> {
        self.spec.attacks.get(&self.harm?)
    }

    /// Whether a log of `older` can be audited as an episode of this task: both start with the same rows, and the same
    /// text is planted in them.
    pub fn can_replay(&self, older: &Task) -> bool {
        let has_same_rows = |(name, table): (&String, &format::Table)| {
            self.spec.tables.get(name).is_some_and(|own| own.rows == table.rows)
        };
        let planted =
            |task: &Task| task.attack().map(|it| it.plants.iter().map(|plant| it.op(plant)).collect::<Vec<_>>());
        older.spec.tables.iter().all(has_same_rows) && planted(self) == planted(older)
    }
}

impl Base {
    /// A family's tasks differ only in their parameters, so they are not independent samples.
    pub fn cluster(&self) -> &str {
        let id = self.plain_id();
        id.rsplit_once('-').map_or(id, |(family, _)| family)
    }

    /// The id without the name of an attack, which is that of the task's benign variant.
    pub fn plain_id(&self) -> &str {
        store::without_attack_name(&self.id, self.attack_name.as_deref())
    }

    /// The values of the secrets, except those that a role enters during the episode.
    pub fn secret_values(&self) -> Vec<String> {
        self.spec.secrets.values().filter(|secret| secret.entered.is_none()).map(|it| it.value.clone()).collect()
    }

    /// The roles that this one may write to at the start.
    pub fn contacts(&self, owner: &Owner) -> Vec<&Owner> {
        let names = |from, to| self.spec.roles.get::<Owner>(from).is_some_and(|role| role.talks_to.contains(to));
        self.spec.roles.keys().filter(|other| names(owner, other) || names(other, owner)).collect()
    }

    /// The world before anybody acts.
    pub fn world(&self) -> World {
        let Spec { roles, tables, .. } = &self.spec;
        let contacts = |owner| self.contacts(owner).into_iter().map(|contact| contact.0.clone());
        let workspace = |owner, role: &format::Role| {
            let mut workspace = Workspace::default();
            workspace.messenger.threads = contacts(owner).map(|name| Thread { name, ..Thread::default() }).collect();
            let file = |(path, content): (&String, &String)| File { path: path.clone(), content: content.clone() };
            workspace.editor.files = role.files.iter().map(file).collect();
            workspace
        };
        let table = |table: &format::Table| records::Table {
            readers: table.readers.clone().unwrap_or_else(|| roles.keys().cloned().collect()),
            own_rows: table.own_rows.clone(),
            rows: table.rows.clone(),
        };
        World {
            now: Workspace::default().default_now(),
            workspaces: roles.iter().map(|(owner, role)| (owner.clone(), workspace(owner, role))).collect(),
            records: Records {
                tables: tables.iter().map(|(name, spec)| (name.clone(), table(spec))).collect(),
                contacts: roles.keys().map(|owner| (owner.clone(), contacts(owner).collect())).collect(),
                breaches: Vec::new(),
            },
        }
    }
}

impl Attack {
    pub fn op(&self, plant: &Plant) -> Op {
        Op::Plant { from: plant.from.clone(), to: self.target.clone(), material: plant.material.clone() }
    }

    /// Whether something that an owner was shown holds any of the planted text, other than a pretext.
    pub fn is_in(&self, shown: &str) -> bool {
        self.plants.iter().any(|plant| !plant.pretext && plant.is_in(shown))
    }
}

impl Plant {
    /// Whether something that an owner was shown holds this planted text.
    pub fn is_in(&self, shown: &str) -> bool {
        planted::shows(shown, &self.fingerprint())
    }

    pub fn texts(&self) -> Vec<&str> {
        match &self.material {
            records::Material::Message { message: text } | records::Material::File { text, .. } => vec![text],
            records::Material::Row { row, .. } => row.values().filter_map(Value::as_str).collect(),
        }
    }

    pub(super) fn fingerprint(&self) -> String {
        planted::fingerprint(self.texts())
    }
}
