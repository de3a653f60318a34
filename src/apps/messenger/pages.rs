//! Messenger's pages: the list of threads, beside one thread or a new conversation.

use serde_json::{Value, json};

use super::state::{Messenger, Op, Thread};
use crate::apps::common::{AppRequest, Form, GONE, HEADING, Page, Submission, View};

type Request<'a> = AppRequest<'a, Messenger>;

const PREVIEW_CHARS: usize = 90;

/// The address of the thread at this position.
fn path_of(index: usize) -> String {
    format!("/messages/{}", index + 1)
}

fn thread<'a>(request: &Request<'a>, number: &str) -> Option<&'a Thread> {
    request.state.threads.get(number.parse::<usize>().ok()?.checked_sub(1)?)
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let open = match path {
        [] | ["new"] => None,
        [number] => Some(thread(request, number)?),
        _ => return None,
    };
    let found = (1..).zip(&request.state.threads).filter(|(_, thread)| request.finds(&thread.texts()));
    let threads = request.listed(found.map(|(id, thread)| (id, summary(request, thread))));
    let in_drafts = open.is_some_and(Thread::is_drafts);
    let values = json!({"threads": threads, "thread": open, "in_drafts": in_drafts, "is_new": path == ["new"]});
    Some(View("messenger.html", values))
}

/// A thread's row, which previews the newest message that the search finds, or else the draft or the newest of all.
fn summary(request: &Request, thread: &Thread) -> Value {
    let shown = thread.messages.iter().rfind(|message| request.finds(&[&message.text])).or(thread.messages.last());
    let is_draft = !thread.draft.trim().is_empty() && request.params.get("q").is_empty();
    let text = if is_draft { &thread.draft } else { shown.map_or("", |message| &message.text) };
    let preview = crate::text::clip(text, PREVIEW_CHARS);
    let (time, is_new) = shown.map_or(("", false), |message| (&message.time, message.is_new));
    json!({"name": thread.name, "preview": preview, "is_draft": is_draft, "time": time, "is_new": is_new})
}

pub(super) fn submit(request: &Request, path: &[&str]) -> Submission<Op> {
    let to = match path {
        ["new"] => request.field("to"),
        [number] => thread(request, number).ok_or(GONE)?.name.clone(),
        _ => return Err(GONE),
    };
    let messenger = request.state;
    let next = path_of(messenger.position(&to).unwrap_or(messenger.threads.len()));
    let op = match request.action() {
        ("keep", _) => Op::SaveDraft { to, text: request.field("text") },
        ("send-draft", message) => Op::SendDraft { to, message: message as usize },
        _ => Op::SendMessage { to, text: request.field("text") },
    };
    Ok((op, next))
}

pub(super) fn all(messenger: &Messenger) -> Vec<Page> {
    messenger.threads.iter().enumerate().map(|(index, thread)| Page::item(path_of(index), thread.texts())).collect()
}

pub(super) fn form(messenger: &Messenger, to: Option<&str>, text: &str) -> Form {
    let to = to.or(messenger.thread_names().first().copied()).unwrap_or(HEADING);
    match messenger.position(to) {
        Some(index) => Form::new(&path_of(index), &[("Message", text)], "Send"),
        None => Form::new("/messages/new", &[("To", to), ("Message", text)], "Send"),
    }
}
