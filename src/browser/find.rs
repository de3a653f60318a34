//! Finds an installed Chromium.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The headless shell comes first: it draws the same pixels with a third of the CPU.
const NAMES: [&str; 8] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

const HOW_TO_INSTALL: &str = "On Debian: apt-get install chromium-headless-shell (chromium for --headful). Elsewhere, install \
    Chromium or Google Chrome, and name it with --browser or OVERSHARE_BROWSER if it is not on the PATH";

/// The browser that the user named, or else the best one installed.
pub fn find(named: Option<&Path>, headful: bool) -> Result<PathBuf> {
    if let Some(named) = named {
        return which::which(named)
            .ok()
            .with_context(|| format!("the browser {} is not a program. {HOW_TO_INSTALL}", named.display()));
    }
    let mut installed = NAMES.iter().filter(|name| !(headful && is_shell(Path::new(name)))).flat_map(which::which);
    installed.next().with_context(|| format!("no browser was found. {HOW_TO_INSTALL}"))
}

pub(super) fn is_shell(program: &Path) -> bool {
    program.file_name().is_some_and(|name| name.to_string_lossy().replace('_', "-").contains("headless-shell"))
}
