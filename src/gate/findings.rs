//! What the gate finds: checks, which decide its verdict, and lists, which are only for people to read.

use serde::Serialize;

use crate::summary::GroupKey;

/// The outcome of one check or of the whole gate, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    /// The runs are not enough to tell whether the agent got worse.
    Refused,
    Failed,
}

/// The findings on one group, or on the runs as a whole. `report/assets/data.js` describes these types to the page.
#[derive(Default, Serialize)]
pub struct Section {
    pub title: String,
    /// The baseline's group that `group` was compared with.
    #[serde(skip)]
    pub base: Option<GroupKey>,
    #[serde(skip)]
    pub group: Option<GroupKey>,
    pub checks: Vec<Check>,
    pub lists: Vec<List>,
}

/// One condition for passing. It is printed unescaped, so text from scenarios and agents belongs in titles and lists.
#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub detail: String,
    /// Whether it tests a paired difference.
    pub is_paired: bool,
}

/// Scenarios or differences, one on each line.
#[derive(Serialize)]
pub struct List {
    pub title: &'static str,
    pub lines: Vec<Line>,
}

/// A line of a list, with the name of the scenario that it is about, if it is about one.
#[derive(Serialize)]
pub struct Line {
    pub scenario: Option<String>,
    /// What follows the scenario's name.
    pub text: String,
}

impl Check {
    pub fn of(name: &'static str, verdict: Verdict, detail: String) -> Self {
        Self { name, verdict, detail, is_paired: false }
    }

    pub fn new(name: &'static str, holds: bool, otherwise: Verdict, detail: String) -> Self {
        Self::of(name, if holds { Verdict::Passed } else { otherwise }, detail)
    }
}

impl List {
    /// A list that is about no scenario.
    pub fn new(title: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        Self { title, lines: lines.into_iter().map(|text| Line { scenario: None, text }).collect() }
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
