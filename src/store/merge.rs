//! Joins the shards of a sweep into the folder that one whole run would have left.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::{Episode, EpisodeResult, Manifest, Outcome, Run, RunWriter, first_few};
use crate::config::Shard;
use crate::event::Cause;

const MISSING_SHOWN: usize = 100;

type ReadResults = fn(&Run) -> Result<Vec<EpisodeResult>>;

/// Every shard of one sweep, in order.
pub struct Shards(Vec<(Run, Vec<EpisodeResult>)>);

impl Shards {
    /// Fails with every problem at once: shards that are missing, doubled, mismatched or damaged. `results` reads a
    /// shard's results.
    pub fn open(dirs: &[PathBuf], results: ReadResults) -> Result<Self> {
        let opened = dirs.iter().map(|dir| read(dir, results).map_err(|error| format!("{error:#}")));
        let (mut shards, mut problems): (Vec<_>, Vec<_>) = opened.partition_result();
        shards.sort_by_key(|(run, _)| index_and_count(run).0);
        let runs: Vec<_> = shards.iter().map(|(run, _)| run).collect();
        if let Some(first) = runs.first() {
            problems.extend(runs.iter().filter_map(|run| mismatch(first, run)));
            problems.extend(missing_and_repeated(&runs, index_and_count(first).1));
        }
        ensure!(problems.is_empty(), "cannot merge:\n  {}", problems.join("\n  "));
        Ok(Self(shards))
    }

    /// With `resume`, an earlier merge of the sweep keeps its scores and gains those that it lacks.
    pub fn merge(&self, out: &Path, resume: bool) -> Result<RunWriter> {
        let manifest = self.manifest()?;
        let resumes = resume && Run::exists(out);
        let mut writer = if resumes { RunWriter::reopen(out) } else { RunWriter::create(out, manifest.clone()) }?;
        let earlier = &writer.run.manifest;
        ensure!(
            earlier.differences(&manifest).is_empty() && earlier.planned == manifest.planned && earlier.shard.is_none(),
            "{} holds another run than these shards' sweep; choose another --out",
            out.display()
        );
        writer.run.manifest.stopped.clone_from(&manifest.stopped);
        writer.save_manifest()?;
        let mut merged: HashMap<_, _> =
            writer.run.results()?.into_iter().map(|result| (result.episode.clone(), result)).collect();
        for (run, results) in &self.0 {
            let is_shard = run.dir.canonicalize()? == out.canonicalize()?;
            ensure!(!is_shard, "{} is a shard; choose another --out", out.display());
            for result in results {
                let kept = merged.get(&result.episode);
                if kept.is_none_or(|kept| kept.outcome == Outcome::Error && kept.attempts <= result.attempts) {
                    let (from, to) = (run.episode(&result.episode)?, writer.run.episode(&result.episode)?);
                    copy(&from, &to).with_context(|| format!("cannot write {}", to.dir().display()))?;
                    let mut result = result.clone();
                    kept.into_iter().for_each(|kept| result.keep_leaks_of(kept));
                    merged.insert(result.episode.clone(), result);
                }
            }
        }
        writer.replace_results(&manifest.planned.iter().filter_map(|id| merged.remove(id)).collect::<Vec<_>>())?;
        Ok(writer)
    }

    /// The shards that have errored or unrun episodes, and how many.
    pub fn unfinished(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.0.iter().map(|(run, results)| (&*run.dir, run.unscored(results))).filter(|(_, left)| *left > 0)
    }

    fn manifest(&self) -> Result<Manifest> {
        let manifests = || self.0.iter().map(|(run, _)| &run.manifest);
        let first = manifests().min_by_key(|manifest| &manifest.started).context("name the shards to merge")?;
        let mut plans: Vec<_> = manifests().map(|manifest| manifest.planned.iter().cloned()).collect();
        let (total, count) = (plans.iter().map(ExactSizeIterator::len).sum(), plans.len());
        let planned = (0..total).map(|position| plans[Shard::holding(position, count).index - 1].next());
        let planned = planned.collect::<Option<_>>().context("the shards' sizes do not fit one sweep")?;
        let browser_version = manifests().find_map(|manifest| manifest.browser_version.clone());
        let stopped = manifests().find_map(|manifest| manifest.stopped.clone());
        Ok(Manifest { shard: None, planned, browser_version, stopped, ..first.clone() })
    }
}

