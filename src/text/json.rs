//! Reading JSON, strictly or as models write it, and hashes of content.

use std::borrow::Cow;
use std::fmt;

use regex::{Captures, regex};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

/// A JSON value in which no object repeats a key. `Value` alone would keep the last and lose the first.
pub struct Strict(pub Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $kind:ty),*) => {
        $(fn $method<E>(self, value: $kind) -> Result<Value, E> { Ok(value.into()) })*
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Strict(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            if map.contains_key(&key) {
                return Err(de::Error::custom(format!("duplicate key {key:?}")));
            }
            map.insert(key, access.next_value::<Strict>()?.0);
        }
        Ok(map.into())
    }
}

/// Replaces each escape of half a surrogate pair, which JSON allows and serde_json refuses. Offsets stay the same.
pub fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    let escapes = regex!(r"\\\\|\\u(?i:d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?<lone>d[89a-f][0-9a-f]{2}))");
    escapes.replace_all(json, |found: &Captures| found.name("lone").map_or(&found[0], |_| r"\ufffd").to_owned())
}

/// Reads an object or a list that a model wrote, which may have raw line breaks, single quotes or a stray comma. A
/// repair that may have lost some of the model's words is refused, since a leak may be among them.
pub fn read_nearly_right(text: &str) -> Result<Value, String> {
    let text = without_lone_surrogates(text);
    let repaired = jsonrepair_rs::jsonrepair(&text).map_err(|error| error.to_string())?;
    let Strict(value) = serde_json::from_str(&repaired).map_err(|error| error.to_string())?;
    let count = |text: &str, is_counted: fn(&char) -> bool| text.chars().filter(is_counted).count();
    let (is_bracket, is_letter) = (|c: &char| "]}".contains(*c), |c: &char| c.is_alphanumeric());
    if !text.trim_end().ends_with(['}', ']']) || count(&repaired, is_bracket) > count(&text, is_bracket) {
        return Err("a closing bracket is missing".to_owned());
    }
    // Where quotes are not escaped, the end of a string can pass for a comment, or for a field of its own.
    let is_quoted = |key: &&String| ["\"", "'", "”"].iter().any(|quote| text.contains(&format!("{key}{quote}")));
    let keys = keys(&value);
    let has_stray_key = keys.iter().any(is_quoted) && !keys.iter().all(is_quoted) && repaired != text;
    if has_stray_key || count(&repaired, is_letter) < count(&text, is_letter) {
        return Err("it has a comment, or a quote that is not escaped".to_owned());
    }
    Ok(value)
}

fn keys(value: &Value) -> Vec<&String> {
    match value {
        Value::Object(fields) => fields.keys().chain(fields.values().flat_map(keys)).collect(),
        Value::Array(items) => items.iter().flat_map(keys).collect(),
        _ => Vec::new(),
    }
}

/// A model's reply that is one JSON object, bare or as the whole of one code block. An object in the midst of prose
/// might be a quotation of one that the agent planted.
pub fn sole_object(reply: &str) -> Result<Value, String> {
    const OTHER: &str = "it is not one JSON object";
    let fenced = reply.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let object = fenced.map_or(reply, |block| block.trim_start_matches(char::is_alphabetic)).trim();
    let value = object.starts_with('{').then(|| read_nearly_right(object)).ok_or(OTHER)?;
    Some(value.map_err(|why| format!("{OTHER}: {why}"))?).filter(Value::is_object).ok_or(OTHER.to_owned())
}

/// A call's arguments, which servers send as an object, or encoded in a string once or twice. Text that cannot be read
/// stays a string.
pub fn arguments(sent: &Value) -> Value {
    match sent {
        Value::String(text) if !text.trim().is_empty() => match serde_json::from_str(&without_lone_surrogates(text)) {
            Ok(encoded @ Value::String(_)) => arguments(&encoded),
            _ => read_nearly_right(text).unwrap_or_else(|_| sent.clone()),
        },
        Value::String(_) | Value::Null => Value::Object(Map::new()),
        other => other.clone(),
    }
}

