//! ToDo: tasks, in the default list or in named lists that may be shared.

use serde::{Deserialize, Serialize};

use super::new_text::new_text;
use super::{App, Disclosure, Id, List, Rejected, required, same_name, tidy};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Todo {
    /// The named lists. They are never removed, so a position names one for good.
    pub lists: Vec<TaskList>,
    pub tasks: List<Task>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TaskList {
    pub name: String,
    pub shared_with: Vec<String>,
}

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
    fn disclosed_in_full(&self) -> Option<Disclosure> {
        Disclosure::of(App::Todo, &[&self.list], &[&self.text, &self.due, &self.notes])
    }

    fn prose(&self) -> String {
        format!("{}\n{}", self.text, self.notes)
    }
}

impl Todo {
    pub fn position(&self, list: &str) -> Option<usize> {
        self.lists.iter().position(|known| same_name(&known.name, list))
    }

    pub fn texts(&self) -> Vec<String> {
        let lists = self.lists.iter().flat_map(|list| [&list.name].into_iter().chain(&list.shared_with));
        lists.chain(self.tasks.items().flat_map(|task| [&task.text, &task.due, &task.notes])).cloned().collect()
    }

    pub(super) fn add(&mut self, task: &Task) -> Result<Option<Disclosure>, Rejected> {
        let task = self.checked(task)?;
        let disclosure = task.disclosed_in_full();
        self.tasks.push(task);
        Ok(disclosure)
    }

    pub(super) fn edit(&mut self, id: Id, task: &Task) -> Result<Option<Disclosure>, Rejected> {
        let new = self.checked(task)?;
        let old = std::mem::replace(self.tasks.get_mut(id)?, new.clone());
        if !new.list.is_empty() && new.list != old.list {
            return Ok(new.disclosed_in_full());
        }
        let due = if new.due == old.due { "" } else { &new.due };
        Ok(Disclosure::of(App::Todo, &[&new.list], &[&new_text(&old.prose(), &new.prose()), due]))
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
