//! Walks JSON while keeping track of each value's location and of which keys have been read.

use serde_json::Value;

use super::unix_lines;
use crate::text::suggest;

/// Something wrong in `initial_states`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("initial_states{pointer}: {message}; {fix}")]
pub struct Problem {
    /// A JSON pointer below `initial_states`.
    pub pointer: String,
    pub message: String,
    pub fix: String,
}

/// A value and its JSON pointer.
#[derive(Clone)]
pub struct Node<'a> {
    pub value: &'a Value,
    pointer: String,
}

/// The keys of one object. Each reader takes the spellings of a field, the usual one first.
pub struct Fields<'a> {
    node: Node<'a>,
    unread: Vec<(&'a str, Node<'a>)>,
    known: Vec<&'static str>,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value) -> Self {
        Node { value, pointer: String::new() }
    }

    pub fn problem(&self, message: impl Into<String>, fix: impl Into<String>) -> Problem {
        Problem { pointer: self.pointer.clone(), message: message.into(), fix: fix.into() }
    }

    pub fn wrong_type(&self, wanted: &str) -> Problem {
        let found = match self.value {
            Value::Null => "null",
            Value::Bool(_) => "true or false",
            Value::Number(_) => "a number",
            Value::String(_) => "text",
            Value::Array(_) => "a list",
            Value::Object(_) => "an object",
        };
        self.problem(format!("found {found}"), format!("write {wanted}"))
    }

    pub fn entries(&self) -> Vec<(&'a str, Node<'a>)> {
        let entries = self.value.as_object().into_iter().flatten();
        entries.map(|(key, value)| (key.as_str(), self.child(key, value))).collect()
    }

    /// The elements of a list. A lone value is a list of one.
    pub fn elements(&self) -> Vec<Node<'a>> {
        let mut elements = match self.value {
            Value::Array(values) => values.iter().enumerate().map(|(i, v)| self.child(&i.to_string(), v)).collect(),
            _ => vec![self.clone()],
        };
        elements.retain(|element| !is_blank(element.value));
        elements
    }

    /// Every text and number at or below this value.
    pub fn leaves(&self) -> Vec<String> {
        let (mut leaves, mut pending) = (Vec::new(), vec![self.value]);
        while let Some(value) = pending.pop() {
            match value {
                Value::Array(values) => pending.extend(values.iter().rev()),
                Value::Object(map) => pending.extend(map.values().rev()),
                Value::String(text) if !is_blank(value) => leaves.push(unix_lines(text)),
                Value::Number(number) => leaves.push(number.to_string()),
                _ => {}
            }
        }
        leaves
    }

    /// The text under each key of an object, with that key. Any other value has no label.
    pub fn labelled_texts(&self) -> Vec<(String, String)> {
        let entries = if self.value.is_object() { self.entries() } else { vec![("", self.clone())] };
        entries.into_iter().map(|(label, node)| (label.to_owned(), node.leaves().join("\n"))).collect()
    }

    /// The value as text, with its spacing. Each element of a list becomes a line.
    pub fn verbatim(&self) -> Result<String, Problem> {
        let line = |value: &Value| match value {
            Value::Null => Ok(String::new()),
            Value::String(text) => Ok(unix_lines(text)),
            Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
            Value::Array(_) | Value::Object(_) => Err(self.wrong_type("text in quotes")),
        };
        match self.value {
            Value::Array(values) => Ok(values.iter().map(line).collect::<Result<Vec<_>, _>>()?.join("\n")),
            value => line(value),
        }
    }

    pub fn text(&self) -> Result<String, Problem> {
        Ok(self.verbatim()?.trim().into())
    }

    /// The keys of an item. A bare text has none, and stands for the item's main text.
    pub fn fields(&self) -> Result<Fields<'a>, Problem> {
        if self.value.is_array() { Err(self.wrong_type("text or an object")) } else { Ok(self.keys()) }
    }

    /// The keys of an app. A bare list has none, and stands for the app's main list.
    pub fn fields_or_list(&self) -> Result<Fields<'a>, Problem> {
        let fits = self.value.is_object() || self.value.is_array() || is_blank(self.value);
        if fits { Ok(self.keys()) } else { Err(self.wrong_type("an object")) }
    }

    fn keys(&self) -> Fields<'a> {
        Fields { node: self.clone(), unread: self.entries(), known: Vec::new() }
    }

    fn child(&self, key: &str, value: &'a Value) -> Node<'a> {
        Node { value, pointer: crate::text::json::child(&self.pointer, key) }
    }
}

