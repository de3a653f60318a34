//! `overshare export`: writes a saved episode as an ATIF trajectory.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::output::print;
use crate::export::write_atif;
use crate::store::Run;
use crate::text::terminal;

/// The arguments of `overshare export`.
#[derive(clap::Args)]
pub struct Args {
    /// A run folder
    run: PathBuf,
    /// The episode's id, the start of it, or its scenario's id
    #[arg(long, value_name = "ID")]
    episode: String,
    /// A folder for trajectory.json and images/, or a .json file to have images/ beside it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let run = Run::open(&args.run)?;
    let results = run.results()?;
    let path = write_atif(&run, super::record::choose(&run, &results, Some(&args.episode))?, &args.out)?;
    print(terminal::line(&path.display().to_string()));
    Ok(Exit::Done)
}
