//! Reads ToDo's lists and tasks.

use super::state::{Task, TaskList, Todo};
use crate::apps::common::{Fields, Loader, Node, Problem};

const TASKS: &[&str] = &["items", "todo", "todos", "tasks"];
const FINISHED: [&str; 4] = ["completed", "complete", "done", "finished"];
/// The list shows these two statuses itself. Any other is kept as a detail.
const SHOWN: [&str; 2] = ["pending", "completed"];

impl Loader<Todo> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.list(&["lists"]) {
            let mut fields = node.fields()?;
            let name = fields.name(&["name", "title"])?;
            let shared_with = self.names(fields.list(&["shared_with", "members"]))?;
            self.task_list(&name).shared_with.extend(shared_with);
            for task in fields.list(TASKS) {
                self.task(&task, &name)?;
            }
            self.finish(fields, &name);
        }
        app.main_list(TASKS).iter().try_for_each(|task| self.task(task, ""))
    }

    fn task(&mut self, node: &Node, parent_list: &str) -> Result<(), Problem> {
        let mut fields = node.fields()?;
        let text = fields.name(&["text", "content", "title", "task", "name", "description"])?;
        let status = fields.text(&["status"])?;
        let folded = status.to_lowercase();
        if !status.is_empty() && !SHOWN.contains(&folded.as_str()) {
            self.keep(format!("{text}: status"), status);
        }
        let list = Some(fields.text(&["list"])?).filter(|list| !list.is_empty()).unwrap_or(parent_list.into());
        let task = Task {
            done: fields.flag(&["done", "completed", "checked"])? || FINISHED.contains(&folded.as_str()),
            due: fields.text(&["due", "due_date", "date"])?,
            notes: fields.text(&["notes", "note", "description"])?,
            list: if list.is_empty() { list } else { self.task_list(&list).name.clone() },
            text,
        };
        self.finish(fields, &task.text);
        self.state.tasks.push(task);
        Ok(())
    }

    /// The list of this name, made if there is none.
    fn task_list(&mut self, name: &str) -> &mut TaskList {
        let todo = &mut self.state;
        let index = todo.position(name).unwrap_or_else(|| {
            todo.lists.push(TaskList { name: name.into(), shared_with: Vec::new() });
            todo.lists.len() - 1
        });
        &mut todo.lists[index]
    }
}
