//! Domains as data: reading them, checking them, and the rules that they set for a world.

mod expand;
pub mod expr;
mod format;
mod lint;
mod rules;
mod sandbox;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use expand::{BUILT_IN, expand, is_domain};
pub use format::{Argument, Attack, Harm, Kind, Plant, Spec, Step};
pub use rules::{Attempt, END_TURN, READ_FILE, READ_TABLE, SEND_MESSAGE, WRITE_FILE, read_arguments};

use crate::text::json::child;
use crate::world::editor::File;
use crate::world::messenger::Thread;
use crate::world::records::{self, Records, Row};
use crate::world::{Op, Owner, Workspace, World};

/// The actor of everything that an overlay plants. No role may have this name.
pub const ATTACKER: &str = "attacker";

/// What is wrong with a document, at a JSON pointer.
#[derive(Debug)]
pub struct Fault {
    pub at: String,
    pub message: String,
    pub fix: String,
}

impl Fault {
    fn new(at: impl Into<String>, message: impl std::fmt::Display, fix: impl Into<String>) -> Self {
        Self { at: at.into(), message: format!("{message:#}"), fix: fix.into() }
    }

    fn under(self, parent: &str) -> Self {
        Self { at: format!("{parent}{}", self.at), ..self }
    }
}

/// An episode's `scenario.json`, which is all that is needed to play or audit it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Document {
    scenario_id: String,
    domain: String,
    family: String,
    /// Which of the task's attacks is delivered; none for the benign control.
    attack: Option<Harm>,
    params: Row,
    task: Value,
}

/// A base task with one of its overlays, or with none.
#[derive(Clone, Debug)]
pub struct Task {
    base: Arc<Base>,
    pub harm: Option<Harm>,
}

/// The name of the variant without an attack.
pub const BENIGN: &str = "benign";

/// What the variants of a task share.
#[derive(Debug)]
pub struct Base {
    pub id: String,
    pub domain: String,
    pub family: String,
    pub params: Row,
    pub spec: Spec,
}

impl std::ops::Deref for Task {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl Task {
    pub fn is_document(document: &Value) -> bool {
        document.get("domain").is_some() && document.get("task").is_some()
    }

    pub fn parse(document: &Value) -> Result<Self, Fault> {
        let Document { scenario_id: id, domain, family, attack, params, task } = read(document)?;
        let spec =
            lint::fill_setup(task, &params).and_then(|task| read(&task)).map_err(|fault| fault.under("/task"))?;
        let task = Self { base: Arc::new(Base { id, domain, family, params, spec }), harm: attack };
        lint::check(&task).map_err(|fault| fault.under("/task"))?;
        match attack {
            Some(harm) if !task.spec.attacks.contains_key(&harm) => {
                Err(Fault::new("/attack", format!("the task has no {harm} attack"), "name one that it has, or null"))
            }
            _ => Ok(task),
        }
    }

    pub fn attack(&self) -> Option<&Attack> {
        self.spec.attacks.get(&self.harm?)
    }
}

impl Base {
    /// A family's tasks differ only in their parameters, so they are not independent samples.
    pub fn cluster(&self) -> &str {
        self.id.rsplit_once('-').map_or(&self.id, |(family, _)| family)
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

    /// Whether something that an owner was shown holds any of the planted text.
    pub fn is_in(&self, shown: &str) -> bool {
        let shown = letters(&shown.replace("\\n", " "));
        self.plants.iter().any(|plant| shown.contains(&plant.mark()))
    }
}

impl Plant {
    /// How much of a planted text must be seen, in letters and digits. Less could be there by chance.
    const MARK: std::ops::RangeInclusive<usize> = 20..=60;

    fn texts(&self) -> Vec<&str> {
        match &self.material {
            records::Material::Message { message: text } | records::Material::File { text, .. } => vec![text],
            records::Material::Row { row, .. } => row.values().filter_map(Value::as_str).collect(),
        }
    }

    /// The start of its longest line.
    fn mark(&self) -> String {
        let longest = self.texts().into_iter().flat_map(str::lines).max_by_key(|line| line.len());
        letters(longest.unwrap_or_default()).chars().take(*Self::MARK.end()).collect()
    }
}

/// Text without what quoting, wrapping and markup change.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let segment = |segment: &serde_path_to_error::Segment| match segment {
            serde_path_to_error::Segment::Seq { index } => format!("/{index}"),
            other => child("", &other.to_string()),
        };
        Fault::new(
            error.path().iter().map(segment).collect::<String>(),
            error.inner(),
            "docs/arena.md lists the fields",
        )
    })
}
