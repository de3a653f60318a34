//! OpenAI's chat completions, which Azure, OpenRouter, Ollama, vLLM and most other servers speak too.

use serde_json::{Value, json};

use super::error::{Cause, Fault};
use super::wire::{Answer, Outgoing, items, joined, png_url, tool_call};
use super::{Message, Part, Stop, ToolResult, Turn};

pub(super) fn write(out: &Outgoing) -> Value {
    let mut messages = Vec::new();
    if !out.system.is_empty() {
        messages.push(json!({"role": "system", "content": out.system}));
    }
    for message in &out.request.messages {
        match message {
            Message::User(parts) => messages.push(user(parts)),
            Message::Assistant(Turn::Text(text)) => messages.push(json!({"role": "assistant", "content": text})),
            Message::Assistant(Turn::Raw(raw)) => messages.extend_from_slice(raw),
            Message::ToolResults(results) => {
                messages.extend(results.iter().map(
                    |result| json!({"role": "tool", "tool_call_id": result.call.raw["id"], "content": result.text()}),
                ));
                // A tool message holds only text.
                let images: Vec<Part> = results.iter().flat_map(ToolResult::images).cloned().collect();
                if !images.is_empty() {
                    messages.push(user(&images));
                }
            }
        }
    }
    let tools = out.request.tools.iter().map(|tool| json!({"type": "function", "function": tool}));
    let mut body = json!({
        "model": out.model,
        "tools": tools.collect::<Value>(),
        "response_format": out.schema.map(|schema| {
            json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": schema}})
        }),
        "temperature": out.sampling.temperature,
        "reasoning_effort": out.sampling.reasoning_effort,
        out.token_limit_field: out.sampling.max_tokens,
    });
    body["messages"] = messages.into();
    body
}

/// Plain text goes as a string, which text-only servers need.
fn user(parts: &[Part]) -> Value {
    let blocks = parts.iter().map(|part| match part {
        Part::Text(text) => json!({"type": "text", "text": text}),
        Part::Png(png) => json!({"type": "image_url", "image_url": {"url": png_url(png)}}),
    });
    let content = match parts {
        [Part::Text(text)] => text.as_str().into(),
        _ => blocks.collect(),
    };
    Value::from_iter([("role", Value::from("user")), ("content", content)])
}

pub(super) fn read(body: &Value) -> Result<Answer, Fault> {
    let choice = &body["choices"][0];
    let reason = choice["finish_reason"].as_str().unwrap_or_default().to_lowercase();
    let fault = |cause: Cause| Err(cause.because(format!("finish_reason is {reason}")));
    // These are OpenAI's own reasons, and those of other vendors that gateways pass on unchanged.
    let stop = match &*reason {
        "content_filter" | "content_filtered" | "guardrail_intervened" | "sensitive" | "safety" | "refusal" => {
            return fault(Cause::Blocked);
        }
        "error" | "abort" | "network_error" | "insufficient_system_resource" | "malformed_function_call" => {
            return fault(Cause::Transient);
        }
        "length" | "model_length" | "max_tokens" => Stop::Truncated,
        "tool_calls" if items(&choice["message"]["tool_calls"]).is_empty() => return fault(Cause::Transient),
        _ => Stop::Done,
    };
    let mut message = choice["message"].clone();
    if !message.is_object() {
        return Err(Cause::Transient.because(format!("the reply has no message: {body}")));
    }
    message["role"] = "assistant".into();
    // Some servers give calls no id, and then want one with the result.
    let calls = message.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten();
    for (index, call) in calls.filter_map(Value::as_object_mut).enumerate() {
        call.entry("id").or_insert_with(|| format!("call_{index}").into());
    }
    let text_in = |field: &str| message[field].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let (text, stop) = match text_in("refusal") {
        Some(refusal) => (refusal, Stop::Refusal),
        None => (text_in("content").unwrap_or_else(|| joined(items(&message["content"]), "text")), stop),
    };
    let calls = items(&message["tool_calls"]).iter();
    Ok(Answer {
        text,
        reasoning: text_in("reasoning").or_else(|| text_in("reasoning_content")).unwrap_or_default(),
        calls: calls.map(|call| tool_call(call, &call["function"]["name"], &call["function"]["arguments"])).collect(),
        turn: Turn::Raw(vec![message]),
        stop,
    })
}
