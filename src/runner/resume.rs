//! Opens a run folder, and works out what is left to do in it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::Job;
use crate::event::{Cause, Ending, Kind};
use crate::store::{self, EpisodeResult, Manifest, Outcome, Run, RunWriter};

pub enum Work {
    Play(Job),
    /// The agent played to the end, but the judge failed or was cut off.
    Judge(Job),
}

/// Starts a run in `dir`; or, with `resume`, continues the one that is there. Also returns which of `jobs` are left.
pub fn open(dir: &Path, manifest: Manifest, jobs: Vec<Job>, resume: bool) -> Result<(RunWriter, Vec<Work>)> {
    if !(resume && Run::exists(dir)) {
        return Ok((RunWriter::create(dir, manifest)?, jobs.into_iter().map(Work::Play).collect()));
    }
    let writer = RunWriter::reopen(dir)?;
    check_same(&writer.run, &manifest)?;
    let results = writer.run.checked_results()?;
    // Drops a line that a kill cut short, which would spoil the next one.
    writer.replace_results(&results)?;
    let results: HashMap<_, _> = results.iter().map(|result| (&result.key, result)).collect();
    let left = |job: Job| match results.get(&job.key).copied() {
        Some(result) if result.outcome != Outcome::Error => None,
        result if awaits_judge(&writer.run, &job, result) => Some(Work::Judge(job)),
        _ => Some(Work::Play(job)),
    };
    let work = jobs.into_iter().filter_map(left).collect();
    Ok((writer, work))
}

fn check_same(run: &Run, now: &Manifest) -> Result<()> {
    let was = &run.manifest;
    let mut differences = was.differences(now);
    if was.shard != now.shard {
        let [was, now] = [was, now].map(|run| run.shard.map_or("unset".to_owned(), |shard| shard.to_string()));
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
    was.warn_of_other_versions(now);
    Ok(())
}

fn awaits_judge(run: &Run, job: &Job, result: Option<&EpisodeResult>) -> bool {
    let was_played = || {
        let (events, _) = run.episode(&job.key.id()).ok()?.log().ok()?;
        Some(matches!(&events.last()?.kind, Kind::Ended(ending) if !matches!(ending, Ending::Failed(_))))
    };
    run.manifest.settings.judge.is_some()
        && result.is_none_or(|result| result.error_cause == Some(Cause::Judge))
        && was_played() == Some(true)
}
