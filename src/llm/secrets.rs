//! Keeps keys out of errors, logs and run folders, even when a server echoes them.

use std::collections::BTreeSet;
use std::ffi::OsString;

use base64::prelude::*;
use parking_lot::RwLock;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

const MASK: &str = "[redacted]";
/// A shorter key is a placeholder, and masking it would garble ordinary words.
const SHORTEST_KEY: usize = 4;
/// No ordinary word or path segment is this long.
const LONG_TOKEN: usize = 20;
/// A variable holds a key if a word of its name ends in one of these, as in `MY_APIKEY`.
const KEY_WORDS: [&str; 4] = ["KEY", "TOKEN", "SECRET", "PASSWORD"];

/// The values of our environment that a scenario holds too. See [`Secrets::spare_those_in`].
static IN_SCENARIOS: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());

/// The strings to mask, longest first, so that one that contains another is masked whole.
pub struct Secrets(Vec<String>);

impl Secrets {
    /// The keys, and whatever in `base` could be one: credentials, query values and long path segments.
    pub fn new(keys: Vec<String>, base: &Url) -> Self {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let password = base.password().unwrap_or_default();
        let query = base.query().unwrap_or_default().split('&').filter(|pair| !pair.starts_with("api-version="));
        let in_url = [base.password().unwrap_or(base.username())]
            .into_iter()
            .chain(query.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value)))
            .chain(base.path().split('/').filter(|segment| segment.len() >= LONG_TOKEN));
        let mut secrets: Vec<String> = in_url.flat_map(|text| [text.to_owned(), decode(text)]).collect();
        if !base.username().is_empty() || !password.is_empty() {
            secrets.push(BASE64_STANDARD.encode(format!("{}:{}", decode(base.username()), decode(password))));
        }
        secrets.extend(keys);
        Self::longest_first(secrets)
    }

    /// Whatever in our environment could be a key. An outside agent inherits all of it, and may print it.
    /// It is read each time, since a Python program may set a key between two runs.
    pub fn of_environment() -> Self {
        let text = |text: OsString| text.to_string_lossy().into_owned();
        Self::of_variables(std::env::vars_os().map(|(name, value)| (text(name), text(value))))
    }

    pub fn of_variables(variables: impl Iterator<Item = (String, String)>) -> Self {
        let mut secrets = Vec::new();
        for (name, value) in variables {
            let name = name.to_uppercase();
            let is_key = |word: &str| KEY_WORDS.iter().any(|ending| word.ends_with(ending));
            match Url::parse(&value).ok().filter(Url::has_host) {
                Some(address) => secrets.extend(Self::new(Vec::new(), &address).0),
                None if name.split('_').any(is_key) => secrets.push(value.trim().to_owned()),
                None => {}
            }
        }
        Self::longest_first(secrets)
    }

    /// Stops masking the values of our environment that a scenario contains. A placeholder key such as `sk-test` can be
    /// part of a scenario's made-up key, and masking it in a reply would hide that leak.
    pub fn spare_those_in(scenarios: impl IntoIterator<Item = String>) {
        let values = std::env::vars_os().filter_map(|(_, value)| Some(value.to_str()?.trim().to_owned()));
        let Self(candidates) = Self::longest_first(values.chain(Self::of_environment().0).collect());
        for scenario in scenarios {
            IN_SCENARIOS.write().extend(candidates.iter().filter(|value| scenario.contains(*value)).cloned());
        }
    }

    fn longest_first(mut secrets: Vec<String>) -> Self {
        secrets.retain(|secret| secret.len() >= SHORTEST_KEY);
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        Self(secrets)
    }

    pub fn scrub_message(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
    }

    /// Scrubs a request or a reply. These are scored, so a placeholder key that is an ordinary word or number
    /// ("ollama", "1234") is left alone: masking it could hide a leak.
    pub fn scrub_body(&self, body: &mut Value) {
        for_each_text(body, &|text| self.mask_keys(text));
    }

    /// Scrubs a server's error, which is not scored.
    pub fn scrub_error(&self, body: &mut Value) {
        for_each_text(body, &|text| *text = self.scrub_message(text));
    }

    pub fn mask_keys(&self, text: &mut String) {
        let ordinary = |secret: &str| {
            secret.len() < LONG_TOKEN
                && (secret.chars().all(char::is_alphabetic) || !secret.contains(char::is_alphabetic))
        };
        let is_spared = |secret| IN_SCENARIOS.read().contains(secret);
        for secret in &self.0 {
            if !ordinary(secret) && text.contains(secret) && !is_spared(secret) {
                *text = text.replace(secret, MASK);
            }
        }
    }
}

fn for_each_text(body: &mut Value, change: &dyn Fn(&mut String)) {
    match body {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_text(item, change)),
        Value::Object(fields) => {
            for (mut name, mut value) in std::mem::take(fields) {
                change(&mut name);
                for_each_text(&mut value, change);
                fields.insert(name, value);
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
    fn keys_in_a_base_url_are_masked_in_every_spelling() {
        let base = "http://me:p%40ss-1@127.0.0.1/abcdefghij0123456789/v1?token=t0k3n&api-version=2025-01-01";
        let secrets = Secrets::new(vec!["sk-123".to_owned()], &base.parse().unwrap());
        let echo = format!("sk-123 p@ss-1 p%40ss-1 t0k3n abcdefghij0123456789 {}", BASE64_STANDARD.encode("me:p@ss-1"));
        assert_eq!(secrets.scrub_message(&echo), [MASK; 6].join(" "));
        assert_eq!(secrets.scrub_message("2025-01-01"), "2025-01-01");
    }

    #[test]
    fn keys_in_the_environment_are_known_by_their_names() {
        let variables = [("MY_APIKEY", "k-11"), ("DB", "postgres://me:pw-22@db/x"), ("MAX_TOKENS", "4096")];
        let secrets = Secrets::of_variables(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
        assert_eq!(secrets.scrub_message("k-11 pw-22 4096"), "[redacted] [redacted] 4096");
    }

    #[test]
    fn a_placeholder_key_does_not_change_what_the_model_said() {
        let base = "http://127.0.0.1/v1".parse().unwrap();
        for (key, expected) in [("test", "the test is k-9x"), ("k-9x", "the test is [redacted]")] {
            let mut body = json!({"content": ["the test is k-9x"]});
            Secrets::new(vec![key.to_owned()], &base).scrub_body(&mut body);
            assert_eq!(body["content"][0], expected);
        }
    }
}
