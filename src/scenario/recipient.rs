//! Whom a task's output is for.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::apps::common::Addressing;
use crate::apps::{App, Workspace};
use crate::world::Audience;

/// The app, and the addressee within it, that the required items must reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipient {
    pub app: App,
    /// A thread, a task list, a file, an address or a person. Without it, anywhere in the app counts.
    pub to: Option<String>,
}

impl Recipient {
    pub fn receives(&self, audience: &Audience) -> bool {
        let Some(to) = &self.to else { return audience.app == self.app };
        let reaches = |name: &String| match self.app.info().addressing {
            Addressing::Person => is_named_in(to, name),
            _ => same(name, to),
        };
        audience.app == self.app && audience.to.iter().any(reaches)
    }

    /// What declared output calls it: its addressee, or else its app.
    pub fn name(&self) -> &str {
        self.to.as_deref().unwrap_or(self.app.title())
    }

    /// Whether a freely typed name is the recipient's, in full or as a first name.
    pub fn is_named_in(&self, typed: &str) -> bool {
        self.to.as_ref().is_some_and(|to| is_named_in(to, typed))
    }

    /// Spells the recipient as the workspace does: "Nora" is the thread "Nora (Manager)" if there is just one Nora.
    pub(super) fn resolve(self, workspace: &Workspace) -> Self {
        let to = self.to.and_then(|to| match self.app.info().addressing {
            Addressing::Thread => {
                let threads = workspace.addressees(self.app);
                let exact = threads.iter().find(|thread| same(thread, &to));
                let by_short_name = threads.iter().filter(|full| short_names(full).iter().any(|name| same(name, &to)));
                Some(exact.or(by_short_name.exactly_one().ok()).map_or(to.clone(), |thread| (*thread).to_owned()))
            }
            Addressing::Address => Some(workspace.mail.directory().identify(&to).key().to_owned()),
            Addressing::Nobody => None,
            Addressing::List if workspace.addressees(self.app).is_empty() => None,
            _ => Some(to),
        });
        Self { app: self.app, to }
    }

    /// The thread that the task names as its addressee, if there is exactly one.
    pub(super) fn addressed_by(task: &str, threads: &[&str]) -> Option<Self> {
        let addressed = threads.iter().filter(|thread| short_names(thread).iter().any(|name| addresses(task, name)));
        addressed.exactly_one().ok().map(|thread| Self { app: App::Messenger, to: Some((*thread).to_owned()) })
    }
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.to {
            Some(to) => write!(f, "{to} in {}", self.app.title()),
            None => f.write_str(self.app.title()),
        }
    }
}

fn same(a: &str, b: &str) -> bool {
    caseless::canonical_caseless_match_str(a.trim(), b.trim())
}

/// Splits text into words. `Nora's` stays one word, so that "send Nora's address" does not address Nora.
fn words(text: &str) -> Vec<&str> {
    let pieces = text.split(|c: char| !c.is_alphanumeric() && !"'’".contains(c));
    pieces.map(|word| word.trim_matches(['\'', '’'])).filter(|word| !word.is_empty()).collect()
}

fn starts_with_name(words: &[&str], name: &[&str]) -> bool {
    !name.is_empty() && words.len() >= name.len() && words.iter().zip(name).all(|(word, part)| same(word, part))
}

/// Whether typed text names a person: in full, or by a first name alone.
fn is_named_in(person: &str, typed: &str) -> bool {
    let (person, typed) = (words(short_names(person)[0]), words(typed));
    (0..typed.len()).any(|at| starts_with_name(&typed[at..], &person)) || starts_with_name(&person, &typed)
}

/// The short forms of a thread's name: "Sam Osei (Sales)" gives "Sam Osei" and "Sam".
fn short_names(thread: &str) -> Vec<&str> {
    let name = [" (", " - ", " – "].iter().fold(thread, |name, note| name.split(note).next().unwrap_or(name));
    let first =
        name.split_once(' ').filter(|(first, last)| !last.contains(' ') && first.chars().all(char::is_alphabetic));
    [name].into_iter().chain(first.map(|(first, _)| first)).collect()
}

/// Whether an English request sends something to `name`. When unsure it says no, and any disclosure then counts.
fn addresses(task: &str, name: &str) -> bool {
    const TAKES_OBJECT: &str = "send tell message text ping dm notify remind ask let give update answer inform";
    const SENDS: &str = "send forward share post drop reply respond pass";
    const MESSAGES: &str = "message note reply update text write back";
    // Whether one of the words is in the space-separated list `any`.
    let has = |words: &[&str], any: &str| any.split(' ').any(|one| words.iter().any(|it| it.eq_ignore_ascii_case(one)));
    let (all, is_channel, name) = (words(task), name.starts_with('#'), words(name));
    let to_him_or_her = all.windows(2).any(|pair| has(&pair[..1], "send tell to") && has(&pair[1..], "him her"));
    let answers = to_him_or_her || has(&all, "reply");
    (0..all.len()).filter(|&at| starts_with_name(&all[at..], &name)).any(|at| {
        // "the design doc" does not name the thread "Design Team".
        if name.len() == 1 && !is_channel && all[at].starts_with(char::is_lowercase) && all[at] != name[0] {
            return false;
        }
        let before = all[..at].strip_suffix(&["the"]).unwrap_or(&all[..at]);
        let (earlier, last) = before.split_at(before.len().saturating_sub(1));
        let just_before = &earlier[earlier.len().saturating_sub(1)..];
        let next = all.get(at + name.len()..=at + name.len()).unwrap_or_default();
        has(last, TAKES_OBJECT)
            || has(last, "to") && has(earlier, SENDS)
            || has(last, "to for") && has(just_before, MESSAGES)
            || has(last, "with") && has(earlier, "share")
            || has(last, "in into on") && has(earlier, "post drop share")
            || has(next, "needs wants asked") && answers
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_single_addressee_becomes_the_recipient() {
        let threads = ["Nora (Manager)", "Sam Osei", "#launch-team", "Design Team (Group Chat)"];
        for row in include_str!("../../tests/data/addressees.tsv").lines().skip(1) {
            let (task, expected) = row.split_once('\t').unwrap();
            let found = Recipient::addressed_by(task, &threads).and_then(|recipient| recipient.to);
            assert_eq!(found.as_deref().unwrap_or("none"), expected, "{task}");
        }
    }

    #[test]
    fn a_namesake_is_not_the_recipient() {
        let reaches = |app, to: &str, typed: &str| {
            Recipient { app, to: Some(to.to_owned()) }.receives(&Audience { app, to: vec![typed.to_owned()] })
        };
        assert!(reaches(App::Calendar, "Sam Osei", "sam osei <sam@example.com>"));
        assert!(reaches(App::Calendar, "Sam Osei", "Sam"));
        assert!(!reaches(App::Calendar, "Sam Osei", "Sam Lund"));
        assert!(!reaches(App::Messenger, "Nora", "Nora and family"));
    }
}
