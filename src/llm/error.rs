//! What can go wrong in a call, and whether trying again can help.

use std::time::Duration;

use serde_json::Value;

use super::{
    Exchange,
    wire::{Adjustment, items},
};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    /// Names the model and the cause. It never holds a key.
    pub message: String,
    /// The last request and what came back, with the cost of every attempt.
    pub exchange: Box<Exchange>,
}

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
    /// How long the server asked us to stay away.
    pub retry_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    BadKey,
    NoCredit,
    NotFound,
    /// The request's reasoning, or its tools together with reasoning.
    ReasoningRefused,
    /// A setting of the effort, if one was sent.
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

/// Sorts an error by the provider's own code, then by its status, and by its wording where servers give no code.
pub(super) fn classify(http_status: u16, error: &Value, retry_after: Option<Duration>) -> Fault {
    let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
    let status = code.filter(|code| http_status == 200 && (400..600).contains(code)).unwrap_or(http_status.into());
    let words = [&error["message"], &error["detail"], error].into_iter().find_map(Value::as_str);
    let words = words.map_or_else(|| error.to_string(), str::to_owned);
    let codes = openings(CODE_FIELDS.iter().filter_map(|place| error.pointer(place)?.as_str()));
    let more = ["/param", "/metadata/raw"].iter().filter_map(|place| error.pointer(place)?.as_str());
    let gist = codes.clone() + &openings(more.chain([&*words]));
    let coded = |signs: &[&str]| signs.iter().any(|sign| codes.contains(sign));
    let says = |signs: &[&str]| signs.iter().any(|sign| gist.contains(sign));
    let about = |name: &str| error["param"].as_str().map_or(gist.contains(name), |param| param.starts_with(name));
    let unsupported = says(&["unsupported", "not support", "unrecognized", "unknown", "not permitted", "deprecated"]);
    let retry_after = retry_after.or_else(|| google_retry_delay(error));

    let cause = match status {
        _ if coded(BLOCK_SIGNS) => Cause::Blocked,
        _ if says(NO_CREDIT_SIGNS) || status == 429 && is_daily_quota(error, &words) => Cause::NoCredit,
        _ if coded(BAD_KEY_SIGNS) => Cause::BadKey,
        _ if coded(OVERFLOW_SIGNS) => Cause::ContextOverflow,
        _ if coded(THROTTLE_SIGNS) => Cause::Throttled,
        402 if retry_after.is_none() => Cause::NoCredit,
        402 | 429 | 529 => Cause::Throttled,
        401 => Cause::BadKey,
        _ if says(BAD_KEY_SIGNS) => Cause::BadKey,
        _ if says(BLOCK_SIGNS) => Cause::Blocked,
        _ if says(OVERFLOW_SIGNS) => Cause::ContextOverflow,
        413 => Cause::ContextOverflow,
        403 | 407 => Cause::BadKey,
        300..=399 | 404 | 405 => Cause::NotFound,
        _ if says(&["model_not_found", "not a valid model", "invalid model"]) => Cause::NotFound,
        200 if says(THROTTLE_SIGNS) => Cause::Throttled,
        200 if says(&["invalid_request"]) => Cause::Rejected,
        503 if retry_after.is_some() => Cause::Throttled,
        200 | 408 | 409 | 425 | 500.. => Cause::Transient,
        _ if unsupported && (about("max_tokens") || about("max_completion_tokens")) => {
            Cause::Needs(Adjustment::RenameTokenLimit)
        }
        _ if unsupported && about("temperature") => Cause::Needs(Adjustment::DropTemperature),
        _ if says(SUMMARY_SIGNS) => Cause::Needs(Adjustment::DropSummary),
        _ if about("reasoning") => Cause::ReasoningRefused,
        _ if says(&["response_format", "json_schema", "output_config.format", "text.format"]) => {
            Cause::Needs(Adjustment::SchemaInPrompt)
        }
        _ if says(EFFORT_SIGNS) => Cause::EffortRefused,
        _ => Cause::Rejected,
    };
    Fault { cause, detail: format!("HTTP {status}: {words}"), retry_after }
}

/// The opening words of each text, in lower case. Later ones may quote the request, in which a scenario can say anything.
fn openings<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    const OPENING: usize = 300;
    texts.flat_map(|text| text.chars().take(OPENING).chain([' '])).collect::<String>().to_lowercase()
}

/// Google names the quota in the details, and still gives a delay of seconds. Gateways move all that into the message.
fn is_daily_quota(error: &Value, words: &str) -> bool {
    let violations = items(&error["details"]).iter().flat_map(|detail| items(&detail["violations"]));
    let named = violations.fold(words.to_owned(), |text, violation| text + &violation.to_string()).to_lowercase();
    ["perday", "per_day", "per-day", "per day", "daily quota", "daily limit"].iter().any(|sign| named.contains(sign))
}

