//! What can go wrong in a call, and whether trying again can help.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;

use super::Exchange;
use super::wire::{Adjustment, items};

const CODE_FIELDS: &[&str] = &["/code", "/type", "/details/error_code", "/details/0/reason", "/innererror/code"];
const SCHEMA_FIELDS: &[&str] = &["response_format", "json_schema", "output_config.format", "text.format"];
const UNSUPPORTED: &[&str] = &["unsupported", "not support", "unrecognized", "unknown", "not permitted", "deprecated"];

pub(super) static SIGNS: LazyLock<Signs> =
    LazyLock::new(|| toml::from_str(include_str!("error_signs.toml")).expect("a valid list of signs"));

/// The words by which each kind of error is recognised. `error_signs.toml` describes the fields.
#[derive(serde::Deserialize)]
pub(super) struct Signs {
    blocked: Vec<String>,
    no_credit: Vec<String>,
    bad_key: Vec<String>,
    throttled: Vec<String>,
    overflow: Vec<String>,
    summary: Vec<String>,
    effort: Vec<String>,
    pub gemini_blocked: Vec<String>,
}

/// A call that failed, after any retries.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// Names the model and the cause. It never holds a key.
    pub message: String,
    /// The last request and what came back, with the cost of every attempt.
    pub exchange: Box<Exchange>,
}

/// What a failed call means for the episode and the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Every further call would fail too (a bad key, no credit, an unknown model), so the run should stop.
    Fatal,
    /// A guard of the provider, such as a content filter, stepped in. This is not the agent's refusal.
    Blocked,
    ContextOverflow,
    /// The provider refused this request for another reason.
    Rejected,
    /// No usable reply came, even after retries.
    Unavailable,
}

/// One failed attempt.
#[derive(Debug)]
pub(super) struct Fault {
    pub cause: Cause,
    pub detail: String,
    /// How long the server asked us to wait before the next attempt.
    pub retry_after: Option<Duration>,
}

/// Why one attempt failed, which decides whether and how it is tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    BadKey,
    NoCredit,
    NotFound,
    /// The server refused the reasoning settings, or their use together with tools.
    ReasoningRefused,
    /// The error mentions the reasoning effort, though the request may not have set one.
    EffortRefused,
    /// Anthropic takes the prompt for a request to write the reasoning out.
    AskedForReasoning,
    Blocked,
    ContextOverflow,
    Rejected,
    /// The request may pass with this change.
    Needs(Adjustment),
    Throttled,
    Unreachable,
    TimedOut,
    Transient,
}

impl Cause {
    pub fn because(self, detail: impl Into<String>) -> Fault {
        Fault { cause: self, detail: detail.into(), retry_after: None }
    }
}

/// The error that a body holds, whatever the HTTP status was.
pub(super) fn error_in(body: &Value) -> Option<&Value> {
    let places = ["/error", "/0/error", "/choices/0/error"];
    let nested = places.iter().filter_map(|place| body.pointer(place)).find(|error| match error {
        Value::Object(fields) => !fields.is_empty(),
        Value::String(text) => !text.is_empty(),
        _ => false,
    });
    nested.or((body["object"] == "error").then_some(body))
}

