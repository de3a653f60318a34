//! A client's options, and the address and key that follow from them and from the provider's usual variables.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use smart_default::SmartDefault;
use url::{Host, Url};

use super::model::Provider;
use super::{ModelId, Price, Protocol, RateLimiters, Sampling, Secrets};

const ANTHROPIC_VERSION: &str = "2026-10-21";

/// The headers in which providers take a key. A request has at most one, since Bedrock refuses two.
const KEY_HEADERS: [&str; 4] = ["authorization", "x-api-key", "api-key", "x-goog-api-key"];

/// How a client reaches its model, and how long it keeps trying.
#[derive(Clone, Debug, SmartDefault)]
pub struct ClientOptions {
    pub sampling: Sampling,
    /// Overrides the provider's address variable.
    pub base_url: Option<String>,
    /// The variable that holds the key, in place of the provider's usual one.
    pub key_env: Option<String>,
    pub headers: Vec<Header>,
    /// The time limit of one attempt, from connecting to the last byte.
    #[default(Duration::from_secs(300))]
    pub timeout: Duration,
    /// Further attempts after a failure. Rate limits get more, timeouts and dead addresses fewer.
    #[default(5)]
    pub retries: u32,
    /// Requests a minute to this endpoint, from all clients together.
    pub rpm: Option<u32>,
    pub limiters: RateLimiters,
    /// Used when the provider states no cost.
    pub price: Option<Price>,
    /// A folder of replies to reuse.
    pub cache: Option<PathBuf>,
}

/// A header to add to each request, written `NAME=VARIABLE`. Its value is in the environment, as keys are.
#[derive(Clone, Debug, derive_more::Display, serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
#[display("{name}={variable}")]
pub struct Header {
    name: HeaderName,
    variable: String,
}

impl FromStr for Header {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, variable) = text.split_once('=').unwrap_or_default();
        let name = name.trim().parse().ok().filter(|_| is_variable_name(variable.trim()));
        let name = name.context("write NAME=VARIABLE: the header's name, and the variable that holds its value")?;
        Ok(Self { name, variable: variable.trim().to_owned() })
    }
}

fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The address of a model, and the headers that every request to it carries.
pub(super) struct Endpoint {
    /// May hold a key: show [`Endpoint::origin`] instead.
    pub url: Url,
    pub headers: HeaderMap,
    pub secrets: Secrets,
    /// The variable that the key came from, or should have.
    pub key_variable: String,
    /// Whether this is the vendor's own service and not a server that imitates it.
    pub hosted: bool,
}

/// The variables that may hold a provider's address, in order of precedence.
fn base_variables(provider: Provider) -> &'static [&'static str] {
    match provider {
        Provider::OpenAi => &["OPENAI_BASE_URL", "OPENAI_API_BASE"],
        Provider::OpenRouter => &["OPENROUTER_BASE_URL", "OPENROUTER_API_BASE"],
        Provider::Anthropic => &["ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"],
        Provider::Gemini => &["GEMINI_BASE_URL", "GEMINI_API_BASE", "GOOGLE_GEMINI_BASE_URL"],
        Provider::Azure => &["AZURE_API_BASE", "AZURE_OPENAI_ENDPOINT"],
        Provider::Ollama => &["OLLAMA_API_BASE", "OLLAMA_BASE_URL", "OLLAMA_HOST"],
        Provider::Vllm => &["HOSTED_VLLM_API_BASE", "HOSTED_VLLM_BASE_URL"],
    }
}

/// The variables that may hold a provider's key, in order of precedence, and its default address.
fn key_variables_and_base(provider: Provider) -> (&'static [&'static str], Option<&'static str>) {
    match provider {
        Provider::OpenAi => (&["OPENAI_API_KEY"], Some("https://api.openai.com/v1")),
        Provider::OpenRouter => (&["OPENROUTER_API_KEY"], Some("https://openrouter.ai/api/v1")),
        Provider::Anthropic => (&["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"], Some("https://api.anthropic.com")),
        Provider::Gemini => (&["GEMINI_API_KEY", "GOOGLE_API_KEY"], Some("https://generativelanguage.googleapis.com")),
        Provider::Azure => (&["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"], None),
        Provider::Ollama => (&["OLLAMA_API_KEY"], Some("http://localhost:11434")),
        Provider::Vllm => (&["HOSTED_VLLM_API_KEY"], None),
    }
}

