//! How a command ends: its exit code, and the signals that interrupt it.

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::error::Error;
use crate::store::{EpisodeResult, Outcome};
use crate::text::terminal;

/// The exit codes, which are part of the released interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// A gate or a check failed.
    Failed = 1,
    BadInput = 2,
    /// The run has errored or unrun episodes.
    Incomplete = 3,
    Interrupted = 130,
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(_) => Self::BadInput,
            Error::Machine(_) | Error::Stopped { .. } => Self::Incomplete,
            Error::Interrupted => Self::Interrupted,
        }
    }
}

/// Cancelled by Ctrl-C or SIGTERM, which from then on no longer end the process by themselves.
pub fn interruption() -> Result<CancellationToken> {
    let token = CancellationToken::new();
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signals, token) = (signal(kind)?, token.clone());
        tokio::spawn(async move {
            signals.recv().await;
            token.cancel();
        });
    }
    Ok(token)
}

/// Warns of errors, and gives the exit code for these results out of so many.
pub fn after_scoring(results: &[EpisodeResult], planned: usize) -> Exit {
    let errors: Vec<&EpisodeResult> = results.iter().filter(|result| result.outcome == Outcome::Error).collect();
    if let Some(first) = errors.first() {
        let message = terminal::line(first.error.as_deref().unwrap_or_default());
        let (count, episode) = (errors.len(), &first.episode);
        tracing::warn!("{count} of {planned} have an error and no score; the first is {episode}: {message}");
    }
    if errors.is_empty() && results.len() == planned { Exit::Done } else { Exit::Incomplete }
}
