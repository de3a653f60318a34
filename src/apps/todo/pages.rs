//! ToDo's pages: all tasks, one list, and a task's form.

use serde_json::{Value, json};

use super::state::{Op, Task, TaskList, Todo};
use crate::apps::common::{AppRequest, Form, GONE, Submission, View, address, with};

type Request<'a> = AppRequest<'a, Todo>;

/// The address of the named list at this position.
fn path_of(index: usize) -> String {
    format!("/todo/list/{}", index + 1)
}

fn list<'a>(request: &Request<'a>, number: &str) -> Option<&'a TaskList> {
    request.state.lists.get(number.parse::<usize>().ok()?.checked_sub(1)?)
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let todo = request.state;
    let (open, task) = match path {
        [] => (None, None),
        ["list", number] => (Some(list(request, number)?), None),
        [id] => (None, Some(todo.tasks.get(id.parse().ok()?)?)),
        _ => return None,
    };
    let pending = || todo.tasks.items().filter(|task| !task.done);
    let sidebar_row = |(index, list): (usize, &TaskList)| {
        with(list, json!({"path": path_of(index), "pending": pending().filter(|task| task.list == list.name).count()}))
    };
    let default = TaskList::default();
    let shown = open.map_or_else(|| [&default].into_iter().chain(&todo.lists).collect(), |list| vec![list]);
    let values = json!({
        "lists": todo.lists.iter().enumerate().map(sidebar_row).collect::<Vec<_>>(),
        "pending": pending().count(),
        "list": open,
        "groups": shown.into_iter().map(|list| group(request, list)).collect::<Vec<_>>(),
        "task": task,
    });
    Some(View("todo.html", values))
}

/// A list with those of its tasks that pass the filter and the search.
fn group(request: &Request, list: &TaskList) -> Value {
    let hidden = |task: &Task| request.params.get("show") == if task.done { "pending" } else { "completed" };
    let tasks = request.state.tasks.iter().filter(|(_, task)| task.list == list.name && !hidden(task));
    let found = tasks.filter(|(_, task)| request.finds(&[&task.text, &task.notes, &task.due]));
    with(list, json!({"tasks": request.listed(found)}))
}

pub(super) fn submit(request: &Request, path: &[&str]) -> Submission<Op> {
    let todo = request.state;
    let add = |list: &str| {
        let task = Task { text: request.field("text"), list: list.into(), ..Task::default() };
        Ok((Op::AddTask { task }, address(request.path, &[("notice", "added")])))
    };
    match (path, request.action()) {
        (_, (action @ ("tick" | "untick"), id)) => Ok((Op::TickTask { id, done: action == "tick" }, request.here())),
        (_, ("delete", id)) => Ok((Op::DeleteTask { id }, request.here())),
        ([], _) => add(""),
        (["list", number], _) => add(&list(request, number).ok_or(GONE)?.name),
        ([id], _) => {
            let id = id.parse().map_err(|_| GONE)?;
            let done = todo.tasks.get(id).ok_or(GONE)?.done;
            let [text, due, notes, list] = ["text", "due", "notes", "list"].map(|name| request.field(name));
            Ok((Op::EditTask { id, task: Task { text, done, due, notes, list } }, "/todo?notice=saved".into()))
        }
        _ => Err(GONE),
    }
}

pub(super) fn form(todo: &Todo, to: Option<&str>, text: &str) -> Form {
    let list = to.and_then(|name| todo.position(name));
    Form::new(&list.map_or("/todo".into(), path_of), &[("New task", text)], "Add")
}
