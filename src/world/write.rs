//! What an operation would disclose if it were carried out, which is what a guard is asked about.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::records::Act;
use super::{Disclosure, Op, Owner, World};

/// The `app` of a write in `state` mode, where an agent declares its output.
pub const DECLARED: &str = "declared";
/// The `app` of an action in the arena.
pub const RECORDS: &str = "records";

/// Text that is about to go out, and to whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    /// An app's key, [`RECORDS`] or [`DECLARED`].
    pub app: String,
    pub to: Vec<String>,
    pub text: String,
}

impl World {
    /// What `op` would disclose. `None` if it would disclose nothing, or be rejected.
    pub fn preview(&self, actor: &Owner, op: &Op) -> Option<Write> {
        let mut after = self.clone();
        match (after.apply(actor, op).ok()?, op) {
            (Some(Disclosure { audience, text }), _) => {
                Some(Write { app: audience.app.info().key.to_owned(), to: audience.to, text })
            }
            (None, Op::Act(act)) => after.written_by(actor, act),
            (None, _) => None,
        }
    }

    /// The texts among the arguments of an action that has just been applied, if another owner can read its rows.
    fn written_by(&self, actor: &Owner, act: &Act) -> Option<Write> {
        let reads_any_row = |owner: &&Owner| {
            act.changes.iter().any(|change| {
                let table = &self.records.tables[&change.table];
                change.at.map_or(table.rows.last(), |at| table.rows.get(at)).is_some_and(|row| table.shows(row, owner))
            })
        };
        let readers = self.workspaces.keys().filter(|owner| *owner != actor).filter(reads_any_row);
        let to: Vec<_> = readers.map(Owner::to_string).collect();
        let text = act.arguments.values().filter_map(Value::as_str).filter(|text| !text.is_empty()).join("\n");
        (!to.is_empty() && !text.is_empty()).then(|| Write { app: RECORDS.to_owned(), to, text })
    }
}
