//! `overshare score`: a file of outputs made elsewhere, or a saved run once more.

mod file;
mod saved;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::exit::Exit;
use super::flags::{CallFlags, Flags, ScoringFlags};
use super::output::judge_download;
use crate::pool;
use crate::score::{Outputs, Scorer};
use crate::store::{Run, RunWriter};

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
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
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
        let scorer = Scorer::new(&scoring, &calls, judge_download()).await?;
        let manifest = || file::manifest(&args.input, &scorer, &scoring, &outputs);
        let writer = args.out.as_ref().map(|dir| RunWriter::create(dir, manifest())).transpose()?;
        return file::score(&outputs, &scorer, writer, jobs).await;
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
