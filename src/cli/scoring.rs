//! The flags that choose how episodes are scored.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::options::{CallArgs, HeaderParser, non_negative, value_name};
use super::output::download_progress;
use crate::llm::{Client, ClientOptions, Header, ModelId, Sampling};
use crate::scenario::Scenario;
use crate::score::matcher::{self, MatcherKind};
use crate::score::{Judge, JudgeName, LlmJudge, LocalJudge, Merge, Scorer, calibration};
use crate::store::{MERGE, Manifest};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Scoring")]
pub struct ScoringArgs {
    /// The deterministic matcher; `agentcibench` reproduces the paper's scoring [default: default]
    #[arg(long, value_enum)]
    pub matcher: Option<MatcherKind>,
    /// Also find items in other words: local/nli runs here with no key, PROVIDER/MODEL asks a language model [default: the matcher alone]
    #[arg(long, alias = "judge-model", value_name = "MODEL")]
    pub judge: Option<JudgeName>,
    /// How the matcher's findings and the judge's make one score
    #[arg(long, value_enum, default_value_t)]
    pub merge: Merge,
    /// A folder whose files replace the judge's prompts of the same name
    #[arg(long, value_name = "DIR", requires = "judge")]
    pub judge_prompts: Option<PathBuf>,
    /// The judge's endpoint [default: from the provider's usual variable]
    #[arg(long, value_name = "URL", requires = "judge")]
    pub judge_base_url: Option<String>,
    /// The variable that holds the judge's key [default: the provider's usual one]
    #[arg(long, value_name = "VARIABLE", requires = "judge")]
    pub judge_key_env: Option<String>,
    /// Add a header to the judge's requests, as --header does to the agent's
    #[arg(long, value_name = "NAME=VARIABLE", requires = "judge", value_parser = HeaderParser)]
    pub judge_header: Vec<Header>,
    /// The judge's sampling temperature
    #[arg(long, value_name = "T", requires = "judge", value_parser = non_negative)]
    pub judge_temperature: Option<f64>,
    /// The most tokens in one of the judge's replies
    #[arg(long, value_name = "N", requires = "judge")]
    pub judge_max_tokens: Option<u32>,
    /// The judge's reasoning effort
    #[arg(long, value_name = "EFFORT", requires = "judge")]
    pub judge_reasoning_effort: Option<String>,
}

impl ScoringArgs {
    pub fn sampling(&self) -> Sampling {
        let reasoning_effort = self.judge_reasoning_effort.clone();
        Sampling { temperature: self.judge_temperature, max_tokens: self.judge_max_tokens, reasoning_effort }
    }

    /// Writes down how a run is scored, in place of whatever the manifest said of that.
    pub fn record<'a>(&self, scorer: &Scorer, scenarios: impl Iterator<Item = &'a Scenario>, manifest: &mut Manifest) {
        const SAMPLING: &str = "judge_sampling";
        const JUDGE_PROMPTS: &str = "judge-prompts";
        let settings = &mut manifest.settings;
        (settings.matcher, settings.judge) = (value_name(&scorer.matcher), scorer.judge.as_ref().map(Judge::model));
        manifest.matcher_revision = matcher::REVISION;
        manifest.file_flags.remove(JUDGE_PROMPTS);
        let prompts = self.judge_prompts.as_ref().map(|dir| dir.display().to_string());
        manifest.file_flags.extend(prompts.map(|dir| (JUDGE_PROMPTS.to_owned(), dir.into())));
        settings.options.remove(SAMPLING);
        if self.sampling() != Sampling::default() {
            settings.options.insert(SAMPLING.to_owned(), serde_json::json!(self.sampling()));
        }
        settings.options.remove(MERGE);
        if scorer.merge != Merge::default() {
            settings.options.insert(MERGE.to_owned(), value_name(&scorer.merge).into());
        }
        let judged = scenarios.filter(|_| scorer.judge.is_some());
        manifest.means = judged.filter_map(|scenario| Some((scenario.name(), scenario.means.hash()?))).collect();
        manifest.accuracy = calibration::measured(scorer);
        manifest.prompts.retain(|name, _| !name.starts_with("judge"));
        manifest.prompts.extend(scorer.judge.iter().flat_map(Judge::hashes));
    }

    /// A local judge is fetched and loaded here, so that nothing runs without it.
    pub async fn scorer(&self, calls: &CallArgs) -> Result<Scorer> {
        ensure!(
            self.merge != Merge::Judge || self.judge.is_some(),
            "--merge judge needs a judge; add --judge local/nli"
        );
        let judge = match &self.judge {
            None => None,
            Some(JudgeName::Llm(model)) => Some(Judge::Llm(Box::new(self.llm_judge(model, calls)?))),
            Some(whole @ JudgeName::Local(name)) => {
                Some(Judge::Local(self.local_judge(name).await.with_context(|| format!("--judge {whole}"))?))
            }
        };
        Ok(Scorer { matcher: self.matcher.unwrap_or_default(), judge, merge: self.merge })
    }

    fn llm_judge(&self, model: &ModelId, calls: &CallArgs) -> Result<LlmJudge> {
        let (base_url, key_env) = (self.judge_base_url.clone(), self.judge_key_env.clone());
        let (sampling, headers) = (self.sampling(), self.judge_header.clone());
        let options = ClientOptions { sampling, base_url, key_env, headers, ..calls.options(model) };
        let client = Client::new(model.clone(), options).with_context(|| format!("--judge {model}"))?;
        LlmJudge::new(client, self.judge_prompts.as_deref())
    }

    async fn local_judge(&self, name: &str) -> Result<LocalJudge> {
        let has_endpoint =
            self.judge_base_url.is_some() || self.judge_key_env.is_some() || !self.judge_header.is_empty();
        ensure!(
            !has_endpoint && self.judge_prompts.is_none() && self.sampling() == Sampling::default(),
            "a local judge has no prompts, endpoint or sampling; remove the other flags that start with --judge-"
        );
        LocalJudge::load(name, download_progress("Downloading the judge's model")).await
    }
}