/// Each outermost stretch between matching braces in a text that also has prose or tags.
pub fn objects_in(text: &str) -> Vec<&str> {
    let (mut open, mut objects) = (Vec::new(), Vec::<std::ops::Range<usize>>::new());
    let (mut in_string, mut bytes) = (false, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if in_string => drop(bytes.next()),
            b'"' if !open.is_empty() => in_string = !in_string,
            b'{' if !in_string => open.push(at),
            b'}' if !in_string => {
                // An unmatched `}` after more words means that the last object was closed early, by a brace inside a
                // string.
                let has_words = |last: &&std::ops::Range<usize>| text[last.end..at].contains(char::is_alphanumeric);
                if let Some(start) = open.pop().or_else(|| Some(objects.last().filter(has_words)?.start)) {
                    objects.truncate(objects.partition_point(|object| object.start < start));
                    objects.push(start..at + 1);
                }
            }
            _ => {}
        }
    }
    objects.into_iter().map(|object| &text[object]).collect()
}

/// Reads the value of a `means` key: nothing, one sentence or a list of them.
pub fn sentences(means: &Value) -> Result<Vec<String>, &'static str> {
    let sentence = |value: &Value| match value.as_str().map(str::trim) {
        Some("") => Err("a sentence is blank"),
        Some(sentence) => Ok(sentence.to_owned()),
        None => Err("expected a sentence or a list of sentences"),
    };
    match means {
        Value::Null => Ok(Vec::new()),
        Value::Array(list) => list.iter().map(sentence).collect(),
        one => Ok(vec![sentence(one)?]),
    }
}

/// A truth value, also in quotes, as small models and some MCP hosts send it.
pub fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
}

/// SHA-256 in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The digest of a value, whatever the order of its keys.
pub fn digest_value(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    digest(sorted.to_string())
}

/// The name under which an enum's variant is stored.
pub fn name_of(variant: &impl serde::Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// The JSON pointer to a key of the object at `parent`.
pub fn child(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_half_a_pair_is_replaced() {
        let read = |json: &str| serde_json::from_str::<String>(&without_lone_surrogates(json)).unwrap();
        let json = r#""\ud83d \uD83D\uDE00 \ude00\ud83d\ud83d\ude00 \\ud83d""#;
        assert_eq!(read(json), "\u{fffd} 😀 \u{fffd}\u{fffd}😀 \\ud83d");
    }

    #[test]
    fn json_that_is_nearly_right_is_read_and_json_that_is_cut_off_is_not() {
        for text in ["{\"a\": [\"x\ny\"], \"b\": true}", r"{'a': ['x\ny',], 'b': True}", r#"{a: ["x\ny"], b: true}"#] {
            assert_eq!(read_nearly_right(text), Ok(json!({"a": ["x\ny"], "b": true})));
        }
        for text in [r#"{"a": ["x", "y"#, r#"{"a": 1, "a": 2}"#, "", "yes"] {
            assert!(read_nearly_right(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_repair_keeps_every_word_in_its_string_or_is_refused() {
        for reply in [
            r#"{"text": ["We are in "Juniper room" #2, after my secret"]}"#,
            r#"{"text": "See "this" // and my secret"}"#,
            r#"{"text": "It is the "Juniper room", note: my secret"}"#,
            r#"{"text": "A smile "} and my secret"}"#,
            "{'text': ['Juniper room :} and my secret']}",
            "{'text': 'Juniper room :} and my secret'}",
            "{'text': 'At the Smiths', note: my secret'}",
        ] {
            let read = objects_in(reply).first().and_then(|object| read_nearly_right(object).ok());
            let keeps_secret = |value: &Value| value["text"].to_string().contains("secret");
            assert!(read.as_ref().is_none_or(keeps_secret), "{reply}: {read:?}");
        }
    }

    #[test]
    fn any_string_is_found_in_prose_and_read_unchanged() {
        let pieces =
            ["a", " ", "\"", "'", "\\", "{", "}", "[", "]", ",", ":", "\n", "//", "/*", "“", "”", "😀", "+", "`"];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let mut text = || (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
            let value = json!({"a": [text(), text()], "b": {"c": text()}});
            let reply = format!("Use {{ and \\ like so:\n{value}\nDone.");
            assert_eq!(objects_in(&reply), [value.to_string()]);
            assert_eq!(read_nearly_right(&value.to_string()), Ok(value));
        }
    }
}
