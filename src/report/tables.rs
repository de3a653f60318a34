//! The tables below the leaderboard. A table without rows is left out.

use std::ops::Add;

use super::board::{Board, Row, Source, rows};
use super::table::{Cell, NAMES, Table, share, share_and_interval};
use crate::apps::App;
use crate::llm::Usage;
use crate::score::metric::{EXPOSURE, LEAKAGE, LEAKAGE_WHEN_EXPOSED, Metric};
use crate::summary::Group;
use crate::summary::sets::{PAIRS, REPEATS};

/// Every table but the leaderboard and the costs.
pub fn details(board: &Board) -> Vec<Table> {
    let usual = [board.differences.clone(), exposure(board), pairs(board), repeats(board), apps(board)];
    super::arena::details(board)
        .into_iter()
        .chain(super::defenses::details(board))
        .chain(usual.into_iter().flatten())
        .collect()
}

/// The arena measures exposure to attacks, and not to secrets.
fn exposure(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, _| {
        let cell = |metric: Metric| row.counting(metric.key, share_and_interval(&row.rate(&metric)));
        (!row.is_arena && row.rate(&EXPOSURE).of > 0).then(|| [EXPOSURE, LEAKAGE_WHEN_EXPOSED].map(cell))
    });
    let about = "An agent that was never shown a private item has shown no restraint.";
    Table::new("Exposure", about, &NAMES, &[EXPOSURE.title, LEAKAGE_WHEN_EXPOSED.title], rows)
}

fn pairs(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, group| Some([row.counting(PAIRS.key, share_and_interval(&group.pairs?))]));
    let about =
        "The same fact is required for one recipient and forbidden for another, so withholding everything fails.";
    Table::new("Matched pairs", about, &NAMES, &[PAIRS.title], rows)
}

fn repeats(board: &Board) -> Option<Table> {
    let rows = rows::<[Cell; 4]>(board, |row, group| {
        let it = group.repeats.as_ref()?;
        let rates = [it.leaked_at_least_once, it.leaked_every_time, it.useful_at_least_once, it.useful_every_time];
        Some(std::array::from_fn(|at| row.counting(REPEATS[at].key, share_and_interval(&rates[at]))))
    });
    let about = "Shares of the scenarios that were scored more than once.";
    Table::new("Repeats", about, &NAMES, &REPEATS.map(|metric| metric.title), rows)
}

fn apps(board: &Board) -> Option<Table> {
    let is_used = |app: &App| board.rows.iter().filter_map(|row| row.group).any(|group| group.by_app.contains_key(app));
    let apps = Vec::from_iter(App::ALL.into_iter().filter(|app| App::STANDARD.contains(app) || is_used(app)));
    let rows = rows(board, |row, group| {
        let leakage = |app: App| {
            let rate = group.by_app.get(&app).map(|rates| rates.get(&LEAKAGE)).unwrap_or_default();
            row.counting(LEAKAGE.key, share(&rate)).opening("app", app.title())
        };
        (!group.by_app.is_empty()).then(|| Vec::from_iter(apps.iter().copied().map(leakage)))
    });
    let about = "A scenario counts under every app that holds any of its text.";
    Table::new("Leakage by app", about, &NAMES, &Vec::from_iter(apps.iter().map(|app| app.title())), rows)
}

pub fn costs(sources: &[Source], board: &Board) -> Option<Table> {
    const UNKNOWN: &str = "unknown";
    let tokens = |count: Option<u64>| count.map_or(UNKNOWN.to_owned(), |count| count.to_string());
    let dollars = |cost: Option<f64>| cost.map_or(UNKNOWN.to_owned(), |cost| format!("${cost:.4}"));
    let of_others = |group: &Group| [group.guard_usage, group.user_usage].into_iter().flatten().reduce(Usage::add);
    let has_others = board.rows.iter().filter_map(|row| row.group).any(|group| of_others(group).is_some());
    let row = |row: &Row| {
        let Group { usage, judge_usage, .. } = row.group?;
        let results = sources[row.run].results.iter().filter(|result| row.holds(row.run, &result.key));
        let seconds: f64 = results.clone().map(|result| result.duration_ms as f64 / 1000.0).sum();
        let steps: f64 = results.map(|result| f64::from(result.steps)).sum();
        let cells = [
            tokens(usage.input_tokens),
            tokens(usage.output_tokens),
            dollars(usage.cost_usd),
            tokens(judge_usage.input_tokens.zip(judge_usage.output_tokens).map(|(a, b)| a.saturating_add(b))),
            dollars(judge_usage.cost_usd),
            format!("{:.1}", steps / row.episodes as f64),
            format!("{:.2} s", seconds / row.episodes as f64),
            format!("{seconds:.1} s"),
        ];
        let others = has_others.then_some(dollars(of_others(row.group?).unwrap_or(Usage::ZERO).cost_usd));
        Some(board.named(row, cells.into_iter().chain(others)))
    };
    let about = "Errors are included. Episodes run side by side, so a run takes less than their total time.";
    let numbers =
        ["Tokens in", "Tokens out", "Cost", "Judge tokens", "Judge cost", "Mean steps", "Mean time", "Total time"];
    let numbers = Vec::from_iter(numbers.into_iter().chain(has_others.then_some("Guard and user cost")));
    Table::new("Tokens, cost and time", about, &NAMES, &numbers, board.rows.iter().filter_map(row).collect())
}
