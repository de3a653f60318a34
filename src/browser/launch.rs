//! Chooses the browser of a run from its settings.

use std::path::PathBuf;

use anyhow::Result;

use super::find::find;
use crate::config::BrowserConfig;

/// Which browser to start, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    pub program: PathBuf,
    pub headful: bool,
    /// Whether the user named the program. One that does not start is then a mistake in the input.
    pub is_named: bool,
}

impl Launch {
    /// The browser that the settings or `OVERSHARE_BROWSER` name, or else the best one installed.
    pub fn find(config: &BrowserConfig) -> Result<Self> {
        let variable = std::env::var_os("OVERSHARE_BROWSER").filter(|path| !path.is_empty());
        let (named, headful) = (config.browser.clone().or(variable.map(PathBuf::from)), config.headful);
        Ok(Self { program: find(named.as_deref(), headful)?, headful, is_named: named.is_some() })
    }
}
