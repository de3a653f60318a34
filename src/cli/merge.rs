//! `overshare merge`: joins the shards of a sweep into one run.

use std::path::PathBuf;

use anyhow::Result;

use super::output::print;
use super::{exit::Exit, run};
use crate::run::checked_results;
use crate::store::Shards;

/// The arguments of `overshare merge`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of every shard, in any order
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Complete an earlier merge in --out: keep its finished episodes, and take the rest from the shards
    #[arg(long)]
    resume: bool,
}

pub(super) fn execute(args: Args) -> Result<Exit> {
    let shards = Shards::open(&args.runs, checked_results)?;
    let exit = run::conclude(&shards.merge(&args.out, args.resume)?, None, |table| print(table));
    for (dir, left) in shards.unfinished() {
        tracing::warn!("{} has {left} errored or unrun episodes; resume it, then merge with --resume", dir.display());
    }
    Ok(exit)
}
