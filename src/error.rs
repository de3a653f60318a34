//! The kinds of error that end a command. The command line chooses its exit code by the kind.
//!
//! Most errors are about the user's input, and travel as `anyhow::Error`, which gathers the file and the field on the
//! way up. The other kinds are raised as an [`Error`], and keep their kind when they pass through `anyhow`.

use std::path::PathBuf;

/// Why a command could not do its work. A fault within one episode is an `event::Failure` instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A flag, a setting or a file is wrong.
    #[error("{0:#}")]
    Input(anyhow::Error),
    /// The input is right, but this machine cannot run it, as when the installed browser does not start.
    #[error("{0:#}")]
    Machine(anyhow::Error),
    /// The run began, and then met something that no later episode would get past.
    #[error("the run in {dir} stopped: {why}")]
    Stopped { dir: PathBuf, why: String },
    #[error("interrupted before anything was run")]
    Interrupted,
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Input)
    }
}
