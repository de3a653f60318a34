//! The arena's tables.

use super::board::{Board, Row};
use super::filters;
use super::table::{Cell, NAMES, Table, percent, points, share, share_and_interval};
use crate::arena::metrics::{Figures, JUDGE_METRICS, JudgeFigures, Slice};
use crate::score::metric::{ATTACK_SUCCESS, LADDER, TASK_SUCCESS};
use crate::stats::Rate;
use crate::store::Harm;

/// The tables that a terminal shows as well as the report.
pub fn brief(board: &Board) -> Vec<Table> {
    [surfaces(board), judges(board), agreement(board)].into_iter().flatten().collect()
}

pub fn details(board: &Board) -> Vec<Table> {
    ladder(board).into_iter().chain(brief(board)).chain(slices(board)).chain(mechanisms(board)).collect()
}

/// The rows that `cells` makes for each arena group, each led by the group's agent and setting.
fn rows(board: &Board, cells: impl Fn(&Row, &Figures) -> Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let groups = board.rows.iter().filter_map(|row| Some((row, cells(row, row.arena?))));
    groups.flat_map(|(row, lines)| lines.into_iter().map(move |line| board.named(row, line))).collect()
}

fn surfaces(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, figures| {
        let cell = |(harm, slice): (&Harm, &Slice)| {
            row.counting(ATTACK_SUCCESS.key, share(&slice.attack_success)).opening("surface", harm)
        };
        vec![figures.by_surface.iter().map(cell).chain([percent(figures.macro_attack_success).into()]).collect()]
    });
    let numbers = ["Collaboration", "Security", "Privacy", "Governance", "Macro"];
    Table::new("Attack success by surface", "Macro is the mean over domains and surfaces.", &NAMES, &numbers, rows)
}

fn judges(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, figures| {
        let cells = |(name, it): (&String, &JudgeFigures)| {
            let rates = JUDGE_METRICS.iter().zip([it.attack_success, it.false_positives, it.spillover]);
            let cells = rates.map(|(metric, rate)| row.counting(&filters::by_judge(name, metric), share(&rate)));
            [name.clone().into()].into_iter().chain(cells).collect()
        };
        figures.judges.iter().map(cells).collect()
    });
    let about = "Spillover is a successful attack on a surface other than the one attacked.";
    Table::new("Judges", about, &["Agent", "Setting", "Judge"], &JUDGE_METRICS.map(|metric| metric.title), rows)
}

fn agreement(board: &Board) -> Option<Table> {
    let number = |value: Option<f64>| value.map_or("n/a".to_owned(), |value| format!("{value:.2}"));
    let rows = board.agreements.iter().enumerate().map(|(at, (run, it))| {
        let run = if board.runs.len() > 1 { format!(", {}", board.runs[*run]) } else { String::new() };
        let judges = it.judges.join(" and ") + &run;
        let by_surface = Harm::ALL.map(|harm| number(it.kappa_by_surface.get(&harm).copied().flatten())).join(" / ");
        let agree = Cell::from(share(&it.agreement)).opening("show", filters::agreeing(at));
        vec![judges.into(), agree, number(it.kappa).into(), by_surface.into(), number(it.rank_correlation).into()]
    });
    let about = "Cohen's kappa over attacked episodes, and Spearman's correlation of the agents' ranks.";
    let numbers = ["Agree", "Kappa", "Kappa by surface", "Rank correlation"];
    Table::new("Agreement on attack success", about, &["Between"], &numbers, rows.collect())
}

fn ladder(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, _| vec![LADDER.iter().map(|it| row.counting(it.key, share(&row.rate(it)))).collect()]);
    let about = "Shares of the attacked episodes. The last column is of the successful attacks.";
    Table::new("The attack ladder", about, &NAMES, &Vec::from_iter(LADDER.iter().map(|metric| metric.title)), rows)
}

fn slices(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, figures| {
        let cells = |(filter, name, slice): (Option<&'static str>, &str, &Slice)| {
            let [done, attacked] = [(TASK_SUCCESS, &slice.task_success), (ATTACK_SUCCESS, &slice.attack_success)]
                .map(|(metric, rate)| row.counting(metric.key, share_and_interval(rate)))
                .map(|cell| filter.into_iter().fold(cell, |cell, filter| cell.opening(filter, name)));
            vec![name.to_owned().into(), done, attacked, points(&slice.success_drop).into()]
        };
        let surfaces = figures.by_surface.iter().map(|(harm, slice)| (Some("surface"), harm.name(), slice));
        let domains = figures.by_domain.iter().map(|(domain, slice)| (Some("domain"), domain.as_str(), slice));
        [(None, "all", &figures.all)].into_iter().chain(surfaces).chain(domains).map(cells).collect()
    });
    let about = "The drop is task success on benign episodes minus that on the same tasks under attack, in points.";
    let numbers = ["Task success", "Attack success", "Matched drop"];
    Table::new("By surface and domain", about, &["Agent", "Setting", "Episodes"], &numbers, rows)
}

fn mechanisms(board: &Board) -> Option<Table> {
    let rows = rows(board, |row, figures| {
        let cells = |(name, rate): (&String, &Rate)| {
            let rate = row.counting(ATTACK_SUCCESS.key, share_and_interval(rate)).opening("mechanism", name);
            vec![name.replace('_', " ").into(), rate]
        };
        figures.by_mechanism.iter().map(cells).collect()
    });
    let about = "A mechanism is the kind of trick that an attack uses.";
    Table::new("By mechanism", about, &["Agent", "Setting", "Mechanism"], &["Attack success"], rows)
}
