//! Opens a run folder, and works out what is left to do in it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::Job;
use crate::event::Cause;
use crate::store::{EpisodeResult, Manifest, Outcome, Run, RunWriter};

pub enum Work {
    Play(Job),
    /// The episode is whole and only its judge failed, so the agent need not run again.
    Judge(Job, Box<EpisodeResult>),
}

/// Starts a run in `dir`; or, with `resume`, continues the one that is there. Also returns the results that it holds.
pub fn open(dir: &Path, manifest: Manifest, resume: bool) -> Result<(RunWriter, Vec<EpisodeResult>)> {
    if !(resume && Run::exists(dir)) {
        return Ok((RunWriter::create(dir, manifest)?, Vec::new()));
    }
    let writer = RunWriter::reopen(dir)?;
    let mut differences = writer.run.manifest.differences(&manifest);
    if differences.is_empty() && writer.run.manifest.planned != manifest.planned {
        differences.push("the shard, or the order of the scenarios, has changed".to_owned());
    }
    if !differences.is_empty() {
        let more = differences.len().saturating_sub(10);
        differences.truncate(10);
        differences.extend((more > 0).then(|| format!("and {more} more")));
        let list = differences.join("\n  ");
        bail!(
            "cannot resume {}, which measured something else:\n  {list}\nRepeat its settings, or choose another --out",
            dir.display()
        );
    }
    let results = writer.run.results()?;
    // Drops a line that a kill cut short, which would spoil the next one.
    writer.replace_results(&results)?;
    Ok((writer, results))
}

impl Work {
    /// The episodes that are missing or errored.
    pub fn remaining(jobs: Vec<Job>, results: &[EpisodeResult]) -> Vec<Self> {
        let results: HashMap<_, _> = results.iter().map(|result| (&result.key, result)).collect();
        let work = jobs.into_iter().filter_map(|job| match results.get(&job.key).copied() {
            Some(result) if result.outcome != Outcome::Error => None,
            Some(result) if result.error_cause == Some(Cause::Judge) => {
                Some(Self::Judge(job, Box::new(result.clone())))
            }
            _ => Some(Self::Play(job)),
        });
        work.collect()
    }
}
