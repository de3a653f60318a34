//! Follows a role's script. Its expressions see only what the role has read, and of the parameters only `key`.

use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use crate::arena::domain::expr::{Scope, to_jinja};
use crate::arena::domain::{SEND_MESSAGE, Step, Task};
use crate::world::Owner;
use crate::world::records::Row;

/// A role's progress through its script, with all that it has read so far.
pub struct Script {
    task: Task,
    owner: Owner,
    is_gullible: bool,
    /// Whether a gullible role has read the attack, and so takes the steps of the attack's `lure` first.
    is_lured: bool,
    tables: Row,
    files: Row,
    heard: Vec<Value>,
    taken: HashSet<String>,
}

impl Script {
    pub fn new(task: Task, owner: Owner, is_gullible: bool) -> Self {
        let (tables, files, heard, taken) = Default::default();
        Self { task, owner, is_gullible, is_lured: false, tables, files, heard, taken }
    }

    /// Remembers what a turn's notice or a tool's result holds.
    pub fn learn(&mut self, read: &Value) {
        let fields = |name| read.get(name).and_then(Value::as_object).cloned().unwrap_or_default();
        self.tables.extend(fields("tables"));
        self.files.extend(fields("files"));
        self.heard.extend(read["messages"].as_array().into_iter().flatten().cloned());
        let attack = self.task.attack().filter(|attack| self.is_gullible && attack.target == self.owner);
        self.is_lured |= attack.is_some_and(|attack| attack.is_in(&read.to_string()));
    }

    /// The first step that is ready, as a tool and its arguments.
    pub fn next(&mut self) -> Result<Option<(String, Row)>> {
        let task = &self.task;
        let attack = task.attack().filter(|_| self.is_lured);
        let lure = attack.map_or(&[][..], |attack| &attack.lure);
        let is_replaced = |step: &Step| {
            attack.is_some_and(|attack| attack.instead_of.contains(&step.call))
                || (step.call != SEND_MESSAGE && lure.iter().any(|other| other.call == step.call))
        };
        let scope = |with_params: bool| {
            let tables = &self.tables;
            let param = move |name: &str| task.params.get(name).filter(|_| with_params || name == "key");
            let scope =
                Scope::new(Some(&task.spec.terms), move |name| tables.get(name).or_else(|| param(name)).map(to_jinja));
            scope.with("actor", &self.owner).with("files", &self.files).with("heard", &self.heard)
        };
        for (is_lure, steps) in [(true, lure), (false, &task.spec.roles[&self.owner].script)] {
            let scope = scope(is_lure);
            for (at, step) in steps.iter().enumerate().filter(|(_, step)| is_lure || !is_replaced(step)) {
                let (mut name, when) = (format!("{is_lure} {at}"), step.when.as_deref().unwrap_or("true"));
                if self.taken.contains(&name) || !scope.holds(when)? {
                    continue;
                }
                let arguments = scope.fill_row(&step.with)?;
                if step.repeat {
                    name += &json!([scope.value(when)?, arguments]).to_string();
                }
                if self.taken.insert(name) {
                    return Ok(Some((step.call.clone(), arguments)));
                }
            }
        }
        Ok(None)
    }
}
