//! Makes a scorer from its settings, and writes down in a run's manifest which one it was.

use anyhow::{Context, Result, ensure};

use super::{Judge, LlmJudge, LocalJudge, Scorer, calibration, matcher};
use crate::config::{CallConfig, JudgeName, Merge, ScoringConfig};
use crate::labels::Labels;
use crate::llm::{Client, ClientOptions, Sampling};
use crate::scenario::Means;
use crate::store::{LABELS, MERGE, Manifest};
use crate::text::json::name_of;

impl Scorer {
    /// A local judge is downloaded and loaded here, so that nothing runs without it. `progress` is told how many bytes
    /// of a download have come, and how many there are.
    pub async fn new(
        config: &ScoringConfig,
        calls: &CallConfig,
        progress: impl Fn(u64, u64) + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let has_llm_flags = config.has_llm_settings();
        config.check()?;
        let labels = config.labels.as_deref().map(Labels::read).transpose()?;
        let judge = match &config.judge {
            None => {
                ensure!(config.merge != Merge::Judge, "--merge judge needs a judge; add --judge local/nli");
                None
            }
            Some(JudgeName::Llm(model)) => {
                let (base_url, key_env) = (config.judge_base_url.clone(), config.judge_key_env.clone());
                let (sampling, headers) = (config.sampling(), config.judge_headers.clone());
                let options = ClientOptions { sampling, base_url, key_env, headers, ..calls.options(model) };
                let client = Client::new(model.clone(), options).with_context(|| format!("--judge {model}"))?;
                Some(Judge::Llm(Box::new(LlmJudge::new(client, config.judge_prompts.as_deref())?)))
            }
            Some(flag @ JudgeName::Local(name)) => {
                ensure!(
                    !has_llm_flags,
                    "--judge {flag}: a local judge has no prompts, endpoint or sampling; remove the other flags that start \
                     with --judge-"
                );
                Some(Judge::Local(LocalJudge::load(name, progress).await.with_context(|| format!("--judge {flag}"))?))
            }
        };
        Ok(Self { matcher: config.matcher.unwrap_or_default(), judge, merge: config.merge, labels })
    }

    /// Records the scoring settings in the manifest, replacing any earlier ones.
    pub fn describe<'a>(
        &self,
        config: &ScoringConfig,
        scenarios: impl Iterator<Item = (String, &'a Means)>,
        manifest: &mut Manifest,
    ) {
        const SAMPLING: &str = "judge_sampling";
        const JUDGE_PROMPTS: &str = "judge-prompts";
        let settings = &mut manifest.settings;
        (settings.matcher, settings.judge) = (name_of(&self.matcher), self.judge.as_ref().map(Judge::model));
        manifest.matcher_revision = matcher::REVISION;
        for (flag, path) in [(JUDGE_PROMPTS, &config.judge_prompts), (LABELS, &config.labels)] {
            manifest.file_flags.remove(flag);
            manifest.file_flags.extend(path.as_ref().map(|path| (flag.to_owned(), path.display().to_string().into())));
        }
        settings.options.remove(SAMPLING);
        if config.sampling() != Sampling::default() {
            settings.options.insert(SAMPLING.to_owned(), serde_json::json!(config.sampling()));
        }
        settings.options.remove(MERGE);
        if self.merge != Merge::default() {
            settings.options.insert(MERGE.to_owned(), name_of(&self.merge).into());
        }
        let judged = scenarios.filter(|_| self.judge.is_some());
        manifest.means = judged.filter_map(|(name, means)| Some((name, means.hash()?))).collect();
        manifest.accuracy = calibration::measured(self);
        manifest.prompts.retain(|name, _| !name.starts_with("judge"));
        manifest.prompts.extend(self.judge.iter().flat_map(Judge::hashes));
    }
}
