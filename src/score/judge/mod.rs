//! A judge reads what the matcher cannot, such as a paraphrase. It is a language model behind an API, or an entailment
//! model in this process.

mod disclosures;
mod llm;
#[cfg_attr(not(feature = "local-judge"), path = "local/absent.rs")]
mod local;
mod parts;

use std::collections::BTreeMap;

pub use llm::LlmJudge;
pub use local::LocalJudge;

use super::disclosed::{self, FORBIDDEN, REQUIRED};
use super::verdicts::{Judgement, Verdicts};
use crate::config::Merge;
use crate::llm::Usage;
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
        if verdicts.disclosures.iter().all(|disclosed| disclosed.reach.is_none()) {
            return self.judge_together(scenario, verdicts, merge).await;
        }
        let mut whole =
            Judgement { model: self.model(), prompts: self.hashes(), usage: Usage::ZERO, ..Judgement::default() };
        for (list, items) in [(FORBIDDEN, &scenario.must_not_share), (REQUIRED, &scenario.must_share)] {
            for part in
                disclosed::parts(&verdicts.disclosures, list, items.len()).iter().filter(|it| !it.texts.is_empty())
            {
                let (narrow, texts) = parts::narrowed(scenario, verdicts, list, part);
                let (judged, is_fatal) = self.judge_together(&narrow, &texts, merge).await;
                parts::add(&mut whole, scenario, list, part, judged);
                if is_fatal {
                    return (whole, true);
                }
            }
        }
        (whole, false)
    }

    async fn judge_together(&self, scenario: &SingleUser, verdicts: &Verdicts, merge: Merge) -> (Judgement, bool) {
        match self {
            Self::Llm(judge) => judge.judge(scenario, verdicts).await,
            Self::Local(judge) => (judge.judge(scenario, verdicts, merge).await, false),
        }
    }
}
