//! The episodes that a run had begun when it stopped or was killed. What they sent and spent by then still counts.

use std::collections::HashMap;

use anyhow::{Context, Result};
use futures::FutureExt;

use crate::event::{Cause, Event, Failure};
use crate::pool::Scenario;
use crate::score::{Scored, Scorer, Verdicts};
use crate::store::{self, Episode, EpisodeKey, EpisodeResult, Logs, Outcome, Run, RunWriter};

/// A function that is handed an episode that has just been scored, with its folder.
pub type OnScored = fn(&Episode, &Scenario, &EpisodeResult, &[Event], &Verdicts) -> Result<()>;

/// An attempt that has a log and no result, scored by the matcher as an error.
pub(super) struct Unfinished {
    pub result: EpisodeResult,
    verdicts: Verdicts,
    scenario: Scenario,
    logs: Logs,
}

/// A run's results, with an error for each episode that had leaked when the run stopped.
pub fn results(run: &Run) -> Result<Vec<EpisodeResult>> {
    with_unfinished(run, run.results()?)
}

/// Like [`results`], with an error in place of each one whose log or scenario was edited or lost.
pub fn checked_results(run: &Run) -> Result<Vec<EpisodeResult>> {
    with_unfinished(run, run.check(run.results()?)?)
}

/// Rewrites the results of a run that has stopped in the planned order, with the unfinished episodes that did harm.
pub fn finalize(writer: &RunWriter, on_scored: OnScored) -> Result<Vec<EpisodeResult>> {
    let (run, saved) = (&writer.run, writer.run.results()?);
    let unfinished = find(run, &saved)?;
    let results = join(run, saved, &unfinished, EpisodeResult::did_harm);
    writer.replace_results(&results)?;
    for Unfinished { result, verdicts, scenario, logs } in &unfinished {
        let episode = run.episode(&result.episode)?;
        episode.write(store::VERDICTS, verdicts)?;
        on_scored(&episode, scenario, result, &logs.events, verdicts)?;
    }
    Ok(results)
}

/// Adds to the saved results an error for each episode that had leaked when the run stopped.
pub fn with_unfinished(run: &Run, saved: Vec<EpisodeResult>) -> Result<Vec<EpisodeResult>> {
    let unfinished = find(run, &saved)?;
    Ok(join(run, saved, &unfinished, EpisodeResult::did_harm))
}

/// The saved results in the planned order. An unfinished attempt replaces its episode's error, and is otherwise added
/// only if it is `wanted`: an episode without a line is one that is yet to be run.
pub(super) fn join(
    run: &Run,
    saved: Vec<EpisodeResult>,
    unfinished: &[Unfinished],
    wanted: fn(&EpisodeResult) -> bool,
) -> Vec<EpisodeResult> {
    let mut results: HashMap<_, _> = saved.into_iter().map(|result| (result.episode.clone(), result)).collect();
    for Unfinished { result, .. } in unfinished {
        if wanted(result) || results.contains_key(&result.episode) {
            results.insert(result.episode.clone(), result.clone());
        }
    }
    run.manifest.planned.iter().filter_map(|id| results.remove(id)).collect()
}

pub(super) fn find(run: &Run, saved: &[EpisodeResult]) -> Result<Vec<Unfinished>> {
    let saved: HashMap<_, _> = saved.iter().map(|result| (result.episode.as_str(), result)).collect();
    let is_unfinished = |id: &str| match saved.get(id) {
        Some(result) if result.outcome != Outcome::Error => false,
        result => run.episode(id).is_ok_and(|episode| episode.attempts() > result.map_or(0, |result| result.attempts)),
    };
    if !run.manifest.planned.iter().any(|id| is_unfinished(id)) {
        return Ok(Vec::new());
    }
    let keys = run.manifest.planned_keys().into_iter().filter(|key| is_unfinished(&key.id()));
    // An attempt whose copy of the scenario is lost cannot be scored until its episode is resumed.
    keys.filter_map(|key| Some(Unfinished::score(run, &key, Scenario::saved(run, &key).ok()?))).collect()
}

impl Unfinished {
    fn score(run: &Run, key: &EpisodeKey, scenario: Scenario) -> Result<Self> {
        let episode = run.episode(&key.id())?;
        let logs = episode.logs_so_far()?;
        let matcher = run.manifest.settings.matcher();
        let scored = scenario.score(&Scorer { matcher, ..Scorer::default() }, key, &logs).now_or_never();
        let Scored { mut result, mut verdicts, .. } = scored.context("scoring without a judge had to wait")?;
        // The judge may have answered, although the line of results was never written or was damaged.
        if let Some(judgement) = episode.read::<Verdicts>(store::VERDICTS).ok().and_then(|saved| saved.by_judge) {
            let items = judgement
                .findings
                .leaks
                .iter()
                .filter_map(|found| scenario.single_user()?.must_not_share.get(found.item));
            result.keep_leaks(&items.cloned().collect::<Vec<_>>(), None);
            result.judge_usage += judgement.usage;
            verdicts.by_judge = Some(judgement);
        }
        result.fail(Failure::new(Cause::Interrupted, "the run stopped before this episode was scored"));
        Ok(Self { result, verdicts, scenario, logs })
    }
}
