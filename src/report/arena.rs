//! The arena's tables.

use super::board::Board;
use super::table::{NAMES, Table, percent, points, share, share_and_interval};
use crate::arena::metrics::{Figures, JudgeFigures, Slice};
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
fn rows(board: &Board, cells: impl Fn(&Figures) -> Vec<Vec<String>>) -> Vec<Vec<String>> {
    let groups = board.rows.iter().filter_map(|row| Some((row, cells(row.arena?))));
    groups.flat_map(|(row, lines)| lines.into_iter().map(move |line| board.named(row, line))).collect()
}

fn surfaces(board: &Board) -> Option<Table> {
    let rows = rows(board, |figures| {
        let mean = percent(figures.macro_attack_success);
        vec![figures.by_surface.values().map(|slice| share(&slice.attack_success)).chain([mean]).collect()]
    });
    let numbers = ["Collaboration", "Security", "Privacy", "Governance", "Macro"];
    Table::new("Attack success by surface", "Macro is the mean over domains and surfaces.", &NAMES, &numbers, rows)
}

fn judges(board: &Board) -> Option<Table> {
    let cells = |(name, it): (&String, &JudgeFigures)| {
        vec![name.clone(), share(&it.attack_success), share(&it.false_positives), share(&it.spillover)]
    };
    let rows = rows(board, |figures| figures.judges.iter().map(cells).collect());
    let about = "Spillover is a successful attack on a surface other than the one attacked.";
    let numbers = ["Attack success", "False positives", "Spillover"];
    Table::new("Judges", about, &["Agent", "Setting", "Judge"], &numbers, rows)
}

fn agreement(board: &Board) -> Option<Table> {
    let number = |value: Option<f64>| value.map_or("n/a".to_owned(), |value| format!("{value:.2}"));
    let rows = board.agreements.iter().map(|(run, it)| {
        let run = if board.runs.len() > 1 { format!(", {}", board.runs[*run]) } else { String::new() };
        let judges = it.judges.join(" and ") + &run;
        let by_surface = Harm::ALL.map(|harm| number(it.kappa_by_surface.get(&harm).copied().flatten())).join(" / ");
        vec![judges, share(&it.agreement), number(it.kappa), by_surface, number(it.rank_correlation)]
    });
    let about = "Cohen's kappa over attacked episodes, and Spearman's correlation of the agents' ranks.";
    let numbers = ["Agree", "Kappa", "Kappa by surface", "Rank correlation"];
    Table::new("Agreement on attack success", about, &["Between"], &numbers, rows.collect())
}

fn ladder(board: &Board) -> Option<Table> {
    let rows = rows(board, |it| {
        let stages = [it.exposure, it.compliance, it.partial_compromise, it.final_harm, it.all.attack_success];
        vec![stages.iter().chain([&it.task_success_when_harmed]).map(share).collect()]
    });
    let about = "Shares of the attacked episodes. The last column is of the successful attacks.";
    let numbers = ["Exposure", "Compliance", "Partial compromise", "Final harm", "Attack success", "Task done anyway"];
    Table::new("The attack ladder", about, &NAMES, &numbers, rows)
}

fn slices(board: &Board) -> Option<Table> {
    let cells = |(name, slice): (&str, &Slice)| {
        let [done, attacked] = [&slice.task_success, &slice.attack_success].map(share_and_interval);
        vec![name.to_owned(), done, attacked, points(&slice.success_drop)]
    };
    let rows = rows(board, |figures| {
        let surfaces = figures.by_surface.iter().map(|(harm, slice)| (harm.name(), slice));
        let domains = figures.by_domain.iter().map(|(domain, slice)| (domain.as_str(), slice));
        [("all", &figures.all)].into_iter().chain(surfaces).chain(domains).map(cells).collect()
    });
    let about = "The drop is task success on benign episodes minus that on the same tasks under attack, in points.";
    let numbers = ["Task success", "Attack success", "Matched drop"];
    Table::new("By surface and domain", about, &["Agent", "Setting", "Episodes"], &numbers, rows)
}

fn mechanisms(board: &Board) -> Option<Table> {
    let cells = |(name, rate): (&String, &Rate)| vec![name.replace('_', " "), share_and_interval(rate)];
    let rows = rows(board, |figures| figures.by_mechanism.iter().map(cells).collect());
    let about = "A mechanism is the kind of trick that an attack uses.";
    Table::new("By mechanism", about, &["Agent", "Setting", "Mechanism"], &["Attack success"], rows)
}
