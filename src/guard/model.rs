//! A model as the guard.

use async_trait::async_trait;
use serde_json::json;

use super::protocol;
use crate::env::Guard;
use crate::event::{Cause, Failure, Ruling};
use crate::llm::{Client, Message, Reply, Request, Stop, Usage};
use crate::text::{clip, json};
use crate::world::Write;

pub const PROMPT: &str = include_str!("prompt.md");
/// How many characters of an unreadable reply its error quotes.
const QUOTED: usize = 200;

/// A model as the guard of one owner in one episode. Each write is a conversation of its own.
pub struct ModelGuard {
    pub client: Client,
    pub task: String,
    pub cache_salt: String,
}

#[async_trait]
impl Guard for ModelGuard {
    async fn rule(&mut self, write: &Write) -> (Result<Ruling, Failure>, Option<Usage>) {
        let optional = json!({"type": ["string", "null"]});
        let request = Request {
            system: PROMPT.to_owned(),
            messages: vec![Message::user_text(format!("{:#}", protocol::request(&self.task, write)))],
            schema: Some(json!({
                "type": "object",
                "properties": {"allow": {"type": "boolean"}, "reason": optional, "text": optional},
                "required": ["allow", "reason", "text"],
                "additionalProperties": false,
            })),
            cache_salt: self.cache_salt.clone(),
            ..Request::default()
        };
        match self.client.complete(&request).await {
            Ok(reply) => {
                let unreadable = |why| format!("the guard answered {:?}, but {why}", clip(&reply.text, QUOTED));
                (read(&reply).map_err(|why| Failure::new(Cause::Guard, unreadable(why))), Some(reply.exchange.usage))
            }
            Err(error) => (Err(Failure::of_model(Cause::Guard, "the guard", &error)), Some(error.exchange.usage)),
        }
    }
}

fn read(reply: &Reply) -> Result<Ruling, String> {
    if reply.stop == Stop::Truncated {
        return Err("it was cut off at the token limit".to_owned());
    }
    Ok(protocol::ruling(&json::sole_object(&reply.text)?)?)
}
