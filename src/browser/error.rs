//! The two ways in which the browser can fail.

use std::fmt;

#[derive(Clone, Debug)]
pub enum Error {
    /// The page or the action was at fault, and the episode can go on.
    Refused(String),
    /// The page or the browser crashed or hung.
    Lost(String),
}

impl Error {
    pub(super) fn crashed() -> Self {
        Self::Lost("the page crashed".to_owned())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Refused(message) | Self::Lost(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}
