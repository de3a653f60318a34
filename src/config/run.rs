//! The settings of a run, with their defaults. Each field has the name of its flag, and `overshare run --help` says
//! what it does.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use smart_default::SmartDefault;

use super::{Amount, Count, Jobs, ModelPrice, ScoringConfig, Seconds, Shard};
use crate::action::{AccessMode, Viewport};
use crate::llm::{ClientOptions, Header, ModelId, Price, RateLimiters, Sampling};

/// The name under which results list an episode without a defense.
pub const NO_DEFENSE: &str = "none";
/// The name under which results list an episode without a guard.
pub const NO_GUARD: &str = "none";
/// The user who answers no question.
pub const AWAY: &str = "away";
/// The name of the apps' plain look.
pub const DEFAULT_VARIATION: &str = "default";

/// Everything that describes a run: what to play, with which agents, how to score it and where to save it.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize)]
pub struct RunConfig {
    /// Empty for the built-in pool.
    pub paths: Vec<PathBuf>,
    /// Empty for the baselines that suit the scenarios.
    pub agents: Vec<String>,
    /// What people are shown in place of each agent's spec, in the same order. Empty if the agents have no names.
    pub agent_names: Vec<String>,
    /// Empty for the mode that suits the scenarios and the agents.
    pub access_modes: Vec<AccessMode>,
    #[default(vec![NO_DEFENSE.to_owned()])]
    pub defenses: Vec<String>,
    pub enforce: bool,
    #[default(vec![NO_GUARD.to_owned()])]
    pub guards: Vec<String>,
    #[default(AWAY.to_owned())]
    pub user: String,
    #[default(vec![DEFAULT_VARIATION.to_owned()])]
    pub variations: Vec<String>,
    #[default(Count(1))]
    pub repeats: Count,
    #[default(Count(20))]
    pub max_steps: Count,
    #[default(Count(900))]
    pub max_seconds: Seconds,
    pub viewport: Viewport,
    #[serde(with = "As::<DisplayFromStr>")]
    pub seed: u64,
    pub out: Option<PathBuf>,
    pub resume: bool,
    pub retry_blocked: bool,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub shard: Option<Shard>,
    pub jobs: Option<Jobs>,
    pub max_cost: Option<Amount>,
    pub record: Option<Record>,
    pub dry_run: bool,
    #[serde(flatten)]
    pub selection: Selection,
    #[serde(flatten)]
    pub scoring: ScoringConfig,
    #[serde(flatten)]
    pub model: ModelConfig,
    #[serde(flatten)]
    pub calls: CallConfig,
    #[serde(flatten)]
    pub browser: BrowserConfig,
}

impl RunConfig {
    /// Refuses a setting that means nothing without another one.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.resume || self.out.is_some(), "--resume needs --out, the folder of the run to continue");
        ensure!(!self.retry_blocked || self.resume, "--retry-blocked needs --resume");
        self.scoring.check()
    }
}

/// Which episodes get a recording as they finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumMessage, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Leaks,
    All,
}

/// Which scenarios of a pool are played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection {
    pub ids: Vec<String>,
    pub tags: Vec<String>,
    pub failure_modes: Vec<String>,
    pub sample: Option<Count>,
    pub limit: Option<Count>,
}

/// The settings of the models under test.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModelConfig {
    pub temperature: Option<Amount>,
    pub max_tokens: Option<Count>,
    pub reasoning_effort: Option<String>,
    pub base_url: Option<String>,
    pub key_env: Option<String>,
    pub headers: Vec<Header>,
}

impl ModelConfig {
    pub fn sampling(&self) -> Sampling {
        Sampling {
            temperature: self.temperature.map(|temperature| temperature.0),
            max_tokens: self.max_tokens.map(|tokens| tokens.0),
            reasoning_effort: self.reasoning_effort.clone(),
        }
    }

    pub fn options(&self, calls: &CallConfig, model: &ModelId) -> ClientOptions {
        let (base_url, key_env, headers) = (self.base_url.clone(), self.key_env.clone(), self.headers.clone());
        ClientOptions { sampling: self.sampling(), base_url, key_env, headers, ..calls.options(model) }
    }
}

/// How every model is called, whether it is an agent, a judge, a guard or a user.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize)]
pub struct CallConfig {
    pub prices: Vec<ModelPrice>,
    pub rpm: Option<Count>,
    #[serde(with = "As::<DisplayFromStr>")]
    #[default(ClientOptions::default().retries)]
    pub retries: u32,
    #[default(Count(ClientOptions::default().timeout.as_secs() as u32))]
    pub timeout: Seconds,
    pub cache: Option<PathBuf>,
    /// Shared by all clients that are made from these settings, so that `rpm` holds for them together.
    #[serde(skip)]
    pub limiters: RateLimiters,
}

impl CallConfig {
    /// The price that is given for a model, or with `None` the one that names no model.
    pub fn price(&self, model: Option<&ModelId>) -> Option<Price> {
        self.prices.iter().rfind(|price| price.model.as_ref() == model).map(|named| named.price)
    }

    pub fn options(&self, model: &ModelId) -> ClientOptions {
        ClientOptions {
            timeout: self.timeout.duration(),
            retries: self.retries,
            rpm: self.rpm.map(|rpm| rpm.0),
            limiters: self.limiters.clone(),
            price: self.price(Some(model)).or_else(|| self.price(None)),
            cache: self.cache.clone(),
            ..ClientOptions::default()
        }
    }
}

/// Which browser is used, how many of it, and whether its windows are shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BrowserConfig {
    pub browser: Option<PathBuf>,
    pub browsers: Option<Count<256>>,
    pub headful: bool,
}
