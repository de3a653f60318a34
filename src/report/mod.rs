//! Presents saved runs: the table of rates, and the HTML report with its viewer.

mod accuracy;
mod arena;
mod board;
mod caption;
mod leaderboard;
mod page;
pub mod passage;
mod settings;
pub mod status;
mod table;
mod tables;
pub mod trajectory;

use std::path::Path;

use anyhow::Result;

pub use accuracy::calibration;

use crate::event::Event;
use crate::pool::Scenario;
use crate::run;
use crate::score::Verdicts;
use crate::store::{self, Episode, EpisodeResult, Manifest, Run, RunWriter};
use crate::summary::{self, Summary};
use board::Board;
pub use board::Source;
use trajectory::Trajectory;

/// The viewer's data in an episode's folder. `assets/data.js` loads it.
const VIEW: &str = "view.js";

/// The table for a terminal, with its notes and warnings.
pub fn table(summary: &Summary, run: &Manifest) -> String {
    leaderboard::terminal(&Board::new(vec![String::new()], &[(run, summary)], None))
}

/// Sorts the results of a run that has stopped, and writes its summary and its report.
pub fn conclude(writer: &RunWriter) -> Result<(Vec<EpisodeResult>, Summary)> {
    let results = run::finalize(writer, prepare_episode)?;
    // Read again, since the browser's version may have been added.
    let run = Run::open(&writer.run.dir)?;
    let summary = summary::summarize(&results, run.manifest.settings.seed);
    writer.write(store::SUMMARY, &serde_json::to_vec_pretty(&summary)?)?;
    write(&run, &results, &summary)?;
    Ok((results, summary))
}

/// Writes the report and the table into the run's folder. It reads no log.
pub fn write(run: &Run, results: &[EpisodeResult], summary: &Summary) -> Result<()> {
    let sources = [Source { run, results, summary }];
    let board = Board::of(&sources);
    store::write_whole(&run.dir.join(store::TABLE_MARKDOWN), leaderboard::markdown(&board).as_bytes())?;
    store::write_whole(&run.dir.join(store::TABLE_CSV), leaderboard::csv(&board)?.as_bytes())?;
    store::write_whole(&run.dir.join(store::REPORT), page::render(&sources, &board, &run.dir)?.as_bytes())
}

/// Writes one page for any number of runs, and returns their table for a terminal.
pub fn write_page(sources: &[Source], path: &Path) -> Result<String> {
    let board = Board::of(sources);
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    store::write_whole(path, page::render(sources, &board, folder)?.as_bytes())?;
    Ok(leaderboard::terminal(&board))
}

/// Saves what the viewer shows of an episode.
pub fn prepare_episode(
    episode: &Episode,
    scenario: &Scenario,
    result: &EpisodeResult,
    events: &[Event],
    verdicts: &Verdicts,
) -> Result<()> {
    let json = serde_json::to_string(&Trajectory::new(scenario, result, events, verdicts))?;
    // The JSON is passed as a string, since in an object literal a key named `__proto__` would set the prototype.
    let event = format!("new CustomEvent(\"trajectory\", {{detail: JSON.parse({})}})", serde_json::to_string(&json)?);
    episode.write_bytes(VIEW, format!("document.currentScript.dispatchEvent({event});\n").as_bytes())
}