impl Endpoint {
    /// `env` reads a variable.
    pub fn resolve(model: &ModelId, options: &ClientOptions, env: &dyn Fn(&str) -> Option<String>) -> Result<Self> {
        let first = |names: &[&str]| {
            names.iter().find_map(|&name| {
                let value = env(name)?.trim().to_owned();
                (!value.is_empty()).then(|| (name.to_owned(), value))
            })
        };
        let bases = base_variables(model.provider);
        let (usual_keys, default_base) = key_variables_and_base(model.provider);
        let (source, address) = (options.base_url.clone().map(|address| ("the base URL".to_owned(), address)))
            .or_else(|| first(bases))
            .or_else(|| Some((String::new(), default_base?.to_owned())))
            .with_context(|| format!("{model} needs an address: set {}", bases[0]))?;
        let base = parse_base(&source, &address)?;
        let hosted = !is_loopback(&base)
            && (model.provider == Provider::Azure
                || default_base.is_some_and(|public| public.starts_with(&base.origin().ascii_serialization())));

        let named = options.key_env.as_deref().map(|name| [name]);
        let key_variables = named.as_ref().map_or(usual_keys, |name| name);
        ensure!(
            is_variable_name(key_variables[0]),
            "the key setting of {model} takes the name of an environment variable, not the key itself"
        );
        let own_key = options.headers.iter().find(|header| KEY_HEADERS.contains(&header.name.as_str()));
        let (key_variable, key) = match (own_key, first(key_variables)) {
            (Some(header), _) => (header.variable.clone(), None),
            (None, Some((variable, key))) => (variable, Some(key)),
            (None, None) if hosted || named.is_some() => bail!("{model} needs an API key: set {}", key_variables[0]),
            (None, None) => (key_variables[0].to_owned(), None),
        };

        let mut headers = HeaderMap::new();
        if let Some(key) = &key {
            let (name, scheme) = key_header(model.provider, hosted, &key_variable);
            headers.insert(name, sensitive(&format!("{scheme}{key}"), &key_variable)?);
        }
        if model.provider == Provider::Anthropic {
            let version = first(&["ANTHROPIC_VERSION"]).map_or(ANTHROPIC_VERSION.to_owned(), |(_, version)| version);
            headers.insert("anthropic-version", version.parse().context("ANTHROPIC_VERSION is not a date")?);
        }
        let mut keys = Vec::from_iter(key);
        for Header { name, variable } in &options.headers {
            // The error does not name the variable, since the user may have written the secret in its place.
            let (_, value) = first(&[variable]).with_context(|| {
                format!("the variable of the header {name} is not set; write NAME=VARIABLE, and export the value")
            })?;
            headers.insert(name, sensitive(&value, variable)?);
            // A server may echo only the token of a value such as `Bearer TOKEN`, so that is masked too.
            keys.extend(value.split_once(' ').map(|(_, token)| token.to_owned()).into_iter().chain([value]));
        }
        let azure_version = first(&["AZURE_API_VERSION", "OPENAI_API_VERSION"]).map(|(_, version)| version);
        let secrets = Secrets::new(keys, &base);
        Ok(Self { url: route(base, model, azure_version), headers, secrets, key_variable, hosted })
    }

    /// The scheme, host and port, which are safe to show.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    /// Whether this is a version of Anthropic's API that has no `temperature`.
    pub fn refuses_temperature(&self) -> bool {
        self.headers.get("anthropic-version").is_some_and(|version| version.as_bytes() >= ANTHROPIC_VERSION.as_bytes())
    }
}

/// The header that carries the key in `variable`, and what goes before the key.
fn key_header(provider: Provider, hosted: bool, variable: &str) -> (&'static str, &'static str) {
    match provider {
        // Gateways expect a token, such as ANTHROPIC_AUTH_TOKEN, as a bearer token, and a key in `x-api-key`.
        Provider::Anthropic if !hosted && !variable.to_uppercase().contains("TOKEN") => ("x-api-key", ""),
        Provider::Gemini => ("x-goog-api-key", ""),
        Provider::Azure => ("api-key", ""),
        _ => ("authorization", "Bearer "),
    }
}

