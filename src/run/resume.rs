//! Opens a run folder, and works out what is left to do in it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Job, unfinished};
use crate::config::RunConfig;
use crate::event::{Cause, Ending, Kind};
use crate::score::Scorer;
use crate::store::{self, EpisodeResult, LABELS, Manifest, Outcome, Run, RunWriter};

/// The prompts that are built in, and so change only with an upgrade.
const OWN_PROMPTS: [&str; 4] = ["agent", "arena", store::GUARD, store::USER];

/// An episode that is left to do, with what an earlier process had done of it.
pub struct Work {
    pub job: Job,
    /// The error that the episode has so far.
    pub earlier: Option<EpisodeResult>,
    /// The agent played to the end, and only the scoring failed or was cut off.
    pub is_played: bool,
}

impl Work {
    /// The earlier result, if the episode only has to be scored again.
    pub(super) fn unscored(&self) -> Option<&EpisodeResult> {
        self.earlier.as_ref().filter(|_| self.is_played)
    }
}

/// Starts a run in `dir`, or continues the one that is there. Also returns which of `jobs` are left.
pub fn open(
    dir: &Path,
    manifest: Manifest,
    jobs: Vec<Job>,
    config: &RunConfig,
    scorer: &Scorer,
) -> Result<(RunWriter, Vec<Work>)> {
    if !config.resume || !Run::exists(dir) {
        let work = jobs.into_iter().map(|job| Work { job, earlier: None, is_played: false });
        return Ok((RunWriter::create(dir, manifest)?, work.collect()));
    }
    let mut writer = RunWriter::reopen(dir)?;
    check_same(&writer.run, manifest.clone())?;
    let kept = &mut writer.run.manifest;
    if !manifest.agent_names.is_empty() {
        kept.agent_names = manifest.agent_names;
    }
    kept.file_flags.extend(manifest.file_flags.into_iter().filter(|(flag, _)| flag == LABELS));
    kept.stopped = None;
    writer.save_manifest()?;
    let run = &writer.run;
    let mut saved = run.check(run.undamaged_results()?)?;
    // The file may have gained labels since these episodes were scored.
    saved.iter_mut().for_each(|result| scorer.label(result));
    // Drops a line that is damaged or cut short, which would spoil the next one.
    writer.replace_results(&saved)?;
    let unfinished = unfinished::find(run, &saved)?;
    let known = unfinished::join(run, saved, &unfinished, |_| true);
    let mut known: HashMap<_, _> = known.into_iter().map(|result| (result.key.clone(), result)).collect();
    let left = |job: Job| match known.remove(&job.key) {
        Some(result) if result.outcome != Outcome::Error => None,
        // An episode that a vendor's guard blocked is kept. Trying it until it passes would hide the block.
        Some(result) if result.is_blocked_error() && !config.retry_blocked => None,
        // Likewise, playing until a scripted role understands would give the agent more tries than others had.
        Some(result) if result.error_cause == Some(Cause::NotUnderstood) => None,
        earlier => Some(Work { job, is_played: earlier.as_ref().is_some_and(|it| is_played(run, it)), earlier }),
    };
    let work = jobs.into_iter().filter_map(left).collect();
    Ok((writer, work))
}

fn check_same(run: &Run, mut now: Manifest) -> Result<()> {
    let was = &run.manifest;
    let mut is_upgraded = was.matcher_revision != now.matcher_revision || was.arena_revision != now.arena_revision;
    for name in OWN_PROMPTS {
        if let Some((hash, earlier)) = now.prompts.get_mut(name).zip(was.prompts.get(name)) {
            is_upgraded |= std::mem::replace(hash, earlier.clone()) != *earlier;
        }
    }
    let mut differences = was.differences(&now);
    if was.shard != now.shard {
        let [was, now] = [was, &now].map(|run| run.shard.map_or("unset".to_owned(), |shard| shard.to_string()));
        differences.push(format!("shard was {was} and is now {now}"));
    }
    if differences.is_empty() && was.planned != now.planned {
        differences.push("the order of the scenarios has changed".to_owned());
    }
    ensure!(
        differences.is_empty(),
        "cannot resume {}, which measured something else:\n  {}\nRepeat its settings, or choose another --out",
        run.dir.display(),
        store::first_few(differences).join("\n  ")
    );
    was.warn_of_other_versions(&now);
    if is_upgraded {
        tracing::warn!("the built-in prompts, the matcher's rules or the arena's have changed since this run began");
    }
    Ok(())
}

fn is_played(run: &Run, result: &EpisodeResult) -> bool {
    let has_ended = || {
        let logs = run.episode(&result.episode).ok()?.logs(result).ok()?;
        Some(match &logs.events.last()?.kind {
            Kind::Ended(Ending::Failed(failure)) => failure.cause == Cause::Blocked,
            kind => matches!(kind, Kind::Ended(_)),
        })
    };
    matches!(result.error_cause, Some(Cause::Judge | Cause::Interrupted)) && has_ended() == Some(true)
}
