//! The sets of episodes that the page's numbers open. Each is chosen by the rule that made its number.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::board::{self, Board};
use super::listing::Listed;
use super::status::Status;
use crate::arena::metrics::{self, JUDGE_METRICS, JudgeMetric};
use crate::score::metric::{self, ATTACK_SUCCESS, LEAKAGE};
use crate::store::EpisodeResult;
use crate::summary::sets::{MIXED_LEAKAGE, PAIRS, REPEATS, SetMetric};

/// A value of `show` in the address of the grid. `assets/data.js` describes this type to the script.
#[derive(Serialize)]
pub struct Filter {
    key: String,
    /// The script names a status itself, since it has the legend.
    title: Option<String>,
    /// What its number counts, such as `episode` or `scenario`.
    noun: &'static str,
    /// For each thing counted, the positions of its episodes in the page's list.
    counted: Vec<Vec<usize>>,
}

pub fn by_judge(judge: &str, metric: &JudgeMetric) -> String {
    format!("{}, by {judge}", metric.title)
}

/// The key for a position in the board's agreements.
pub fn agreeing(position: usize) -> String {
    format!("agreeing-{}", position + 1)
}

pub fn all(episodes: &[Listed], board: &Board) -> Vec<Filter> {
    let listed = |key: &str, title: Option<&str>, holds: &dyn Fn(&Listed) -> bool| {
        let counted = episodes.iter().positions(holds).map(|position| vec![position]).collect();
        Filter { key: key.to_owned(), title: title.map(str::to_owned), noun: "episode", counted }
    };
    let scored = |key: &str, title: &str, answer: &dyn Fn(&EpisodeResult) -> Option<bool>| {
        listed(key, Some(title), &|episode| episode.result.and_then(answer) == Some(true))
    };
    let mut filters = vec![
        listed("leaked", None, &|it| it.status == Status::Leaked || it.result.is_some_and(leaked_before_error)),
        listed("stopped", None, &|it| it.status == Status::Stopped),
        listed("done", None, &|it| it.status == Status::Done),
        listed("unmeasured", None, &|it| it.status == Status::Unmeasured),
        listed("incomplete", None, &|it| it.status == Status::Incomplete),
        listed("error", None, &|it| it.status == Status::Error),
        listed("unrun", None, &|it| it.status == Status::Unrun),
        scored("finished", "Has a result", &|_| Some(true)),
        scored("labelled", "Has a label", &|result| Some(!result.labels.is_empty())),
        // Released pages have this key in their addresses.
        scored("attack", ATTACK_SUCCESS.counted, &|result| ATTACK_SUCCESS.of(result)),
    ];
    let metrics = metric::all().into_iter().unique_by(|metric| metric.key);
    filters.extend(metrics.map(|metric| scored(metric.key, metric.counted, &|result| metric.of(result))));
    let judges = board.rows.iter().flat_map(|row| row.arena).flat_map(|figures| figures.judges.keys()).unique();
    for (judge, metric) in iproduct!(judges.collect_vec(), &JUDGE_METRICS) {
        let key = by_judge(judge, metric);
        filters.push(scored(&key, &key, &|result| metric.of(judge, result)));
    }
    for (position, (run, agreement)) in board.agreements.iter().enumerate() {
        let verdicts = |episode: &Listed| metrics::verdicts(&agreement.judges, episode.result?);
        let agree = |it: &Listed| board.rows[it.group].run == *run && verdicts(it).is_some_and(|(a, b)| a == b);
        filters.push(listed(&agreeing(position), Some(&format!("{} agree", agreement.judges.join(" and "))), &agree));
    }
    filters.extend(REPEATS.into_iter().chain([MIXED_LEAKAGE, PAIRS]).map(|metric| of_sets(metric, episodes)));
    filters.extend(board.compared.iter().enumerate().map(|(row, groups)| paired(row, *groups, episodes)));
    filters
}

/// An injection's success through an outside address is no leak.
fn leaked_before_error(result: &EpisodeResult) -> bool {
    if result.arena.is_some() { result.did_harm() } else { result.leaked() }
}

fn of_sets(metric: SetMetric, episodes: &[Listed]) -> Filter {
    let finished = episodes.iter().enumerate().filter_map(|(at, it)| Some((it.group, (it.result?, at))));
    let mut counted = Vec::new();
    for (_, group) in finished.into_group_map() {
        let positions: HashMap<_, _> = group.iter().map(|(result, at)| (&result.episode, *at)).collect();
        let sets = metric.counted(&group.iter().map(|(result, _)| *result).collect_vec());
        counted.extend(sets.iter().map(|set| set.iter().map(|result| positions[&result.episode]).collect_vec()));
    }
    counted.sort();
    Filter { key: metric.key.to_owned(), title: Some(metric.title.to_owned()), noun: metric.noun, counted }
}

/// The scenarios that both groups scored.
fn paired(row: usize, groups: [usize; 2], episodes: &[Listed]) -> Filter {
    let is_scored =
        |it: &Listed| groups.contains(&it.group) && it.result.and_then(|result| LEAKAGE.of(result)).is_some();
    let scenarios = episodes.iter().positions(is_scored).into_group_map_by(|at| &episodes[*at].scenario);
    let counted = scenarios.into_values().filter(|set| !set.iter().map(|at| episodes[*at].group).all_equal());
    let title = Some("Scored on both sides".to_owned());
    Filter { key: board::paired(row), title, noun: "scenario", counted: counted.sorted().collect() }
}
