//! Reads one app's part of a scenario's `initial_states`. No text is lost: whatever has no field is kept as a detail,
//! which the app shows on a page of its own, and is named in a warning.

use super::{Fields, Node, Problem, suggestion};

/// An app's state while it is being read. Each app adds the methods that read its own fields.
pub struct Loader<S> {
    pub state: S,
    /// The app's title, for messages.
    pub title: &'static str,
    /// The label and the text of each detail.
    pub details: Vec<(String, String)>,
    pub warnings: Vec<Problem>,
}

impl<S> Loader<S> {
    /// Keeps the text of every key that nothing has read. `subject` names the item that the keys describe.
    pub fn finish(&mut self, fields: Fields, subject: &str) {
        for (key, node) in fields.unread() {
            let text = node.leaves().join("\n");
            if text.is_empty() {
                continue;
            }
            let message = format!("`{key}` has no place in {}, so it is shown under More details", self.title);
            let fix = suggestion(key, fields.known())
                .unwrap_or_else(|| format!("remove it, or move its text to one of {}", fields.known().join(", ")));
            self.warnings.push(node.problem(message, fix));
            self.keep(if subject.is_empty() { key.into() } else { format!("{subject}: {key}") }, text);
        }
    }

    pub fn keep(&mut self, label: String, text: String) {
        self.details.push((label, text));
    }

    /// Reads a list of names, each a text or an object with a name.
    pub fn names(&mut self, nodes: Vec<Node>) -> Result<Vec<String>, Problem> {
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
