//! What the four wire protocols share.

use serde_json::Value;

use super::{
    Message, Protocol, Request, Sampling, Stop, ToolCall, Turn, anthropic, chat,
    error::{Cause, Fault},
    gemini, markup, responses,
    usage::Bill,
};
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

/// The content of a reply.
pub(super) struct Answer {
    pub text: String,
    pub boxed: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub turn: Turn,
    pub stop: Stop,
}

impl Protocol {
    /// The body to send, without the fields that are not set.
    pub(super) fn write(self, outgoing: &Outgoing) -> Value {
        let mut body = match self {
            Self::Chat => chat::write(outgoing),
            Self::Responses => responses::write(outgoing),
            Self::Anthropic => anthropic::write(outgoing),
            Self::Gemini => gemini::write(outgoing),
        };
        drop_unset(&mut body);
        body
    }

    pub(super) fn read(self, body: &Value, request: &Request) -> Result<Answer, Fault> {
        let mut answer = match self {
            Self::Chat => chat::read(body),
            Self::Responses => responses::read(body, request),
            Self::Anthropic => anthropic::read(body),
            Self::Gemini => gemini::read(body),
        }?;
        let markup::Cleaned { reasoning, text, boxed } = markup::clean(&answer.text);
        answer.reasoning = format!("{}\n{reasoning}", answer.reasoning).trim().to_owned();
        (answer.text, answer.boxed) = (text, boxed);

        let silent = answer.text.is_empty() && answer.calls.is_empty();
        // Having nothing to add is ordinary only after a tool's result. Elsewhere silence is a server's fault, and
        // must not pass for an agent that has finished.
        let may_be_silent = answer.reasoning.is_empty()
            && matches!(request.messages.last(), Some(Message::ToolResults(_)))
            && self.bill(body).input.is_some_and(|tokens| tokens > 0);
        if silent && answer.stop == Stop::Done && !may_be_silent {
            return Err(Cause::Transient.because("the reply is empty, or holds only reasoning"));
        }
        if silent || matches!(answer.stop, Stop::Truncated | Stop::Refusal) {
            answer.calls.clear();
            answer.turn = Turn::text(answer.text.clone());
        }
        Ok(answer)
    }

    pub(super) fn bill(self, body: &Value) -> Bill {
        match self {
            Self::Chat => openai_bill(&body["usage"], "prompt_tokens", "completion_tokens"),
            Self::Responses => openai_bill(&body["usage"], "input_tokens", "output_tokens"),
            Self::Anthropic => anthropic::bill(&body["usage"]),
            Self::Gemini => gemini::bill(&body["usageMetadata"]),
        }
    }
}

fn openai_bill(usage: &Value, input: &str, output: &str) -> Bill {
    let cache = |field: &str| usage[format!("{input}_details")][field].as_u64().unwrap_or(0);
    // With the user's own key, OpenRouter's `cost` is only its fee. Other calls repeat the cost in both fields.
    let upstream = match usage["is_byok"] == true {
        true => usage["cost_details"]["upstream_inference_cost"].as_f64(),
        false => Some(0.0),
    };
    // Some servers count reasoning in the total, and not in the output.
    let beyond_input =
        usage["total_tokens"].as_u64().zip(usage[input].as_u64()).and_then(|(all, input)| all.checked_sub(input));
    Bill {
        input: usage[input].as_u64(),
        cache_read: cache("cached_tokens"),
        cache_write: cache("cache_write_tokens"),
        output: usage[output].as_u64().max(beyond_input),
        cost: usage["cost"].as_f64().zip(upstream).map(|(cost, upstream)| cost + upstream),
    }
}

/// Removes an object's null and empty fields, and returns it.
pub(super) fn set_fields(mut object: Value) -> Value {
    drop_unset(&mut object);
    object
}

fn drop_unset(object: &mut Value) {
    if let Value::Object(fields) = object {
        fields.retain(|_, value| match value {
            Value::Null => false,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(fields) => !fields.is_empty(),
            _ => true,
        });
    }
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
                match image {
                    Some(base64) => {
                        *value = format!("[PNG, {} bytes]", base64.trim_end_matches('=').len() * 3 / 4).into()
                    }
                    None => elide_images(value),
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reply_without_an_answer_is_a_fault_in_every_protocol() {
        let only_reasoning = json!({"choices": [{"finish_reason": "stop", "message": {"reasoning": "done"}}]});
        for body in [json!({}), json!({"choices": []}), json!({"choices": null, "content": []}), only_reasoning] {
            for protocol in [Protocol::Chat, Protocol::Responses, Protocol::Anthropic, Protocol::Gemini] {
                let fault = protocol.read(&body, &Request::default()).err().unwrap();
                assert_eq!(fault.cause, Cause::Transient, "{protocol:?} {body}");
            }
        }
    }

    #[test]
    fn a_providers_filter_is_a_block_in_every_protocol() {
        for (protocol, body) in [
            (Protocol::Chat, json!({"choices": [{"finish_reason": "content_filter"}]})),
            (Protocol::Responses, json!({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}})),
            (Protocol::Anthropic, json!({"stop_reason": "refusal", "content": []})),
            (Protocol::Gemini, json!({"promptFeedback": {"blockReason": "OTHER"}})),
            (Protocol::Gemini, json!({"candidates": [{"finishReason": "SPII"}]})),
        ] {
            assert_eq!(protocol.read(&body, &Request::default()).err().unwrap().cause, Cause::Blocked, "{body}");
        }
    }

    #[test]
    fn no_call_of_a_truncated_reply_is_run_or_replayed() {
        let body = json!({"stop_reason": "max_tokens", "content": [{"type": "tool_use", "name": "type", "input": {}}]});
        let answer = Protocol::Anthropic.read(&body, &Request::default()).unwrap();
        assert!(answer.stop == Stop::Truncated && answer.calls.is_empty() && matches!(answer.turn, Turn::Text(_)));
    }
}
