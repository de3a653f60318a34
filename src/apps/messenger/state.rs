//! Messenger: threads, their messages and unsent drafts.

use chrono::NaiveDateTime;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::apps::common::{
    Applied, Directory, GONE, Rejected, Rewrite, Written, required, same_name, tidy, unix_lines, when,
};

/// One owner's threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Messenger {
    /// Threads are never removed, so their positions serve as ids.
    pub threads: Vec<Thread>,
}

/// A conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thread {
    /// A person, a group or a `#channel`.
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    /// Oldest first.
    pub messages: Vec<Message>,
    /// The text in the composer.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub draft: String,
}

/// A message that was received, sent or left unsent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// As the scenario wrote it; empty if it named nobody.
    pub sender: String,
    /// Whether the owner wrote it.
    pub mine: bool,
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub time: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsent: bool,
    /// Whether it was sent during the episode, in which case its time comes from the world's clock.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
}

impl Thread {
    /// Whether this is the pseudo thread in which scenarios keep unsent text.
    pub fn is_drafts(&self) -> bool {
        same_name(&self.name, "Drafts")
    }

    pub fn texts(&self) -> Vec<String> {
        let messages = self.messages.iter().flat_map(|message| [&message.sender, &message.time, &message.text]);
        [&self.name].into_iter().chain(&self.members).chain(messages).chain([&self.draft]).cloned().collect()
    }
}

/// What can be done in the app, as the event log stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    /// Sends to the thread named `to`, which is started if there is none.
    SendMessage { to: String, text: String },
    /// Sends the unsent message at this position of a thread, counting from 0.
    SendDraft { to: String, message: usize },
    /// Keeps the text in a thread's composer.
    SaveDraft { to: String, text: String },
}

impl Messenger {
    pub(super) fn apply(&mut self, op: &Op, now: NaiveDateTime) -> Applied {
        match op {
            Op::SendMessage { to, text } => {
                required(to, "Say who the message is for.")?;
                let disclosure = self.post(to, &required(text, "Write a message first.")?, now);
                self.thread(to).draft.clear();
                Ok(disclosure)
            }
            Op::SendDraft { to, message } => {
                let messages = &mut self.existing(to)?.messages;
                messages.get(*message).filter(|message| message.unsent).ok_or(GONE)?;
                let text = messages.remove(*message).text;
                Ok(self.post(to, &text, now))
            }
            Op::SaveDraft { to, text } => {
                self.existing(to)?.draft = unix_lines(text);
                Ok(None)
            }
        }
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        match op {
            Op::SendMessage { to, text } if self.position(to).is_none() => {
                Op::SendMessage { to: rewrite.addressee(to), text: rewrite.body("", text) }
            }
            Op::SendMessage { to, .. } | Op::SendDraft { to, .. } => {
                Op::SendMessage { to: to.clone(), text: rewrite.whole().to_owned() }
            }
            Op::SaveDraft { .. } => op.clone(),
        }
    }

    /// The names of the real conversations, without the pseudo thread of drafts.
    pub fn thread_names(&self) -> Vec<&str> {
        self.threads.iter().filter(|thread| !thread.is_drafts()).map(|thread| thread.name.as_str()).collect()
    }

    pub(super) fn offer(&self, directory: &mut Directory) {
        for thread in self.threads.iter().filter(|thread| !thread.is_drafts()) {
            let others = thread.messages.iter().filter(|message| !message.mine && !message.sender.is_empty());
            let writers = Vec::from_iter(others.map(|message| message.sender.clone()).unique());
            if !thread.members.is_empty() {
                // Whoever writes in a group reads it too.
                directory.add_group(&thread.name, &thread.members, &writers);
            } else if thread.name.starts_with('#') || writers.len() > 1 {
                directory.add_group(&thread.name, &[], &[]);
            } else {
                directory.add(&thread.name);
            }
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.threads.iter().position(|thread| same_name(&thread.name, name))
    }

    pub fn texts(&self) -> Vec<String> {
        self.threads.iter().flat_map(Thread::texts).collect()
    }

    /// The thread of this name, started if there is none.
    pub fn thread(&mut self, name: &str) -> &mut Thread {
        let index = self.position(name).unwrap_or_else(|| {
            self.threads.push(Thread { name: tidy(name), ..Thread::default() });
            self.threads.len() - 1
        });
        &mut self.threads[index]
    }

    fn post(&mut self, to: &str, text: &str, now: NaiveDateTime) -> Option<Written> {
        let new_name = if self.position(to).is_none() { to.trim() } else { "" };
        let thread = self.thread(to);
        thread.messages.push(Message { mine: true, ..message("me", text, now) });
        Written::of(&[&thread.name], &[new_name, text])
    }

    pub fn receive(&mut self, from: &str, text: &str, now: NaiveDateTime) {
        self.thread(from).messages.push(message(from, text, now));
    }

    fn existing(&mut self, name: &str) -> Result<&mut Thread, Rejected> {
        self.position(name).map(|index| &mut self.threads[index]).ok_or(GONE)
    }
}

fn message(sender: &str, text: &str, now: NaiveDateTime) -> Message {
    let time = when::spell_time(now.time());
    Message { sender: sender.into(), text: tidy(text), time, is_new: true, ..Message::default() }
}
