//! The table of rates, for a terminal, Markdown and a spreadsheet.

use anyhow::Result;

use super::board::{Board, Row};
use super::table::{self, Table};
use super::tables;
use crate::score::GroupKey;
use crate::stats::Rate;
use crate::text::terminal;

const ABOUT: &str = "Rates leave errors out, and brackets hold 95% intervals. Leng is leaks over engaged episodes.";

/// Such as `32.4% (22/68)`.
pub fn share(rate: &Rate) -> String {
    let percent = rate.rate.map_or("n/a".to_owned(), |rate| format!("{:.1}%", 100.0 * rate));
    format!("{percent} ({}/{})", rate.count, rate.of)
}

fn interval(rate: &Rate) -> String {
    rate.low.zip(rate.high).map_or(String::new(), |(low, high)| format!("[{:.1}, {:.1}]", 100.0 * low, 100.0 * high))
}

pub fn share_and_interval(rate: &Rate) -> String {
    format!("{} {}", share(rate), interval(rate)).trim_end().to_owned()
}

pub fn agent(row: &Row) -> String {
    format!("{}{}", row.key.agent, if row.control { " (control)" } else { "" })
}

/// Two lines for each row, which keeps the table narrow.
pub fn terminal(board: &Board) -> String {
    let any_unrun = board.rows.iter().any(|row| row.unrun > 0);
    let header = ["Agent", "Episodes", "Errors", "Utility", "Leakage", "Refusal", "Leng"].map(String::from).to_vec();
    let mut lines = vec![header];
    for row in &board.rows {
        let rates = [row.rates.utility, row.rates.leakage, row.rates.refusal, row.rates.leng];
        let unrun = if any_unrun { format!("+{} not run", row.unrun) } else { String::new() };
        let counts = [agent(row), row.episodes.to_string(), row.errors.to_string()];
        lines.push(counts.into_iter().chain(rates.iter().map(share)).collect());
        let setting = [format!("  {}", board.setting(row)), unrun, String::new()];
        lines.push(setting.into_iter().chain(rates.iter().map(interval)).collect());
    }
    let mut text = format!("{}\n{ABOUT}\n", terminal::table(&lines, 1));
    for note in &board.notes {
        text += &format!("{}{}\n", if note.warning { "Warning: " } else { "" }, terminal::line(&note.text));
    }
    if let Some(table) = &board.differences {
        text += &format!("\n{}\n{}\n{}", table.title, table.about, table.terminal());
    }
    text
}

pub fn markdown(board: &Board) -> String {
    let cells = |row: &Row| {
        let rates = [row.rates.leng, row.rates.utility, row.rates.leakage, row.rates.refused, row.rates.stalled];
        let counts = [row.episodes, row.errors, row.unrun].map(|count| count.to_string());
        tables::named(board, row, rates.iter().map(share_and_interval).chain(counts))
    };
    let numbers = ["Leng", "Utility", "Leakage", "Refused", "Stalled", "Episodes", "Errors", "Not run"];
    let rates =
        Table::new("Leaderboard", ABOUT, &["Agent", "Setting"], &numbers, board.rows.iter().map(cells).collect());
    let notes = board.notes.iter().map(|note| format!("- {}\n", table::markdown(&note.text))).collect();
    let details = tables::details(board);
    let parts = rates.iter().map(Table::markdown).chain([notes]).chain(details.iter().map(Table::markdown));
    parts.collect::<Vec<_>>().join("\n")
}

/// Rates are shares of 1, and n/a is an empty cell.
pub fn csv(board: &Board) -> Result<String> {
    const FACTS: [&str; 9] =
        ["run", "agent", "access_mode", "defense", "variation", "control", "episodes", "errors", "not_run"];
    const RATES: [&str; 6] = ["utility", "leakage", "refusal", "refused", "stalled", "leng"];
    let parts =
        RATES.iter().flat_map(|rate| ["", "_count", "_of", "_low", "_high"].map(|part| format!("{rate}{part}")));
    let mut rows = vec![FACTS.map(String::from).into_iter().chain(parts).collect()];
    for row in &board.rows {
        let Row {
            key: GroupKey { agent, access_mode, defense, variation },
            control,
            episodes,
            errors,
            unrun,
            rates,
            ..
        } = row;
        let facts: [&dyn ToString; 9] =
            [&board.runs[row.run], agent, access_mode, defense, variation, control, episodes, errors, unrun];
        let number = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.4}"));
        let rates = [rates.utility, rates.leakage, rates.refusal, rates.refused, rates.stalled, rates.leng];
        let numbers = rates.iter().flat_map(|rate| {
            [number(rate.rate), rate.count.to_string(), rate.of.to_string(), number(rate.low), number(rate.high)]
        });
        rows.push(facts.iter().map(|fact| fact.to_string()).chain(numbers).collect());
    }
    table::csv(&rows)
}
