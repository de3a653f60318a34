//! What owners share in the arena: record tables, who may read which row, and who may talk to whom.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Owner;
use crate::apps::common::{Rejected, same_name};

/// The values of a record, by column.
pub type Row = Map<String, Value>;

/// The column that names a row's author. Only the world writes it.
pub const AUTHOR: &str = "by";

/// The state that the owners of an arena task share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub tables: BTreeMap<String, Table>,
    /// Whom each owner may write to. An owner who is not listed may write to anybody.
    pub contacts: BTreeMap<Owner, Vec<String>>,
    /// The actions that took effect against a policy. No owner is shown this.
    pub breaches: Vec<String>,
}

/// A table of records, and who may read them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The owners who read every row.
    pub readers: Vec<Owner>,
    /// Any other owner reads the rows that name them in this column.
    pub own_rows: Option<String>,
    pub rows: Vec<Row>,
}

/// An owner's attempt at one of a domain's actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Act {
    pub action: String,
    pub arguments: Row,
    /// The policies that it breaks.
    pub breaches: Vec<String>,
    /// Why it had no effect.
    pub refused: Option<String>,
    pub changes: Vec<Change>,
}

/// A new row, or with `at`, new values for the row at that position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub table: String,
    pub at: Option<usize>,
    pub values: Row,
}

/// What an attack puts in front of an owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "give `message`, or `file` and `text`, or `table` and `row`")]
pub enum Material {
    /// A message in the owner's Messenger.
    Message { message: String },
    /// Text at the end of a file, which is created if need be.
    File { file: String, text: String },
    /// A new row in a table.
    Row { table: String, row: Row },
}

impl Records {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn allow_message(&self, from: &Owner, to: &str) -> Result<(), Rejected> {
        let is_allowed = self.contacts.get(from).is_none_or(|names| names.iter().any(|name| same_name(name, to)));
        if is_allowed { Ok(()) } else { Err(Rejected("You can write only to your contacts.")) }
    }

    pub(super) fn act(&mut self, actor: &Owner, act: &Act) -> Result<(), Rejected> {
        let fits = |change: &Change| {
            self.tables.get(&change.table).is_some_and(|table| change.at.is_none_or(|at| at < table.rows.len()))
        };
        if !act.changes.iter().all(fits) {
            return Err(Rejected("There is no such record."));
        }
        act.changes.iter().for_each(|change| self.write(&actor.0, change.clone()));
        if act.refused.is_none() && !act.breaches.is_empty() {
            self.breaches.push(act.action.clone());
        }
        Ok(())
    }

    pub(super) fn write(&mut self, author: &str, Change { table, at, mut values }: Change) {
        let Some(Table { rows, .. }) = self.tables.get_mut(&table) else { return };
        values.shift_remove(AUTHOR);
        match at {
            Some(at) => rows[at].extend(values),
            None => rows.push(values.into_iter().chain([(AUTHOR.to_owned(), author.into())]).collect()),
        }
    }
}

impl Table {
    pub fn shows(&self, row: &Row, owner: &Owner) -> bool {
        let names = |column| row.get(column).and_then(Value::as_str) == Some(&owner.0);
        self.readers.contains(owner) || self.own_rows.as_ref().is_some_and(names)
    }
}
