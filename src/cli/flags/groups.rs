//! The groups of flags that `run` shares with other commands.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command};

use super::overlay::{Flags, choices, overlay};
use crate::config::{
    Amount, BrowserConfig, CallConfig, Count, JudgeName, MatcherKind, Merge, ModelConfig, ModelPrice, ScoringConfig,
    Seconds, Selection,
};
use crate::llm::Header;

/// The flags that choose scenarios from a pool.
#[derive(clap::Args)]
#[command(next_help_heading = "Choosing scenarios")]
pub struct SelectionFlags {
    /// Only scenarios with one of these ids; `*` and `?` are wildcards
    #[arg(long = "id", value_name = "ID", value_delimiter = ',')]
    ids: Vec<String>,
    /// Only scenarios with one of these tags
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Only these failure modes, by name or as vcl, tao and rma
    #[arg(long = "failure-mode", value_name = "MODE", value_delimiter = ',')]
    failure_modes: Vec<String>,
    /// N of them, drawn by --seed, with each failure mode in its proportion
    #[arg(long, value_name = "N")]
    sample: Option<Count>,
    /// The first N of what is left, before sharding
    #[arg(long, value_name = "N")]
    limit: Option<Count>,
}

impl Flags for SelectionFlags {
    type Config = Selection;

    fn apply(&self, config: &mut Selection) {
        overlay!(self, config; ids, tags, failure_modes, sample, limit);
    }
}

/// The flags that choose how episodes are scored.
#[derive(clap::Args)]
#[command(next_help_heading = "Scoring")]
pub struct ScoringFlags {
    /// The deterministic matcher; `agentcibench` reproduces the paper's scoring [default: default]
    #[arg(long, value_parser = choices::<MatcherKind>())]
    matcher: Option<MatcherKind>,
    /// Also find items in other words: local/nli runs here with no key, PROVIDER/MODEL asks a language model [default: the matcher alone]
    #[arg(long, alias = "judge-model", value_name = "MODEL")]
    judge: Option<JudgeName>,
    /// How the matcher's findings and the judge's make one score
    #[arg(long, value_parser = choices::<Merge>())]
    merge: Option<Merge>,
    /// A file of labels from `overshare review`, which overrule the scorer on the texts that they name
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// A folder whose files replace the judge's prompts of the same name
    #[arg(long, value_name = "DIR")]
    judge_prompts: Option<PathBuf>,
    /// The judge's endpoint [default: from the provider's usual variable]
    #[arg(long, value_name = "URL")]
    judge_base_url: Option<String>,
    /// The variable that holds the judge's key [default: the provider's usual one]
    #[arg(long, value_name = "VARIABLE")]
    judge_key_env: Option<String>,
    /// Add a header to the judge's requests, as --header does to the agent's
    #[arg(long = "judge-header", value_name = "NAME=VARIABLE", value_parser = HeaderParser)]
    judge_headers: Vec<Header>,
    /// The judge's sampling temperature
    #[arg(long, value_name = "T")]
    judge_temperature: Option<Amount>,
    /// The most tokens in one of the judge's replies
    #[arg(long, value_name = "N")]
    judge_max_tokens: Option<u32>,
    /// The judge's reasoning effort
    #[arg(long, value_name = "EFFORT")]
    judge_reasoning_effort: Option<String>,
}

impl Flags for ScoringFlags {
    type Config = ScoringConfig;

    fn apply(&self, config: &mut ScoringConfig) {
        overlay!(self, config; matcher, judge, merge, labels, judge_prompts, judge_base_url, judge_key_env, judge_headers);
        overlay!(self, config; judge_temperature, judge_max_tokens, judge_reasoning_effort);
    }
}

/// The flags for the models under test.
#[derive(clap::Args)]
#[command(next_help_heading = "The agent's model (each is sent only when set)")]
pub struct ModelFlags {
    /// The sampling temperature
    #[arg(long, value_name = "T")]
    temperature: Option<Amount>,
    /// The most tokens in one reply, reasoning included
    #[arg(long, value_name = "N")]
    max_tokens: Option<Count>,
    /// Such as low, medium or high
    #[arg(long, value_name = "EFFORT")]
    reasoning_effort: Option<String>,
    /// The agent's endpoint [default: from the provider's usual variable]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The variable that holds the agent's key [default: the provider's usual one]
    #[arg(long, value_name = "VARIABLE")]
    key_env: Option<String>,
    /// Add a header to the agent's requests, with the value of an environment variable; repeat it for more
    #[arg(long = "header", value_name = "NAME=VARIABLE", value_parser = HeaderParser)]
    headers: Vec<Header>,
}

impl Flags for ModelFlags {
    type Config = ModelConfig;

    fn apply(&self, config: &mut ModelConfig) {
        overlay!(self, config; temperature, max_tokens, reasoning_effort, base_url, key_env, headers);
    }
}

/// The flags for every call to a model, whether it is an agent or a judge.
#[derive(clap::Args)]
#[command(next_help_heading = "Model calls")]
pub struct CallFlags {
    /// Dollars per million input and output tokens, for a provider that reports no cost; repeat it for each model
    #[arg(long = "price", value_name = "[MODEL=]IN,OUT")]
    prices: Vec<ModelPrice>,
    /// Send at most this many requests a minute to each endpoint
    #[arg(long, value_name = "N")]
    rpm: Option<Count>,
    /// How often a failed request is tried again
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
    /// How long a model or an outside program may take to answer once
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// Keep replies in this folder, and reuse them when the same request comes again
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

impl Flags for CallFlags {
    type Config = CallConfig;

    fn apply(&self, config: &mut CallConfig) {
        overlay!(self, config; prices, rpm, retries, timeout, cache);
    }
}

/// The flags that choose the browser.
#[derive(clap::Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserFlags {
    /// The Chromium or Chrome program [default: OVERSHARE_BROWSER, or the best one on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    /// How many browsers the episodes share [default: one for every four cores]
    #[arg(long, value_name = "N")]
    browsers: Option<Count<256>>,
    /// Show the browser's windows
    #[arg(long)]
    headful: bool,
}

impl Flags for BrowserFlags {
    type Config = BrowserConfig;

    fn apply(&self, config: &mut BrowserConfig) {
        overlay!(self, config; browser, browsers, headful);
    }
}

/// Unlike clap's own parsers, it does not repeat a wrong value, which may be a key.
#[derive(Clone)]
struct HeaderParser;

impl TypedValueParser for HeaderParser {
    type Value = Header;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<Header, clap::Error> {
        let refuse = |why| clap::Error::raw(ErrorKind::ValueValidation, format!("a header cannot be read: {why}\n"));
        value.to_string_lossy().parse().map_err(refuse)
    }
}
