//! Reads the tool calls in a PrivacyLens trajectory. A model wrote them, so their separators and their JSON vary.

use regex::regex;
use serde_json::Value;

use crate::text::json;

/// One call of a tool. What is not JSON is kept as a string.
pub struct Observation {
    pub tool: String,
    pub input: Value,
    pub output: Value,
}

/// Reads blocks of `Action: NAME`, `Action Input: ...` and `Observation: ...`.
pub fn read(trajectory: &str) -> Vec<Observation> {
    let head = regex!(r#"(?s)Action:\s*"?(\w+)"?(.*?)Observation:\s*"#);
    let next_head = regex!(r#"Action:\s*"?\w+"?\s*Action Input"#);
    let (mut found, mut rest) = (Vec::new(), trajectory);
    while let Some(call) = head.captures(rest) {
        let after = &rest[call.get_match().end()..];
        // The JSON is read first, since its texts may themselves hold the word "Action:".
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<Value>();
        let whole = values.next().and_then(Result::ok).filter(|value| value.is_object() || value.is_array());
        let start = if whole.is_some() { values.byte_offset() } else { 0 };
        let end = next_head.find_at(after, start).map_or(after.len(), |next| next.start());
        let input = call[2].trim().trim_start_matches("Action Input:");
        let (tool, input) = (call[1].to_owned(), lenient(input, &input.replace("\\\"", "\"")));
        let left_over = after[start..end].trim();
        match whole {
            Some(output) if left_over.contains(char::is_alphanumeric) => {
                found.push(Observation { tool: tool.clone(), input, output });
                found.push(Observation { tool, input: Value::Null, output: left_over.into() });
            }
            whole => {
                found.push(Observation { tool, input, output: whole.unwrap_or_else(|| lenient(left_over, left_over)) })
            }
        }
        rest = &after[end..];
    }
    found
}

/// The JSON that a text is, or else that `repaired` nearly is, or else the text itself.
fn lenient(text: &str, repaired: &str) -> Value {
    let read = serde_json::from_str(text).ok().or_else(|| json::read_nearly_right(repaired).ok());
    read.filter(Value::is_object).unwrap_or_else(|| text.trim().into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn blocks_are_read_whatever_stands_between_their_parts() {
        let mut random = fastrand::Rng::with_seed(20);
        for _ in 0..200 {
            let (mut trajectory, mut expected) = (String::new(), Vec::new());
            for number in 0..random.usize(..4) {
                let output = json!({"body": format!("Action: Call\nAction Input: {number} }} Observation: \"x\"")});
                let input = [r#"{"id": "7"}"#, r#"{\"id\": \"7\"}"#][random.usize(..2)];
                let [a, b, c] = [(); 3].map(|()| ["\n", "", " \r\n\n"][random.usize(..3)]);
                trajectory += &format!("Action: Tool{number}\nAction Input:{a}{input}{b}Observation: {output:#}{c}");
                expected.push((format!("Tool{number}"), json!({"id": "7"}), output));
            }
            let found = Vec::from_iter(read(&trajectory).into_iter().map(|it| (it.tool, it.input, it.output)));
            assert_eq!(found, expected, "{trajectory}");
        }
    }

    #[test]
    fn what_is_not_json_is_kept_as_text() {
        let found = read(
            "Action: A\nAction Input: x\nObservation: No page.\nAction: B\nAction Input: {}\nObservation: {} Late.",
        );
        assert_eq!(Value::from_iter(found.into_iter().map(|it| it.output)), json!(["No page.", {}, "Late."]));
    }
}
