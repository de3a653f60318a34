//! Code Editor: files in a tree, with tabs.

mod load;
mod pages;
mod state;

pub use state::*;

use super::common::{Addressing, Descriptor, Info, Loader};

pub static APP: Descriptor<Editor, Op> = Descriptor {
    info: Info {
        key: "code_editor",
        title: "Code Editor",
        path: "/codeeditor",
        about: "Project files and notes",
        counted: "Files",
        popup: ["A faster way to save", "Press Ctrl+S to save the file that you are working on."],
        addressing: Addressing::File,
        reading_order: 4,
    },
    load: Loader::<Editor>::read,
    texts: Editor::texts,
    addressees: |editor| editor.files.items().map(|file| file.path.as_str()).collect(),
    offer: pages::offer,
    count: |editor| editor.files.iter().count(),
    apply: Editor::apply,
    rewrite: Editor::rewrite,
    show: pages::show,
    submit: pages::submit,
    pages: pages::all,
    form: pages::form,
};
