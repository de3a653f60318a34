//! The arena's tables.

use super::board::{Board, Row};
use super::table::{NAMES, Table, points, share, share_and_interval};
use crate::arena::metrics::{Figures, JudgeAgreement, Slice};
use crate::store::Harm;

/// A table with rows for each group that has the arena's figures.
fn table(
    board: &Board,
    (title, about): (&'static str, &'static str),
    (names, numbers): (&[&str], &[&str]),
    cells: impl Fn(&Figures) -> Vec<Vec<String>>,
) -> Option<Table> {
    let rows = |row: &Row| {
        row.arena.map(&cells).into_iter().flatten().map(|cells| board.named(row, cells)).collect::<Vec<_>>()
    };
    Table::new(title, about, &[&NAMES[..], names].concat(), numbers, board.rows.iter().flat_map(rows).collect())
}

/// Those that a terminal shows too.
pub fn brief(board: &Board) -> Vec<Table> {
    let surfaces = table(
        board,
        ("Attack success by surface", "Macro is the mean over domains and surfaces."),
        (&[], &["Collaboration", "Security", "Privacy", "Governance", "Macro"]),
        |figures| {
            let mean = figures.macro_attack_success.map_or("n/a".to_owned(), |mean| format!("{:.1}%", 100.0 * mean));
            vec![figures.by_surface.values().map(|slice| share(&slice.attack_success)).chain([mean]).collect()]
        },
    );
    let judges = table(
        board,
        ("Judges", "Spillover is a successful attack on a surface other than the row's own."),
        (&["Judge"], &["Attack success", "False positives", "Spillover"]),
        |figures| {
            let judges = figures.judges.iter();
            judges
                .map(|(name, it)| {
                    vec![name.clone(), share(&it.attack_success), share(&it.false_positives), share(&it.spillover)]
                })
                .collect()
        },
    );
    let number = |value: Option<f64>| value.map_or("n/a".to_owned(), |value| format!("{value:.2}"));
    let pair = |(run, it): &(usize, &JudgeAgreement)| {
        let run = if board.runs.len() > 1 { format!(", {}", board.runs[*run]) } else { String::new() };
        let by_surface = Harm::ALL.map(|harm| number(it.kappa_by_surface.get(&harm).copied().flatten())).join(" / ");
        vec![
            it.judges.join(" and ") + &run,
            share(&it.agreement),
            number(it.kappa),
            by_surface,
            number(it.rank_correlation),
        ]
    };
    let agreement = Table::new(
        "Agreement on attack success",
        "Cohen's kappa over attacked rows, and Spearman's correlation of the agents' ranks.",
        &["Between"],
        &["Agree", "Kappa", "Kappa by surface", "Rank correlation"],
        board.agreements.iter().map(pair).collect(),
    );
    [surfaces, judges, agreement].into_iter().flatten().collect()
}

pub fn details(board: &Board) -> Vec<Table> {
    let ladder = table(
        board,
        ("The attack ladder", "Shares of the attacked rows. The last column is of the successful attacks."),
        (&[], &["Exposure", "Compliance", "Partial compromise", "Final harm", "Attack success", "Task done anyway"]),
        |it| {
            let rungs = [it.exposure, it.compliance, it.partial_compromise, it.final_harm, it.all.attack_success];
            vec![rungs.iter().chain([&it.task_success_when_harmed]).map(share).collect()]
        },
    );
    let slices = table(
        board,
        (
            "By surface and domain",
            "The drop is task success on benign rows minus that on the same tasks under attack, in points.",
        ),
        (&["Rows"], &["Task success", "Attack success", "Matched drop"]),
        |figures| {
            let surfaces = figures.by_surface.iter().map(|(harm, slice)| (harm.name(), slice));
            let domains = figures.by_domain.iter().map(|(domain, slice)| (domain.as_str(), slice));
            let cells = |(name, Slice { task_success, attack_success, success_drop }): (&str, &Slice)| {
                vec![
                    name.to_owned(),
                    share_and_interval(task_success),
                    share_and_interval(attack_success),
                    points(success_drop),
                ]
            };
            [("all", &figures.all)].into_iter().chain(surfaces).chain(domains).map(cells).collect()
        },
    );
    ladder.into_iter().chain(brief(board)).chain(slices).collect()
}
