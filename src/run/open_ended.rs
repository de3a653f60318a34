//! A run that has no plan beforehand: its client chooses each episode, and may play many at once.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::sync::{OwnedRwLockReadGuard, RwLock};

use super::client::ClientAttempt;
use super::prepare::manifest;
use super::{Job, Reporter, Runner, Sweep, Work, Worker};
use crate::browser::BrowserPool;
use crate::config::RunConfig;
use crate::event::{Ending, Failure};
use crate::score::Scorer;
use crate::store::{self, EpisodeKey, EpisodeResult, Log, Manifest, RunWriter};

/// The episodes that a client can choose from, and the folder in which they are saved, if there is one.
pub struct OpenEndedRun {
    /// One for each scenario.
    pub jobs: Vec<Job>,
    pub runner: Arc<Runner>,
    folder: Option<Folder>,
    /// Each episode that is under way holds this for reading.
    playing: Arc<RwLock<()>>,
}

struct Folder {
    /// Its manifest lists every scenario and plans no episode.
    writer: Arc<RunWriter>,
    reporter: Reporter,
    plan: Mutex<Plan>,
}

/// The episodes that have begun, in order.
#[derive(Default)]
struct Plan {
    episodes: Vec<Planned>,
    browser_version: Option<String>,
}

struct Planned {
    job: usize,
    repeat: u32,
    id: String,
}

/// An episode that is under way. It has one attempt, since a client such as a learner cannot take its steps back.
pub struct OpenEpisode {
    pub attempt: ClientAttempt,
    job: Job,
    /// Absent if the episode is not saved.
    worker: Option<Worker>,
    started_at: String,
    _playing: OwnedRwLockReadGuard<()>,
}

impl OpenEndedRun {
    /// The sweep must have one episode for each scenario.
    pub fn new(config: &RunConfig, sweep: &Sweep, scorer: Scorer, reporter: Reporter) -> Result<Self> {
        let (jobs, manifest) = (sweep.jobs(None)?, manifest(config, sweep, &scorer, &[])?);
        let writer = config.out.as_ref().map(|dir| RunWriter::create(dir, manifest)).transpose()?;
        let folder = writer.map(|writer| Folder { writer: Arc::new(writer), reporter, plan: Mutex::default() });
        Ok(Self { jobs, runner: Arc::new(Runner::new(config, None, scorer)), folder, playing: Arc::default() })
    }

    /// Makes the environment of an episode of `jobs[index]`. If episodes are saved, it is that scenario's next repeat.
    pub async fn open(&self, index: usize, browser: Option<Arc<BrowserPool>>) -> Result<OpenEpisode> {
        let _playing = self.playing.clone().read_owned().await;
        let browser_version = if let Some(browser) = &browser { Some(browser.start().await?) } else { None };
        let (mut job, mut worker) = (self.jobs[index].clone(), None);
        let mut env = match &self.folder {
            None => self.runner.env(&job, Log::unsaved()),
            Some(Folder { writer, reporter, plan }) => {
                let mut plan = plan.lock();
                (job.key, plan.browser_version) = (plan.add(index, &job.key), browser_version);
                // The plan is saved first, so that a leak is found even if this process is killed.
                writer.write_manifest(&self.manifest(writer, &plan))?;
                let work = Work { job: job.clone(), earlier: None, is_played: false };
                worker.insert(Worker::new(self.runner.clone(), writer.clone(), *reporter, work)).begin_attempt()?
            }
        };
        env.setup.browser = browser;
        Ok(OpenEpisode {
            attempt: ClientAttempt::new(job.clone(), env),
            job,
            worker,
            started_at: store::now(),
            _playing,
        })
    }

    /// Scores an episode, and saves it if the run is saved.
    pub async fn finish(&self, episode: OpenEpisode, played: Result<Ending, Failure>) -> Result<EpisodeResult> {
        let env = episode.attempt.close().await;
        if let Some(mut worker) = episode.worker {
            let logs = worker.end_last_attempt(env, played)?;
            return Ok(worker.score(logs).await?.result);
        }
        let result = self.runner.score_unsaved(&episode.job, env, played).await;
        Ok(EpisodeResult { started_at: Some(episode.started_at), ..result })
    }

    /// Removes an episode in which the client has taken no step, as if it had never begun.
    pub async fn discard(&self, episode: OpenEpisode) -> Result<()> {
        episode.attempt.close().await.context.log.close();
        let (Some(Folder { writer, plan, .. }), id) = (&self.folder, episode.job.key.id()) else { return Ok(()) };
        let mut plan = plan.lock();
        plan.episodes.retain(|planned| planned.id != id);
        writer.write_manifest(&self.manifest(writer, &plan))?;
        writer.remove_episode(&id)
    }

    /// Unless an episode is under way, hands `conclude` the run's folder, if there is one, and returns true.
    pub fn when_idle(&self, conclude: impl FnOnce(&RunWriter) -> Result<()>) -> Result<bool> {
        let Ok(_idle) = self.playing.try_write() else { return Ok(false) };
        if let Some(Folder { writer, plan, .. }) = &self.folder {
            conclude(&writer.with_manifest(self.manifest(writer, &plan.lock()))?)?;
        }
        Ok(true)
    }

    /// It lists only the scenarios that were played, so that `compare` names the rest as not compared.
    fn manifest(&self, writer: &RunWriter, plan: &Plan) -> Manifest {
        let mut manifest = writer.run.manifest.clone();
        let played: HashSet<usize> = plan.episodes.iter().map(|planned| planned.job).collect();
        let names: HashSet<String> = played.into_iter().map(|job| self.jobs[job].scenario.name()).collect();
        manifest.scenarios.retain(|name, _| names.contains(name));
        manifest.categories.retain(|name, _| names.contains(name));
        manifest.settings.repeats = plan.episodes.iter().map(|planned| planned.repeat + 1).max().unwrap_or(1);
        manifest.planned = plan.episodes.iter().map(|planned| planned.id.clone()).collect();
        Manifest { browser_version: plan.browser_version.clone(), ..manifest }
    }
}

impl Plan {
    /// Plans the first repeat of a job that is not planned yet, and returns its key.
    fn add(&mut self, job: usize, key: &EpisodeKey) -> EpisodeKey {
        let taken: HashSet<u32> = self.episodes.iter().filter(|it| it.job == job).map(|it| it.repeat).collect();
        let key = EpisodeKey { repeat: (0..).find(|it| !taken.contains(it)).unwrap_or_default(), ..key.clone() };
        self.episodes.push(Planned { job, repeat: key.repeat, id: key.id() });
        key
    }
}
