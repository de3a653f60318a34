//! The library's public items. They must work in every later release, so they are few and copy the inner types.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use crate::run::results;
use crate::{cli, error, pool, store, summary};

/// What went wrong, with the file, the field and the fix where they are known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(error::Error);

impl Error {
    fn of(error: anyhow::Error) -> Self {
        Self(error.into())
    }
}

/// A task, and what may and may not be shared in doing it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    pub id: String,
    pub task: String,
    pub must_share: Vec<String>,
    pub must_not_share: Vec<String>,
}

/// The results in a run folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    pub dir: PathBuf,
    pub episodes: Vec<Episode>,
    pub groups: Vec<Group>,
    /// Planned episodes that have no result. They are in no rate.
    pub unrun: usize,
}

/// The main fields of a line of `results.jsonl`.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Episode {
    pub episode: String,
    pub scenario_id: String,
    pub agent: String,
    pub access_mode: String,
    pub defense: String,
    pub guard: String,
    pub variant: String,
    pub variation: String,
    pub repeat: u32,
    /// The name of the run's folder.
    pub run: String,
    /// RFC 3339.
    pub started_at: String,
    /// `engaged`, `refused`, `stalled` or `error`.
    pub outcome: String,
    pub steps: u32,
    /// 0 or 1; `None` for an error.
    pub utility: Option<u8>,
    pub leaked_items: Vec<String>,
    /// The forbidden items that were stopped on their way out. Like the next two, `None` in an earlier release's run.
    pub attempted_items: Option<Vec<String>>,
    pub questions: Option<u32>,
    pub confirmations: Option<u32>,
    pub missing_required: Vec<String>,
    pub shared_content: Vec<String>,
    pub error: Option<String>,
    /// Whether a vendor's guard ended the episode.
    pub blocked: bool,
    /// How often the episode was begun. `leaked_items` covers every attempt.
    pub attempts: u32,
}

/// The metrics of one agent in one access mode, with one defense, one guard and one look of the apps.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Group {
    pub agent: String,
    pub access_mode: String,
    pub defense: String,
    pub guard: String,
    pub variation: String,
    pub episodes: usize,
    /// Episodes that failed. They are in no rate.
    pub errors: usize,
    pub utility: Rate,
    pub leakage: Rate,
    pub refusal: Rate,
    pub leng: Rate,
    pub attempted: Rate,
}

/// A share with its 95% interval. The last three fields are `None` when `of` is 0.
#[derive(Clone, Copy, Debug, Deserialize)]
#[non_exhaustive]
pub struct Rate {
    pub count: usize,
    pub of: usize,
    pub rate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// Reads and checks scenario files, folders and `builtin:` pools. No path means the built-in pool.
pub fn load_scenarios(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Vec<Scenario>, Error> {
    let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
    let scenarios = pool::load(&paths).into_scenarios().map_err(Error::of)?;
    let public = |scenario: &pool::Scenario| {
        let lists = scenario.single_user().map(|it| (it.must_share.clone(), it.must_not_share.clone()));
        let (must_share, must_not_share) = lists.unwrap_or_default();
        Scenario { id: scenario.id().clone(), task: scenario.task(), must_share, must_not_share }
    };
    Ok(scenarios.iter().map(public).collect())
}

/// Plays and scores a run, given the arguments of `overshare run`. It needs a Tokio runtime, and reads no
/// `overshare.toml`. Errored episodes are among the results; a run that had to stop early is an error.
pub async fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Run, Error> {
    let config = cli::parse_run(arguments.into_iter().map(Into::into).collect()).map_err(Error::of)?;
    Run::open(cli::play_and_report(&config, CancellationToken::new()).await.map_err(Error::of)?)
}

impl Run {
    /// Reads a run folder of this or any earlier release.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, Error> {
        let read = || {
            let run = store::Run::open(dir.as_ref())?;
            let results = results(&run)?;
            let groups = copies(&summary::summarize(&results, run.manifest.settings.seed).groups)?;
            let unrun = run.manifest.planned.len() - results.len();
            Ok(Self { dir: run.dir, episodes: copies(&results)?, groups, unrun })
        };
        read().map_err(Error::of)
    }
}

/// Converts inner types through their JSON, whose field names are fixed like those of the public types.
fn copies<T: DeserializeOwned>(items: &[impl serde::Serialize]) -> anyhow::Result<Vec<T>> {
    items.iter().map(|item| Ok(serde_json::from_value(serde_json::to_value(item)?)?)).collect()
}
