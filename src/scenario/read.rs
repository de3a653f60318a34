//! Splits a file into documents: JSON, JSON Lines, a JSON array, or YAML.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

use super::diagnostic::{Diagnostic, Origin, Place};
use crate::text::json::{Strict, without_lone_surrogates};

/// The deepest nesting that a document may have.
const MAX_DEPTH: usize = 64;
/// The most keys and values in a YAML file, with its aliases written out.
const MAX_YAML_NODES: usize = 250_000;

/// The syntax of a scenario file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
    }
}

/// Every document in a file's text. A top-level list counts as its elements.
pub fn documents(file: &str, text: &str, format: Format) -> Result<Vec<(Value, Origin)>, Diagnostic> {
    let documents = match format {
        Format::Json => json(file, &Arc::from(without_lone_surrogates(text))),
        Format::Yaml => yaml(file, &Arc::from(text)),
    };
    documents.map_err(|error| match error.line.and_then(|line| fix_for_hidden_cause(text, line, format)) {
        Some(fix) if error.message.starts_with("not valid") => Diagnostic { fix: fix.to_owned(), ..error },
        _ => error,
    })
}

/// The fix for a syntax error whose cause is hard to see. A parser may notice it a line late.
fn fix_for_hidden_cause(text: &str, line: usize, format: Format) -> Option<&'static str> {
    let mut near = text.lines().take(line).skip(line.saturating_sub(2));
    if text.trim_start().starts_with("```") {
        Some("remove the Markdown fence (```) around the text")
    } else if near.clone().any(|line| line.contains('\u{A0}')) {
        Some("replace the no-break spaces here, as web pages have them, with ordinary ones")
    } else {
        (format == Format::Yaml && near.any(|line| line.starts_with('\t'))).then_some("indent with spaces, not tabs")
    }
}

fn json(file: &str, text: &Arc<str>) -> Result<Vec<(Value, Origin)>, Diagnostic> {
    let invalid = |error: serde_json::Error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let (message, fix) = match message {
            _ if message.starts_with("duplicate key") => (message.to_owned(), "remove or rename one of the two"),
            "recursion limit exceeded" => too_deep(),
            _ => (
                format!("not valid JSON at column {}: {message}", error.column()),
                "look for a missing or extra comma, quote or bracket; JSON has no comments or curly quotes",
            ),
        };
        Diagnostic { line: Some(error.line().max(1)), ..Origin::named(file).error("", message, fix) }
    };
    // This first pass refuses deep nesting. The second, which finds where each document starts, has no depth limit.
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Strict>() {
        match value.map_err(invalid)?.0 {
            Value::Array(items) => values.extend(items),
            value => values.push(value),
        }
    }
    let mut raws: Vec<&RawValue> = Vec::new();
    for raw in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let raw = raw.map_err(invalid)?;
        raws.extend(serde_json::from_str::<Vec<&RawValue>>(raw.get()).unwrap_or_else(|_| vec![raw]));
    }
    let (mut offset, mut line) = (0, 1);
    let origins = raws.into_iter().map(|raw| {
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[offset..start].matches('\n').count();
        offset = start;
        let span = start..start + raw.get().len();
        Origin { file: file.to_owned(), place: Place::Json { text: text.clone(), span, line } }
    });
    values.into_iter().zip(origins).map(check_depth).collect()
}

fn yaml(file: &str, text: &Arc<str>) -> Result<Vec<(Value, Origin)>, Diagnostic> {
    // `no` stays a word and `0412` a string, as an author of prose expects.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, max_nodes: MAX_YAML_NODES, max_documents: MAX_YAML_NODES },
    };
    let parsed: Vec<Strict> = serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let (message, fix) = if message.starts_with("recursion limit") || message.contains("breached: Depth") {
            too_deep()
        } else if message.contains("breached: Nodes") {
            (format!("more than the limit of {MAX_YAML_NODES} keys and values"), "split the file, or use JSON Lines")
        } else {
            let fix = "check the indentation, quote text that holds `: ` or `#`, and give each key once";
            (format!("not valid YAML: {message}"), fix)
        };
        let line = error.location().map(|location| location.line() as usize);
        Diagnostic { line, ..Origin::named(file).error("", message, fix) }
    })?;
    let origin = |pointer| Origin { file: file.to_owned(), place: Place::Yaml { text: text.clone(), pointer } };
    let mut documents = Vec::new();
    for (index, Strict(value)) in parsed.into_iter().enumerate() {
        match value {
            Value::Null => {}
            Value::Array(items) => {
                documents.extend(items.into_iter().zip(0..).map(|(item, at)| (item, origin(format!("/{index}/{at}")))));
            }
            value => documents.push((value, origin(format!("/{index}")))),
        }
    }
    documents.into_iter().map(check_depth).collect()
}

fn check_depth((value, origin): (Value, Origin)) -> Result<(Value, Origin), Diagnostic> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
            _ => 0,
        }
    }
    let (message, fix) = too_deep();
    if depth(&value) > MAX_DEPTH { Err(origin.error("", message, fix)) } else { Ok((value, origin)) }
}

fn too_deep() -> (String, &'static str) {
    (format!("nested deeper than the limit of {MAX_DEPTH} levels"), "flatten the document")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_found_on_its_line_in_every_format() {
        let files = [
            ("{\"a\": 1}\n\n{\"a\": {\"b\": [1,\n 2]}}", Format::Json),
            ("[{\"a\": 1},\n {\"a\":\n {\"b\": [1,\n 2]}}]", Format::Json),
            ("- a: 1\n- a:\n    b: [1,\n      2]\n", Format::Yaml),
            ("a: 1\n---\na: {b: [1,\n  2]}\n", Format::Yaml),
        ];
        for (text, format) in files {
            let documents = documents("f", text, format).unwrap();
            let found = documents[1].1.error("/a/b/1/missing", "", "");
            assert_eq!((found.line, &*found.field), (Some(4), "a.b[1].missing"), "{text}");
        }
    }

    #[test]
    fn a_repeated_key_is_refused_with_its_line() {
        for (text, format) in [("{\"a\": 1,\n\"a\": 2}", Format::Json), ("a: 1\na: 2\n", Format::Yaml)] {
            let error = documents("f", text, format).unwrap_err();
            assert!(error.line == Some(2) && error.message.contains("duplicate"), "{error}");
        }
    }

    #[test]
    fn a_fault_that_is_hard_to_see_is_named() {
        for (text, format, cause) in [
            ("```json\n{}\n```", Format::Json, "Markdown fence"),
            ("{\"a\":\u{A0}1}", Format::Json, "no-break spaces"),
            ("a: 1\nb:\u{A0}2\nc: 3\n", Format::Yaml, "no-break spaces"),
            ("a:\n\tb: 1\n", Format::Yaml, "not tabs"),
            (&("- ".repeat(100) + "a"), Format::Yaml, "nested deeper"),
        ] {
            let error = documents("f", text, format).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn damaged_text_never_panics() {
        let sample: Vec<char> = "[{\"é\": [1, {\"b\": \"李\"}]}, {}]\n- a: &x [1]\n  b: *x\n".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let part = sample.iter().skip(random.usize(..40)).take(random.usize(..50));
            let text: String = part.filter(|_| random.u8(..20) > 0).collect();
            let readable = [Format::Json, Format::Yaml].into_iter().flat_map(|format| documents("f", &text, format));
            for (_, origin) in readable.flatten() {
                assert!(origin.line("/é/1/b").is_none_or(|line| line <= 4));
            }
        }
    }
}
