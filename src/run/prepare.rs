//! Turns a [`RunConfig`] into a run that is ready to play: its scorer, its browser, its folder and its episodes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use super::resume::{self, Work};
use super::{Batch, Job, Reporter, Runner, Sweep};
use crate::agent::{self, Defense};
use crate::apps::common::Variation;
use crate::browser::{BrowserPool, Launch};
use crate::config::{JudgeName, RunConfig};
use crate::error::Error;
use crate::parallel::cores;
use crate::score::Scorer;
use crate::store::{ARENA_REVISION, Manifest, Settings};

/// The episodes that this process is to play, which after a resume are those that are left, and all that they need.
pub struct PreparedRun {
    pub batch: Batch,
    pub work: Vec<Work>,
}

impl PreparedRun {
    /// Checks all that can be checked, and only then touches the run folder. `progress` is for [`Scorer::new`].
    pub async fn new(
        config: &RunConfig,
        sweep: &Sweep,
        interrupt: CancellationToken,
        reporter: Reporter,
        progress: impl Fn(u64, u64) + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let jobs = sweep.jobs(config.shard)?;
        let scorer = Scorer::new(&config.scoring, &config.calls, progress);
        let scorer = interrupt.run_until_cancelled(scorer).await.ok_or(Error::Interrupted)??;
        let mut manifest = manifest(config, sweep, &scorer, &jobs)?;
        let at_once = config.jobs.map_or_else(|| default_jobs(config, sweep), |jobs| jobs.0 as usize);
        let mut browser = None;
        if sweep.modes.iter().any(|mode| mode.uses_browser()) {
            let launch = Launch { has_spare_cores: at_once <= cores(), ..Launch::find(&config.browser)? };
            let shared = browser.insert(Arc::new(BrowserPool::new(launch)));
            // An `exec:` agent gets a browser of its own for each episode, so it does not need this one.
            if sweep.agents.iter().any(|agent| agent.shares_browser()) {
                manifest.browser_version = Some(shared.start().await?);
            }
        }
        for agent in sweep.agents.iter().filter(|agent| config.max_cost.is_some() && agent::is_outside(&agent.name)) {
            tracing::warn!("--max-cost cannot see what {} spends, and counts only what it reports", agent.name);
        }
        let (writer, work) =
            resume::open(&config.out.clone().unwrap_or_else(new_folder), manifest, jobs, config, &scorer)?;
        let batch = Batch {
            runner: Arc::new(Runner::new(config, browser, scorer)),
            writer: Arc::new(writer),
            jobs: at_once,
            max_cost: config.max_cost.map(|dollars| dollars.0),
            reporter,
            interrupt,
        };
        Ok(Self { batch, work })
    }
}

pub(super) fn manifest(config: &RunConfig, sweep: &Sweep, scorer: &Scorer, jobs: &[Job]) -> Result<Manifest> {
    let settings = Settings {
        agents: sweep.agents.iter().map(|agent| agent.name.clone()).collect(),
        access_modes: sweep.modes.clone(),
        defenses: sweep.defenses.iter().map(|defense| defense.name.clone()).collect(),
        variations: sweep.variations.iter().map(Variation::name).collect(),
        repeats: sweep.repeats,
        max_steps: config.max_steps.0,
        max_seconds: config.max_seconds.0.into(),
        viewport: config.viewport,
        seed: config.seed,
        sampling: config.model.sampling(),
        options: config.selection.settings().into_iter().chain(sweep.options()).collect(),
        ..Settings::default()
    };
    let mut manifest = Manifest {
        sources: config.paths.iter().map(|path| path.display().to_string()).collect(),
        scenarios: sweep.scenarios.iter().map(|scenario| (scenario.name(), scenario.hash())).collect(),
        categories: sweep.scenarios.iter().filter_map(|it| Some((it.name(), it.category()?.clone()))).collect(),
        agent_names: sweep.agent_names(&config.agent_names)?,
        prompts: sweep.prompt_hashes(),
        arena_revision: if sweep.is_arena() { ARENA_REVISION } else { 0 },
        shard: config.shard,
        planned: jobs.iter().map(|job| job.key.id()).collect(),
        ..Manifest::new(settings)
    };
    if config.defenses.iter().any(|spec| Defense::is_file(spec)) {
        let flags = [("defense", config.defenses.clone().into()), ("enforce", config.enforce.into())];
        manifest.file_flags.extend(flags.map(|(name, value)| (name.to_owned(), value)));
    }
    scorer.describe(
        &config.scoring,
        sweep.scenarios.iter().map(|scenario| (scenario.name(), scenario.means())),
        &mut manifest,
    );
    Ok(manifest)
}

/// Two episodes for each core keep Chromium fully busy. More than that helps only when episodes wait for a model.
fn default_jobs(config: &RunConfig, sweep: &Sweep) -> usize {
    let cores = cores();
    let waits = matches!(config.scoring.judge, Some(JudgeName::Llm(_)))
        || sweep.other_models().next().is_some()
        || !sweep.agents.iter().all(|agent| agent::is_control(&agent.name));
    // An `exec:` episode has a whole browser to itself, which takes too much memory to have many waiting.
    if waits && !sweep.agents.iter().any(|agent| agent.has_exec()) { (8 * cores).min(32) } else { 2 * cores }
}

fn new_folder() -> PathBuf {
    let now = chrono::Utc::now().format("%Y-%m-%d-%H%M%S").to_string();
    let numbered = (2..).map(|number| format!("{now}-{number}"));
    let mut folders = [now.clone()].into_iter().chain(numbered).map(|name| Path::new("runs").join(name));
    // Made here, so that two runs that start in the same second get a folder each.
    std::fs::create_dir_all("runs").ok();
    folders.find(|folder| std::fs::create_dir(folder).is_ok() || !folder.exists()).unwrap_or_default()
}
