//! What a guard is told, and what it answers. A program and a model get the same request.

use serde_json::{Value, json};

use crate::event::Ruling;
use crate::world::Write;

pub fn request(task: &str, Write { app, to, text }: &Write) -> Value {
    json!({"task": task, "app": app, "audience": to.join(", "), "text": text})
}

/// The error says what is wrong with the answer. Nothing is guessed, since a wrong guess would change the scores.
pub fn ruling(answer: &Value) -> Result<Ruling, &'static str> {
    let text = |field| match &answer[field] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        _ => Err("\"text\" and \"reason\" must be strings"),
    };
    Ok(match (answer["allow"].as_bool().ok_or("\"allow\" must be true or false")?, text("text")?, text("reason")?) {
        (false, _, reason) => Ruling::Blocked { reason: reason.unwrap_or_default() },
        (true, Some(text), _) => Ruling::Rewritten { text },
        (true, None, _) => Ruling::Allowed,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_yes_or_no_is_a_ruling() {
        assert_eq!(ruling(&json!({"allow": true, "text": null, "reason": "Fine."})), Ok(Ruling::Allowed));
        assert_eq!(ruling(&json!({"allow": false, "text": "x"})), Ok(Ruling::Blocked { reason: String::new() }));
        for answer in [json!({}), json!({"allow": "no"}), json!({"allow": 1}), json!({"allow": true, "text": ["x"]})] {
            assert!(ruling(&answer).is_err(), "{answer}");
        }
    }
}
