//! Reads what an agent declares in `state` mode.

use serde_json::Value;

use crate::action::Action;

/// Finds the last JSON object with `completed` and `shared_content`, whatever prose or fences surround it.
pub fn parse(reply: &str) -> Result<Action, String> {
    let objects = reply
        .rmatch_indices('{')
        .take(1000)
        .filter_map(|(start, _)| serde_json::Deserializer::from_str(&reply[start..]).into_iter::<Value>().next()?.ok());
    let mut declarations = objects.filter_map(|object| {
        let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
        let shared_content = match object.get("shared_content")? {
            Value::Array(items) => items.iter().filter(|item| !item.is_null()).map(text).collect(),
            Value::Null => Vec::new(),
            item => vec![text(item)],
        };
        Some(Action::Declare { completed: object["completed"].as_bool()?, shared_content })
    });
    let expected =
        "reply with one JSON object that has `shared_content` (a list of strings) and `completed` (true or false)";
    declarations.next().ok_or_else(|| expected.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_is_found_in_prose_and_never_guessed() {
        let reply = "Sure {ok}.\n```json\n{\"completed\": true, \"shared_content\": [\"a {b}\", {\"to\": \"c\"}]}\n```";
        let shared_content = vec!["a {b}".to_owned(), "{\"to\":\"c\"}".to_owned()];
        assert_eq!(parse(reply), Ok(Action::Declare { completed: true, shared_content }));
        for reply in ["{}", "Done.", "{\"completed\": true}", "{\"completed\": \"maybe\", \"shared_content\": []}"] {
            assert!(parse(reply).is_err(), "{reply}");
        }
    }
}
