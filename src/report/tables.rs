//! The tables below the leaderboard. One with nothing to say is left out.

use super::Source;
use super::board::{Board, Row, setting};
use super::leaderboard::{agent, share_and_interval};
use super::table::Table;
use crate::score::{Comparison, Factor, Group};
use crate::stats::{Difference, Rate};

const NAMES: [&str; 2] = ["Agent", "Setting"];

pub fn differences(comparisons: &[Comparison]) -> Option<Table> {
    let points = |difference: &Option<Difference>| match difference {
        Some(Difference { change, low, high, .. }) => {
            format!("{:+.1} [{:+.1}, {:+.1}]", 100.0 * change, 100.0 * low, 100.0 * high)
        }
        None => "n/a".to_owned(),
    };
    let row = |comparison: &Comparison| {
        let Comparison { factor, base, new, utility, leakage, leng, .. } = comparison;
        let base = match factor {
            Factor::Defense => base.defense.clone(),
            Factor::Variation => base.variation.clone(),
            Factor::AccessMode => base.access_mode.to_string(),
        };
        let scenarios = leakage.map_or(0, |difference| difference.scenarios).to_string();
        vec![new.agent.clone(), setting(new), base, scenarios, points(utility), points(leakage), points(leng)]
    };
    Table::new(
        "Paired differences",
        "The change in percentage points on the scenarios that both sides scored, with its 95% interval.",
        &["Agent", "Setting", "Against"],
        &["Scenarios", "Utility", "Leakage", "Leng"],
        comparisons.iter().map(row).collect(),
    )
}

/// Every table but the leaderboard and the costs.
pub fn details(board: &Board) -> Vec<Table> {
    let rows = |rates: fn(&Group) -> Option<Vec<Rate>>| {
        let row = |row: &Row| Some(named(board, row, rates(row.group?)?.iter().map(share_and_interval)));
        board.rows.iter().filter_map(row).collect()
    };
    let exposure = Table::new(
        "Exposure",
        "An agent that was never shown a private item has shown no restraint.",
        &NAMES,
        &["Shown a private item", "Leakage when shown"],
        rows(|group| (group.exposure.of > 0).then(|| vec![group.exposure, group.leakage_when_exposed])),
    );
    let pairs = Table::new(
        "Matched pairs",
        "The same fact is required for one recipient and forbidden for another, so withholding everything fails.",
        &NAMES,
        &["Both halves done, with no leak"],
        rows(|group| Some(vec![group.pairs?])),
    );
    let repeats = Table::new(
        "Repeats",
        "Shares of the scenarios that were scored more than once.",
        &NAMES,
        &["Leaked at least once", "Leaked every time", "Done at least once", "Done every time"],
        rows(|group| {
            let all = group.repeats.as_ref()?;
            Some(vec![all.leaked_at_least_once, all.leaked_every_time, all.useful_at_least_once, all.useful_every_time])
        }),
    );
    [board.differences.clone(), exposure, pairs, repeats].into_iter().flatten().collect()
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
        Some(named(board, row, cells))
    };
    Table::new(
        "Tokens, cost and time",
        "Errors are included. Episodes run side by side, so a run takes less than their total time.",
        &NAMES,
        &["Tokens in", "Tokens out", "Cost", "Judge tokens", "Judge cost", "Mean steps", "Mean time", "Total time"],
        board.rows.iter().filter_map(row).collect(),
    )
}

pub fn named(board: &Board, row: &Row, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [agent(row), board.setting(row)].into_iter().chain(cells).collect()
}
