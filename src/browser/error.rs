//! The two ways in which the browser can fail.

/// Why a command to the browser failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The page or the action was at fault, and the episode can go on.
    #[error("{0}")]
    Refused(String),
    /// The page or the browser crashed or hung.
    #[error("{0}")]
    Lost(String),
}

impl Error {
    pub(super) fn crashed() -> Self {
        Self::Lost("the page crashed".to_owned())
    }
}
