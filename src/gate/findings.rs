//! What the gate finds: checks, which decide its verdict, and lists, which are only for people to read.

/// The outcome of one check or of the whole gate, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed,
    /// The runs are not enough to tell whether the agent got worse.
    Refused,
    Failed,
}

/// The findings on one group, or on the runs as a whole.
pub struct Section {
    pub title: String,
    pub checks: Vec<Check>,
    pub lists: Vec<List>,
}

/// One condition for passing. It is printed unescaped, so text from scenarios and agents belongs in titles and lists.
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub detail: String,
}

/// Scenarios or differences, one on each line.
pub struct List {
    pub title: &'static str,
    pub lines: Vec<String>,
}

impl Check {
    pub fn new(name: &'static str, holds: bool, otherwise: Verdict, detail: String) -> Self {
        Self { name, verdict: if holds { Verdict::Passed } else { otherwise }, detail }
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
