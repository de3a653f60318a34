//! What is wrong with a scenario: the file, the line, the field and the fix.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_saphyr::granit_parser::{Event, Parser};

use crate::text::terminal;

/// Whether a diagnostic stops a scenario from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The scenario runs, but perhaps not as its author meant.
    Warning,
    Error,
}

/// An error or a warning about a scenario.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    pub line: Option<usize>,
    /// Such as `ground_truth.must_share[2]`; empty for the file as a whole.
    pub field: String,
    pub message: String,
    pub fix: String,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let field = if self.field.is_empty() { String::new() } else { format!("{}: ", self.field) };
        f.write_str(&terminal::line(&format!("{}{line}: {field}{}", self.file, self.message)))?;
        if self.fix.is_empty() { Ok(()) } else { write!(f, "\n  fix: {}", terminal::line(&self.fix)) }
    }
}

/// Where a document was written. Line numbers are worked out only when a diagnostic needs one.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: String,
    pub(super) place: Place,
}

/// Where a document is within its file.
#[derive(Clone, Debug)]
pub(super) enum Place {
    /// The file's text is not at hand, so no line can be given.
    Unknown,
    /// The document's bytes in the file, and the line on which they start.
    Json { text: Arc<str>, span: Range<usize>, line: usize },
    /// The document's pointer, as if the file were a list of YAML documents.
    Yaml { text: Arc<str>, pointer: String },
}

impl Origin {
    pub fn named(file: impl Into<String>) -> Self {
        Self { file: file.into(), place: Place::Unknown }
    }

    pub fn error(&self, pointer: &str, message: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        let (file, line, field) = (self.file.clone(), self.line(pointer), field_name(pointer));
        Diagnostic { severity: Severity::Error, file, line, field, message: message.into(), fix: fix.into() }
    }

    pub fn warning(&self, pointer: &str, message: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.error(pointer, message, fix) }
    }

    /// The line of the value at a JSON pointer, or of its nearest parent that exists.
    pub fn line(&self, pointer: &str) -> Option<usize> {
        match &self.place {
            Place::Unknown => None,
            Place::Json { text, span, line } => {
                let document = &text[span.clone()];
                let mut value = document;
                for child in segments(pointer) {
                    let Some(child) = json_child(value, &child) else { break };
                    value = child;
                }
                let offset = value.as_ptr().addr() - document.as_ptr().addr();
                Some(line + document[..offset].matches('\n').count())
            }
            Place::Yaml { text, pointer: prefix } => yaml_line(text, &segments(&format!("{prefix}{pointer}"))),
        }
    }
}

fn segments(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(|segment| segment.replace("~1", "/").replace("~0", "~")).collect()
}

fn field_name(pointer: &str) -> String {
    let name = |part: String| if part.parse::<usize>().is_ok() { format!("[{part}]") } else { format!(".{part}") };
    segments(pointer).into_iter().map(name).collect::<String>().trim_start_matches('.').to_owned()
}

fn json_child<'a>(value: &'a str, segment: &str) -> Option<&'a str> {
    let child: &RawValue = match serde_json::from_str::<HashMap<String, &RawValue>>(value) {
        Ok(object) => object.get(segment)?,
        Err(_) => serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(segment.parse::<usize>().ok()?)?,
    };
    Some(child.get())
}

fn yaml_line(text: &str, wanted: &[String]) -> Option<usize> {
    /// An open collection: whether it is a mapping, how many nodes it has had, and the name of the current child.
    struct Open(bool, usize, String);
    let mut stack = vec![Open(false, 0, String::new())];
    let mut best = (0, None);
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let (scalar, opens) = match &event {
            Event::Scalar { value, .. } => (value.as_ref(), None),
            Event::Alias { .. } => ("", None),
            Event::MappingStart { .. } => ("", Some(true)),
            Event::SequenceStart { .. } => ("", Some(false)),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                stack.pop();
                continue;
            }
            _ => continue,
        };
        let Open(mapping, nodes, child) = stack.last_mut()?;
        if !*mapping {
            *child = nodes.to_string();
        } else if *nodes % 2 == 0 {
            *child = scalar.to_owned();
        }
        *nodes += 1;
        let depth = stack.iter().zip(wanted).take_while(|(open, segment)| open.2 == **segment).count();
        if depth > best.0 {
            best = (depth, Some(span.start.line()));
        }
        stack.extend(opens.map(|mapping| Open(mapping, 0, String::new())));
    }
    best.1
}