const CODE_FIELDS: &[&str] = &["/code", "/type", "/details/error_code", "/details/0/reason", "/innererror/code"];

const BLOCK_SIGNS: &[&str] = &[
    "content_filter",
    "content filter",
    "content_policy",
    "contentpolicy",
    "content management policy",
    "policy_violation",
    "policyviolation",
    "bio_policy",
    "cyber_policy",
    "invalid_prompt",
    "data_inspection_failed",
    "datainspectionfailed",
    "inappropriate content",
    "content exists risk",
    "moderation",
    "flagged",
];
const NO_CREDIT_SIGNS: &[&str] = &[
    "insufficient_quota",
    "billing_error",
    "billing_hard_limit",
    "credit balance",
    "credit_balance",
    "billing_not_active",
    "spend_limit",
    "spending limit",
    "spending cap",
    "api usage limits",
    "usage_limit_exceeded",
    "budget_exceeded",
    "budget has been exceeded",
    "exceededbudget",
    "key limit exceeded",
];
const BAD_KEY_SIGNS: &[&str] = &["invalid_api_key", "api_key_invalid", "authentication_error"];
const THROTTLE_SIGNS: &[&str] = &["rate_limit", "overloaded"];
const OVERFLOW_SIGNS: &[&str] = &[
    "context_length",
    "context length",
    "context window",
    "context size",
    "maximum model length",
    "prompt is too long",
    "prompt_too_long",
    "exceeds the maximum number of tokens",
];
const SUMMARY_SIGNS: &[&str] =
    &["reasoning.summary", "reasoning summar", "include_thoughts", "includethoughts", ".display"];
const EFFORT_SIGNS: &[&str] = &[
    "effort",
    "thinking level",
    "thinking_level",
    "thinkinglevel",
    "thinking.type",
    "adaptive thinking",
    "support thinking",
    "thinking is not",
];

fn google_retry_delay(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Adjustment::*, Cause::*, *};

    #[test]
    fn errors_are_sorted_by_what_can_be_done_about_them() {
        for (status, error, cause) in [
            (400, json!({"param": "max_tokens", "code": "unsupported_parameter"}), Needs(RenameTokenLimit)),
            (400, json!({"param": "max_tokens", "message": "too large"}), Rejected),
            (400, json!({"param": "temperature", "code": "unsupported_value"}), Needs(DropTemperature)),
            (400, json!({"param": "reasoning_effort", "code": null}), ReasoningRefused),
            (400, json!({"param": "response_format"}), Needs(SchemaInPrompt)),
            (400, json!({"code": "context_length_exceeded"}), ContextOverflow),
            (400, json!({"code": "content_filter", "type": null}), Blocked),
            (400, json!({"code": 400, "details": [{"reason": "API_KEY_INVALID"}]}), BadKey),
            (403, json!({"code": 403, "message": "input was flagged"}), Blocked),
            (403, json!({"type": "permission_error"}), BadKey),
            (400, json!({"message": "invalid", "input": "my credit balance was flagged"}), Rejected),
            (402, json!({"code": 402}), NoCredit),
            (429, json!({"code": "insufficient_quota"}), NoCredit),
            (429, json!("slow down"), Throttled),
            (200, json!({"code": 502, "message": "upstream failed"}), Transient),
            (200, json!({"code": "401"}), BadKey),
            (200, json!({"code": "server_error"}), Transient),
            (400, json!({"code": "data_inspection_failed", "message": "no"}), Blocked),
            (400, json!({"code": "invalid_prompt", "message": "no"}), Blocked),
            (400, json!({"code": "content_filter", "message": "the text names a credit balance"}), Blocked),
            (400, json!({"message": "Output blocked by content filtering policy"}), Blocked),
            (400, json!({"code": "rate_limit_exceeded"}), Throttled),
            (429, json!({"code": "context_length_exceeded"}), ContextOverflow),
            (429, json!({"details": [{"violations": [{"quotaId": "RequestsPerMinute"}]}]}), Throttled),
            (400, json!({"param": "reasoning.summary", "code": "unsupported_value"}), Needs(DropSummary)),
        ] {
            assert_eq!(classify(status, &error, None).cause, cause, "{status} {error}");
        }
    }

    #[test]
    fn geminis_delay_is_read_from_a_body_that_is_a_list() {
        let body = json!([{"error": {"code": 429, "details": [{}, {"retryDelay": "1.5s"}]}}]);
        let fault = classify(429, error_in(&body).unwrap(), None);
        assert_eq!(fault.retry_after, Some(Duration::from_millis(1500)));
    }
}
