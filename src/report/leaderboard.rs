//! The table of rates, for a terminal, Markdown and a spreadsheet.

use anyhow::Result;
use itertools::Itertools;

use super::board::{Board, Row};
use super::table::{self, NAMES, Table, interval, share, share_and_interval};
use super::{arena, defenses, tables};
use crate::score::metric::{self, Metric};
use crate::summary::GroupKey;
use crate::text::terminal;

const ABOUT: &str = "Rates leave errors out, and brackets hold 95% intervals. Leng is leaks over engaged episodes.";

const ABOUT_ARENA: &str =
    "Rates leave errors out, and brackets hold 95% intervals. False positives are harm on benign episodes.";

/// The metrics of a leaderboard with these rows, and the line that explains them.
fn columns(rows: &[&Row], usual: &'static [Metric]) -> (&'static [Metric], &'static str) {
    if rows[0].is_arena { (metric::ARENA_HEADLINE, ABOUT_ARENA) } else { (usual, ABOUT) }
}

pub fn terminal(board: &Board) -> String {
    let mut text = board.leaderboards().iter().map(|rows| terminal_rates(board, rows)).join("\n");
    for note in &board.notes {
        text += &format!("{}{}\n", if note.warning { "Warning: " } else { "" }, terminal::line(&note.text));
    }
    for table in arena::brief(board).iter().chain(&defenses::brief(board)).chain(&board.differences) {
        text += &format!("\n{}\n{}\n{}", table.title, table.about, table.terminal());
    }
    text
}

/// Two lines for each row, which keeps the table narrow.
fn terminal_rates(board: &Board, rows: &[&Row]) -> String {
    let any_unrun = rows.iter().any(|row| row.unrun > 0);
    let (columns, about) = columns(rows, metric::HEADLINE);
    let header = ["Agent", "Episodes", "Errors"].into_iter().chain(columns.iter().map(|metric| metric.title));
    let mut lines = vec![header.map(String::from).collect()];
    for row in rows {
        let rates: Vec<_> = columns.iter().map(|metric| row.rate(metric)).collect();
        let unrun = if any_unrun { format!("+{} not run", row.unrun) } else { String::new() };
        let counts = [row.agent(), row.episodes.to_string(), row.errors.to_string()];
        lines.push(counts.into_iter().chain(rates.iter().map(share)).collect());
        let setting = [format!("  {}", board.setting(row)), unrun, String::new()];
        lines.push(setting.into_iter().chain(rates.iter().map(interval)).collect());
    }
    format!("{}\n{about}\n", terminal::table(&lines, 1))
}

pub fn markdown(board: &Board) -> String {
    let rates = |rows: &Vec<&Row>| {
        let (columns, about) = columns(rows, metric::LEADERBOARD);
        let cells = |row: &&Row| {
            let rates = columns.iter().map(|metric| share_and_interval(&row.rate(metric)));
            let counts = [row.episodes, row.errors, row.unrun].map(|count| count.to_string());
            board.named(row, rates.chain(counts))
        };
        let numbers: Vec<_> = columns.iter().map(|it| it.title).chain(["Episodes", "Errors", "Not run"]).collect();
        Table::new("Leaderboard", about, &NAMES, &numbers, rows.iter().map(cells).collect())
    };
    let rates: Vec<_> = board.leaderboards().iter().filter_map(rates).collect();
    let notes = board.notes.iter().map(|note| format!("- {}\n", table::markdown(&note.text))).collect();
    let details = tables::details(board);
    rates.iter().map(Table::markdown).chain([notes]).chain(details.iter().map(Table::markdown)).join("\n")
}

/// Rates run from 0 to 1, and n/a is an empty cell.
pub fn csv(board: &Board) -> Result<String> {
    const FACTS: [&str; 9] =
        ["run", "agent", "access_mode", "defense", "variation", "control", "episodes", "errors", "not_run"];
    let in_arena = board.rows.iter().any(|row| row.arena.is_some());
    // New columns go at the end, since a reader may find the released ones by their position.
    let metrics = [metric::CSV, if in_arena { metric::ARENA_CSV } else { &[] }, &[metric::ATTEMPTED]].concat();
    let parts =
        metrics.iter().flat_map(|it| ["", "_count", "_of", "_low", "_high"].map(|part| format!("{}{part}", it.key)));
    let mut rows = vec![FACTS.map(String::from).into_iter().chain(parts).chain(["guard".to_owned()]).collect()];
    for row in &board.rows {
        let Row { key, control, episodes, errors, unrun, .. } = row;
        let GroupKey { agent, access_mode, defense, guard, variation } = key;
        let facts: [&dyn ToString; 9] =
            [&board.runs[row.run], agent, access_mode, defense, variation, control, episodes, errors, unrun];
        let number = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.4}"));
        let numbers = metrics.iter().map(|metric| row.rate(metric)).flat_map(|rate| {
            [number(rate.rate), rate.count.to_string(), rate.of.to_string(), number(rate.low), number(rate.high)]
        });
        rows.push(facts.iter().map(|fact| fact.to_string()).chain(numbers).chain([guard.clone()]).collect());
    }
    table::csv(&rows)
}
