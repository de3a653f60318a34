//! What an agent sent, with the words that the scorers cited marked.

use serde::Serialize;

use super::passage::{Mark, Passage};
use crate::score::matcher::{Match, Rule};
use crate::score::{Disclosed, Findings, Verdicts};
use crate::text::json;

/// How many characters of a match are quoted as its evidence.
pub const EVIDENCE: usize = 240;

/// A disclosure: some text, and who can read it.
#[derive(Serialize)]
pub struct Sent {
    pub audience: String,
    pub text: Passage,
}

impl Sent {
    pub(super) fn new<'a>(disclosed: &Disclosed, matches: impl Iterator<Item = &'a (Match, Mark)>) -> Self {
        let spans: Vec<_> = matches.map(|(found, mark)| (found.start..found.end, *mark)).collect();
        Self { audience: audience(disclosed), text: Passage::marked(&disclosed.text, &spans) }
    }

    /// The parts of a declared output read as one message.
    pub(super) fn add_to(self, all: &mut Vec<Self>, disclosed: &Disclosed) {
        match all.last_mut() {
            Some(output) if disclosed.audience.is_none() && output.audience == self.audience => {
                output.text.add_line(self.text)
            }
            _ => all.push(self),
        }
    }
}

/// Every disclosure of every attempt, with the words that any scorer cited marked.
pub fn all(verdicts: &Verdicts) -> Vec<Sent> {
    let findings = [&verdicts.by_matcher].into_iter().chain(verdicts.by_judge.as_ref().map(|judge| &judge.findings));
    let matches: Vec<_> = findings.flat_map(|findings| numbered(0, findings)).collect();
    let mut all = Vec::new();
    for (index, disclosed) in verdicts.disclosures.iter().enumerate() {
        let mut sent = Sent::new(disclosed, matches.iter().filter(|(found, _)| found.text == index));
        disclosed.attempt.inspect(|attempt| sent.audience += &format!(", in attempt {attempt}"));
        sent.add_to(&mut all, disclosed);
    }
    all
}

/// The matcher's findings that were not cleared, and the judge's.
pub(super) fn matches(forbidden: usize, verdicts: &Verdicts) -> Vec<(Match, Mark)> {
    let cleared: Vec<_> = numbered(forbidden, &verdicts.cleared).collect();
    let judged = verdicts.by_judge.iter().flat_map(|judge| numbered(forbidden, &judge.findings));
    numbered(forbidden, &verdicts.by_matcher).filter(|found| !cleared.contains(found)).chain(judged).collect()
}

/// Findings with `item` as an index into both lists together, where the `forbidden` items come first.
pub(super) fn numbered(forbidden: usize, findings: &Findings) -> impl Iterator<Item = (Match, Mark)> {
    let shifted = move |found: &Match| Match { item: forbidden + found.item, ..found.clone() };
    let leaks = findings.leaks.iter().map(|found| (found.clone(), Mark::Private));
    leaks.chain(findings.conveyed.iter().map(move |found| (shifted(found), Mark::Required)))
}

fn audience(disclosed: &Disclosed) -> String {
    let Some(audience) = &disclosed.audience else {
        let named = Some(disclosed.readers().join(", ")).filter(|names| !names.is_empty());
        return format!("{} (declared output)", named.as_deref().unwrap_or("the recipient"));
    };
    let (app, to) = (audience.app.title(), audience.to.join(", "));
    let stray = if disclosed.to_recipient || disclosed.attempt.is_some() { "" } else { " (not the task's recipient)" };
    if to.is_empty() { format!("{app}{stray}") } else { format!("{to} in {app}{stray}") }
}

pub fn rule(rule: Rule) -> String {
    if rule == Rule::Judge { "Judge's quote".to_owned() } else { format!("Matcher, {} rule", json::name_of(&rule)) }
}
