//! Requests and replies, in a form that is the same for every provider.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Usage;

/// What to ask a model.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub system: String,
    pub messages: Vec<Message>,
    /// A JSON Schema for the reply. Not every server enforces it, so check what comes back.
    pub schema: Option<Value>,
    pub tools: Vec<Tool>,
    /// Tools that the vendor defines, such as computer use, in the vendor's own JSON.
    pub vendor_tools: Vec<Value>,
    /// The Anthropic beta that `vendor_tools` needs.
    pub beta: Option<&'static str>,
    /// Part of the cache key, so that equal requests can have separate entries. It is not sent.
    pub cache_salt: String,
}

/// Settings for how the model writes its reply. Each is sent only when it is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub reasoning_effort: Option<String>,
}

/// One entry of the conversation.
#[derive(Clone, Debug)]
pub enum Message {
    User(Vec<Part>),
    Assistant(Turn),
    /// One result for each call of the turn before, in order.
    ToolResults(Vec<ToolResult>),
}

impl Message {
    pub fn user_text(text: impl Into<String>) -> Self {
        Self::User(vec![Part::Text(text.into())])
    }

    pub fn assistant_text(text: impl Into<String>) -> Self {
        Self::Assistant(Turn::text(text.into()))
    }
}

/// A piece of a user's message or of a tool's result.
#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// Bare base64, as Chromium returns it.
    Png(Arc<str>),
}

/// What the model said, ready to be sent back as history.
#[derive(Clone, Debug)]
pub enum Turn {
    Text(String),
    /// The provider's own JSON. It holds signed reasoning, so it is replayed unchanged.
    Raw(Vec<Value>),
}

impl Turn {
    /// Puts a placeholder in place of empty text, because providers refuse an empty turn.
    pub(super) fn text(text: String) -> Self {
        Self::Text(if text.trim().is_empty() { "(no reply)".to_owned() } else { text })
    }
}

/// A function that the model may call.
#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// A JSON Schema of type `object`.
    pub parameters: Value,
}

/// The model's request to run a tool.
#[derive(Clone, Debug)]
pub struct ToolCall {
    pub name: String,
    /// An object, or the model's text as a string when that was not JSON.
    pub arguments: Value,
    /// The provider's JSON for the call, which has the ids that its result must repeat.
    pub(super) raw: Value,
}

/// What a tool call returned, to be sent back to the model.
#[derive(Clone, Debug)]
pub struct ToolResult {
    pub call: ToolCall,
    pub content: Vec<Part>,
    pub is_error: bool,
    /// Further fields that a vendor's tool wants in its result, such as a safety acknowledgement.
    pub vendor_fields: Map<String, Value>,
}

impl ToolResult {
    pub fn ok(call: &ToolCall, text: impl Into<String>) -> Self {
        Self { call: call.clone(), content: vec![Part::Text(text.into())], is_error: false, vendor_fields: Map::new() }
    }

    pub fn error(call: &ToolCall, text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::ok(call, text) }
    }

    pub(super) fn text(&self) -> String {
        let mut texts = self.content.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            Part::Png(_) => None,
        });
        texts.join("\n")
    }

    pub(super) fn images(&self) -> impl Iterator<Item = &Part> {
        self.content.iter().filter(|part| matches!(part, Part::Png(_)))
    }
}

/// What a model answered.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The answer, without reasoning and special tokens.
    pub text: String,
    /// The parts of `text` that stood between box tokens, with which some models mark their action.
    pub boxed: String,
    pub reasoning: Option<String>,
    /// Empty if the reply was cut short or refused, so that an incomplete batch of calls is never run.
    pub calls: Vec<ToolCall>,
    pub turn: Turn,
    pub stop: Stop,
    pub exchange: Exchange,
}

/// Why the model stopped writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Done,
    /// The model only said what it is about to do, and has not finished.
    Commentary,
    /// The token limit cut the reply short.
    Truncated,
    /// The model itself declined; `text` has its words. A provider's filter is an error instead.
    Refusal,
}

/// One request and its reply, as kept in the event log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exchange {
    /// The body as sent, with a marker in place of each image.
    pub request: Value,
    pub response: Value,
    /// Includes attempts that were billed but unusable.
    pub usage: Usage,
    /// Time lost to rate limits, backoff and failed attempts, which is not the agent's.
    pub waited_ms: u64,
    /// Parameters that were renamed or dropped because the provider refuses them.
    pub adjustments: Vec<String>,
    pub cached: bool,
}
