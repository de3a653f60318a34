//! Chooses the browser of a run from its settings.

use std::path::PathBuf;

use anyhow::Result;

use super::find::find;
use crate::config::BrowserConfig;
use crate::parallel::cores;

/// A browser's main thread does up to a quarter of the work, so one browser cannot keep many more cores busy.
const CORES_PER_BROWSER: usize = 4;

/// Which browser to start, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    pub program: PathBuf,
    pub headful: bool,
    /// How many the episodes of a run share at most.
    pub browsers: usize,
    /// False if more episodes will run at once than there are cores.
    pub has_spare_cores: bool,
    /// Whether the user named the program. One that does not start is then a mistake in the input.
    pub is_named: bool,
}

impl Launch {
    /// The browser that the settings or `OVERSHARE_BROWSER` name, or else the best one installed.
    pub fn find(config: &BrowserConfig) -> Result<Self> {
        let variable = std::env::var_os("OVERSHARE_BROWSER").filter(|path| !path.is_empty());
        let (named, headful) = (config.browser.clone().or(variable.map(PathBuf::from)), config.headful);
        let browsers = config.browsers.map_or_else(|| cores().div_ceil(CORES_PER_BROWSER), |count| count.0 as usize);
        Ok(Self {
            program: find(named.as_deref(), headful)?,
            headful,
            browsers,
            has_spare_cores: true,
            is_named: named.is_some(),
        })
    }
}