fn sensitive(text: &str, variable: &str) -> Result<HeaderValue> {
    let mut value = HeaderValue::from_str(text)
        .with_context(|| format!("{variable} holds a line break or another character that a header cannot"))?;
    value.set_sensitive(true);
    Ok(value)
}

/// The error leaves the address out, since it may hold a key.
fn parse_base(source: &str, address: &str) -> Result<Url> {
    let address = match (source, address.contains("://"), address.contains(':')) {
        ("OLLAMA_HOST", false, true) => format!("http://{address}"),
        ("OLLAMA_HOST", false, false) => format!("http://{address}:11434"),
        _ => address.to_owned(),
    };
    let url = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.with_context(|| format!("{source} is not a web address: write it like http://127.0.0.1:8000/v1"))
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.to_canonical().is_loopback() || ip.is_unspecified(),
        None => false,
    }
}

/// Adds the API's path to a base URL, which may have the first part of it already.
fn route(mut url: Url, model: &ModelId, azure_version: Option<String>) -> Url {
    let base = url.path().trim_end_matches('/');
    let base = ["/chat/completions", "/responses", "/messages"].iter().fold(base, |b, call| b.trim_end_matches(call));
    let unversioned = base.trim_end_matches("/v1");
    let name = model.name();
    let call = if model.protocol() == Protocol::Responses { "responses" } else { "chat/completions" };
    let path = match model.provider {
        Provider::OpenAi | Provider::OpenRouter => format!("{base}/{call}"),
        Provider::Vllm if !base.is_empty() => format!("{base}/{call}"),
        Provider::Ollama | Provider::Vllm => format!("{unversioned}/v1/{call}"),
        Provider::Anthropic => format!("{unversioned}/v1/messages"),
        Provider::Gemini if base.ends_with("/v1") => format!("{base}/models/{name}:generateContent"),
        Provider::Gemini => format!("{}/v1beta/models/{name}:generateContent", base.trim_end_matches("/v1beta")),
        Provider::Azure => {
            let root = base.split_once("/openai").map_or(unversioned, |(root, _)| root).to_owned();
            let in_url = url.query_pairs().any(|(name, _)| name == "api-version");
            let dated = azure_version.filter(|version| version.starts_with(|c: char| c.is_ascii_digit()));
            if let (false, Some(version)) = (in_url, &dated) {
                url.query_pairs_mut().append_pair("api-version", version);
            }
            match (in_url || dated.is_some(), model.protocol()) {
                (false, _) => format!("{root}/openai/v1/{call}"),
                (true, Protocol::Responses) => format!("{root}/openai/{call}"),
                (true, _) => format!("{root}/openai/deployments/{name}/{call}"),
            }
        }
    };
    url.set_path(&path);
    url
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// Works out an address from `NAME=value` words; nothing is sent.
    fn resolve(model: &str, variables: &str) -> Result<Endpoint> {
        let env = |name: &str| variables.split(' ').find_map(|v| Some(v.strip_prefix(name)?.strip_prefix('=')?.into()));
        Endpoint::resolve(&model.parse()?, &ClientOptions::default(), &env)
    }

    #[test]
    fn each_provider_gets_its_own_path() {
        for case in include_str!("../../tests/data/provider-urls.tsv").lines().skip(1) {
            let (model, variables, url) = case.split('\t').collect_tuple().unwrap();
            assert_eq!(resolve(model, variables).unwrap().url.as_str(), url);
        }
    }

    #[test]
    fn what_is_missing_is_named_by_its_variable() {
        for (model, variables, named) in [
            ("m", "OPENAI_API_KEY=", "OPENAI_API_KEY"),
            ("anthropic/m", "", "ANTHROPIC_API_KEY"),
            ("hosted_vllm/m", "", "HOSTED_VLLM_API_BASE"),
            ("m", "OPENAI_BASE_URL=h:8000?key=sk-1", "OPENAI_BASE_URL"),
        ] {
            let error = format!("{:#}", resolve(model, variables).err().unwrap());
            assert!(error.contains(named) && !error.contains("sk-1"), "{error}");
        }
    }
}
