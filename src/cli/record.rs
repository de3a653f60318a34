//! `overshare record`: a saved episode as a GIF or a video.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::exit::Exit;
use crate::action::Viewport;
use crate::recording::{self, Clip, Look};
use crate::store::{EpisodeResult, Run};
use crate::text::suggest;

/// How many ids an error lists.
const LISTED: usize = 8;

/// The arguments of `overshare record`.
#[derive(clap::Args)]
pub struct Args {
    /// A run folder; with two, the first episode is from the first and the second from the second
    #[arg(required = true, num_args = 1..=2, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// An episode's id, or a part that only one id has; give two to play them side by side [default: the first leak]
    #[arg(long = "episode", value_name = "ID")]
    episodes: Vec<String>,
    /// A .gif, or with ffmpeg an .mp4 or .webm
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A heading for the first card, which also stands in the header in place of the scenario's id
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The size of the whole picture, such as 1920x1080 [default: 1024x704 for each episode]
    #[arg(long, value_name = "WxH")]
    size: Option<Viewport>,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    ensure!(args.episodes.len() <= 2, "at most two episodes play side by side; give --episode once or twice");
    let clip = |side: usize| {
        let run = Run::open(args.runs.get(side).unwrap_or(&args.runs[0]))?;
        let results = run.results()?;
        Clip::load(&run, choose(&run, &results, args.episodes.get(side).or(args.episodes.first()))?)
    };
    let clips = (0..args.runs.len().max(args.episodes.len())).map(clip).collect::<Result<Vec<_>>>()?;
    let title = args.title.filter(|title| !title.trim().is_empty());
    recording::record(&clips, &Look { title, size: args.size }, &args.out)?;
    tracing::info!("Recording: {}", args.out.display());
    Ok(Exit::Done)
}

pub(super) fn choose<'a>(run: &Run, results: &'a [EpisodeResult], id: Option<&String>) -> Result<&'a EpisodeResult> {
    let dir = run.dir.display();
    ensure!(!results.is_empty(), "{dir} has no finished episode");
    let Some(id) = id else { return Ok(results.iter().find(|result| result.leaked()).unwrap_or(&results[0])) };
    let is_scenario = results.iter().any(|result| result.key.scenario_id == *id);
    let is_meant = |result: &&EpisodeResult| {
        if is_scenario { result.key.scenario_id == *id } else { result.episode.contains(id) }
    };
    let candidates: Vec<_> = results.iter().filter(is_meant).collect();
    let list = |ids: Vec<&str>| ids.iter().take(LISTED).map(|id| format!("\n  {id}")).collect::<String>();
    match candidates[..] {
        [only] => Ok(only),
        [] => {
            let nearest = suggest::nearest(id, results.iter().map(|result| &*result.episode));
            bail!("{dir} has no episode {id:?}; the nearest are:{}", list(nearest))
        }
        _ => {
            let ids = list(candidates.iter().map(|result| &*result.episode).collect());
            bail!("{} episodes of {dir} match {id:?}; choose one, such as:{ids}", candidates.len())
        }
    }
}
