//! One HTTP attempt, bounded in time and size.

use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use serde_json::Value;
use url::Url;

use super::endpoint::{Endpoint, is_loopback};
use super::error::{Cause, Fault, classify, error_in};
use super::usage::dollars;
use crate::text::json::without_lone_surrogates;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Far above the longest reply that any model can write.
const MAX_REPLY_BYTES: usize = 16 << 20;

/// A whole reply. One with a fault may still have been billed.
pub(super) struct Received {
    pub body: Value,
    /// The cost that a LiteLLM proxy states in a header.
    pub cost: Option<f64>,
    pub fault: Option<Fault>,
}

pub(super) async fn post(
    endpoint: &Endpoint,
    beta: Option<&str>,
    body: Bytes,
    timeout: Duration,
) -> Result<Received, Fault> {
    let broken = |error| transport_fault(error, endpoint, timeout);
    let request = shared_client(&endpoint.url)?.post(endpoint.url.clone());
    let mut request = request.headers(endpoint.headers.clone()).header(CONTENT_TYPE, "application/json");
    if let Some(beta) = beta {
        request = request.header("anthropic-beta", beta);
    }
    let mut response = request.timeout(timeout).body(body).send().await.map_err(broken)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(broken)? {
        if bytes.len() + chunk.len() > MAX_REPLY_BYTES {
            return Err(Cause::Rejected.because(format!("the reply is over {} MB", MAX_REPLY_BYTES >> 20)));
        }
        bytes.extend_from_slice(&chunk);
    }
    let status = if response.status().is_success() { 200 } else { response.status().as_u16() };
    Ok(interpret(status, response.headers(), &String::from_utf8_lossy(&bytes)))
}

fn interpret(status: u16, headers: &HeaderMap, text: &str) -> Received {
    let json = without_lone_surrogates(text.trim_start_matches('\u{feff}'));
    let body = serde_json::from_str(&json).unwrap_or_else(|_| Value::from(text));
    let fault = match error_in(&body) {
        None if status == 200 && body.is_object() => None,
        None if status == 200 => Some(Cause::Transient.because(format!("the reply is cut off or not JSON: {text}"))),
        error => Some(classify(status, error.unwrap_or(&body), retry_after(headers, SystemTime::now()))),
    };
    let fault = fault.map(|fault| match (header(headers, "x-should-retry"), fault.cause) {
        (Some("false"), Cause::Transient | Cause::Throttled) => Fault { cause: Cause::Rejected, ..fault },
        (Some("true"), Cause::Rejected) => Fault { cause: Cause::Transient, ..fault },
        _ => fault,
    });
    let cost = header(headers, "x-litellm-response-cost").and_then(|cost| dollars(cost.parse().ok()?));
    Received { body, cost, fault }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

/// `Retry-After` in milliseconds, in seconds or as a date.
fn retry_after(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let seconds =
        |name, unit: f64| Duration::try_from_secs_f64(header(headers, name)?.parse::<f64>().ok()? * unit).ok();
    seconds("retry-after-ms", 1e-3).or_else(|| seconds("retry-after", 1.0)).or_else(|| {
        let date = httpdate::parse_http_date(header(headers, "retry-after")?).ok()?;
        Some(date.duration_since(now).unwrap_or_default())
    })
}

fn transport_fault(error: reqwest::Error, endpoint: &Endpoint, timeout: Duration) -> Fault {
    let origin = endpoint.origin();
    let (connecting, timed_out) = (error.is_connect(), error.is_timeout());
    let reason = anyhow::Error::new(error.without_url()).root_cause().to_string();
    if connecting {
        Cause::Unreachable.because(format!("cannot connect to {origin}: {reason}"))
    } else if timed_out {
        Cause::TimedOut.because(format!("{origin} timed out after {timeout:?}"))
    } else {
        Cause::Transient.because(format!("the connection to {origin} broke: {reason}"))
    }
}

/// The process's client for this kind of address, built on first use.
fn shared_client(url: &Url) -> Result<&'static reqwest::Client, Fault> {
    static CLIENTS: [OnceLock<reqwest::Result<reqwest::Client>>; 3] = [const { OnceLock::new() }; 3];
    // A redirect would carry the key to a host that the user never named.
    let builder = || {
        reqwest::Client::builder()
            .user_agent(concat!("overshare/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .redirect(reqwest::redirect::Policy::none())
    };
    let client = match (is_loopback(url), url.scheme()) {
        // Reading the system's certificates is the slow part of building a client.
        (true, "http") => CLIENTS[0].get_or_init(|| builder().no_proxy().tls_certs_only([]).build()),
        (true, _) => CLIENTS[1].get_or_init(|| builder().no_proxy().build()),
        (false, _) => CLIENTS[2].get_or_init(|| builder().build()),
    };
    client.as_ref().map_err(|error| {
        Cause::Rejected.because(format!("cannot set up HTTPS ({error}); check that CA certificates are installed"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(name: &'static str, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())])
    }

    #[test]
    fn retry_after_is_read_in_every_form() {
        let now = httpdate::parse_http_date("Fri, 25 Dec 2026 09:00:00 GMT").unwrap();
        for (name, value, millis) in [
            ("retry-after", "2", Some(2000)),
            ("retry-after", "0.25", Some(250)),
            ("retry-after-ms", "500", Some(500)),
            ("retry-after", "Fri, 25 Dec 2026 09:00:07 GMT", Some(7000)),
            ("retry-after", "Fri, 25 Dec 2026 08:00:00 GMT", Some(0)),
            ("retry-after", "-1", None),
            ("retry-after", "1e999", None),
            ("retry-after", "soon", None),
        ] {
            assert_eq!(retry_after(&headers(name, value), now).map(|wait| wait.as_millis()), millis, "{value}");
        }
    }

    #[test]
    fn http_200_is_not_always_an_answer() {
        for text in ["", r#"{"choices": [{"mess"#, "<html>", r#"{"choices": [{"error": {"code": 502}}]}"#] {
            assert_eq!(interpret(200, &HeaderMap::new(), text).fault.unwrap().cause, Cause::Transient, "{text}");
        }
        assert!(interpret(200, &HeaderMap::new(), r#"{"error": null}"#).fault.is_none());
    }

    #[test]
    fn the_server_has_the_last_word_on_retrying() {
        let cause = |status, advice| interpret(status, &headers("x-should-retry", advice), "{}").fault.unwrap().cause;
        assert_eq!((cause(500, "false"), cause(400, "true")), (Cause::Rejected, Cause::Transient));
    }
}
