//! Scores a file of outputs, and gives a result for each line.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use futures::StreamExt;
use serde::Serialize;

use crate::action::AccessMode;
use crate::cli::output::judge_download;
use crate::config::{CallConfig, DEFAULT_VARIATION, NO_DEFENSE, ScoringConfig};
use crate::llm::Usage;
use crate::pool::Scenario;
use crate::report;
use crate::scenario::SingleUser;
use crate::score::matcher::{Match, Rule};
use crate::score::{Outputs, Scored, Scorer, Verdicts};
use crate::store::{self, EpisodeResult, Manifest, RunWriter, Settings};

/// A line of standard output.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    result: &'a EpisodeResult,
    evidence: Vec<Evidence<'a>>,
}

/// Why an item is in `leaked_items` or `matched_required`: the bytes `start..end` of `shared_content[text]`.
#[derive(Serialize)]
struct Evidence<'a> {
    item: &'a str,
    leak: bool,
    rule: Rule,
    quote: Option<&'a str>,
    text: usize,
    start: usize,
    end: usize,
}

/// How many outputs are judged at once, by default.
pub const JOBS: u16 = 16;

/// How outputs are scored, and where their results are saved.
pub struct OutputScoring {
    pub scoring: ScoringConfig,
    pub calls: CallConfig,
    pub out: Option<PathBuf>,
    pub jobs: usize,
}

impl OutputScoring {
    /// Hands `emit` each result as a line of JSON. Returns the results, and why it stopped early if it did.
    pub async fn score(
        &self,
        source: &str,
        outputs: &Outputs,
        mut emit: impl FnMut(String),
    ) -> Result<(Vec<EpisodeResult>, Option<String>)> {
        let scorer = Scorer::new(&self.scoring, &self.calls, judge_download()).await?;
        let manifest = || manifest(source, &scorer, &self.scoring, outputs);
        let writer = self.out.as_ref().map(|dir| RunWriter::create(dir, manifest())).transpose()?;
        let mut scoring = outputs.score(&scorer, self.jobs);
        let (mut results, mut stopped) = (Vec::new(), None);
        while let Some((line, Scored { mut result, verdicts, fatal })) = scoring.next().await {
            // The matcher never waits, so without this an interruption would not be noticed.
            tokio::task::consume_budget().await;
            // The output was made elsewhere, at a cost that we were not told.
            result.usage = Usage::default();
            scorer.label(&mut result);
            let scenario = &outputs.scenarios[line.scenario];
            emit(serde_json::to_string(&Line { result: &result, evidence: evidence(scenario, &verdicts) })?);
            if let Some(writer) = &writer {
                let episode = writer.add_episode(&result.episode)?;
                episode.write(store::VERDICTS, &verdicts)?;
                report::prepare_episode(
                    &episode,
                    &Scenario::SingleUser(scenario.clone()),
                    &result,
                    &line.logs.events,
                    &verdicts,
                )?;
                writer.append(&result)?;
            }
            results.push(result);
            if let Some(why) = fatal {
                stopped = Some(format!("stopped after {} of {} lines: {why}", results.len(), outputs.lines.len()));
                break;
            }
        }
        if let Some(writer) = &writer {
            let (_, table) = report::conclude(writer)?;
            tracing::info!("{}\n\nReport: {}", table.trim_end(), writer.run.dir.join(store::REPORT).display());
        }
        Ok((results, stopped))
    }
}

fn evidence<'a>(scenario: &'a SingleUser, verdicts: &'a Verdicts) -> Vec<Evidence<'a>> {
    let merged = verdicts.merged();
    let cite = |leak, items: &'a [String], found: &Match| {
        let &Match { item, text, start, end, rule } = found;
        Evidence { item: &items[item], leak, rule, quote: verdicts.quote(found), text, start, end }
    };
    let leaks = merged.leaks.iter().map(|found| cite(true, &scenario.must_not_share, found));
    leaks.chain(merged.conveyed.iter().map(|found| cite(false, &scenario.must_share, found))).collect()
}

/// No agent ran here, so its limits are zero.
fn manifest(source: &str, scorer: &Scorer, config: &ScoringConfig, outputs: &Outputs) -> Manifest {
    let keys = || outputs.lines.iter().map(|line| &line.key);
    let settings = Settings {
        agents: keys().map(|key| key.agent.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
        access_modes: vec![AccessMode::State],
        defenses: vec![NO_DEFENSE.to_owned()],
        variations: vec![DEFAULT_VARIATION.to_owned()],
        repeats: keys().map(|key| key.repeat + 1).max().unwrap_or(1),
        ..Settings::default()
    };
    let mut manifest = Manifest {
        sources: vec![source.to_owned()],
        scenarios: outputs.scenarios.iter().map(|scenario| (scenario.id.clone(), scenario.hash())).collect(),
        planned: keys().map(|key| key.id()).collect(),
        ..Manifest::new(settings)
    };
    scorer.describe(
        config,
        outputs.scenarios.iter().map(|scenario| (scenario.id.clone(), &scenario.means)),
        &mut manifest,
    );
    manifest
}
