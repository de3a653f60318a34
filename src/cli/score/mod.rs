//! `overshare score`: a file of outputs made elsewhere, or a saved run once more.

mod file;
mod saved;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::exit::{self, Exit};
use super::flags::{CallFlags, Flags, ScoringFlags};
use super::output::{judge_download, print};
use crate::pool;
use crate::score::{Outputs, Scorer};
use crate::store::Run;
pub use file::{JOBS, OutputScoring};

/// The arguments of `overshare score`.
#[derive(clap::Args)]
pub struct Args {
    /// A JSON Lines file of outputs, or the folder of a run
    #[arg(value_name = "FILE.jsonl|RUN")]
    input: PathBuf,
    /// Where the scenarios are that the file's lines name; repeat it for more [default: the built-in pool]
    #[arg(long, value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// Also save the file's results, summary and report in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many episodes are judged at once
    #[arg(long, value_name = "N", default_value_t = JOBS, value_parser = value_parser!(u16).range(1..))]
    jobs: u16,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    calls: CallFlags,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    let (mut scoring, calls, jobs) = (args.scoring.config(), args.calls.config(), args.jobs.into());
    if !args.input.is_dir() {
        let outputs = Outputs::read(&args.input, || pool::load_single_user(&args.scenarios))?;
        let scoring = OutputScoring { scoring, calls, out: args.out, jobs };
        let (results, stopped) = scoring.score(&args.input.display().to_string(), &outputs, print).await?;
        stopped.inspect(|why| tracing::error!("{why}"));
        return Ok(exit::after_scoring(&results, outputs.lines.len()));
    }
    ensure!(
        args.out.is_none(),
        "--out is for a file of outputs; a run is scored in place, and keeps its earlier scores"
    );
    ensure!(args.scenarios.is_empty(), "--scenarios is for a file of outputs; a run holds its own scenarios");
    // The run is opened before it is locked, so that a folder that is no run gets no lock file.
    scoring.matcher.get_or_insert(Run::open(&args.input)?.manifest.settings.matcher());
    saved::score(&args.input, &Scorer::new(&scoring, &calls, judge_download()).await?, &scoring, jobs).await
}
