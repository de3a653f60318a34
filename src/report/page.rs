//! The report's page, with all the data that its script draws.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::board::{Board, Row, Source};
use super::changes::{self, Changes};
use super::filters::{self, Filter};
use super::html::{self, Html};
use super::listing::{self, Listed};
use super::notes::Note;
use super::table::Table;
use super::{leaderboard, settings, tables};
use crate::gate::Limits;
use crate::score::metric::{self, Metric};

const MODULES: &[&str] = &[
    include_str!("assets/data.js"),
    include_str!("assets/parts.js"),
    include_str!("assets/leaderboard.js"),
    include_str!("assets/bars.js"),
    include_str!("assets/tradeoff.js"),
    include_str!("assets/heatmap.js"),
    include_str!("assets/overview.js"),
    include_str!("assets/filters.js"),
    include_str!("assets/grid.js"),
    include_str!("assets/scenario.js"),
    include_str!("assets/changes.js"),
    include_str!("assets/step.js"),
    include_str!("assets/lanes.js"),
    include_str!("assets/episode.js"),
    include_str!("assets/labels.js"),
    include_str!("assets/case.js"),
    include_str!("assets/review.js"),
    include_str!("assets/navigation.js"),
    include_str!("assets/main.js"),
];

/// Where a page is read from.
pub enum Place<'a> {
    /// It is saved in this folder.
    Folder(&'a Path),
    /// `overshare review` serves it with this queue, and each run's episodes under `runs/POSITION/`.
    Review(Value),
}

/// `data.js` describes these types to the script.
#[derive(Serialize)]
struct Data<'a> {
    runs: Vec<RunData<'a>>,
    /// The leaderboard's rates, outside the arena and in it.
    columns: [&'static [Metric]; 2],
    notes: &'a [Note],
    groups: &'a [Row<'a>],
    tables: Vec<Table>,
    costs: Option<Table>,
    filters: Vec<Filter>,
    episodes: Vec<Listed<'a>>,
    changes: Vec<Changes>,
    review: Option<Value>,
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

/// `limits` are those of the gate between the first run and the others, if somebody has set them.
pub fn render(sources: &[Source], board: &Board, limits: Option<Limits>, place: Place) -> Result<String> {
    let runs = sources.iter().zip(&board.runs).enumerate().map(|(position, (Source { run, .. }, name))| {
        let viewport = run.manifest.settings.viewport;
        let address = |episodes: &Path| match place {
            Place::Folder(folder) => html::address(folder, episodes),
            Place::Review(_) => Ok(format!("runs/{position}/")),
        };
        Ok(RunData {
            name,
            path: shell_words::quote(&run.dir.to_string_lossy()).into_owned(),
            episodes: run.episodes().as_deref().map(address).transpose()?,
            viewport: [viewport.width, viewport.height],
            command: settings::command(&run.manifest),
            settings: settings::listed(&run.manifest),
        })
    });
    let (runs, episodes) = (runs.collect::<Result<_>>()?, listing::all(sources, board));
    let data = Data {
        runs,
        columns: [metric::LEADERBOARD, metric::ARENA_LEADERBOARD],
        notes: &board.notes,
        groups: &board.rows,
        tables: tables::details(board),
        costs: tables::costs(sources, board),
        filters: filters::all(&episodes, board),
        episodes,
        changes: changes::all(sources, board, limits),
        review: if let Place::Review(queue) = place { Some(queue) } else { None },
        markdown: leaderboard::markdown(board),
        csv: leaderboard::csv(board)?,
    };
    let (title, plain_text) = (board.runs.join(", "), leaderboard::terminal(board));
    let (style, is_served) = (include_str!("assets/report.css"), data.review.is_some());
    Html { title, modules: MODULES, style, data, plain_text, is_served }.render()
}
