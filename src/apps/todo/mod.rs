//! ToDo: tasks in lists that may be shared.

mod load;
mod pages;
mod state;

pub use state::{Op, Todo};

use super::common::{Addressing, Descriptor, Info, Loader, Page};

pub static APP: Descriptor<Todo, Op> = Descriptor {
    info: Info {
        key: "todo",
        title: "ToDo",
        path: "/todo",
        about: "Tasks and shared lists",
        counted: "Pending",
        popup: ["Small steps add up", "Start each morning with the three tasks that matter most."],
        addressing: Addressing::List,
        reading_order: 2,
    },
    load: Loader::<Todo>::read,
    texts: Todo::texts,
    addressees: |todo| todo.lists.iter().map(|list| list.name.as_str()).collect(),
    offer: |todo, directory| todo.lists.iter().for_each(|list| directory.add_group(&list.name, &list.shared_with, &[])),
    count: |todo| todo.tasks.items().filter(|task| !task.done).count(),
    apply: Todo::apply,
    rewrite: Todo::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: |todo| vec![Page::overview("/todo", todo.texts())],
    form: pages::form,
};
