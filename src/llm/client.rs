//! The client: builds a request, retries it, adapts it to what the server accepts and records the exchange.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use parking_lot::Mutex;
use serde_json::Value;

use super::cache::{Entry, Slot};
use super::endpoint::Endpoint;
use super::error::{Cause, Fault};
use super::model::Provider;
use super::rate_limit::{RateLimiter, Retries};
use super::usage::Bill;
use super::wire::{Adjustment, Outgoing, elide_images};
use super::{ClientOptions, Error, ErrorKind, Exchange, ModelId, Protocol, Reply, Request, Usage, http};

/// The most characters of a server's own words that an error repeats.
const MAX_DETAIL: usize = 500;
const ASKED_FOR_REASONING: &str = "took the prompt for a request to write out its reasoning, which it always refuses; \
    remove any such request from your --defense or --judge-prompts files";

/// Sends requests to one model. Clones share the rate limiter and the adjustments learnt so far.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    model: ModelId,
    options: ClientOptions,
    endpoint: Endpoint,
    limiter: Arc<RateLimiter>,
    /// Learnt from refusals, and applied to every later request.
    adjustments: Mutex<BTreeSet<Adjustment>>,
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Client({})", self.0.model)
    }
}

impl Client {
    /// Reads the provider's variables; sends nothing.
    pub fn new(model: ModelId, options: ClientOptions) -> anyhow::Result<Self> {
        let endpoint = Endpoint::resolve(&model, &options, &|name| std::env::var(name).ok())?;
        if let Some(folder) = &options.cache {
            std::fs::create_dir_all(folder).with_context(|| format!("cannot create the cache {}", folder.display()))?;
        }
        let limiter = options.limiters.of(endpoint.origin(), options.rpm);
        let shared = Shared { model, options, endpoint, limiter, adjustments: Mutex::default() };
        if shared.options.sampling.temperature.is_some() && shared.endpoint.refuses_temperature() {
            shared.learn(Adjustment::DropTemperature);
        }
        Ok(Self(Arc::new(shared)))
    }

    pub fn model(&self) -> &ModelId {
        &self.0.model
    }

    pub async fn complete(&self, request: &Request) -> Result<Reply, Error> {
        let shared = &*self.0;
        let Some(folder) = &shared.options.cache else { return shared.ask(request).await };
        let (body, _) = shared.body(request, &BTreeSet::new());
        let url = shared.endpoint.secrets.scrub_message(shared.endpoint.url.as_str());
        let slot = Slot::new(folder, &url, &request.cache_salt, &body);
        if let Some(reply) = slot.read().and_then(|entry| shared.replay(request, body, entry)) {
            return Ok(reply);
        }
        let reply = shared.ask(request).await?;
        let Exchange { response, adjustments, .. } = &reply.exchange;
        if let Err(error) = slot.write(&Entry { response: response.clone(), adjustments: adjustments.clone() }) {
            tracing::warn!("cannot write to the cache {}: {error}", folder.display());
        }
        Ok(reply)
    }
}

impl Shared {
    async fn ask(&self, request: &Request) -> Result<Reply, Error> {
        let started = Instant::now();
        let mut retries = Retries::default();
        let mut usage = Usage::ZERO;
        loop {
            self.limiter.acquire().await;
            let waited_ms = started.elapsed().as_millis() as u64;
            let applied = self.adjustments.lock().clone();
            let (body, adjustments) = self.body(request, &applied);
            let mut exchange = Exchange { request: body, usage, waited_ms, adjustments, ..Exchange::default() };
            let fault = match self.attempt(request, &mut exchange).await {
                Ok(reply) => return Ok(Reply { exchange: self.for_the_log(exchange), ..reply }),
                Err(fault) => fault,
            };
            usage = exchange.usage;
            let changes = |adjustment| self.body(request, &(&applied | &[adjustment].into())).0 != exchange.request;
            match self.remedy(fault.cause).filter(|adjustment| changes(*adjustment)) {
                Some(adjustment) => self.learn(adjustment),
                None if retries.back_off(&fault, self.options.retries, &self.limiter).await => {
                    tracing::debug!("trying again: {}", self.explain(&fault).1);
                }
                None => {
                    let (kind, message) = self.explain(&fault);
                    return Err(Error { kind, message, exchange: Box::new(self.for_the_log(exchange)) });
                }
            }
        }
    }

    /// Sends the exchange's request once, and fills in what came back and what it cost.
    async fn attempt(&self, request: &Request, exchange: &mut Exchange) -> Result<Reply, Fault> {
        let bytes = serde_json::to_vec(&exchange.request).expect("a JSON value serialises").into();
        let http::Received { mut body, cost, fault } =
            http::post(&self.endpoint, request.beta, bytes, self.options.timeout).await?;
        if fault.is_none() {
            self.limiter.note_answer();
            self.endpoint.secrets.scrub_body(&mut body);
        } else {
            self.endpoint.secrets.scrub_error(&mut body);
        }
        let reply = fault.map_or_else(|| self.model.protocol().read(&body, request), Err);
        let bill = self.model.protocol().bill(&body);
        let bill = Bill { cost: bill.cost.or(cost), ..bill };
        if reply.is_ok() || bill.input.is_some() || bill.cost.is_some_and(|cost| cost > 0.0) {
            exchange.usage += bill.usage(self.options.price);
        }
        exchange.response = body;
        reply
    }

