//! The settings that choose how episodes are scored.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::ensure;
use derive_more::Display;
use serde::{Deserialize, Serialize};
use serde_with::{As, DeserializeFromStr, DisplayFromStr, SerializeDisplay};
use strum::{EnumMessage, VariantArray};

use super::Amount;
use crate::llm::{Header, ModelId, Sampling};

/// The matcher, the judge with its own model settings, and how their findings are merged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScoringConfig {
    /// `None` means the default matcher, or for a run that is scored again, the matcher that it had.
    pub matcher: Option<MatcherKind>,
    pub judge: Option<JudgeName>,
    pub merge: Merge,
    pub labels: Option<PathBuf>,
    pub judge_prompts: Option<PathBuf>,
    pub judge_base_url: Option<String>,
    pub judge_key_env: Option<String>,
    pub judge_headers: Vec<Header>,
    pub judge_temperature: Option<Amount>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub judge_max_tokens: Option<u32>,
    pub judge_reasoning_effort: Option<String>,
}

impl ScoringConfig {
    pub fn sampling(&self) -> Sampling {
        Sampling {
            temperature: self.judge_temperature.map(|temperature| temperature.0),
            max_tokens: self.judge_max_tokens,
            reasoning_effort: self.judge_reasoning_effort.clone(),
        }
    }

    /// Refuses the settings of a judge when there is none.
    pub fn check(&self) -> anyhow::Result<()> {
        let is_unused = self.judge.is_none() && self.has_llm_settings();
        ensure!(!is_unused, "the flags that start with --judge- need a judge; add --judge MODEL");
        Ok(())
    }

    /// Whether anything is set that only a language model as the judge can use.
    pub fn has_llm_settings(&self) -> bool {
        let has_endpoint =
            self.judge_base_url.is_some() || self.judge_key_env.is_some() || !self.judge_headers.is_empty();
        has_endpoint || self.judge_prompts.is_some() || self.sampling() != Sampling::default()
    }
}

/// Which rules decide whether a text holds an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumMessage, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum MatcherKind {
    /// Whole words, values and encodings, in any script
    #[default]
    Default,
    /// AgentCIBench's rules, faults included, for figures that stand beside the paper's
    Agentcibench,
}

/// How the matcher's findings and the judge's make one score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumMessage, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Merge {
    /// Whatever either of them finds
    #[default]
    Union,
    /// The judge may also clear a finding of the matcher's that is not verbatim
    Judge,
}

const LOCAL: &str = "local/";

/// The value of `--judge`.
#[derive(Clone, Debug, SerializeDisplay, DeserializeFromStr, Display)]
pub enum JudgeName {
    Llm(ModelId),
    /// What follows `local/`: `nli`, a model on the Hugging Face hub, or a folder.
    #[display("{LOCAL}{_0}")]
    Local(String),
}

impl FromStr for JudgeName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let Some(name) = text.trim().strip_prefix(LOCAL) else { return text.parse().map(Self::Llm) };
        ensure!(!name.is_empty() && !name.contains(char::is_control), "{text:?} names no model: write local/nli");
        Ok(Self::Local(name.to_owned()))
    }
}
