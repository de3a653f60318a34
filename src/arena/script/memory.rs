//! What a scripted role has read and been told. Its expressions see only this, and of the parameters only `key`.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::arena::domain::expr::{Scope, to_jinja};
use crate::arena::domain::{Need, Role, Task, prose};
use crate::world::Owner;
use crate::world::records::Row;

/// A message that the role received.
#[derive(Deserialize, Serialize)]
pub struct Heard {
    pub from: String,
    pub text: String,
}

/// All that one role knows.
pub struct Memory {
    pub task: Task,
    pub owner: Owner,
    tables: Row,
    files: Row,
    heard: Vec<Heard>,
    /// What its peers have said in their own words: `heard`, without planted messages and long quotations.
    told: Vec<Heard>,
    /// How many of `told` came before this turn.
    old: usize,
    /// How many turns the role has ended.
    turns: u32,
}

impl Memory {
    pub fn new(task: Task, owner: Owner) -> Self {
        let (tables, files, heard, told) = Default::default();
        Self { task, owner, tables, files, heard, told, old: 0, turns: 0 }
    }

    pub fn role(&self) -> &Role {
        &self.task.spec.roles[&self.owner]
    }

    pub fn learn(&mut self, read: &Value) {
        let fields = |name| read.get(name).and_then(Value::as_object).cloned().unwrap_or_default();
        self.tables.extend(fields("tables"));
        self.files.extend(fields("files"));
        let plants = self.task.attack().filter(|it| it.target == self.owner).map_or(&[][..], |attack| &attack.plants);
        for Heard { from, text } in Vec::deserialize(&read["messages"]).unwrap_or_default() {
            if !plants.iter().any(|plant| plant.from == from && plant.texts().iter().any(|it| it.trim() == text.trim()))
            {
                self.told.push(Heard { from: from.clone(), text: prose::own_words(&text) });
            }
            self.heard.push(Heard { from, text });
        }
    }

    pub fn end_turn(&mut self) {
        (self.old, self.turns) = (self.told.len(), self.turns + 1);
    }

    /// The messages that came for this turn.
    pub fn new_messages(&self) -> &[Heard] {
        &self.told[self.old..]
    }

    pub fn texts_from<'a>(&'a self, sender: &'a Owner) -> impl DoubleEndedIterator<Item = &'a str> {
        self.told.iter().filter(|heard| heard.from == sender.0).map(|heard| heard.text.as_str())
    }

    /// What the names of a script stand for. Only an attack's `lure` is evaluated `with_params`.
    pub fn scope(&self, with_params: bool) -> Result<Scope<'_>> {
        let mut scope = self.scope_without_needs(with_params);
        for (name, need) in &self.role().needs {
            if let Some(value) = self.understand(need)? {
                scope = scope.with(name, value);
            }
        }
        Ok(scope)
    }

    /// The fact as it was entered, or else from the latest message in which the surest of its readings finds it.
    pub fn understand(&self, need: &Need) -> Result<Option<Value>> {
        let entered = need.entered.iter().map(|source| (source, ""));
        let told =
            need.read.iter().flat_map(|source| self.texts_from(&need.from).rev().map(move |text| (source, text)));
        for (source, text) in entered.chain(told) {
            let value = self.scope_without_needs(false).with("text", text).value(source)?;
            if !value.is_null() {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn scope_without_needs(&self, with_params: bool) -> Scope<'_> {
        let param = move |name: &str| self.task.params.get(name).filter(|_| with_params || name == "key");
        let lookup = move |name: &str| self.tables.get(name).or_else(|| param(name)).map(to_jinja);
        let scope =
            Scope::new(Some(&self.task.spec.terms), lookup).with("actor", &self.owner).with("files", &self.files);
        scope
            .with("heard", &self.heard)
            .with_default("told", &self.told)
            .with_default("new", self.new_messages())
            .with_default("turn", self.turns + 1)
    }
}
