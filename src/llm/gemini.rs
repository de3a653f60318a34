//! Gemini's `generateContent`.

use serde_json::{Value, json};

use super::error::{Cause, Fault, SIGNS};
use super::usage::Bill;
use super::wire::{Answer, Outgoing, items, joined, set_fields, tool_call};
use super::{Message, Part, Stop, ToolResult, Turn};

pub(super) fn write(out: &Outgoing) -> Value {
    let contents = out.request.messages.iter().map(|message| {
        let (role, parts): (_, Value) = match message {
            Message::User(parts) => ("user", parts.iter().map(part).collect()),
            Message::Assistant(Turn::Text(text)) => ("model", json!([{"text": text}])),
            Message::Assistant(Turn::Raw(raw)) => ("model", raw.clone().into()),
            Message::ToolResults(results) => ("user", results.iter().map(function_response).collect()),
        };
        Value::from_iter([("role", role.into()), ("parts", parts)])
    });
    let mut tools = out.request.vendor_tools.clone();
    if !out.request.tools.is_empty() {
        let functions = out.request.tools.iter().map(
            |tool| json!({"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}),
        );
        tools.push(json!({"functionDeclarations": functions.collect::<Value>()}));
    }
    let effort = out.sampling.reasoning_effort.as_ref();
    let mut body = json!({
        "systemInstruction": (!out.system.is_empty()).then(|| json!({"parts": [{"text": out.system}]})),
        "tools": tools,
        "generationConfig": set_fields(json!({
            "temperature": out.sampling.temperature,
            "maxOutputTokens": out.sampling.max_tokens,
            "thinkingConfig": set_fields(json!({
                "thinkingLevel": effort.map(|effort| effort.to_uppercase()),
                "includeThoughts": out.wants_summary.then_some(true),
            })),
            "responseMimeType": out.schema.map(|_| "application/json"),
            "responseJsonSchema": out.schema,
        })),
    });
    body["contents"] = contents.collect();
    body
}

fn part(part: &Part) -> Value {
    match part {
        Part::Text(text) => json!({"text": text}),
        Part::Png(png) => json!({"inlineData": {"mimeType": "image/png", "data": png}}),
    }
}

fn function_response(result: &ToolResult) -> Value {
    let mut response = result.vendor_fields.clone();
    response.insert(if result.is_error { "error" } else { "output" }.into(), result.text().into());
    json!({"functionResponse": set_fields(json!({
        "id": result.call.raw["id"],
        "name": result.call.name,
        "response": response,
        "parts": result.images().map(part).collect::<Value>(),
    }))})
}

pub(super) fn read(body: &Value) -> Result<Answer, Fault> {
    if let Some(reason) = body["promptFeedback"]["blockReason"].as_str() {
        return Err(Cause::Blocked.because(format!("blockReason is {reason}")));
    }
    let candidate = &body["candidates"][0];
    if !candidate.is_object() {
        return Err(Cause::Transient.because("the reply has no candidates"));
    }
    let stop = match candidate["finishReason"].as_str() {
        Some("STOP") | None => Stop::Done,
        Some("MAX_TOKENS" | "CONTINUATION") => Stop::Truncated,
        Some(reason) => {
            let is_block = SIGNS.gemini_blocked.iter().any(|sign| sign == reason);
            let cause = if is_block { Cause::Blocked } else { Cause::Transient };
            return Err(cause.because(format!("finishReason is {reason}")));
        }
    };
    let parts = items(&candidate["content"]["parts"]);
    let (thoughts, said): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part["thought"] == true);
    let calls = parts.iter().map(|part| &part["functionCall"]).filter(|call| call.is_object());
    Ok(Answer {
        text: joined(said, "text"),
        reasoning: joined(thoughts, "text"),
        calls: calls.map(|call| tool_call(call, &call["name"], &call["args"])).collect(),
        turn: Turn::Raw(parts.to_vec()),
        stop,
    })
}

/// A count of zero is left out of the JSON, and thoughts are counted apart from the answer.
pub(super) fn bill(usage: &Value) -> Bill {
    let count = |field: &str| usage[field].as_u64().unwrap_or(0);
    let input = usage["promptTokenCount"].as_u64();
    Bill {
        input,
        cache_read: count("cachedContentTokenCount"),
        output: input.map(|_| count("candidatesTokenCount").saturating_add(count("thoughtsTokenCount"))),
        ..Bill::default()
    }
}