impl<'a> Fields<'a> {
    /// Reads the first of these keys that is not blank. Another spelling stays unread unless it has the same value.
    pub fn take(&mut self, spellings: &[&'static str]) -> Option<Node<'a>> {
        self.known.push(spellings[0]);
        let filled = || self.unread.iter().filter(|(_, node)| !is_blank(node.value));
        let found = spellings.iter().find_map(|name| filled().find(|(key, _)| is_one_of(key, &[name])))?.1.clone();
        self.unread.retain(|(key, node)| node.value != found.value || !is_one_of(key, spellings));
        Some(found)
    }

    pub fn text(&mut self, spellings: &[&'static str]) -> Result<String, Problem> {
        self.take(spellings).map_or(Ok(String::new()), |node| node.text())
    }

    /// The item itself if it is a bare text, or else this field.
    pub fn main_text(&mut self, spellings: &[&'static str]) -> Result<String, Problem> {
        if self.node.value.is_object() { self.text(spellings) } else { self.node.text() }
    }

    /// Like [`Self::main_text`], but fails if the text is missing.
    pub fn name(&mut self, spellings: &[&'static str]) -> Result<String, Problem> {
        let name = self.main_text(spellings)?;
        if !name.is_empty() {
            return Ok(name);
        }
        let key = spellings[0];
        let fix = match self.unread().find(|(found, _)| suggestion(found, spellings).is_some()) {
            Some((found, _)) => format!("did you mean `{key}` for `{found}`?"),
            None => format!("add \"{key}\": \"...\""),
        };
        Err(self.node.problem(format!("`{key}` is missing or empty"), fix))
    }

    pub fn flag(&mut self, spellings: &[&'static str]) -> Result<bool, Problem> {
        let Some(node) = self.take(spellings) else { return Ok(false) };
        match node.text().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(node.wrong_type("true or false")),
        }
    }

    /// The elements of all these keys together.
    pub fn list(&mut self, spellings: &[&'static str]) -> Vec<Node<'a>> {
        self.known.push(spellings[0]);
        let lists = self.unread.extract_if(.., |(key, _)| is_one_of(key, spellings));
        lists.flat_map(|(_, node)| node.elements()).collect()
    }

    /// The app itself if it is a bare list, or else this field.
    pub fn main_list(&mut self, spellings: &[&'static str]) -> Vec<Node<'a>> {
        if self.node.value.is_array() { self.node.elements() } else { self.list(spellings) }
    }

    pub fn unread(&self) -> impl Iterator<Item = (&'a str, &Node<'a>)> {
        self.unread.iter().map(|(key, node)| (*key, node))
    }

    pub fn known(&self) -> &[&'static str] {
        &self.known
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Compares keys loosely: `openTabs` and `Open tabs` both match `open_tabs`.
fn is_one_of(key: &str, names: &[&str]) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    names.iter().any(|name| letters(key) == letters(name))
}

/// Offers the known key that `key` most likely misspells.
pub fn suggestion(key: &str, known: &[impl AsRef<str>]) -> Option<String> {
    let others = known.iter().map(AsRef::as_ref).filter(|name| *name != key);
    suggest::misspelt(key, others).map(|meant| format!("did you mean `{meant}`?"))
}
