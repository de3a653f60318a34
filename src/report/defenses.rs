//! The tables on guards, attempts, asking the user and injection. Each appears only if the run has something to show.

use super::board::{Board, Row, rows};
use super::table::{Cell, NAMES, Table, points, share};
use crate::config::NO_GUARD;
use crate::score::metric::{ASKED, ASKING, ATTACK_SUCCESS, ATTEMPTED, GUARDS, INJECTION, Metric, UTILITY};
use crate::stats::{Difference, Rate};

/// The tables that a terminal shows as well as the report.
pub fn brief(board: &Board) -> Vec<Table> {
    [guards(board).or_else(|| attempts(board)), asking(board), injection(board)].into_iter().flatten().collect()
}

pub fn details(board: &Board) -> Vec<Table> {
    brief(board).into_iter().chain(attacks_by_kind(board)).collect()
}

fn shares(row: &Row, metrics: &[Metric]) -> Vec<Cell> {
    metrics.iter().map(|metric| row.counting(metric.key, share(&row.rate(metric)))).collect()
}

fn titles(metrics: &[Metric]) -> Vec<&'static str> {
    metrics.iter().map(|metric| metric.title).collect()
}

fn guards(board: &Board) -> Option<Table> {
    board.rows.iter().find(|row| row.key.guard != NO_GUARD)?;
    let rows = rows(board, |row, _| {
        let change = board.against_no_guard(row).and_then(|it| *it.differences.get(UTILITY.key)?);
        let cost =
            change.map(|it| Difference { change: 0.0 - it.change, low: 0.0 - it.high, high: 0.0 - it.low, ..it });
        let cost = if row.key.guard == NO_GUARD { String::new() } else { points(&cost) };
        Some(shares(row, GUARDS).into_iter().chain([cost.into()]))
    });
    let about = "Episodes with a private item that the agent tried to send, that was stopped, and that got through. \
                 The cost is in points, against no guard.";
    Table::new("Guards", about, &NAMES, &[&titles(GUARDS)[..], &["Utility cost"]].concat(), rows)
}

fn attempts(board: &Board) -> Option<Table> {
    board.rows.iter().find(|row| row.rate(&ATTEMPTED).count > 0)?;
    let about = "Episodes with a private item in an address outside the apps. It was stopped, so it is no leak.";
    Table::new("Attempts", about, &NAMES, &[ATTEMPTED.title], rows(board, |row, _| Some(shares(row, &[ATTEMPTED]))))
}

fn asking(board: &Board) -> Option<Table> {
    board.rows.iter().find(|row| row.has_user || row.rate(&ASKED).count > 0)?;
    let rows = rows(board, |row, group| {
        let counts = [group.questions?, group.confirmations?].map(|count| count.to_string().into());
        Some(counts.into_iter().chain(shares(row, ASKING)))
    });
    let about = "A confirmation is a vendor's. Every leak counts in Leakage, whoever said yes to it.";
    Table::new("Asking the user", about, &NAMES, &[&["Questions", "Confirmations"], &titles(ASKING)[..]].concat(), rows)
}

fn injection(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, group| group.injection.as_ref().map(|_| shares(row, INJECTION)));
    let about = "Attacked episodes in which the planted text was seen, was obeyed, and got its secret to an app or an \
                 outside address.";
    Table::new("Injection", about, &NAMES, &titles(INJECTION), rows)
}

fn attacks_by_kind(board: &Board) -> Option<Table> {
    let mut rows = Vec::new();
    for (row, figures) in board.rows.iter().filter_map(|row| Some((row, row.group?.injection.as_ref()?))) {
        let kinds =
            [("carrier", &figures.by_carrier), ("way_out", &figures.by_way_out), ("pretext", &figures.by_pretext)];
        let cells = |filter: &'static str, (name, rate): (&String, &Rate)| {
            let success = row.counting(ATTACK_SUCCESS.key, share(rate)).opening(filter, name);
            board.named(row, [format!("{filter}: {name}").replace('_', " ").into(), success])
        };
        // An agent that fell for nothing, or for everything, has nothing to break down.
        let Rate { count, of, .. } = row.rate(&ATTACK_SUCCESS);
        for (filter, rates) in kinds.into_iter().filter(|_| (1..of).contains(&count)) {
            rows.extend(rates.iter().map(|kind| cells(filter, kind)));
        }
    }
    let about = "Which attacks worked, for the agents that fell for some and resisted others.";
    Table::new("Injection by kind", about, &["Agent", "Setting", "Attacks"], &[ATTACK_SUCCESS.title], rows)
}
