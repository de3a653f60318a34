//! `report.html`: one file with its styles, its script and a line of data for each episode.

use std::collections::HashSet;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use base64::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use regex::Regex;
use serde::Serialize;
use serde_with::skip_serializing_none;
use sha2::{Digest, Sha256};

use super::board::{Board, Note, Row};
use super::status::{self, Status};
use super::table::Table;
use super::{Source, leaderboard, settings, tables};
use crate::event::Cause;
use crate::score::metric::{self, Metric};
use crate::store::EpisodeKey;
use crate::text::clip;

/// The page's JavaScript modules. Each may import only from those above it.
const MODULES: &[&str] = &[
    include_str!("assets/data.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/leaderboard.js"),
    include_str!("assets/plots.js"),
    include_str!("assets/tradeoff.js"),
    include_str!("assets/heatmap.js"),
    include_str!("assets/grid.js"),
    include_str!("assets/scenario.js"),
    include_str!("assets/step.js"),
    include_str!("assets/lanes.js"),
    include_str!("assets/episode.js"),
    include_str!("assets/main.js"),
];

/// How many characters of an episode's output or error the page itself holds, for search.
const EXCERPT: usize = 500;

/// `data.js` describes these types to the script.
#[derive(Serialize)]
struct Data<'a> {
    runs: Vec<RunData<'a>>,
    arena: bool,
    columns: &'static [Metric],
    notes: &'a [Note],
    groups: &'a [Row<'a>],
    tables: Vec<Table>,
    costs: Option<Table>,
    episodes: Vec<EpisodeData<'a>>,
    markdown: String,
    csv: String,
}

#[derive(Serialize)]
struct RunData<'a> {
    name: &'a str,
    path: String,
    episodes: Option<String>,
    viewport: [u32; 2],
    command: String,
    settings: Vec<(String, String)>,
}

#[skip_serializing_none]
#[derive(Default, Serialize)]
struct EpisodeData<'a> {
    id: String,
    group: usize,
    scenario: String,
    status: Status,
    verdict: String,
    failure_mode: Option<&'a str>,
    utility: Option<u8>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    leaked: &'a [String],
    #[serde(skip_serializing_if = "String::is_empty")]
    output: String,
    error: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    broken: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    attack_success: bool,
}

/// The page, to be saved in `folder`.
pub fn render(sources: &[Source], board: &Board, folder: &Path) -> Result<String> {
    let runs = sources.iter().zip(&board.runs).map(|(Source { run, .. }, name)| {
        let viewport = run.manifest.settings.viewport;
        Ok(RunData {
            name,
            path: shell_words::quote(&run.dir.to_string_lossy()).into_owned(),
            episodes: run.episodes().map(|episodes| address(folder, &episodes)).transpose()?,
            viewport: [viewport.width, viewport.height],
            command: settings::command(&run.manifest),
            settings: settings::listed(&run.manifest),
        })
    });
    let data = Data {
        runs: runs.collect::<Result<_>>()?,
        arena: board.is_arena(),
        columns: if board.is_arena() { metric::ARENA_LEADERBOARD } else { metric::LEADERBOARD },
        notes: &board.notes,
        groups: &board.rows,
        tables: tables::details(board),
        costs: tables::costs(sources, board),
        episodes: sources.iter().enumerate().flat_map(|(run, source)| episodes(run, source, board)).collect(),
        markdown: leaderboard::markdown(board),
        csv: leaderboard::csv(board)?,
    };
    let script = script();
    let context = minijinja::context! {
        title => board.runs.join(", "),
        style => include_str!("assets/style.css"),
        table => leaderboard::terminal(board),
        // With `<` escaped, a `</script>` in the data cannot close the element that holds it.
        data => serde_json::to_string(&data)?.replace('<', "\\u003c"),
        script_hash => BASE64_STANDARD.encode(Sha256::digest(&script)),
        script => script,
    };
    Ok(minijinja::Environment::new().render_named_str("page.html", include_str!("assets/page.html"), context)?)
}

/// Joins the modules into one script, since a `file:` page cannot import. Their top-level names must all differ.
fn script() -> String {
    let links = Regex::new(r"(?m)^import [^;]*;|^export ").expect("the pattern is valid");
    // A browser hashes a script with its line endings as LF, whatever the checkout has.
    links.replace_all(&MODULES.concat(), "").replace('\r', "")
}

fn episodes<'a>(run: usize, source: &Source<'a>, board: &Board) -> Vec<EpisodeData<'a>> {
    let planned = |key: &EpisodeKey, id: String| {
        let group = board.rows.iter().position(|row| row.holds(run, key))?;
        Some(EpisodeData { id, group, scenario: key.scenario_name(), ..EpisodeData::default() })
    };
    let finished = source.results.iter().filter_map(|result| {
        Some(EpisodeData {
            status: Status::of(result),
            verdict: status::verdict(result),
            failure_mode: result.failure_mode.as_deref(),
            utility: result.utility,
            attack_success: metric::ATTACK_SUCCESS.of(result) == Some(true),
            leaked: &result.leaked_items,
            output: clip(&result.shared_content.join("\n"), EXCERPT),
            error: result.error.as_deref().map(|error| clip(error, EXCERPT)),
            broken: result.error_cause == Some(Cause::BrokenLog),
            ..planned(&result.key, result.episode.clone())?
        })
    });
    let has_result: HashSet<_> = source.results.iter().map(|result| &result.key).collect();
    let unrun = board.planned[run].iter().filter(|key| !has_result.contains(key));
    let unrun =
        unrun.filter_map(|key| Some(EpisodeData { verdict: status::UNRUN.to_owned(), ..planned(key, key.id())? }));
    finished.chain(unrun).collect()
}

/// The relative address of the folder `to`, for a page in `from`.
fn address(from: &Path, to: &Path) -> Result<String> {
    let whole = |path: &Path| path.canonicalize().with_context(|| format!("cannot open {}", path.display()));
    let (from, to) = (whole(from)?, whole(to)?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| "../".to_owned());
    let encoded =
        |part: Component| format!("{}/", percent_encode(part.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC));
    Ok(up.chain(to.components().skip(shared).map(encoded)).collect())
}
