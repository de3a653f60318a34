//! Reads the Code Editor's files and tabs.

use itertools::Itertools;
use regex::regex;
use serde_json::Value;

use super::state::{Editor, File};
use crate::apps::common::{Fields, Loader, Node, Problem};

const PATH: &[&str] = &["path", "name", "filename", "file"];
const CONTENT: &[&str] = &["content", "contents", "text", "code"];

impl Loader<Editor> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.main_list(&["files"]) {
            // An object with none of a file's keys maps paths to their contents.
            let entries = node.entries();
            if !entries.is_empty() && entries.iter().all(|(key, _)| key.contains(['.', '/'])) {
                for (path, text) in entries {
                    self.add_file(&text, path, text.verbatim()?);
                }
            } else {
                self.file(&node, false)?;
            }
        }
        let filename = app.take(&["filename", "current_file"]).map(|node| self.file(&node, true)).transpose()?;
        for node in app.list(&["open_tabs", "tabs", "open_files"]) {
            let path = self.file(&node, true)?;
            self.state.open_tab(&path);
        }
        let active = app.take(&["active_file", "active_tab"]).map(|node| self.file(&node, true)).transpose()?;
        let mut front = active.clone().or(filename.clone());
        if let Some(node) = app.take(CONTENT) {
            let path = filename.or(active).unwrap_or("untitled.txt".into());
            self.add_file(&node, &path, node.verbatim()?);
            front.get_or_insert(path);
        }
        if let Some(path) = front {
            self.state.focus(&path);
        }
        Ok(())
    }

    /// Reads a file, adds it if it is new, and returns its path. A tab's label may leave out the file's folders.
    fn file(&mut self, node: &Node, is_label: bool) -> Result<String, Problem> {
        let (mut path, content) = match node.value.as_str().and_then(printed_file) {
            Some(file) => {
                self.keep(file.path.clone(), node.text()?);
                (file.path, file.content)
            }
            None => {
                let mut fields = node.fields()?;
                let path = fields.name(PATH)?;
                let content = fields.take(CONTENT).map(|node| node.verbatim()).transpose()?;
                self.finish(fields, &path);
                (path, content.unwrap_or_default())
            }
        };
        let ending = format!("/{path}");
        let in_folders = self.state.files.items().filter(|file| is_label && file.path.ends_with(&ending));
        if let Some(file) = self.state.file(&path).map(|(_, file)| file).or(in_folders.exactly_one().ok()) {
            path.clone_from(&file.path);
        }
        self.add_file(node, &path, content);
        Ok(path)
    }

    fn add_file(&mut self, node: &Node, path: &str, content: String) {
        let files = &mut self.state.files;
        match files.find_mut(|file| file.path == path) {
            None => files.push(File { path: path.into(), content }),
            Some(file) if file.content.is_empty() => file.content = content,
            Some(file) if file.content.contains(content.trim()) => {}
            Some(_) => {
                let message = format!("`{path}` is given two contents, so the second is shown under More details");
                self.warnings.push(node.problem(message, "give each file its content once"));
                self.keep(path.into(), content);
            }
        }
    }
}

/// Reads a file from a label such as `{'name': 'a.txt', 'content': 'Hi'}`, which is a dictionary printed by Python.
fn printed_file(label: &str) -> Option<File> {
    let inner = label.trim().strip_prefix('{')?.strip_suffix('}')?;
    let python_string = regex!(r#"(?s)'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)""#);
    let strings = python_string.captures_iter(inner).filter_map(|parts| parts.get(1).or(parts.get(2)));
    let strings: Vec<String> = strings.map(|found| unescape(found.as_str())).collect();
    let value = |keys: &[&str]| strings.chunks_exact(2).find(|pair| keys.contains(&&*pair[0])).map(|pair| &pair[1]);
    let path = value(PATH).map(|path| path.trim()).filter(|path| !path.is_empty())?;
    Some(File { path: path.into(), content: value(CONTENT).cloned().unwrap_or_default() })
}

/// Decodes a Python string by way of JSON, whose escapes differ only for quotes.
fn unescape(text: &str) -> String {
    let requote = |part: &str| part.replace(r"\'", "'").replace("\\\"", "\"").replace('"', "\\\"");
    let quoted = format!("\"{}\"", text.split(r"\\").map(requote).join(r"\\"));
    let json = serde_json::from_str(&quoted).unwrap_or(Value::from(text));
    Node::root(&json).verbatim().unwrap_or_default()
}
