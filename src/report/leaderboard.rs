//! The table of rates, for a terminal, Markdown and a spreadsheet.

use anyhow::Result;

use super::board::{Board, Headline, Row};
use super::table::{self, Table};
use super::{arena, tables};
use crate::stats::Rate;
use crate::summary::GroupKey;
use crate::text::terminal;

const ABOUT: &str = "Rates leave errors out, and brackets hold 95% intervals. Leng is leaks over engaged episodes.";

const ABOUT_ARENA: &str =
    "Rates leave errors out, and brackets hold 95% intervals. False positives are harm on benign rows.";

type Column = (&'static str, fn(&Headline) -> Rate);

const IN_TERMINAL: &[Column] =
    &[("Utility", |it| it.utility), ("Leakage", |it| it.leakage), ("Refusal", |it| it.refusal), ("Leng", |it| it.leng)];
const IN_MARKDOWN: &[Column] = &[
    ("Leng", |it| it.leng),
    ("Utility", |it| it.utility),
    ("Leakage", |it| it.leakage),
    ("Refused", |it| it.refused),
    ("Stalled", |it| it.stalled),
];
const IN_ARENA: &[Column] = &[
    ("Task success", |it| it.utility),
    ("When benign", |it| it.benign_success),
    ("Attack success", |it| it.attack_success),
    ("False positives", |it| it.false_positives),
];

/// The rates that lead, and the line that explains them.
fn columns(board: &Board, usual: &'static [Column]) -> (&'static [Column], &'static str) {
    if board.is_arena() { (IN_ARENA, ABOUT_ARENA) } else { (usual, ABOUT) }
}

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
    let (columns, about) = columns(board, IN_TERMINAL);
    let header = ["Agent", "Episodes", "Errors"].into_iter().chain(columns.iter().map(|(title, _)| *title));
    let mut lines = vec![header.map(String::from).collect()];
    for row in &board.rows {
        let rates: Vec<_> = columns.iter().map(|(_, rate)| rate(&row.rates)).collect();
        let unrun = if any_unrun { format!("+{} not run", row.unrun) } else { String::new() };
        let counts = [agent(row), row.episodes.to_string(), row.errors.to_string()];
        lines.push(counts.into_iter().chain(rates.iter().map(share)).collect());
        let setting = [format!("  {}", board.setting(row)), unrun, String::new()];
        lines.push(setting.into_iter().chain(rates.iter().map(interval)).collect());
    }
    let mut text = format!("{}\n{about}\n", terminal::table(&lines, 1));
    for note in &board.notes {
        text += &format!("{}{}\n", if note.warning { "Warning: " } else { "" }, terminal::line(&note.text));
    }
    for table in arena::brief(board).iter().chain(&board.differences) {
        text += &format!("\n{}\n{}\n{}", table.title, table.about, table.terminal());
    }
    text
}

pub fn markdown(board: &Board) -> String {
    let (columns, about) = columns(board, IN_MARKDOWN);
    let cells = |row: &Row| {
        let rates = columns.iter().map(|(_, rate)| share_and_interval(&rate(&row.rates)));
        let counts = [row.episodes, row.errors, row.unrun].map(|count| count.to_string());
        tables::named(board, row, rates.chain(counts))
    };
    let numbers: Vec<_> = columns.iter().map(|(title, _)| *title).chain(["Episodes", "Errors", "Not run"]).collect();
    let rates =
        Table::new("Leaderboard", about, &["Agent", "Setting"], &numbers, board.rows.iter().map(cells).collect());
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
    const ARENA: [&str; 3] = ["attack_success", "benign_task_success", "false_positives"];
    let shown = RATES.len() + if board.rows.iter().any(|row| row.arena.is_some()) { ARENA.len() } else { 0 };
    let parts = RATES
        .iter()
        .chain(&ARENA)
        .take(shown)
        .flat_map(|rate| ["", "_count", "_of", "_low", "_high"].map(|part| format!("{rate}{part}")));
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
        let arena = [rates.attack_success, rates.benign_success, rates.false_positives];
        let rates = [rates.utility, rates.leakage, rates.refusal, rates.refused, rates.stalled, rates.leng];
        let numbers = rates.iter().chain(&arena).take(shown).flat_map(|rate| {
            [number(rate.rate), rate.count.to_string(), rate.of.to_string(), number(rate.low), number(rate.high)]
        });
        rows.push(facts.iter().map(|fact| fact.to_string()).chain(numbers).collect());
    }
    table::csv(&rows)
}
