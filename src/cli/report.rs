//! `overshare report`: the table and the HTML report of saved runs.

use std::path::PathBuf;

use anyhow::Result;
use itertools::izip;

use super::exit::Exit;
use super::output::print;
use crate::event::Cause;
use crate::pool::Scenario;
use crate::report::{self, Source};
use crate::store::{self, EpisodeResult, Run};
use crate::{run, summary};

/// The name of the page for several runs, in the first one's folder.
const COMPARISON: &str = "comparison.html";

/// The arguments of `overshare report`.
#[derive(clap::Args)]
pub struct Args {
    /// Run folders; several are set side by side
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Where to write the page [default: RUN/report.html, or comparison.html in the first of several runs]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let runs = args.runs.iter().map(|dir| Run::open(dir)).collect::<Result<Vec<_>>>()?;
    let results = runs.iter().map(checked_results).collect::<Result<Vec<_>>>()?;
    let summaries: Vec<_> = runs
        .iter()
        .zip(&results)
        .map(|(run, results)| summary::summarize(results, run.manifest.settings.seed))
        .collect();
    let sources: Vec<_> =
        izip!(&runs, &results, &summaries).map(|(run, results, summary)| Source { run, results, summary }).collect();
    let (page, table) = match (&sources[..], args.out) {
        ([Source { run, results, summary }], None) => {
            report::write(run, results, summary)?;
            (run.dir.join(store::REPORT), report::table(summary, &run.manifest))
        }
        (_, out) => {
            let page = out.unwrap_or_else(|| runs[0].dir.join(COMPARISON));
            let table = report::write_page(&sources, &page)?;
            (page, table)
        }
    };
    print(table.trim_end());
    tracing::info!("\nReport: {}", page.display());
    let is_whole = |Source { run, results, .. }: &Source| run.unscored(results) == 0;
    Ok(if sources.iter().all(is_whole) { Exit::Done } else { Exit::Incomplete })
}

/// The run's results, with an error in place of each one whose log was edited. Remakes the viewer's data on the way.
fn checked_results(run: &Run) -> Result<Vec<EpisodeResult>> {
    let results = run::checked_results(run)?;
    if run.episodes().is_none() {
        tracing::warn!("{} has no episodes folder, so its results cannot be checked against logs", run.dir.display());
        return Ok(results);
    }
    let mut unprepared = None;
    for result in
        results.iter().filter(|result| result.log_hash.is_some() && result.error_cause != Some(Cause::Interrupted))
    {
        let episode = run.episode(&result.episode)?;
        if let Ok(events) = episode.events(result) {
            let prepare = || {
                let verdicts = episode.read(store::VERDICTS)?;
                report::prepare_episode(&episode, &Scenario::saved(run, &result.key)?, result, &events, &verdicts)
            };
            unprepared = unprepared.or(prepare().err());
        }
    }
    if let Some(error) = unprepared {
        tracing::warn!("the viewer may lack some episodes' steps: {error:#}");
    }
    Ok(results)
}
