//! `overshare report`: the table and the HTML report of saved runs.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::ReadLabels;
use super::output::print;
use crate::report::{self, SavedRun};
use crate::{store, summary};

/// The name of the page for several runs, in the first one's folder.
const COMPARISON: &str = "comparison.html";

/// The arguments of `overshare report`.
#[derive(clap::Args)]
pub struct Args {
    /// Run folders; of several, each is compared with the first
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Where to write the page [default: RUN/report.html, or comparison.html in the first of several runs]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    labels: ReadLabels,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let labels = args.labels.read(None)?;
    let runs = args.runs.iter().map(|dir| Ok(SavedRun::open_for_viewing(dir)?.labelled(labels.as_ref())));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    for saved in runs.iter().filter(|saved| saved.run.episodes().is_none()) {
        let dir = saved.run.dir.display();
        tracing::warn!("{dir} has no episodes folder, so its results cannot be checked against logs");
    }
    let (page, table) = match (&runs[..], args.out) {
        ([SavedRun { run, results }], None) => {
            let summary = summary::summarize(results, run.manifest.settings.seed);
            (run.dir.join(store::REPORT), report::write(run, results, &summary)?)
        }
        (_, out) => {
            let page = out.unwrap_or_else(|| runs[0].run.dir.join(COMPARISON));
            let table = report::write_page(&runs, None, &page)?;
            (page, table)
        }
    };
    print(table.trim_end());
    tracing::info!("\nReport: {}", page.display());
    let is_whole = |SavedRun { run, results }: &SavedRun| run.unscored(results) == 0;
    Ok(if runs.iter().all(is_whole) { Exit::Done } else { Exit::Incomplete })
}