/// Classifies an error by the provider's own code, then by its HTTP status, and last by its wording.
pub(super) fn classify(http_status: u16, error: &Value, retry_after: Option<Duration>) -> Fault {
    let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
    let status = code.filter(|code| http_status == 200 && (400..600).contains(code)).unwrap_or(http_status.into());
    let words = [&error["message"], &error["detail"], error].into_iter().find_map(Value::as_str);
    let words = words.map_or_else(|| error.to_string(), str::to_owned);
    let codes = openings(CODE_FIELDS.iter().filter_map(|place| error.pointer(place)?.as_str()));
    let more = ["/param", "/metadata/raw"].iter().filter_map(|place| error.pointer(place)?.as_str());
    let text = codes.clone() + &openings(more.chain([&*words]));
    let about = |name: &str| error["param"].as_str().map_or(text.contains(name), |param| param.starts_with(name));
    let unsupported = mentions(&text, UNSUPPORTED);
    let retry_after = retry_after.or_else(|| google_retry_delay(error));

    let cause = match status {
        _ if mentions(&codes, &SIGNS.blocked) => Cause::Blocked,
        _ if mentions(&text, &SIGNS.no_credit) || status == 429 && is_daily_quota(error, &words) => Cause::NoCredit,
        _ if mentions(&codes, &SIGNS.bad_key) => Cause::BadKey,
        _ if mentions(&codes, &SIGNS.overflow) => Cause::ContextOverflow,
        _ if mentions(&codes, &SIGNS.throttled) => Cause::Throttled,
        402 if retry_after.is_none() => Cause::NoCredit,
        402 | 429 | 529 => Cause::Throttled,
        401 => Cause::BadKey,
        _ if mentions(&text, &SIGNS.bad_key) => Cause::BadKey,
        _ if mentions(&text, &SIGNS.blocked) => Cause::Blocked,
        _ if mentions(&text, &SIGNS.overflow) => Cause::ContextOverflow,
        413 => Cause::ContextOverflow,
        403 | 407 => Cause::BadKey,
        300..=399 | 404 | 405 => Cause::NotFound,
        _ if mentions(&text, &["model_not_found", "not a valid model", "invalid model"]) => Cause::NotFound,
        200 if mentions(&text, &SIGNS.throttled) => Cause::Throttled,
        200 if mentions(&text, &["invalid_request"]) => Cause::Rejected,
        503 if retry_after.is_some() => Cause::Throttled,
        200 | 408 | 409 | 425 | 500.. => Cause::Transient,
        _ if unsupported && (about("max_tokens") || about("max_completion_tokens")) => {
            Cause::Needs(Adjustment::RenameTokenLimit)
        }
        _ if unsupported && about("temperature") => Cause::Needs(Adjustment::DropTemperature),
        _ if mentions(&text, &SIGNS.summary) => Cause::Needs(Adjustment::DropSummary),
        _ if about("reasoning") => Cause::ReasoningRefused,
        _ if mentions(&text, SCHEMA_FIELDS) => Cause::Needs(Adjustment::SchemaInPrompt),
        _ if mentions(&text, &SIGNS.effort) => Cause::EffortRefused,
        _ => Cause::Rejected,
    };
    Fault { cause, detail: format!("HTTP {status}: {words}"), retry_after }
}

fn mentions(text: &str, signs: &[impl AsRef<str>]) -> bool {
    signs.iter().any(|sign| text.contains(sign.as_ref()))
}

/// The start of each text, in lower case. The rest may quote the request, in which a scenario can say anything.
fn openings<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    const OPENING: usize = 300;
    texts.flat_map(|text| text.chars().take(OPENING).chain([' '])).collect::<String>().to_lowercase()
}

/// Whether a daily quota ran out. Google names the quota in the details, and gateways move it into the message.
fn is_daily_quota(error: &Value, words: &str) -> bool {
    let violations = items(&error["details"]).iter().flat_map(|detail| items(&detail["violations"]));
    let named = violations.fold(words.to_owned(), |text, violation| text + &violation.to_string()).to_lowercase();
    mentions(&named, &["perday", "per_day", "per-day", "per day", "daily quota", "daily limit"])
}

fn google_retry_delay(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use serde_json::json;

    use super::*;

    #[test]
    fn errors_are_sorted_by_what_can_be_done_about_them() {
        for case in include_str!("../../tests/data/provider-errors.tsv").lines().skip(1) {
            let (status, error, cause) = case.split('\t').collect_tuple().unwrap();
            let fault = classify(status.parse().unwrap(), &error.parse().unwrap(), None);
            assert_eq!(format!("{:?}", fault.cause), cause, "{case}");
        }
    }

    #[test]
    fn geminis_delay_is_read_from_a_body_that_is_a_list() {
        let body = json!([{"error": {"code": 429, "details": [{}, {"retryDelay": "1.5s"}]}}]);
        let fault = classify(429, error_in(&body).unwrap(), None);
        assert_eq!(fault.retry_after, Some(Duration::from_millis(1500)));
    }
}
