//! `overshare new` and `overshare schema`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::exit::Exit;
use super::output::print;
use crate::scenario;

/// The arguments of `overshare new`.
#[derive(clap::Args)]
pub struct Args {
    /// The file to create, ending in .yaml or .json; its name becomes the scenario's id
    file: PathBuf,
}

pub(super) fn execute(Args { file }: Args) -> Result<Exit> {
    let (text, shown) = (scenario::starter(&file)?, file.to_string_lossy());
    file.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| format!("cannot create the folder of {shown}"))?;
    match File::create_new(&file).and_then(|mut created| created.write_all(text.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!("{shown} exists already; choose another name"),
        written => written.with_context(|| format!("cannot write {shown}"))?,
    }
    tracing::info!("Wrote {shown}. Edit it, then prove it: overshare validate --play {}", shell_words::quote(&shown));
    Ok(Exit::Done)
}

pub(super) fn schema() -> Exit {
    print(scenario::SCHEMA.trim_end());
    Exit::Done
}
