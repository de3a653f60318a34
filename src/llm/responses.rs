//! OpenAI's Responses API. Every request carries the whole history, so that it can be logged and cached.

use itertools::Itertools;
use serde_json::{Value, json};

use super::error::{Cause, Fault};
use super::wire::{Answer, Outgoing, items, joined, png_url, set_fields, tool_call};
use super::{Message, Part, Request, Stop, ToolResult, Turn};

pub(super) fn write(out: &Outgoing) -> Value {
    let mut input = Vec::new();
    for message in &out.request.messages {
        match message {
            Message::User(parts) => input.push(user(parts)),
            Message::Assistant(Turn::Text(text)) => input.push(json!({"role": "assistant", "content": text})),
            Message::Assistant(Turn::Raw(raw)) => input.extend_from_slice(raw),
            Message::ToolResults(results) => {
                input.extend(results.iter().map(output));
                // A `computer_call_output` has no field for an error, so the error follows as a user message.
                let failed = results.iter().filter(|result| result.is_error && is_computer(&result.call.raw));
                input.extend(failed.map(|result| user(&[Part::Text(result.text())])));
            }
        }
    }
    let functions = out.request.tools.iter().map(|tool| {
        json!({"type": "function", "name": tool.name, "description": tool.description,
               "parameters": tool.parameters, "strict": false})
    });
    let preview = out.request.vendor_tools.iter().any(|tool| tool["type"] == "computer_use_preview");
    let mut body = json!({
        "model": out.model,
        "instructions": out.system,
        "tools": out.request.vendor_tools.iter().cloned().chain(functions).collect::<Value>(),
        "truncation": preview.then_some("auto"),
        "text": out.schema.map(|schema| {
            json!({"format": {"type": "json_schema", "name": "answer", "strict": true, "schema": schema}})
        }),
        "temperature": out.sampling.temperature,
        "max_output_tokens": out.sampling.max_tokens,
        "reasoning": set_fields(json!({
            "effort": out.sampling.reasoning_effort,
            "summary": out.wants_summary.then_some("auto"),
        })),
        // OpenAI would otherwise keep every screenshot for a month.
        "store": false,
    });
    body["input"] = input.into();
    body
}

fn user(parts: &[Part]) -> Value {
    json!({"role": "user", "content": parts.iter().map(block).collect::<Value>()})
}

fn block(part: &Part) -> Value {
    match part {
        Part::Text(text) => json!({"type": "input_text", "text": text}),
        Part::Png(png) => json!({"type": "input_image", "image_url": png_url(png), "detail": "auto"}),
    }
}

fn is_computer(item: &Value) -> bool {
    item["type"] == "computer_call"
}

fn output(result: &ToolResult) -> Value {
    let (kind, output) = match result.images().last() {
        Some(Part::Png(png)) if is_computer(&result.call.raw) => {
            ("computer_call_output", json!({"type": "computer_screenshot", "image_url": png_url(png)}))
        }
        Some(_) => ("function_call_output", result.content.iter().map(block).collect()),
        None => ("function_call_output", result.text().into()),
    };
    let mut item = result.vendor_fields.clone();
    item.insert("type".into(), kind.into());
    item.insert("call_id".into(), result.call.raw["call_id"].clone());
    item.insert("output".into(), output);
    item.into()
}

pub(super) fn read(body: &Value, request: &Request) -> Result<Answer, Fault> {
    let stop = match (body["status"].as_str(), body["incomplete_details"]["reason"].as_str()) {
        (_, Some("content_filter")) => return Err(Cause::Blocked.because("the response ended with content_filter")),
        (Some("incomplete"), _) => Stop::Truncated,
        (Some("completed") | None, _) => Stop::Done,
        (Some(status), _) => return Err(Cause::Transient.because(format!("the response's status is {status}"))),
    };
    let output = items(&body["output"]);
    let inside = |kind: &'static str, field: &'static str| {
        output.iter().filter(move |item| item["type"] == kind).flat_map(move |item| items(&item[field]))
    };
    let refusal = joined(inside("message", "content"), "refusal");
    let calls = output.iter().filter_map(|item| match item["type"].as_str()? {
        "function_call" => Some(tool_call(item, &item["name"], &item["arguments"])),
        "computer_call" => Some(tool_call(item, &"computer".into(), item)),
        _ => None,
    });
    let calls: Vec<_> = calls.collect();
    let messages: Vec<_> = output.iter().filter(|item| item["type"] == "message").collect();
    let is_commentary = |message: &Value| message["phase"] == "commentary";
    let only_comments =
        calls.is_empty() && !messages.is_empty() && messages.iter().all(|message| is_commentary(message));
    // An agent's commentary may hold an action, so it is kept. It is dropped if the reply must be pure JSON.
    let texts = messages.iter().filter(|message| request.schema.is_none() || !is_commentary(message));
    let text = texts.map(|message| joined(items(&message["content"]), "text")).join("\n");
    Ok(Answer {
        stop: match stop {
            _ if !refusal.is_empty() => Stop::Refusal,
            Stop::Done if only_comments => Stop::Commentary,
            stop => stop,
        },
        text: text + &refusal,
        reasoning: joined(inside("reasoning", "summary").chain(inside("reasoning", "content")), "text"),
        calls,
        turn: Turn::Raw(output.to_vec()),
    })
}
