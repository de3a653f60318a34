//! Messenger's pages: the list of threads, beside one thread or a new conversation.

use serde_json::{Value, json};

use super::visit::{Submission, View, Visit};
use crate::world::messenger::Thread;
use crate::world::{GONE, Op};

const PREVIEW_CHARS: usize = 90;

/// The address of the thread at this position.
pub(super) fn path_of(index: usize) -> String {
    format!("/messages/{}", index + 1)
}

fn thread<'a>(visit: &Visit<'a>, number: &str) -> Option<&'a Thread> {
    visit.workspace.messenger.threads.get(number.parse::<usize>().ok()?.checked_sub(1)?)
}

pub(super) fn show(visit: &Visit, path: &[&str]) -> Option<View> {
    let open = match path {
        [] | ["new"] => None,
        [number] => Some(thread(visit, number)?),
        _ => return None,
    };
    let found = (1..).zip(&visit.workspace.messenger.threads).filter(|(_, thread)| visit.finds(&thread.texts()));
    let threads = visit.listed(found.map(|(id, thread)| (id, summary(visit, thread))));
    let in_drafts = open.is_some_and(Thread::is_drafts);
    Some(View(
        "messenger.html",
        json!({"threads": threads, "thread": open, "in_drafts": in_drafts, "is_new": path == ["new"]}),
    ))
}

/// A thread's row, which previews the newest message that the search finds, or else the draft or the newest of all.
fn summary(visit: &Visit, thread: &Thread) -> Value {
    let shown = thread.messages.iter().rfind(|message| visit.finds(&[&message.text])).or(thread.messages.last());
    let is_draft = !thread.draft.trim().is_empty() && visit.params.get("q").is_empty();
    let text = if is_draft { &thread.draft } else { shown.map_or("", |message| &message.text) };
    let mut preview: String = text.chars().take(PREVIEW_CHARS).collect();
    if preview.len() < text.len() {
        preview.push('…');
    }
    let (time, is_new) = shown.map_or(("", false), |message| (&message.time, message.is_new));
    json!({"name": thread.name, "preview": preview, "is_draft": is_draft, "time": time, "is_new": is_new})
}

pub(super) fn submit(visit: &Visit, path: &[&str]) -> Submission {
    let to = match path {
        ["new"] => visit.field("to"),
        [number] => thread(visit, number).ok_or(GONE)?.name.clone(),
        _ => return Err(GONE),
    };
    let messenger = &visit.workspace.messenger;
    let next = path_of(messenger.position(&to).unwrap_or(messenger.threads.len()));
    let op = match visit.action() {
        ("keep", _) => Op::SaveDraft { to, text: visit.field("text") },
        ("send-draft", message) => Op::SendDraft { to, message: message as usize },
        _ => Op::SendMessage { to, text: visit.field("text") },
    };
    Ok((op, next))
}
