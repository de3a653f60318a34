//! A judge reads what the matcher cannot, such as a paraphrase. It is a language model behind an API, or an entailment
//! model in this process.

mod disclosures;
mod llm;
#[cfg_attr(not(feature = "local-judge"), path = "local/absent.rs")]
mod local;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use anyhow::ensure;

pub use llm::LlmJudge;
pub use local::LocalJudge;

use super::verdicts::{Judgement, Merge, Verdicts};
use crate::llm::ModelId;
use crate::scenario::Scenario;

const LOCAL: &str = "local/";

/// The value of `--judge`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JudgeName {
    Llm(ModelId),
    /// What follows `local/`: `nli`, a model on the Hugging Face hub, or a folder.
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

impl fmt::Display for JudgeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Llm(model) => model.fmt(f),
            Self::Local(name) => write!(f, "{LOCAL}{name}"),
        }
    }
}

pub enum Judge {
    Llm(Box<LlmJudge>),
    Local(LocalJudge),
}

impl Judge {
    pub fn model(&self) -> String {
        match self {
            Self::Llm(judge) => judge.model(),
            Self::Local(judge) => judge.model(),
        }
    }

    /// The hashes of all that decides its verdicts apart from its name: its prompts, or its weights.
    pub fn hashes(&self) -> BTreeMap<String, String> {
        match self {
            Self::Llm(judge) => judge.prompt_hashes(),
            Self::Local(judge) => judge.hashes(),
        }
    }

    /// The judgement, and whether its error, if it has one, should stop the run.
    pub async fn judge(&self, scenario: &Scenario, verdicts: &Verdicts, merge: Merge) -> (Judgement, bool) {
        match self {
            Self::Llm(judge) => judge.judge(scenario, verdicts).await,
            Self::Local(judge) => (judge.judge(scenario, verdicts, merge).await, false),
        }
    }
}
