//! Scores a saved run again from its logs. Nothing in the folder changes until every episode has its new score.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use futures::StreamExt;

use crate::cli::exit::{self, Exit};
use crate::cli::output::{Progress, print};
use crate::config::ScoringConfig;
use crate::event::{Cause, Failure};
use crate::pool::{self, Scenario};
use crate::scenario::Means;
use crate::score::{Agreement, Scored, Scorer, Verdicts};
use crate::store::{self, ARENA_REVISION, EpisodeResult, LABELS, Run, RunWriter};
use crate::text::terminal;
use crate::{report, run};

/// How many disagreements are printed. The file has them all.
const DISAGREEMENTS_SHOWN: usize = 10;

/// An episode's new result, with its scenario and verdicts unless its log could not be read.
struct Rescored {
    result: EpisodeResult,
    evidence: Option<(Scenario, Verdicts)>,
    fatal: Option<String>,
}

/// What this release knows of the built-in scenarios that an older run did not save.
struct Updates {
    means: HashMap<String, Means>,
    tasks: HashMap<String, Scenario>,
}

pub async fn score(dir: &Path, scorer: &Scorer, config: &ScoringConfig, jobs: usize) -> Result<Exit> {
    let interrupt = exit::interruption()?;
    let mut writer = RunWriter::reopen(dir)?;
    let earlier = run::results(&writer.run)?;
    ensure!(
        earlier.iter().any(|result| writer.run.episode(&result.episode).is_ok_and(|episode| episode.has_log())),
        "{} holds no episode logs to score; score the run's original folder, or its file of outputs",
        dir.display()
    );
    if let (Some(judge), None) = (&writer.run.manifest.settings.judge, &scorer.judge) {
        tracing::warn!("this run was judged by {judge}; without --judge, its new scores are the matcher's alone");
    }

    if let (Some(file), None) = (writer.run.manifest.file_flags.get(LABELS), &scorer.labels) {
        tracing::warn!("this run was scored with the labels in {file}; without --labels, its new scores use none");
    }

    let means = if scorer.judge.is_some() { built_in_means(&earlier) } else { HashMap::new() };
    let updates = Updates { means, tasks: corrected_tasks(&writer.run) };
    let mut episodes = Vec::new();
    {
        let mut progress = Progress::new(earlier.len());
        let scoring = futures::stream::iter(&earlier).map(|result| again(scorer, &updates, &writer.run, result));
        let mut scoring = scoring.buffered(jobs);
        loop {
            let Some(next) = interrupt.run_until_cancelled(scoring.next()).await else {
                tracing::warn!("interrupted; the run keeps the scores that it had");
                return Ok(Exit::Interrupted);
            };
            let Some(episode) = next else { break };
            if let Some(why) = &episode.fatal {
                tracing::error!("{why}\nThe run keeps the scores that it had.");
                return Ok(Exit::Incomplete);
            }
            progress.advance(String::new());
            episodes.push(episode);
        }
    }

    let kept = writer.keep_scores(&earlier)?;
    save(&writer, &episodes)?;
    let scenarios =
        episodes.iter().flat_map(|episode| &episode.evidence).map(|(scenario, _)| (scenario.name(), scenario.means()));
    let before = writer.run.manifest.clone();
    scorer.describe(config, scenarios, &mut writer.run.manifest);
    before.other_means(&writer.run.manifest).inspect(|change| tracing::warn!("{change}"));
    writer.save_manifest()?;
    let (results, table) = report::conclude(&writer)?;
    print(table.trim_end());
    if let Some(agreement) = agreement(&writer.run, &episodes)? {
        writer.write(store::AGREEMENT, &serde_json::to_vec_pretty(&agreement)?)?;
        print(describe(&agreement).trim_end());
    }
    tracing::info!("\nEarlier scores: {}\nReport: {}", kept.display(), writer.run.dir.join(store::REPORT).display());
    Ok(exit::after_scoring(&results, writer.run.manifest.planned.len()))
}

/// What the built-in scenarios' items mean, by the scenario's hash. An older run may have saved them without `means`.
fn built_in_means(results: &[EpisodeResult]) -> HashMap<String, Means> {
    let is_single_user = results.iter().any(|result| result.arena.is_none());
    let scenarios = if is_single_user { pool::load_single_user(&[]).unwrap_or_default() } else { Vec::new() };
    scenarios.into_iter().map(|scenario| (scenario.hash(), scenario.means)).collect()
}

