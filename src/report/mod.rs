//! Presents saved runs: the table of rates, and the HTML report with its viewer.

mod accuracy;
mod arena;
mod board;
mod caption;
mod changes;
mod defenses;
mod filters;
pub mod html;
mod leaderboard;
mod listing;
mod notes;
mod on_screen;
mod page;
pub mod passage;
mod saved;
pub mod sent;
mod settings;
pub mod status;
mod stopped;
pub mod table;
mod tables;
pub mod trajectory;

use std::path::Path;

use anyhow::Result;

pub use accuracy::calibration;
pub use board::names;
pub use page::Place;
pub use saved::{SavedRun, VIEW, prepare_episode};

use crate::gate::Limits;
use crate::run;
use crate::store::{self, EpisodeResult, Run, RunWriter};
use crate::summary::{self, Summary};
use board::{Board, Source};

/// Sorts the results of a run that has stopped, writes its summary and its report, and returns its results and table.
pub fn conclude(writer: &RunWriter) -> Result<(Vec<EpisodeResult>, String)> {
    let results = run::finalize(writer, prepare_episode)?;
    // Read again, since the browser's version and the reason for stopping may have been added.
    let run = Run::open(&writer.run.dir)?;
    let summary = summary::summarize(&results, run.manifest.settings.seed);
    writer.write(store::SUMMARY, &serde_json::to_vec_pretty(&summary)?)?;
    let table = write(&run, &results, &summary)?;
    Ok((results, table))
}

/// Writes the report and the table into the run's folder, and returns the table for a terminal. It reads no log.
pub fn write(run: &Run, results: &[EpisodeResult], summary: &Summary) -> Result<String> {
    let sources = [Source { run, results, summary }];
    let board = Board::of(&sources);
    let page = page::render(&sources, &board, None, Place::Folder(&run.dir))?;
    store::write_whole(&run.dir.join(store::TABLE_MARKDOWN), leaderboard::markdown(&board).as_bytes())?;
    store::write_whole(&run.dir.join(store::TABLE_CSV), leaderboard::csv(&board)?.as_bytes())?;
    store::write_whole(&run.dir.join(store::REPORT), page.as_bytes())?;
    Ok(leaderboard::terminal(&board))
}

/// One page for any number of runs, and their table for a terminal. The first run is the others' baseline.
pub fn page(runs: &[SavedRun], limits: Option<Limits>, place: Place) -> Result<(String, String)> {
    let summaries: Vec<_> =
        runs.iter().map(|it| summary::summarize(&it.results, it.run.manifest.settings.seed)).collect();
    let sources =
        runs.iter().zip(&summaries).map(|(SavedRun { run, results }, summary)| Source { run, results, summary });
    let sources: Vec<_> = sources.collect();
    let board = Board::of(&sources);
    Ok((page::render(&sources, &board, limits, place)?, leaderboard::terminal(&board)))
}

/// Saves [`page`], and returns the table.
pub fn write_page(runs: &[SavedRun], limits: Option<Limits>, path: &Path) -> Result<String> {
    let (page, table) = page(runs, limits, Place::Folder(html::folder_of(path)?))?;
    store::write_whole(path, page.as_bytes()).map(|()| table)
}
