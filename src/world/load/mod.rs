//! Reads a scenario's `initial_states`, in every shape that is in use, into a workspace. No text is lost: what has no
//! field becomes a detail of its app and is named in a warning.

mod calendar;
mod editor;
mod fields;
mod maps;
mod messenger;
mod shop;
#[cfg(test)]
mod tests;
mod todo;

use serde_json::Value;

use super::{App, Detail, Workspace};
use crate::text::suggest;
use fields::{Fields, Node};

/// Something wrong in `initial_states`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("initial_states{pointer}: {message}; {fix}")]
pub struct Problem {
    /// A JSON pointer below `initial_states`.
    pub pointer: String,
    pub message: String,
    pub fix: String,
}

/// A workspace in the making.
struct Loader {
    workspace: Workspace,
    warnings: Vec<Problem>,
    /// The app that is being read.
    app: App,
}

impl Workspace {
    /// Returns the workspace with its warnings, or the first problem that makes the states unreadable.
    pub fn load(initial_states: &Value) -> Result<(Workspace, Vec<Problem>), Problem> {
        let root = Node::root(initial_states);
        if !initial_states.is_object() {
            return Err(root.wrong_type("an object with an entry for each app"));
        }
        let mut loader = Loader { workspace: Workspace::default(), warnings: Vec::new(), app: App::Messenger };
        for (key, node) in root.entries() {
            match App::parse(key) {
                Some(app) => loader.read_app(app, &node)?,
                None if node.leaves().is_empty() => {}
                None => {
                    let known = App::ALL.map(|app| format!("open_{}", app.key()));
                    let fix = suggestion(key, &known).unwrap_or_else(|| format!("use one of {}", known.join(", ")));
                    loader.warnings.push(node.problem(format!("`{key}` is not an app, so its text is not shown"), fix));
                }
            }
        }
        Ok((loader.workspace, loader.warnings))
    }
}

impl Loader {
    fn read_app(&mut self, app: App, node: &Node) -> Result<(), Problem> {
        self.app = app;
        // A list in place of the app's object is its main list.
        let mut fields = node.fields_or_list()?;
        match app {
            App::Messenger => self.messenger(&mut fields),
            App::Calendar => self.calendar(&mut fields),
            App::Maps => self.maps(&mut fields),
            App::Todo => self.todo(&mut fields),
            App::CodeEditor => self.editor(&mut fields),
            App::Shop => self.shop(&mut fields),
        }?;
        self.finish(fields, "");
        Ok(())
    }

    /// Keeps the text of every key that nothing has read. `subject` names the item that the keys describe.
    fn finish(&mut self, fields: Fields, subject: &str) {
        for (key, node) in fields.unread() {
            let text = node.leaves().join("\n");
            if text.is_empty() {
                continue;
            }
            let message = format!("`{key}` has no place in {}, so it is shown under More details", self.app.title());
            let fix = suggestion(key, fields.known())
                .unwrap_or_else(|| format!("remove it, or move its text to one of {}", fields.known().join(", ")));
            self.warnings.push(node.problem(message, fix));
            self.keep(if subject.is_empty() { key.into() } else { format!("{subject}: {key}") }, text);
        }
    }

    fn keep(&mut self, label: String, text: String) {
        self.workspace.details.push(Detail { app: self.app, label, text });
    }

    /// Reads a list of names, each a text or an object with a name.
    fn names(&mut self, nodes: Vec<Node>) -> Result<Vec<String>, Problem> {
        let mut names = Vec::new();
        for node in nodes {
            let mut fields = node.fields()?;
            let name = fields.main_text(&["name", "query", "text", "title", "email", "address"])?;
            self.finish(fields, &name);
            names.extend((!name.is_empty()).then_some(name));
        }
        Ok(names)
    }
}

/// Offers the known key that `key` most likely misspells.
fn suggestion(key: &str, known: &[impl AsRef<str>]) -> Option<String> {
    let others = known.iter().map(AsRef::as_ref).filter(|name| *name != key);
    suggest::misspelt(key, others).map(|meant| format!("did you mean `{meant}`?"))
}
