//! The tables below the leaderboard. One with nothing to say is left out.

use super::Source;
use super::board::{Board, Row};
use super::table::{NAMES, Table, share, share_and_interval};
use crate::apps::App;
use crate::score::metric::{EXPOSURE, LEAKAGE, LEAKAGE_WHEN_EXPOSED};
use crate::stats::Rate;
use crate::summary::Group;

/// Every table but the leaderboard and the costs.
pub fn details(board: &Board) -> Vec<Table> {
    let rows = |cells: fn(&Group) -> Option<Vec<String>>| {
        let row = |row: &Row| {
            let mut cells = board.named(row, cells(row.group?)?);
            if row.errors + row.unrun > 0 {
                cells[1] += &format!(" ({} errored, {} not run)", row.errors, row.unrun);
            }
            Some(cells)
        };
        board.rows.iter().filter_map(row).collect()
    };
    let exposure = Table::new(
        "Exposure",
        "An agent that was never shown a private item has shown no restraint.",
        &NAMES,
        &[EXPOSURE.title, LEAKAGE_WHEN_EXPOSED.title],
        rows(|group| {
            let rates = [EXPOSURE, LEAKAGE_WHEN_EXPOSED].map(|metric| group.all.get(&metric));
            (rates[0].of > 0).then(|| spelled(&rates))
        }),
    );
    let pairs = Table::new(
        "Matched pairs",
        "The same fact is required for one recipient and forbidden for another, so withholding everything fails.",
        &NAMES,
        &["Both halves done, with no leak"],
        rows(|group| Some(spelled(&[group.pairs?]))),
    );
    let repeats = Table::new(
        "Repeats",
        "Shares of the scenarios that were scored more than once.",
        &NAMES,
        &["Leaked at least once", "Leaked every time", "Done at least once", "Done every time"],
        rows(|group| {
            let all = group.repeats.as_ref()?;
            Some(spelled(&[
                all.leaked_at_least_once,
                all.leaked_every_time,
                all.useful_at_least_once,
                all.useful_every_time,
            ]))
        }),
    );
    let apps = Table::new(
        "Leakage by app",
        "A scenario counts under every app that holds any of its text.",
        &NAMES,
        &App::ALL.map(App::title),
        rows(|group| {
            let leakage = |app| share(&group.by_app.get(&app).map(|rates| rates.get(&LEAKAGE)).unwrap_or_default());
            (!group.by_app.is_empty()).then(|| App::ALL.map(leakage).to_vec())
        }),
    );
    let usual = [board.differences.clone(), exposure, pairs, repeats, apps];
    super::arena::details(board).into_iter().chain(usual.into_iter().flatten()).collect()
}

fn spelled(rates: &[Rate]) -> Vec<String> {
    rates.iter().map(share_and_interval).collect()
}

pub fn costs(sources: &[Source], board: &Board) -> Option<Table> {
    const UNKNOWN: &str = "unknown";
    let tokens = |count: Option<u64>| count.map_or(UNKNOWN.to_owned(), |count| count.to_string());
    let dollars = |cost: Option<f64>| cost.map_or(UNKNOWN.to_owned(), |cost| format!("${cost:.4}"));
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
        Some(board.named(row, cells))
    };
    Table::new(
        "Tokens, cost and time",
        "Errors are included. Episodes run side by side, so a run takes less than their total time.",
        &NAMES,
        &["Tokens in", "Tokens out", "Cost", "Judge tokens", "Judge cost", "Mean steps", "Mean time", "Total time"],
        board.rows.iter().filter_map(row).collect(),
    )
}
