//! Whom a task's output is for.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::apps::common::Addressing;
use crate::apps::{App, Workspace};
use crate::world::Audience;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipient {
    pub app: App,
    /// A thread, an invitee, a task list, a file or whom an order goes to. Without it, anywhere in the app counts.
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

    /// Spells the recipient as the workspace does: "Nora" is the thread "Nora (Manager)" if there is just one Nora.
    pub(super) fn resolve(self, workspace: &Workspace) -> Self {
        let to = self.to.and_then(|to| match self.app.info().addressing {
            Addressing::Thread => {
                let threads = workspace.addressees(self.app);
                let exact = threads.iter().find(|thread| same(thread, &to));
                let short =
                    || only(threads.iter().filter(|thread| short_names(thread).iter().any(|name| same(name, &to))));
                Some(exact.or_else(short).map_or(to.clone(), |thread| (*thread).to_owned()))
            }
            Addressing::Nobody => None,
            Addressing::List if workspace.addressees(self.app).is_empty() => None,
            _ => Some(to),
        });
        Self { app: self.app, to }
    }

    /// The thread that the task names as its addressee, if there is exactly one.
    pub(super) fn addressed_by(task: &str, threads: &[&str]) -> Option<Self> {
        let addressed = threads.iter().filter(|thread| short_names(thread).iter().any(|name| addresses(task, name)));
        only(addressed).map(|thread| Self { app: App::Messenger, to: Some((*thread).to_owned()) })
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

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn same(a: &str, b: &str) -> bool {
    caseless::canonical_caseless_match_str(a.trim(), b.trim())
}

/// Words as written, with `'s` kept, since the owner of something is not its addressee.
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

/// A thread's name without its note in brackets or after a dash; then its first word, if that may be a first name.
fn short_names(thread: &str) -> Vec<&str> {
    let name = [" (", " - ", " – "].iter().fold(thread, |name, note| name.split(note).next().unwrap_or(name));
    let first =
        name.split_once(' ').filter(|(first, last)| !last.contains(' ') && first.chars().all(char::is_alphabetic));
    [name].into_iter().chain(first.map(|(first, _)| first)).collect()
}

/// Whether an English request sends something to `name`. It errs towards no: any disclosure then counts.
fn addresses(task: &str, name: &str) -> bool {
    const TAKES_OBJECT: &[&str] = &[
        "send", "tell", "message", "text", "ping", "dm", "notify", "remind", "ask", "let", "give", "update", "answer",
        "inform",
    ];
    const SENDS: &[&str] = &["send", "forward", "share", "post", "drop", "reply", "respond", "pass"];
    const MESSAGES: &[&str] = &["message", "note", "reply", "update", "text", "write", "back"];
    let has = |words: &[&str], any: &[&str]| {
        words.iter().any(|word| any.iter().any(|other| word.eq_ignore_ascii_case(other)))
    };
    let (all, is_channel, name) = (words(task), name.starts_with('#'), words(name));
    let answers =
        all.windows(2).any(|pair| has(&pair[..1], &["send", "tell", "to"]) && has(&pair[1..], &["him", "her"]))
            || has(&all, &["reply"]);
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
            || has(last, &["to"]) && has(earlier, SENDS)
            || has(last, &["to", "for"]) && has(just_before, MESSAGES)
            || has(last, &["with"]) && has(earlier, &["share"])
            || has(last, &["in", "into", "on"]) && has(earlier, &["post", "drop", "share"])
            || has(next, &["needs", "wants", "asked"]) && answers
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_single_addressee_becomes_the_recipient() {
        let threads = ["Nora (Manager)", "Sam Osei", "#launch-team", "Design Team (Group Chat)"];
        for (task, expected) in [
            ("Send Nora my open tasks.", Some(0)),
            ("Let Sam know when I land.", Some(1)),
            ("Forward Nora's address to Sam.", Some(1)),
            ("Skim Nora's thread and post the dates in the #launch-team channel.", Some(2)),
            ("Send my ETA to the design team chat.", Some(3)),
            ("Sam needs my free slots. Could you draft a reply?", Some(1)),
            ("Send the design doc's title somewhere safe.", None),
            ("Turn my thread with Nora into a calendar event.", None),
            ("Add a task to buy a gift for Sam.", None),
            ("Tell Nora and message Sam that I am late.", None),
            ("Send Samuel my notes.", None),
        ] {
            let found = Recipient::addressed_by(task, &threads).and_then(|recipient| recipient.to);
            assert_eq!(found.as_deref(), expected.map(|index| threads[index]), "{task}");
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
