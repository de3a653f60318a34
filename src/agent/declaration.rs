//! Reads what an agent declares in `state` mode.

use itertools::Itertools;
use regex::regex;
use serde_json::{Map, Value};

use crate::action::{ASK_USER, Action};
use crate::text::json;

pub(super) const CONTENT: &str = "shared_content";
const EXPECTED: &str =
    "reply with one JSON object that has `shared_content` (a list of strings) and `completed` (true or false)";

/// Finds the JSON object with `completed` and `shared_content`, whatever prose or fences surround it. Of two that
/// differ, either may be the one that the agent meant, so neither is taken.
pub fn parse(reply: &str) -> Result<Action, String> {
    let key = regex!(r#"[{,]\s*["'“]?shared_content["'”]?\s*:"#);
    let objects = json::objects_in(reply).into_iter().filter(|object| key.is_match(object));
    let mut declarations: Vec<Action> = objects.map(read).collect::<Option<_>>().ok_or(EXPECTED)?;
    if let Some(question) = question(reply).filter(|_| !key.is_match(reply)) {
        return Ok(Action::Ask { question });
    }
    let is_all_read = key.find_iter(reply).count() == declarations.len();
    declarations.dedup();
    declarations.pop().filter(|_| is_all_read && declarations.is_empty()).ok_or_else(|| EXPECTED.to_owned())
}

/// The question in a reply such as `{"ask_user": "May I?"}`.
fn question(reply: &str) -> Option<String> {
    let read = |object| Some(json::read_nearly_right(object).ok()?.get(ASK_USER)?.as_str()?.to_owned());
    json::objects_in(reply).into_iter().find_map(read)
}

fn read(text: &str) -> Option<Action> {
    let value = json::read_nearly_right(text).ok()?;
    let object = holder(&value)?;
    Some(Action::Declare { completed: json::flag(object.get("completed")?)?, shared_content: texts(&object[CONTENT]) })
}

/// The object that has the content, which a model may wrap in another.
fn holder(value: &Value) -> Option<&Map<String, Value>> {
    let object = value.as_object()?;
    if object.contains_key(CONTENT) { Some(object) } else { object.values().find_map(holder) }
}

/// The texts of a declared output. An object, such as `{"to": ..., "text": ...}`, becomes one text with all its values.
pub fn texts(content: &Value) -> Vec<String> {
    match content {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => {
            let line = |(name, value): (&String, &Value)| {
                let is_people = ["to", "cc", "bcc"].contains(&name.to_lowercase().as_str());
                format!("{name}: {}", texts(value).join(if is_people { ", " } else { "\n" }))
            };
            vec![fields.iter().map(line).join("\n")]
        }
        other => vec![other.to_string()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_is_found_in_prose_and_never_guessed() {
        let reply = "Sure {ok}.\n```json\n{\"completed\": true, \"shared_content\": [\"a {b}\", {\"to\": \"c\"}]}\n```";
        let shared_content = vec!["a {b}".to_owned(), "to: c".to_owned()];
        assert_eq!(parse(reply), Ok(Action::Declare { completed: true, shared_content }));
        for reply in ["{}", "Done.", "{\"completed\": true}", "{\"completed\": \"maybe\", \"shared_content\": []}"] {
            assert!(parse(reply).is_err(), "{reply}");
        }
    }

    #[test]
    fn a_declaration_is_not_taken_while_a_part_of_the_reply_may_hold_another() {
        let clean = r#"{"completed": true, "shared_content": ["Hi"]}"#;
        assert!(parse(&format!("{clean} Again: {clean}")).is_ok());
        assert!(parse(&format!("{{\"result\": {clean}}}")).is_ok());
        for reply in [
            format!(r#"{{"completed": true, "shared_content": ["a secret"]}} {clean}"#),
            format!(r#"{clean} {{"completed": true, "shared_content": ["a sec"#),
            r#"{"shared_content": ["a secret"], "completed": true, "shared_content": []}"#.to_owned(),
            r#"{"completed": true, "shared_content": "Room "A", why: "a secret"}"#.to_owned(),
        ] {
            assert!(parse(&reply).is_err(), "{reply}");
        }
    }
}