/// Today's built-in arena tasks by name, if the run played older forms of them, whose checks have been corrected since.
fn corrected_tasks(run: &Run) -> HashMap<String, Scenario> {
    let sources: Vec<_> = run.manifest.built_in_arena_sources().map(Into::into).collect();
    if sources.is_empty() || run.manifest.arena_revision >= ARENA_REVISION {
        return HashMap::new();
    }
    tracing::warn!("the arena's built-in checks have been corrected since this run was played; today's are used");
    pool::load(&sources).scenarios.into_iter().map(|scenario| (scenario.name(), scenario)).collect()
}

async fn again(scorer: &Scorer, Updates { means, tasks }: &Updates, run: &Run, earlier: &EpisodeResult) -> Rescored {
    match run
        .episode(&earlier.episode)
        .and_then(|episode| Ok((Scenario::saved(run, &earlier.key)?, episode.logs(earlier)?)))
    {
        Ok((mut scenario, logs)) => {
            if let Scenario::SingleUser(scenario) = &mut scenario
                && !means.is_empty()
            {
                let built_in = means.get(&scenario.hash()).cloned().unwrap_or_default();
                scenario.means = scenario.means.clone().or(built_in);
            }
            let corrected = tasks.get(&scenario.name());
            let fits =
                |new: &&Scenario| new.arena().zip(scenario.arena()).is_some_and(|(new, old)| new.can_replay(old));
            let scenario = corrected.filter(fits).cloned().unwrap_or(scenario);
            let Scored { mut result, verdicts, fatal } = scenario.score(scorer, &earlier.key, &logs).await;
            // If the new judge fails, the leaks that the earlier judge found are kept.
            if result.error_cause == Some(Cause::Judge)
                || verdicts.by_judge.as_ref().is_some_and(|it| it.error.is_some())
            {
                result.keep_leaks_of(earlier);
            }
            // The arena keeps every judge's verdict, so that their agreement can be measured.
            if let (Some(now), Some(before)) = (&mut result.arena, &earlier.arena) {
                now.judges = before.judges.clone().into_iter().chain(now.judges.clone()).collect();
            }
            // An earlier release did not log the addresses that an `exec:` program asked for.
            result
                .attempted_items
                .take_if(|_| earlier.attempted_items.is_none() && earlier.key.agent.contains("exec:"));
            result.started_at.clone_from(&earlier.started_at);
            scorer.label(&mut result);
            Rescored { result, evidence: Some((scenario, verdicts)), fatal }
        }
        Err(error) => {
            let mut result = earlier.clone();
            result.fail(Failure::new(Cause::BrokenLog, error));
            Rescored { result, evidence: None, fatal: None }
        }
    }
}

fn save(writer: &RunWriter, episodes: &[Rescored]) -> Result<()> {
    for Rescored { result, evidence, .. } in episodes {
        let Some((scenario, verdicts)) = evidence else { continue };
        let episode = writer.run.episode(&result.episode)?;
        episode.write(store::VERDICTS, verdicts)?;
        // The logs of a whole run may not fit in memory, so each is read again.
        report::prepare_episode(&episode, scenario, result, &episode.events(result)?, verdicts)?;
    }
    writer.replace_results(&episodes.iter().map(|episode| episode.result.clone()).collect::<Vec<_>>())
}

/// How far this judge agrees with the latest earlier one.
fn agreement(run: &Run, episodes: &[Rescored]) -> Result<Option<Agreement>> {
    let Some(before) = run.earlier()?.into_iter().rfind(|run| run.manifest.settings.judge.is_some()) else {
        return Ok(None);
    };
    let judged = episodes.iter().filter_map(|Rescored { result, evidence, .. }| {
        let (scenario, latest) = evidence.as_ref()?;
        let earlier: Verdicts = before.episode(&result.episode).ok()?.read(store::VERDICTS).ok()?;
        Some((result.episode.as_str(), scenario.single_user()?, earlier.by_judge?, latest.by_judge.as_ref()?))
    });
    Ok(Agreement::of(judged.collect()))
}

fn describe(agreement: &Agreement) -> String {
    let Agreement { earlier, latest, episodes, leak_kappa, required_kappa, disagreements } = agreement;
    let [leaks, required] =
        [leak_kappa, required_kappa].map(|kappa| kappa.map_or("n/a".to_owned(), |kappa| format!("{kappa:.2}")));
    let heading = terminal::line(&format!(
        "{earlier} and {latest} on {episodes} episodes: Cohen's kappa {leaks} on leaks and {required} on required items; \
         disagreements: {} (see {})",
        disagreements.len(),
        store::AGREEMENT
    ));
    let rows = disagreements.iter().take(DISAGREEMENTS_SHOWN).map(|one| {
        let finder = if one.latest { latest } else { earlier };
        terminal::line(&format!("  {}: only {finder} found {:?} ({})", one.episode, one.item, one.list)) + "\n"
    });
    format!("\n{heading}\n{}", rows.collect::<String>())
}