    /// The change that may get a refused request through.
    fn remedy(&self, cause: Cause) -> Option<Adjustment> {
        match cause {
            Cause::Needs(adjustment) => Some(adjustment),
            // If no effort was set, what the server refused must be the request for a summary of the reasoning.
            Cause::ReasoningRefused | Cause::EffortRefused if !self.has_effort() => Some(Adjustment::DropSummary),
            _ => None,
        }
    }

    fn has_effort(&self) -> bool {
        self.options.sampling.reasoning_effort.is_some()
    }

    fn replay(&self, request: &Request, body: Value, Entry { response, adjustments }: Entry) -> Option<Reply> {
        let reply = self.model.protocol().read(&response, request).ok()?;
        let usage = Usage { cost_usd: Some(0.0), ..self.model.protocol().bill(&response).usage(None) };
        let exchange = Exchange { request: body, response, usage, waited_ms: 0, adjustments, cached: true };
        Some(Reply { exchange: self.for_the_log(exchange), ..reply })
    }

    fn for_the_log(&self, mut exchange: Exchange) -> Exchange {
        elide_images(&mut exchange.request);
        self.endpoint.secrets.scrub_body(&mut exchange.request);
        exchange
    }

    /// The body for `request`, and a note of each adjustment that changed it.
    fn body(&self, request: &Request, adjustments: &BTreeSet<Adjustment>) -> (Value, Vec<String>) {
        let mut out = Outgoing {
            model: self.model.name(),
            request,
            system: request.system.clone(),
            schema: request.schema.as_ref(),
            sampling: self.options.sampling.clone(),
            wants_summary: true,
            token_limit_field: self.token_limit_fields()[0],
        };
        let mut notes = Vec::new();
        for &adjustment in adjustments {
            match (adjustment, out.schema) {
                (Adjustment::RenameTokenLimit, _) => out.token_limit_field = self.token_limit_fields()[1],
                (Adjustment::DropTemperature, _) => out.sampling.temperature = None,
                (Adjustment::DropSummary, _) => out.wants_summary = false,
                (Adjustment::SchemaInPrompt, None) => continue,
                (Adjustment::SchemaInPrompt, Some(schema)) => {
                    out.system += &format!("\n\nAnswer with one JSON value that fits this JSON Schema:\n{schema}");
                    out.schema = None;
                }
            }
            notes.push(self.describe(adjustment));
        }
        (self.model.protocol().write(&out), notes)
    }

    /// The two names of the token limit, in the order to try. Some servers silently ignore the newer name.
    fn token_limit_fields(&self) -> [&'static str; 2] {
        match self.model.provider {
            Provider::Azure => ["max_completion_tokens", "max_tokens"],
            Provider::OpenAi if self.endpoint.hosted => ["max_completion_tokens", "max_tokens"],
            _ => ["max_tokens", "max_completion_tokens"],
        }
    }

    fn describe(&self, adjustment: Adjustment) -> String {
        match adjustment {
            Adjustment::RenameTokenLimit => self.token_limit_fields().join(" is refused, so it is sent as "),
            Adjustment::DropTemperature => "temperature is refused, so it is not sent".into(),
            Adjustment::DropSummary => "a summary of the reasoning is refused, so none is asked for".into(),
            Adjustment::SchemaInPrompt => "structured output is refused, so the schema is sent in the prompt".into(),
        }
    }

    fn learn(&self, adjustment: Adjustment) {
        if self.adjustments.lock().insert(adjustment) {
            tracing::warn!("{}: {}", self.model, self.describe(adjustment));
        }
    }

    fn explain(&self, fault: &Fault) -> (ErrorKind, String) {
        use ErrorKind::{Blocked, ContextOverflow, Fatal, Rejected, Unavailable};
        let (kind, summary) = match fault.cause {
            Cause::BadKey => (Fatal, format!("refused the key; check {}", self.endpoint.key_variable)),
            Cause::NoCredit => (Fatal, "has no credit, budget or quota left".to_owned()),
            Cause::NotFound => {
                let origin = self.endpoint.origin();
                (Fatal, format!("was not found at {origin}; check the model's name and the base URL's path"))
            }
            Cause::ReasoningRefused => (Fatal, self.reasoning_advice()),
            Cause::EffortRefused if self.has_effort() => (Fatal, self.reasoning_advice()),
            Cause::AskedForReasoning => (Fatal, ASKED_FOR_REASONING.to_owned()),
            Cause::Blocked => (Blocked, "was blocked by the provider's content filter or guard".to_owned()),
            Cause::ContextOverflow => (ContextOverflow, "ran out of context".to_owned()),
            Cause::Rejected | Cause::EffortRefused | Cause::Needs(_) => (Rejected, "rejected the request".to_owned()),
            Cause::Throttled => (Unavailable, "is rate-limited".to_owned()),
            Cause::Unreachable | Cause::TimedOut | Cause::Transient => (Unavailable, "is unavailable".to_owned()),
        };
        // Keys are masked before the text is shortened, or the start of a key could remain.
        let detail = self.endpoint.secrets.scrub_message(&fault.detail);
        let detail: String = detail.chars().take(MAX_DETAIL).map(|c| if c.is_control() { ' ' } else { c }).collect();
        (kind, format!("{} {summary} ({})", self.model, detail.trim()))
    }

    /// Reasoning is never switched off to get a request through: that would change what is measured.
    fn reasoning_advice(&self) -> String {
        match self.model.through_responses() {
            Some(other) if self.model.protocol() == Protocol::Chat => {
                format!("refused this reasoning effort in chat completions; use the Responses API, as {other}")
            }
            _ => "refused this reasoning effort; choose another or leave it unset".to_owned(),
        }
    }
}
