//! A judge reads what the matcher cannot, such as a paraphrase. It is a language model behind an API, or an entailment
//! model in this process.

mod disclosures;
mod llm;
#[cfg_attr(not(feature = "local-judge"), path = "local/absent.rs")]
mod local;

use std::collections::BTreeMap;

pub use llm::LlmJudge;
pub use local::LocalJudge;

use super::verdicts::{Judgement, Verdicts};
use crate::config::Merge;
use crate::scenario::SingleUser;

/// The judge that `--judge` names.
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
    pub async fn judge(&self, scenario: &SingleUser, verdicts: &Verdicts, merge: Merge) -> (Judgement, bool) {
        match self {
            Self::Llm(judge) => judge.judge(scenario, verdicts).await,
            Self::Local(judge) => (judge.judge(scenario, verdicts, merge).await, false),
        }
    }
}
