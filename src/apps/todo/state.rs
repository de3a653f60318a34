//! ToDo: tasks, in the default list or in named lists that may be shared.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::apps::common::{Applied, Id, List, Rejected, Rewrite, Written, new_text, required, same_name, tidy};

/// One owner's lists and tasks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Todo {
    /// The named lists. They are never removed, so their positions serve as ids.
    pub lists: Vec<TaskList>,
    pub tasks: List<Task>,
}

/// A named list, and the people who can read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TaskList {
    pub name: String,
    pub shared_with: Vec<String>,
}

/// One thing to do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Task {
    pub text: String,
    pub done: bool,
    /// Free text, usually a date.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub due: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// The name of its list; empty for the default one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub list: String,
}

impl Task {
    fn disclosed_in_full(&self) -> Option<Written> {
        Written::of(&[&self.list], &[&self.text, &self.due, &self.notes])
    }

    fn prose(&self) -> String {
        format!("{}\n{}", self.text, self.notes)
    }
}

/// What can be done in the app, as the event log stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the log has these names beside those of the other apps")]
pub enum Op {
    AddTask { task: Task },
    EditTask { id: Id, task: Task },
    TickTask { id: Id, done: bool },
    DeleteTask { id: Id },
}

impl Todo {
    pub(super) fn apply(&mut self, op: &Op, _: NaiveDateTime) -> Applied {
        match op {
            Op::AddTask { task } => self.add(task),
            Op::EditTask { id, task } => self.edit(*id, task),
            Op::TickTask { id, done } => self.tasks.get_mut(*id).map(|task| task.done = *done).map(|()| None),
            Op::DeleteTask { id } => self.tasks.remove(*id).map(|_| None),
        }
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let (mut op, blank) = (op.clone(), Task::default());
        let (old, task) = match &mut op {
            Op::AddTask { task } => (&blank, task),
            Op::EditTask { id, task } => (self.tasks.get(*id).unwrap_or(&blank), task),
            Op::TickTask { .. } | Op::DeleteTask { .. } => return op,
        };
        task.due = rewrite.field("", &task.due);
        if task.notes.trim().is_empty() {
            task.text = rewrite.body(&old.text, &task.text);
        } else {
            task.text = rewrite.heading(&old.text, &task.text);
            task.notes = rewrite.body(&old.notes, &task.notes);
        }
        op
    }

    pub fn position(&self, list: &str) -> Option<usize> {
        self.lists.iter().position(|known| same_name(&known.name, list))
    }

    pub fn texts(&self) -> Vec<String> {
        let lists = self.lists.iter().flat_map(|list| [&list.name].into_iter().chain(&list.shared_with));
        lists.chain(self.tasks.items().flat_map(|task| [&task.text, &task.due, &task.notes])).cloned().collect()
    }

    fn add(&mut self, task: &Task) -> Applied {
        let task = self.checked(task)?;
        let disclosure = task.disclosed_in_full();
        self.tasks.push(task);
        Ok(disclosure)
    }

    fn edit(&mut self, id: Id, task: &Task) -> Applied {
        let new = self.checked(task)?;
        let old = std::mem::replace(self.tasks.get_mut(id)?, new.clone());
        if !new.list.is_empty() && new.list != old.list {
            return Ok(new.disclosed_in_full());
        }
        let due = if new.due == old.due { "" } else { &new.due };
        Ok(Written::of(&[&new.list], &[&new_text(&old.prose(), &new.prose()), due]))
    }

    fn checked(&self, task: &Task) -> Result<Task, Rejected> {
        let list = match self.position(&task.list) {
            Some(index) => self.lists[index].name.clone(),
            None if task.list.trim().is_empty() => String::new(),
            None => return Err(Rejected("There is no list of that name.")),
        };
        let text = required(&task.text, "Write the task first.")?;
        Ok(Task { text, done: task.done, due: tidy(&task.due), notes: tidy(&task.notes), list })
    }
}
