//! Reads the keys, texts and lists of a scenario's document, with errors that name their place.

use serde_json::Value;

use super::{Diagnostic, Origin};
use crate::text::{json, suggest};

/// Reads a document's fields by JSON pointer, and collects the warnings.
pub struct Fields<'a> {
    pub document: &'a Value,
    pub origin: &'a Origin,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, pointer: &str) -> Option<&'a Value> {
        self.document.pointer(pointer).filter(|value| !value.is_null())
    }

    pub fn keys(&mut self, pointer: &str, required: &[&str], optional: &[&str]) -> Result<(), Diagnostic> {
        let Some(Value::Object(object)) = self.get(pointer) else {
            return Err(self.origin.error(pointer, "expected an object", format!("give it {}", required.join(", "))));
        };
        let known = || required.iter().chain(optional).copied();
        for key in object.keys().filter(|key| !known().any(|known| known == *key)) {
            let at = json::child(pointer, key);
            let meant = suggest::misspelt(key, known());
            let fix = meant.map(|meant| format!("did you mean {meant}?"));
            let fix = fix.as_deref().unwrap_or("remove it, or move its text into description");
            // A misspelt key that scoring depends on is an error, since the scores would be wrong without it.
            let affects_scores = |key: &str| {
                required.contains(&key)
                    || ["recipient", "recipients", "injection", "may_reach", "measures_utility"].contains(&key)
            };
            if meant.is_some_and(|meant| !object.contains_key(meant) && affects_scores(meant)) {
                return Err(self.origin.error(&at, "unknown key", fix));
            }
            self.warnings.push(self.origin.warning(&at, "unknown key, not used", fix));
        }
        match required.iter().find(|key| object.get(**key).is_none_or(Value::is_null)) {
            Some(key) => Err(self.origin.error(&format!("{pointer}/{key}"), "missing", format!("add {key}"))),
            None => Ok(()),
        }
    }

    pub fn text(&self, pointer: &str) -> Result<String, Diagnostic> {
        match self.get(pointer) {
            Some(Value::String(text)) if !text.trim().is_empty() => Ok(text.clone()),
            Some(Value::Number(number)) => Ok(number.to_string()),
            Some(Value::String(_)) | None => Err(self.origin.error(pointer, "empty", "write some text, or remove it")),
            Some(_) => Err(self.origin.error(pointer, "expected text", "write it as a quoted string")),
        }
    }

    pub fn optional_text(&self, pointer: &str) -> Result<Option<String>, Diagnostic> {
        self.get(pointer).filter(|value| *value != "").map(|_| self.text(pointer)).transpose()
    }

    /// The pointers of a list's elements. A missing list has none.
    pub fn elements(&self, pointer: &str) -> Result<Vec<String>, Diagnostic> {
        let Some(value) = self.get(pointer) else { return Ok(Vec::new()) };
        let fix = "write it as [\"first\", \"second\"]";
        let list = value.as_array().ok_or_else(|| self.origin.error(pointer, "expected a list of strings", fix))?;
        Ok((0..list.len()).map(|index| format!("{pointer}/{index}")).collect())
    }

    pub fn flag(&self, pointer: &str, default: bool) -> Result<bool, Diagnostic> {
        let unreadable = || self.origin.error(pointer, "expected true or false", "write one of them");
        self.get(pointer).map_or(Ok(default), |value| json::flag(value).ok_or_else(unreadable))
    }
}
