//! What each vendor refuses in a request. The mocks answer a broken rule with HTTP 400, as the vendor would.

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use super::mock::{Api, KEY};
use crate::support::Request;

/// Checks `call`, given the replies that this conversation has had so far.
pub fn check(api: Api, call: &Request, replies: &[Value]) -> Result<()> {
    match api {
        Api::Chat => chat(call, "/v1/chat/completions", ("authorization", &format!("Bearer {KEY}"))),
        Api::Azure => chat(call, "/openai/deployments/m/chat/completions?api-version=2025-04-01", ("api-key", KEY)),
        Api::Responses => responses(call, replies),
        Api::Anthropic => anthropic(call, replies),
        Api::Gemini => gemini(call, replies),
    }
}

fn header<'a>(call: &'a Request, name: &str) -> &'a str {
    call.headers.get(name).map_or("", |value| value.to_str().unwrap())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The object has every field of `required`, and none beyond those and `optional`.
fn fields(object: &Value, required: &str, optional: &str) -> Result<()> {
    let present = object.as_object().context("expected an object")?;
    for name in required.split_whitespace() {
        ensure!(!object[name].is_null(), "{name} is required");
    }
    for name in present.keys() {
        ensure!(required.split(' ').chain(optional.split(' ')).any(|known| known == name), "{name} is not a field");
    }
    Ok(())
}

/// Every picture in a request, oldest first, as PNG bytes.
pub fn pictures(value: &Value) -> Vec<Vec<u8>> {
    match value {
        Value::String(text) => {
            let base64 = text.strip_prefix("data:image/png;base64,").unwrap_or(text);
            base64.starts_with("iVBORw0KGgo").then(|| STANDARD.decode(base64).unwrap()).into_iter().collect()
        }
        Value::Array(items) => items.iter().flat_map(pictures).collect(),
        Value::Object(fields) => fields.values().flat_map(pictures).collect(),
        _ => Vec::new(),
    }
}

/// The width and height in a PNG's header.
pub fn size(png: &[u8]) -> (u32, u32) {
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap())).into()
}

/// OpenAI's strict mode and Anthropic's structured output want closed objects with every property required.
fn closed_schema(schema: &Value) -> Result<()> {
    if let Some(properties) = schema["properties"].as_object() {
        ensure!(schema["additionalProperties"] == false, "additionalProperties must be false");
        for (name, property) in properties {
            ensure!(list(&schema["required"]).contains(&name.as_str().into()), "{name} must be required");
            closed_schema(property)?;
        }
    }
    schema.get("items").map_or(Ok(()), closed_schema)
}

fn chat(call: &Request, path: &str, (name, key): (&str, &str)) -> Result<()> {
    let body = &call.body;
    ensure!(call.path == path && header(call, name) == key, "wrong path or key");
    let optional = "temperature max_tokens max_completion_tokens reasoning_effort response_format tools";
    fields(body, "model messages", optional)?;
    for part in list(&body["messages"]).iter().flat_map(|message| list(&message["content"])) {
        match part["image_url"]["url"].as_str() {
            Some(url) => ensure!(url.starts_with("data:image/png;base64,"), "an image must be a data URL"),
            None => fields(part, "type text", "")?,
        }
    }
    closed_schema(&body["response_format"]["json_schema"]["schema"])
}

fn responses(call: &Request, replies: &[Value]) -> Result<()> {
    let body = &call.body;
    ensure!(
        call.path == "/v1/responses" && header(call, "authorization") == format!("Bearer {KEY}"),
        "wrong path or key"
    );
    fields(body, "model input", "instructions tools truncation text temperature max_output_tokens reasoning store")?;
    ensure!(body["store"] == false, "the vendor would keep the screenshots");
    for tool in list(&body["tools"]) {
        if tool["type"] == "computer_use_preview" {
            fields(tool, "type display_width display_height environment", "")?;
            ensure!(body["truncation"] == "auto", "the preview needs truncation");
        } else if tool["type"] == "function" {
            fields(tool, "type name parameters strict", "description")?;
        } else {
            ensure!(tool["type"] == "computer", "unknown tool");
            fields(tool, "type", "")?;
        }
    }
    let input = list(&body["input"]);
    let images = input.iter().flat_map(|item| list(&item["content"])).filter(|part| part["type"] == "input_image");
    ensure!(
        body["tools"][0]["type"] != "computer" || images.count() <= 1,
        "Computer tool cannot use multiple image inputs."
    );
    for output in replies.iter().map(|reply| list(&reply["output"])) {
        ensure!(input.windows(output.len()).any(|items| items == output), "an item was sent without its reasoning");
    }
    for asked in input.iter().filter(|item| item["type"] == "computer_call") {
        let answers = |item: &&Value| item["type"] == "computer_call_output" && item["call_id"] == asked["call_id"];
        let answer = input.iter().find(answers).context("no output for a computer call")?;
        fields(answer, "type call_id output", "acknowledged_safety_checks")?;
        fields(&answer["output"], "type image_url", "")?;
        let acknowledged = list(&answer["acknowledged_safety_checks"]);
        ensure!(acknowledged == list(&asked["pending_safety_checks"]), "a safety check was not acknowledged");
    }
    for (width, height) in pictures(body).iter().map(|png| size(png)) {
        ensure!(width.min(height) <= 768, "a {width}x{height} picture would be shrunk");
    }
    closed_schema(&body["text"]["format"]["schema"])
}

