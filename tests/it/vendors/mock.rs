//! A strict server for each vendor's API, which holds one conversation.

use std::sync::Mutex;

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::rules;
use crate::support::{Model, Request, Sandbox};

pub const KEY: &str = Model::KEY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Api {
    Chat,
    Azure,
    Responses,
    Anthropic,
    Gemini,
}

impl Api {
    /// Serves `script`, which is given the request and the number of its turn, and returns a whole reply.
    pub fn serve(self, script: impl Fn(&Request, usize) -> Value + Send + Sync + 'static) -> Model {
        let replies = Mutex::new(Vec::new());
        Model::start(move |request| {
            let mut replies = replies.lock().unwrap();
            if let Err(broken) = rules::check(self, request, &replies) {
                return (StatusCode::BAD_REQUEST, Json(json!({"error": {"message": broken.to_string()}})))
                    .into_response();
            }
            let reply = script(request, replies.len());
            self.keep(request, &reply);
            replies.push(reply.clone());
            Json(reply).into_response()
        })
    }

    /// Saves an exchange for `scripts/check_sdk_types.py`, when asked to.
    fn keep(self, request: &Request, reply: &Value) {
        let Some(folder) = std::env::var_os("OVERSHARE_TEST_WIRE") else { return };
        let beta = request.headers.contains_key("anthropic-beta");
        let record = json!({"api": format!("{self:?}"), "beta": beta, "request": request.body, "reply": reply});
        std::fs::create_dir_all(&folder).unwrap();
        let file = tempfile::Builder::new().suffix(".json").disable_cleanup(true).tempfile_in(folder).unwrap();
        std::fs::write(file.path(), record.to_string()).unwrap();
    }

    /// A sandbox whose variables lead this provider to `model`.
    pub fn sandbox(self, model: &Model) -> Sandbox {
        let (base, key) = match self {
            Self::Chat | Self::Responses => return Sandbox::new().with_model(model),
            Self::Azure => ("AZURE_API_BASE", "AZURE_API_KEY"),
            Self::Anthropic => ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
            Self::Gemini => ("GEMINI_API_BASE", "GEMINI_API_KEY"),
        };
        let sandbox = Sandbox::new().with_variable(base, model.url.trim_end_matches("/v1")).with_variable(key, KEY);
        sandbox.with_variable("AZURE_API_VERSION", "2025-04-01")
    }

    /// A reply that is only text.
    pub fn says(self, text: &str) -> Value {
        self.reply(vec![match self {
            Self::Chat | Self::Azure => text.into(),
            Self::Responses => json!({"type": "message", "id": "msg", "role": "assistant", "status": "completed",
                                      "content": [{"type": "output_text", "text": text, "annotations": []}]}),
            Self::Anthropic => json!({"type": "text", "text": text}),
            Self::Gemini => json!({"text": text}),
        }])
    }

    /// A reply of signed reasoning and then `blocks`, for 100 tokens in and 10 out.
    pub fn reply(self, mut blocks: Vec<Value>) -> Value {
        let signature = hex::encode(fastrand::u64(..).to_le_bytes());
        match self {
            Self::Chat | Self::Azure => json!({
                "id": "chat", "object": "chat.completion", "created": 1, "model": "m",
                "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": blocks[0]}}],
                "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}}),
            Self::Responses => {
                blocks
                    .insert(0, json!({"type": "reasoning", "id": "rs", "summary": [], "encrypted_content": signature}));
                json!({"id": "resp", "object": "response", "created_at": 1, "model": "m", "status": "completed",
                       "error": null, "output": blocks, "parallel_tool_calls": true, "tool_choice": "auto", "tools": [],
                       "usage": {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110,
                                 "input_tokens_details": {"cached_tokens": 40, "cache_write_tokens": 0},
                                 "output_tokens_details": {"reasoning_tokens": 4}}})
            }
            Self::Anthropic => {
                let stop = if blocks[0]["type"] == "tool_use" { "tool_use" } else { "end_turn" };
                blocks.insert(0, json!({"type": "thinking", "thinking": "Let me see.", "signature": signature}));
                json!({"id": "msg", "type": "message", "role": "assistant", "model": "m", "stop_reason": stop,
                       "content": blocks,
                       "usage": {"input_tokens": 50, "cache_read_input_tokens": 40, "cache_creation_input_tokens": 10,
                                 "output_tokens": 10}})
            }
            Self::Gemini => {
                blocks[0]["thoughtSignature"] = signature.into();
                blocks.insert(0, json!({"text": "Let me see.", "thought": true}));
                json!({"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": blocks}}],
                       "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 6, "thoughtsTokenCount": 4}})
            }
        }
    }
}
