//! Says where a domain file is wrong.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::text::json::child;

/// What is wrong with a document, at a JSON pointer.
#[derive(Debug)]
pub struct Fault {
    pub at: String,
    pub message: String,
    pub fix: String,
}

impl Fault {
    pub(super) fn new(at: impl Into<String>, message: impl std::fmt::Display, fix: impl Into<String>) -> Self {
        Self { at: at.into(), message: format!("{message:#}"), fix: fix.into() }
    }

    pub(super) fn under(self, parent: &str) -> Self {
        Self { at: format!("{parent}{}", self.at), ..self }
    }

    /// The same fault under `to`, if it was under `from`.
    pub(super) fn moved(self, from: &str, to: &str) -> Self {
        let at = self.at.strip_prefix(from).map_or_else(|| self.at.clone(), |rest| format!("{to}{rest}"));
        Self { at, ..self }
    }
}

/// Reads a typed value, or says which field could not be read.
pub(super) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let segment = |segment: &Segment| match segment {
            Segment::Seq { index } => format!("/{index}"),
            other => child("", &other.to_string()),
        };
        let at: String = error.path().iter().map(segment).collect();
        Fault::new(at, error.inner(), "docs/arena-domains.md lists the fields")
    })
}