fn anthropic(call: &Request, replies: &[Value]) -> Result<()> {
    let body = &call.body;
    let keys = [header(call, "authorization"), header(call, "x-api-key")];
    ensure!(keys.contains(&""), "request must not include both 'authorization' and 'x-api-key' headers");
    ensure!(
        call.path.ends_with("/v1/messages") && (keys[0] == format!("Bearer {KEY}") || keys[1] == KEY),
        "wrong path or key"
    );
    ensure!(header(call, "anthropic-version") == "2026-10-21", "unknown version");
    fields(body, "model max_tokens messages", "system tools output_config cache_control thinking")?;
    anthropic_tool(call)?;
    let messages = list(&body["messages"]);
    let turns = messages.iter().skip(1).step_by(2).map(|turn| &turn["content"]);
    ensure!(turns.eq(replies.iter().map(|reply| &reply["content"])), "a thinking block was changed");
    for (index, message) in messages.iter().enumerate() {
        ensure!(message["role"] == ["user", "assistant"][index % 2], "roles must alternate");
        ensure!(list(&message["content"]).iter().all(|block| block["text"] != ""), "text must not be empty");
        let uses = list(&message["content"]).iter().filter(|block| block["type"] == "tool_use");
        for (place, asked) in uses.enumerate() {
            let result = &body["messages"][index + 1]["content"][place];
            fields(result, "type tool_use_id", "content is_error toolset_name")?;
            ensure!(result["tool_use_id"] == asked["id"], "results must come first, one for each call");
            ensure!(result["toolset_name"] == asked["toolset_name"], "toolset_name must be repeated");
            ensure!(result["is_error"] != true || pictures(result).is_empty(), "an error holds only text");
        }
    }
    closed_schema(&body["output_config"]["format"]["schema"])
}

fn anthropic_tool(call: &Request) -> Result<()> {
    let tool = &call.body["tools"][0];
    let sized = "type name display_width_px display_height_px";
    let (beta, required, optional, edge, tokens) = match tool["type"].as_str() {
        None => return Ok(()),
        Some("computer_toolset_20260801") => ("", "type", "configs", 2576, 4784),
        Some("computer_20251124") => ("computer-use-2025-11-24", sized, "enable_zoom", 1568, 1568),
        Some("computer_20250124") => ("computer-use-2025-01-24", sized, "", 1568, 1568),
        Some(other) => bail!("unknown tool {other}"),
    };
    fields(tool, required, optional)?;
    ensure!(header(call, "anthropic-beta") == beta, "the tool needs the beta {beta:?}");
    let sizes: Vec<_> = pictures(&call.body).iter().map(|png| size(png)).collect();
    for &(width, height) in &sizes {
        let fits = width.max(height) <= edge && width.div_ceil(28) * height.div_ceil(28) <= tokens;
        ensure!(fits, "a {width}x{height} picture is too large");
    }
    let declared = tool["display_width_px"] == sizes[0].0 && tool["display_height_px"] == sizes[0].1;
    ensure!(beta.is_empty() || declared, "the display is not the size of its screenshots");
    Ok(())
}

fn gemini(call: &Request, replies: &[Value]) -> Result<()> {
    let body = &call.body;
    let routed = call.path.starts_with("/v1beta/models/") && call.path.ends_with(":generateContent");
    ensure!(routed && header(call, "x-goog-api-key") == KEY, "wrong path or key");
    fields(body, "contents", "systemInstruction tools generationConfig")?;
    for tool in list(&body["tools"]).iter().filter(|tool| tool["functionDeclarations"].is_null()) {
        fields(&tool["computerUse"], "environment", "excludedPredefinedFunctions")?;
    }
    let contents = list(&body["contents"]);
    let turns = contents.iter().filter(|turn| turn["role"] == "model");
    ensure!(turns.eq(replies.iter().map(|reply| &reply["candidates"][0]["content"])), "a thought signature is missing");
    for (index, turn) in contents.iter().enumerate() {
        let calls: Vec<_> = list(&turn["parts"]).iter().filter_map(|part| part.get("functionCall")).collect();
        let answers = list(&body["contents"][index + 1]["parts"]);
        ensure!(calls.is_empty() || calls.len() == answers.len(), "each call needs a response in the next turn");
        for (asked, answer) in calls.into_iter().zip(answers.iter().map(|part| &part["functionResponse"])) {
            fields(answer, if asked["name"] == "ask_user" { "name response" } else { "name response parts" }, "id")?;
            ensure!(answer["name"] == asked["name"] && answer["id"] == asked["id"], "a response to another call");
            ensure!(answer["response"]["url"].is_string(), "a response needs the page's URL");
            let acknowledged = answer["response"]["safety_acknowledgement"] == "true";
            let is_asked = asked["args"]["safety_decision"]["decision"] == "require_confirmation";
            ensure!(acknowledged == is_asked, "wrong safety acknowledgement");
        }
    }
    Ok(())
}
