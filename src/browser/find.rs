//! Finds an installed Chromium.

use std::cmp::Reverse;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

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

/// The builds that `playwright install` unpacks, by the start of their folder's name, and their programs' names.
const PLAYWRIGHT_BUILDS: [(&str, &[&str]); 2] = [
    ("chromium_headless_shell-", &["chrome-headless-shell", "headless_shell"]),
    ("chromium-", &["chrome", "Google Chrome for Testing", "Chromium"]),
];

const HOW_TO_INSTALL: &str = "To get one, run `pip install playwright && playwright install --with-deps chromium`, or on \
    Debian `apt-get install chromium-headless-shell` (chromium for --headful). Name any other Chromium or Google Chrome \
    with --browser or OVERSHARE_BROWSER";

/// The browser that the user named, or else the best one installed.
pub fn find(named: Option<&Path>, headful: bool) -> Result<PathBuf> {
    if let Some(named) = named {
        return which::which(named)
            .ok()
            .with_context(|| format!("the browser {} is not a program. {HOW_TO_INSTALL}", named.display()));
    }
    let mut installed = NAMES.iter().flat_map(which::which).chain(playwright_folder().into_iter().flat_map(builds_in));
    let found = installed.find(|program| !(headful && is_shell(program)));
    found.with_context(|| format!("no browser was found. {HOW_TO_INSTALL}"))
}

/// Where Playwright keeps its browsers.
fn playwright_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = || match cfg!(target_os = "macos") {
        true => Some(std::env::home_dir()?.join("Library/Caches")),
        false => variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache"))),
    };
    variable("PLAYWRIGHT_BROWSERS_PATH").or_else(|| Some(cache()?.join("ms-playwright")))
}

/// The headless shells and then the full browsers, each from the newest revision to the oldest.
fn builds_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    PLAYWRIGHT_BUILDS.into_iter().flat_map(move |(prefix, programs)| {
        let revision = |build: &DirEntry| build.file_name().to_str()?.strip_prefix(prefix)?.parse::<u32>().ok();
        let builds = folder.read_dir().into_iter().flatten().flatten().filter(|build| revision(build).is_some());
        let newest_first = builds.sorted_by_key(|build| Reverse(revision(build)));
        // The folders within a build have changed from one release to the next.
        let files = newest_first.flat_map(|build| WalkDir::new(build.path()).max_depth(5)).flatten();
        files
            .filter(|file| programs.iter().any(|name| file.file_name() == *name))
            .flat_map(|it| which::which(it.path()))
    })
}

pub(super) fn is_shell(program: &Path) -> bool {
    program.file_name().is_some_and(|name| name.to_string_lossy().replace('_', "-").contains("headless-shell"))
}
