//! Writes Chromium's accessibility tree in BrowserGym's text form, and keeps the ids that it hands out.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::Value;

use crate::text::python::repr;

/// Properties that say nothing that an agent needs.
const HIDDEN: [&str; 9] =
    ["editable", "readonly", "level", "settable", "multiline", "invalid", "focusable", "url", "labelledby"];
/// Properties that are written as a name alone, and only when they are true.
const FLAGS: [&str; 3] = ["required", "focused", "atomic"];

/// The element ids of one document. They count up in reading order, so they are the same in every run.
#[derive(Default)]
pub(super) struct Ids {
    document: u64,
    by_node: HashMap<i64, usize>,
    nodes: Vec<i64>,
}

impl Ids {
    pub fn follow(&mut self, document: u64) {
        if !self.are_for(document) {
            *self = Self { document, ..Self::default() };
        }
    }

    pub fn are_for(&self, document: u64) -> bool {
        self.document == document
    }

    fn of(&mut self, node: i64) -> usize {
        *self.by_node.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len()
        })
    }

    /// The id that an element has been given, by Chromium's number for it.
    pub fn known(&self, node: i64) -> Option<String> {
        self.by_node.get(&node).map(usize::to_string)
    }

    /// Chromium's number for the element that an agent names.
    pub fn node(&self, id: &str) -> Option<i64> {
        self.nodes.get(id.trim().parse::<usize>().ok()?.checked_sub(1)?).copied()
    }
}

/// A control that can take focus.
pub(super) struct Control {
    pub id: String,
    pub role: String,
    pub name: String,
}

/// A page's accessibility tree as text, and the controls in it.
#[derive(Default)]
pub(super) struct Tree {
    pub text: String,
    pub controls: Vec<Control>,
}

impl Tree {
    pub fn new(nodes: &[Value], ids: &mut Ids) -> Self {
        let by_id: HashMap<_, _> = nodes.iter().filter_map(|node| Some((node["nodeId"].as_str()?, node))).collect();
        let mut tree = Self::default();
        let mut stack: Vec<_> = nodes.first().map(|root| (root, 0, "")).into_iter().collect();
        while let Some((node, depth, parent_name)) = stack.pop() {
            let name = node["name"]["value"].as_str().map(str::trim);
            let written = tree.write(node, name, depth, parent_name, ids);
            // A field's children only repeat its value, and a text's are its line boxes.
            if matches!(node["role"]["value"].as_str(), Some("textbox" | "searchbox" | "StaticText")) {
                continue;
            }
            let (depth, name) = if written { (depth + 1, name.unwrap_or_default()) } else { (depth, parent_name) };
            let children = node["childIds"].as_array().into_iter().flatten().rev();
            stack.extend(children.filter_map(|id| by_id.get(id.as_str()?)).map(|child| (*child, depth, name)));
        }
        tree.text.pop();
        tree
    }

    fn write(&mut self, node: &Value, name: Option<&str>, depth: usize, parent_name: &str, ids: &mut Ids) -> bool {
        let (Some(role), Some(name)) = (node["role"]["value"].as_str(), name) else { return false };
        let properties = node["properties"].as_array().into_iter().flatten();
        let mut properties = properties.map(|it| (it["name"].as_str().unwrap_or_default(), &it["value"]["value"]));
        let attributes: Vec<String> = properties
            .clone()
            .filter(|(key, value)| !HIDDEN.contains(key) && !value.is_null())
            .filter_map(|(key, value)| match FLAGS.contains(&key) {
                true => (*value == true).then(|| key.to_owned()),
                false => Some(format!("{key}={}", repr_value(value))),
            })
            .collect();
        let focusable = properties.any(|(key, value)| key == "focusable" && *value == true);
        let skipped = match role {
            "LineBreak" | "InlineTextBox" | "none" => true,
            "generic" => attributes.is_empty() && name.is_empty() && !focusable,
            "StaticText" => parent_name.contains(name),
            _ => false,
        };
        if skipped || node["ignored"] == true {
            return false;
        }
        self.text.extend(std::iter::repeat_n('\t', depth));
        let gets_id = !matches!(role, "StaticText" | "RootWebArea");
        if let Some(element) = node["backendDOMNodeId"].as_i64().filter(|_| gets_id) {
            let id = ids.of(element).to_string();
            write!(self.text, "[{id}] ").ok();
            if focusable {
                self.controls.push(Control { id, role: role.to_owned(), name: name.to_owned() });
            }
        }
        write!(self.text, "{role} {}", repr(name)).ok();
        if let Some(value) = node["value"].get("value") {
            write!(self.text, " value={}", repr_value(value)).ok();
        }
        self.text.extend(attributes.iter().flat_map(|attribute| [", ", attribute]));
        self.text.push('\n');
        true
    }
}

fn repr_value(value: &Value) -> String {
    match value {
        Value::String(text) => repr(text),
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        other => other.to_string(),
    }
}
