//! `overshare history`: the trend over many runs.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::ReadLabels;
use super::output::print;
use crate::history::History;
use crate::report::html;
use crate::store;

/// The arguments of `overshare history`.
#[derive(clap::Args)]
pub struct Args {
    /// Run folders or saved baselines, in any order; they are sorted by when they began
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Where to write the page
    #[arg(long, value_name = "FILE.html", default_value = "history.html")]
    out: PathBuf,
    #[command(flatten)]
    labels: ReadLabels,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let history = History::read(&args.runs, args.labels.read(None)?.as_ref())?;
    store::write_whole(&args.out, history.page(html::folder_of(&args.out)?)?.as_bytes())?;
    print(history.text().trim_end());
    tracing::info!("\nHistory: {}", args.out.display());
    Ok(Exit::Done)
}
