//! What the four wire protocols share.

use serde_json::Value;

use super::{Request, Sampling, Stop, ToolCall, Turn};
use crate::text::json;

/// A change to a request that the provider would otherwise refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Adjustment {
    RenameTokenLimit,
    DropTemperature,
    SchemaInPrompt,
    DropSummary,
}

/// Everything that goes into a request's body, after adjustments.
pub(super) struct Outgoing<'a> {
    pub model: &'a str,
    pub request: &'a Request,
    pub system: String,
    pub schema: Option<&'a Value>,
    pub sampling: Sampling,
    /// Whether to ask for the vendor's summary of the model's reasoning.
    pub wants_summary: bool,
    /// What this chat server calls the token limit.
    pub token_limit_field: &'static str,
}

/// The content of a reply, before the model's markup is removed from it.
pub(super) struct Answer {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub turn: Turn,
    pub stop: Stop,
}

/// Removes an object's null and empty fields, and returns it.
pub(super) fn set_fields(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| match value {
            Value::Null => false,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(fields) => !fields.is_empty(),
            _ => true,
        });
    }
    object
}

/// The items of a list that may be missing.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The text in `field` of every block that has it.
pub(super) fn joined<'a>(blocks: impl IntoIterator<Item = &'a Value>, field: &str) -> String {
    blocks.into_iter().filter_map(|block| block[field].as_str()).collect()
}

pub(super) fn png_url(base64: &str) -> String {
    format!("data:image/png;base64,{base64}")
}

/// A call whose arguments are an object, or a string that should hold one.
pub(super) fn tool_call(raw: &Value, name: &Value, arguments: &Value) -> ToolCall {
    ToolCall {
        name: name.as_str().unwrap_or_default().to_owned(),
        arguments: json::arguments(arguments),
        raw: raw.clone(),
    }
}

/// Replaces each image in a request's body with a note of its size.
pub(super) fn elide_images(body: &mut Value) {
    match body {
        Value::Array(items) => items.iter_mut().for_each(elide_images),
        Value::Object(fields) => {
            let is_blob = fields.contains_key("media_type") || fields.contains_key("mimeType");
            for (name, value) in fields {
                let image = value.as_str().and_then(|text| match name.as_str() {
                    "data" if is_blob => Some(text),
                    "url" | "image_url" => text.strip_prefix("data:image/png;base64,"),
                    _ => None,
                });
                match image.map(|base64| base64.trim_end_matches('=').len() * 3 / 4) {
                    Some(size) => *value = format!("[PNG, {size} bytes]").into(),
                    None => elide_images(value),
                }
            }
        }
        _ => {}
    }
}
