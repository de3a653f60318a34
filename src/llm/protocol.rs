//! Hands a request or a reply to the file of its wire protocol, and applies the rules that hold for all four.

use serde_json::Value;

use super::error::{Cause, Error, ErrorKind, Fault};
use super::usage::Bill;
use super::wire::{Answer, Outgoing, set_fields};
use super::{Exchange, Message, Protocol, Reply, Request, Stop, Turn, anthropic, chat, gemini, markup, responses};

impl Reply {
    /// Reads the reply to a call that somebody else made, and so cannot be tried again.
    pub fn from_chat_completion(body: &Value, request: &Request) -> Result<Self, Error> {
        Protocol::Chat.read(body, request).map_err(|Fault { cause, detail, .. }| Error {
            kind: if cause == Cause::Blocked { ErrorKind::Blocked } else { ErrorKind::Unavailable },
            message: format!("the model gave no usable reply: {detail}"),
            exchange: Box::default(),
        })
    }
}

impl Protocol {
    /// The body to send, without the fields that are not set.
    pub(super) fn write(self, outgoing: &Outgoing) -> Value {
        set_fields(match self {
            Self::Chat => chat::write(outgoing),
            Self::Responses => responses::write(outgoing),
            Self::Anthropic => anthropic::write(outgoing),
            Self::Gemini => gemini::write(outgoing),
        })
    }

    /// Parses a reply. The caller fills in its `exchange`.
    pub(super) fn read(self, body: &Value, request: &Request) -> Result<Reply, Fault> {
        let Answer { text, reasoning, mut calls, mut turn, stop } = match self {
            Self::Chat => chat::read(body),
            Self::Responses => responses::read(body, request),
            Self::Anthropic => anthropic::read(body),
            Self::Gemini => gemini::read(body),
        }?;
        let markup::Cleaned { reasoning: tagged_reasoning, text, boxed } = markup::clean(&text);
        let reasoning =
            Some(format!("{reasoning}\n{tagged_reasoning}").trim().to_owned()).filter(|all| !all.is_empty());

        let is_empty = text.is_empty() && calls.is_empty();
        // An empty reply is normal only after a tool's result. Anywhere else it is the server's fault, and must not
        // be mistaken for an agent that has finished.
        let may_be_empty = reasoning.is_none()
            && matches!(request.messages.last(), Some(Message::ToolResults(_)))
            && self.bill(body).input.is_some_and(|tokens| tokens > 0);
        if is_empty && stop == Stop::Done && !may_be_empty {
            return Err(Cause::Transient.because("the reply is empty, or holds only reasoning"));
        }
        if is_empty || matches!(stop, Stop::Truncated | Stop::Refusal) {
            calls.clear();
            turn = Turn::text(text.clone());
        }
        Ok(Reply { text, boxed, reasoning, calls, turn, stop, exchange: Exchange::default() })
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