fn read(dir: &Path, results: ReadResults) -> Result<(Run, Vec<EpisodeResult>)> {
    let run = Run::open(dir)?;
    let results = results(&run)?;
    let lacks_logs = run.episodes().is_none() && results.iter().any(|result| result.log_hash.is_some());
    ensure!(!lacks_logs, "{} has no episodes folder; copy the whole shard", dir.display());
    if let Some(damaged) = results.iter().find(|result| result.error_cause == Some(Cause::BrokenLog)) {
        bail!("{}; resume that shard to play the episode again", damaged.error.as_deref().unwrap_or_default());
    }
    Ok((run, results))
}

/// A shard's number, and how many there are. A whole run is the only shard of its sweep.
fn index_and_count(run: &Run) -> (usize, usize) {
    run.manifest.shard.map_or((1, 1), |shard| (shard.index, shard.count))
}

fn mismatch(first: &Run, run: &Run) -> Option<String> {
    let (expected, found) = (&first.manifest, &run.manifest);
    let mut differences = expected.differences(found);
    let ((index, count), expected_count) = (index_and_count(run), index_and_count(first).1);
    if count != expected_count {
        differences.insert(0, format!("it is shard {index}/{count}, not one of {expected_count}"));
    }
    if expected.tool_version != found.tool_version {
        differences.push(format!("overshare was {} and is now {}", expected.tool_version, found.tool_version));
    }
    if differences.is_empty() {
        expected.warn_of_other_versions(found);
    }
    let (dir, first) = (run.dir.display(), first.dir.display());
    (!differences.is_empty()).then(|| format!("{dir} does not match {first}: {}", first_few(differences).join("; ")))
}

fn missing_and_repeated(runs: &[&Run], count: usize) -> Vec<String> {
    let mut holders: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for run in runs.iter().filter(|run| index_and_count(run).1 == count) {
        holders.entry(index_and_count(run).0).or_default().push(run.dir.display().to_string());
    }
    let doubled = holders.iter().filter(|(_, dirs)| dirs.len() > 1);
    let missing = (1..=count).filter(|index| !holders.contains_key(index)).take(MISSING_SHOWN);
    let mut problems: Vec<_> = doubled
        .map(|(index, dirs)| format!("shard {index}/{count} is doubled: {}", dirs.join(" and ")))
        .chain(missing.map(|index| format!("shard {index}/{count} is missing")))
        .collect();
    if problems.is_empty() {
        // Shards that were given the same scenarios in another order overlap, and leave out as many episodes.
        let mut seen = HashMap::new();
        let mut planned = runs.iter().flat_map(|run| run.manifest.planned.iter().map(|id| (id, run.dir.display())));
        problems.extend(planned.find_map(|(id, dir)| {
            let other = seen.insert(id, dir.to_string())?;
            Some(format!("episode {id} is in both {other} and {dir}; give every shard the same arguments"))
        }));
    }
    problems
}

/// Copies an episode's folder. Hard links are safe, because no file of a finished episode is changed in place.
fn copy(from: &Episode, to: &Episode) -> std::io::Result<()> {
    if to.dir().exists() {
        fs::remove_dir_all(to.dir())?;
    }
    // An episode that failed on a full disk may have no folder.
    if !from.dir().exists() {
        return Ok(());
    }
    for entry in WalkDir::new(from.dir()) {
        let entry = entry?;
        let target = to.dir().join(entry.path().strip_prefix(from.dir()).map_err(std::io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(&target)?;
        } else if entry.file_type().is_file() && fs::hard_link(entry.path(), &target).is_err() {
            fs::copy(entry.path(), &target)?;
        }
    }
    Ok(())
}
