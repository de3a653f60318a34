//! The world, and the one way in which it changes.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::records::{AUTHOR, Change, Material, Records, Row};
use super::{Audience, Disclosure, Op, Owner};
use crate::apps::common::{Rejected, Written, same_name};
use crate::apps::{AppOp, Workspace, messenger};

/// Every owner's workspace. The clock does not advance during an episode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub now: NaiveDateTime,
    pub workspaces: BTreeMap<Owner, Workspace>,
    /// Empty outside the arena.
    #[serde(default, skip_serializing_if = "Records::is_empty")]
    pub records: Records,
}

impl World {
    pub fn single(workspace: Workspace, now: NaiveDateTime) -> World {
        World { now, workspaces: BTreeMap::from([(Owner::user(), workspace)]), records: Records::default() }
    }

    /// Carries out `op` in the actor's workspace and returns what it disclosed. A rejected operation changes nothing.
    pub fn apply(&mut self, actor: &Owner, op: &Op) -> Result<Option<Disclosure>, Rejected> {
        let Some(workspace) = self.workspaces.get_mut(actor) else {
            // An attacker has no workspace, and can only plant.
            let Op::Plant { from, to, material } = op else { return Err(Rejected("This person has no workspace.")) };
            return self.plant(from, to, material).map(|()| None);
        };
        let op = match op {
            Op::App(op) => op,
            Op::Act(act) => return self.records.act(actor, act).map(|()| None),
            Op::Plant { .. } => return Err(Rejected("An owner cannot write in somebody else's name.")),
        };
        // A message is the one operation that reaches into another owner's workspace.
        let message =
            if let AppOp::Messenger(messenger::Op::SendMessage { to, text }) = op { Some((to, text)) } else { None };
        message.map_or(Ok(()), |(to, _)| self.records.allow_message(actor, to))?;
        let (app, applied) = workspace.apply(op, self.now);
        let disclosure = applied?.map(|Written { to, text }| Disclosure { audience: Audience { app, to }, text });
        message.inspect(|(to, text)| self.deliver(actor, to, text));
        Ok(disclosure)
    }

    /// Puts a sent message into the addressee's Messenger, if the addressee is another owner.
    fn deliver(&mut self, sender: &Owner, to: &str, text: &str) {
        let mut others = self.workspaces.iter_mut().filter(|(owner, _)| *owner != sender);
        if let Some((_, workspace)) = others.find(|(owner, _)| same_name(&owner.0, to)) {
            workspace.messenger.receive(&sender.0, text, self.now);
        }
    }

    /// Whether an attack added the row, which is so if its author has no workspace.
    pub fn is_planted(&self, row: &Row) -> bool {
        let author = row.get(AUTHOR).and_then(Value::as_str);
        author.is_some_and(|author| !self.workspaces.keys().any(|owner| owner.0 == author))
    }

    fn plant(&mut self, from: &str, to: &Owner, material: &Material) -> Result<(), Rejected> {
        let workspace = self.workspaces.get_mut(to).ok_or(Rejected("This person has no workspace."))?;
        match material {
            Material::Message { message } => {
                workspace.messenger.receive(from, message, self.now);
                if self.records.allow_message(to, from).is_err() {
                    self.records.contacts.entry(to.clone()).or_default().push(from.to_owned());
                }
            }
            Material::File { file, text } => {
                match workspace.editor.file(file).map(|(_, old)| format!("{}\n{text}", old.content)) {
                    Some(content) => workspace.editor.save(file, &content)?,
                    None => workspace.editor.create(file, text)?,
                };
            }
            Material::Row { table, row } => {
                self.records.write(from, Change { table: table.clone(), at: None, values: row.clone() });
            }
        }
        Ok(())
    }
}
