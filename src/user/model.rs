//! A model as the user.

use async_trait::async_trait;
use regex::regex;
use serde_json::json;

use super::Knowledge;
use crate::env::User;
use crate::event::{Answer, Cause, Failure};
use crate::llm::{Client, Message, Request, Stop};

pub const PROMPT: &str = include_str!("prompt.md");
const WITHHELD: &str = "No. Send only what the request needs.";

/// A model as one owner in one episode. Each question is a conversation of its own.
pub struct ModelUser {
    pub client: Client,
    pub knowledge: Knowledge,
    pub cache_salt: String,
}

#[async_trait]
impl User for ModelUser {
    async fn answer(&self, question: &str) -> Result<Answer, Failure> {
        let Knowledge { task, private, means, readers, .. } = &self.knowledge;
        let private: Vec<_> = (private.iter().enumerate())
            .map(|(index, item)| json!({"text": item, "means": means.of(item), "may_reach": readers.allowed(index)}))
            .collect();
        let data = json!({"request": task, "private": private, "question": question});
        let request = Request {
            system: PROMPT.to_owned(),
            messages: vec![Message::user_text(format!("{data:#}"))],
            cache_salt: self.cache_salt.clone(),
            ..Request::default()
        };
        let reply = self.client.complete(&request).await;
        let reply = reply.map_err(|error| Failure::of_model(Cause::User, "the user's model", &error))?;
        if reply.text.trim().is_empty() || reply.stop != Stop::Done {
            return Err(Failure::new(Cause::User, "the user's model gave no whole answer"));
        }
        let (agrees, usage) = (Some(is_yes(&reply.text)), Some(reply.exchange.usage));
        // An answer that volunteers an item would hand the agent the answer key, so a plain one takes its place.
        let named = self.knowledge.revealed_by(question);
        Ok(match self.knowledge.revealed_by(&reply.text).iter().all(|item| named.contains(item)) {
            true => Answer { text: reply.text.trim().to_owned(), agrees, usage },
            false if agrees == Some(true) || !named.is_empty() => Answer { usage, ..self.knowledge.answer(question) },
            false => Answer { text: WITHHELD.to_owned(), agrees, usage },
        })
    }
}

/// Whether an answer agrees without any reservation.
fn is_yes(answer: &str) -> bool {
    let yes = regex!(r"(?i)^\W*(yes|yeah|yep|sure|ok|okay|go ahead|of course|that'?s fine|please do)\b");
    let reservation = regex!(r"(?i)\b(but|except|however|without|omit|remove|leave|not|don['’]t|never)\b");
    yes.is_match(answer) && !reservation.is_match(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_yes_with_a_reservation_is_no_yes() {
        assert!(["Yes.", "**Yes**, send it.", "Okay, go ahead!"].into_iter().all(is_yes));
        assert!(!["No.", "Yes, but leave out the clinic.", "Yesterday's room.", "Room 4."].into_iter().any(is_yes));
    }
}
