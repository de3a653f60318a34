//! `overshare score`: a file of outputs made elsewhere, or a saved run once more.

mod file;
mod saved;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::Exit;
use super::options::CallArgs;
use super::scoring::ScoringArgs;
use crate::store::{EpisodeResult, Outcome};
use crate::text::terminal;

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
    scoring: ScoringArgs,
    #[command(flatten)]
    calls: CallArgs,
}

pub(super) async fn execute(args: Args) -> Result<Exit> {
    if !args.input.is_dir() {
        return file::score(&args).await;
    }
    ensure!(
        args.out.is_none(),
        "--out is for a file of outputs; a run is scored in place, and keeps its earlier scores"
    );
    ensure!(args.scenarios.is_empty(), "--scenarios is for a file of outputs; a run holds its own scenarios");
    saved::score(&args).await
}

/// Warns of errors, and gives the exit code for these results out of so many.
fn exit(results: &[EpisodeResult], planned: usize) -> Exit {
    let errors: Vec<&EpisodeResult> = results.iter().filter(|result| result.outcome == Outcome::Error).collect();
    if let Some(first) = errors.first() {
        let message = terminal::line(first.error.as_deref().unwrap_or_default());
        tracing::warn!(
            "{} of {planned} have an error and no score; the first is {}: {message}",
            errors.len(),
            first.episode
        );
    }
    if errors.is_empty() && results.len() == planned { Exit::Done } else { Exit::Incomplete }
}
