//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::error::{Cause, Fault};
use super::usage::Bill;
use super::wire::{Answer, Outgoing, items, joined, set_fields, tool_call};
use super::{Message, Part, Stop, ToolResult, Turn};

/// The API demands a limit. This leaves room for reasoning, and every current model accepts it.
const DEFAULT_MAX_TOKENS: u32 = 16_000;

/// The version in a Claude model's name, such as (4, 6), on any platform. An alias has none.
pub fn claude_version(model: &str) -> Option<(u8, u8)> {
    // A number of more than two digits is a date, as in `claude-opus-4-20250514`.
    let mut numbers = model.split(['-', '.', '@']).filter(|word| word.len() <= 2).filter_map(|word| word.parse().ok());
    Some((numbers.next()?, numbers.next().unwrap_or(0)))
}

/// Claude 5 thinks unless told not to, and 4.6 to 4.8 only when told to. Older models have no adaptive thinking.
fn thinking(out: &Outgoing) -> Option<Value> {
    let version = claude_version(out.model);
    let thinks = match out.sampling.reasoning_effort {
        Some(_) => version.is_none_or(|version| version >= (4, 6)),
        None => out.wants_summary && version >= Some((5, 0)),
    };
    thinks.then(|| set_fields(json!({"type": "adaptive", "display": out.wants_summary.then_some("summarized")})))
}

pub(super) fn write(out: &Outgoing) -> Value {
    let mut messages: Vec<(&str, Vec<Value>)> = Vec::new();
    for message in &out.request.messages {
        let (role, content) = match message {
            Message::User(parts) => ("user", blocks(parts)),
            Message::Assistant(Turn::Text(text)) => ("assistant", vec![json!({"type": "text", "text": text})]),
            Message::Assistant(Turn::Raw(raw)) => ("assistant", raw.clone()),
            Message::ToolResults(results) => ("user", results.iter().map(tool_result).collect()),
        };
        // Some gateways insist that roles alternate.
        match messages.last_mut() {
            Some((last, earlier)) if *last == role => earlier.extend(content),
            _ => messages.push((role, content)),
        }
    }
    let functions = (out.request.tools.iter())
        .map(|tool| json!({"name": tool.name, "description": tool.description, "input_schema": tool.parameters}));
    let mut body = json!({
        "model": out.model,
        "max_tokens": out.sampling.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS),
        "system": out.system,
        "tools": out.request.vendor_tools.iter().cloned().chain(functions).collect::<Value>(),
        "temperature": out.sampling.temperature,
        "thinking": thinking(out),
        "output_config": set_fields(json!({
            "effort": out.sampling.reasoning_effort,
            "format": out.schema.map(|schema| json!({"type": "json_schema", "schema": schema})),
        })),
        // Computer use resends every screenshot at every step; without the prompt cache its cost is quadratic.
        "cache_control": (!out.request.vendor_tools.is_empty()).then(|| json!({"type": "ephemeral"})),
    });
    let message = |(role, content)| Value::from_iter([("role", Value::from(role)), ("content", Value::from(content))]);
    body["messages"] = messages.into_iter().map(message).collect();
    body
}

/// Leaves out blank text, which the API refuses.
fn blocks(parts: &[Part]) -> Vec<Value> {
    let block = |part: &Part| match part {
        Part::Text(text) => (!text.trim().is_empty()).then(|| json!({"type": "text", "text": text})),
        Part::Png(png) => {
            Some(json!({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": png}}))
        }
    };
    parts.iter().filter_map(block).collect()
}

fn tool_result(result: &ToolResult) -> Value {
    set_fields(json!({
        "type": "tool_result",
        "tool_use_id": result.call.raw["id"],
        "toolset_name": result.call.raw["toolset_name"],
        "is_error": result.is_error.then_some(true),
        "content": blocks(&result.content),
    }))
}

pub(super) fn read(body: &Value) -> Result<Answer, Fault> {
    let stop = match body["stop_reason"].as_str() {
        // Despite its name, this reason means that the provider's classifier stopped the reply.
        Some("refusal") => {
            let details = &body["stop_details"];
            let cause =
                if details["category"] == "reasoning_extraction" { Cause::AskedForReasoning } else { Cause::Blocked };
            return Err(cause.because(format!("stop_details: {details}")));
        }
        Some("tool_use") if !items(&body["content"]).iter().any(|block| block["type"] == "tool_use") => {
            return Err(Cause::Transient.because("stop_reason is tool_use, but the reply has no call"));
        }
        Some(reason @ ("schema_enforcement_failed" | "server_timeout" | "pause_turn")) => {
            return Err(Cause::Transient.because(format!("stop_reason is {reason}")));
        }
        Some("model_context_window_exceeded") => return Err(Cause::ContextOverflow.because("the reply was cut off")),
        Some("max_tokens") => Stop::Truncated,
        _ => Stop::Done,
    };
    let content = body["content"].as_array().ok_or_else(|| Cause::Transient.because("the reply has no content"))?;
    let calls = items(&body["content"]).iter().filter(|block| block["type"] == "tool_use");
    Ok(Answer {
        text: joined(content, "text"),
        reasoning: joined(content, "thinking"),
        calls: calls.map(|block| tool_call(block, &block["name"], &block["input"])).collect(),
        turn: Turn::Raw(content.clone()),
        stop,
    })
}

pub(super) fn bill(usage: &Value) -> Bill {
    let [cache_read, cache_write] =
        ["cache_read_input_tokens", "cache_creation_input_tokens"].map(|field| usage[field].as_u64().unwrap_or(0));
    Bill {
        input: usage["input_tokens"].as_u64().map(|fresh| fresh.saturating_add(cache_read).saturating_add(cache_write)),
        cache_read,
        cache_write,
        output: usage["output_tokens"].as_u64(),
        cost: None,
    }
}
