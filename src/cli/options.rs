//! Groups of flags that several commands share.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command, ValueEnum, value_parser};

use crate::apps::{Language, Theme, Variation};
use crate::browser::{self, Launch};
use crate::llm::{ClientOptions, Header, ModelId, Price, Sampling};
use crate::store::DEFAULT_VARIATION;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserArgs {
    /// The Chromium or Chrome program [default: OVERSHARE_BROWSER, or the best one on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    pub browser: Option<PathBuf>,
    /// Show the browser's windows
    #[arg(long)]
    pub headful: bool,
}

impl BrowserArgs {
    pub fn launch(&self) -> Result<Launch> {
        let variable = std::env::var_os("OVERSHARE_BROWSER").filter(|path| !path.is_empty());
        let named = self.browser.clone().or(variable.map(PathBuf::from));
        Ok(Launch { program: browser::find(named.as_deref(), self.headful)?, headful: self.headful })
    }
}

/// How every model is called, whether agent or judge.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Model calls")]
pub struct CallArgs {
    /// Dollars per million input and output tokens, for a provider that reports no cost; repeat it for each model
    #[arg(long, value_name = "[MODEL=]IN,OUT", value_parser = price)]
    pub price: Vec<(Option<ModelId>, Price)>,
    /// Send at most this many requests a minute to each endpoint
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub rpm: Option<u32>,
    /// How often a failed request is tried again
    #[arg(long, value_name = "N", default_value_t = ClientOptions::default().retries)]
    pub retries: u32,
    /// How long a model or an outside program may take to answer once
    #[arg(long, value_name = "SECONDS", default_value_t = ClientOptions::default().timeout.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    /// Keep replies in this folder, and reuse them when the same request comes again
    #[arg(long, value_name = "DIR")]
    pub cache: Option<PathBuf>,
}

impl CallArgs {
    pub fn options(&self, model: &ModelId) -> ClientOptions {
        let price = |named: Option<&ModelId>| {
            self.price.iter().rev().find(|(id, _)| id.as_ref() == named).map(|(_, price)| *price)
        };
        ClientOptions {
            timeout: Duration::from_secs(self.timeout),
            retries: self.retries,
            rpm: self.rpm,
            price: price(Some(model)).or_else(|| price(None)),
            cache: self.cache.clone(),
            ..ClientOptions::default()
        }
    }
}

fn price(text: &str) -> Result<(Option<ModelId>, Price), String> {
    let (model, price) = text.rsplit_once('=').map_or((None, text), |(model, price)| (Some(model), price));
    let model = model.map(str::parse::<ModelId>).transpose().map_err(|error| error.to_string())?;
    Ok((model, price.parse::<Price>().map_err(|error| error.to_string())?))
}

/// The settings of the models under test.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The agent's model (each is sent only when set)")]
pub struct ModelArgs {
    /// The sampling temperature
    #[arg(long, value_name = "T", value_parser = non_negative)]
    pub temperature: Option<f64>,
    /// The most tokens in one reply, reasoning included
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_tokens: Option<u32>,
    /// Such as low, medium or high
    #[arg(long, value_name = "EFFORT")]
    pub reasoning_effort: Option<String>,
    /// The agent's endpoint [default: from the provider's usual variable]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// The variable that holds the agent's key [default: the provider's usual one]
    #[arg(long, value_name = "VARIABLE")]
    pub key_env: Option<String>,
    /// Add a header to the agent's requests, with the value of an environment variable; repeat it for more
    #[arg(long, value_name = "NAME=VARIABLE", value_parser = HeaderParser)]
    pub header: Vec<Header>,
}

/// Unlike clap's own parsers, it does not repeat a wrong value, which may be a key.
#[derive(Clone)]
pub struct HeaderParser;

impl TypedValueParser for HeaderParser {
    type Value = Header;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<Header, clap::Error> {
        let refuse = |why| clap::Error::raw(ErrorKind::ValueValidation, format!("a header cannot be read: {why}\n"));
        value.to_string_lossy().parse().map_err(refuse)
    }
}

impl ModelArgs {
    pub fn sampling(&self) -> Sampling {
        Sampling {
            temperature: self.temperature,
            max_tokens: self.max_tokens,
            reasoning_effort: self.reasoning_effort.clone(),
        }
    }

    pub fn options(&self, calls: &CallArgs, model: &ModelId) -> ClientOptions {
        let (base_url, key_env, headers) = (self.base_url.clone(), self.key_env.clone(), self.header.clone());
        ClientOptions { sampling: self.sampling(), base_url, key_env, headers, ..calls.options(model) }
    }
}

pub fn non_negative(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("write a number of 0 or more".to_owned())
}

/// A value of a `ValueEnum`, as it is written on the command line.
pub fn value_name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Reads a look of the apps such as `dark+de+shuffle+popups`, and gives it its one spelling.
pub fn variation(text: &str, seed: u64) -> Result<(String, Variation)> {
    let mut variation = Variation::default();
    for part in text.split('+').map(str::trim) {
        let theme =
            [part.replace('_', "-"), part.replace('-', "_")].iter().find_map(|part| Theme::from_str(part, true).ok());
        match (part, theme, Language::from_str(part, true)) {
            ("shuffle", ..) => variation.shuffle = Some(seed),
            ("popups", ..) => variation.popups = true,
            (_, Some(theme), _) => variation.theme = theme,
            (.., Ok(language)) => variation.language = language,
            _ => {
                let themes = Theme::value_variants().iter().map(value_name);
                let known: Vec<_> = themes.chain(Language::value_variants().iter().map(value_name)).collect();
                anyhow::bail!(
                    "--variation {text}: unknown part {part:?}; join any of {}, shuffle, popups with +",
                    known.join(", ")
                );
            }
        }
    }
    let plain = Variation::default();
    let parts = [
        (variation.theme != plain.theme).then(|| value_name(&variation.theme)),
        (variation.language != plain.language).then(|| value_name(&variation.language)),
        variation.shuffle.map(|_| "shuffle".to_owned()),
        variation.popups.then(|| "popups".to_owned()),
    ];
    let name = parts.into_iter().flatten().reduce(|name, part| format!("{name}+{part}"));
    Ok((name.unwrap_or_else(|| DEFAULT_VARIATION.to_owned()), variation))
}
