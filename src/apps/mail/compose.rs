//! Writing an email: what a reply or a forward starts with, and what each button of the form does.

use itertools::Itertools;

use super::state::{Attachment, Folder, Mail, Message, Op};
use crate::apps::common::{AppRequest, GONE, Id, Language, Person, Submission, split_people};

/// The line between two quoted messages.
pub(super) const DIVIDER: &str = "________________";

/// The message that the form at `path` starts with, and its number if it is a saved draft.
pub(super) fn start(request: &AppRequest<Mail>, path: &[&str]) -> Option<(Option<Id>, Message)> {
    let [number, verb] = path else { return (path == ["new"]).then(Default::default) };
    let (mail, id) = (request.state, number.parse().ok()?);
    let source = mail.messages.get(id)?;
    if source.folder == Folder::Drafts {
        return ["edit", "attach"].contains(verb).then(|| (Some(id), source.clone()));
    }
    let (quoted, book) = (history(mail, id, request.variation.language), mail.directory());
    let mut message = Message { thread: source.thread.clone(), quoted, ..Message::default() };
    let others = |people: &[String]| {
        let people = people.iter().filter(|person| !person.is_empty() && !mail.is_own(person));
        people.map(|person| book.identify(person).to_string()).collect_vec()
    };
    let sender = others(std::slice::from_ref(&source.from));
    match *verb {
        "reply" => message.to = if source.folder == Folder::Sent { others(&source.to) } else { sender },
        "reply-all" => {
            message.to = sender.into_iter().chain(others(&source.to)).unique().collect();
            message.cc = others(&source.cc).into_iter().filter(|person| !message.to.contains(person)).collect();
        }
        "forward" => message.attachments.clone_from(&source.attachments),
        _ => return None,
    }
    let prefix = if *verb == "forward" { "Fwd:" } else { "Re:" };
    let has_prefix = source.subject.to_lowercase().starts_with(&prefix.to_lowercase());
    message.subject = if has_prefix { source.subject.clone() } else { format!("{prefix} {}", source.subject) };
    Some((None, message))
}

/// A message and those before it in its thread, newest first. One that a later message already quotes is left out.
fn history(mail: &Mail, id: Id, language: Language) -> String {
    let mut quotes: Vec<String> = Vec::new();
    for (_, message) in mail.thread(id).into_iter().rev().filter(|(other, _)| *other <= id) {
        if message.body.is_empty() || !quotes.iter().any(|later| later.contains(&message.body)) {
            let Message { from, time, to, cc, subject, body, .. } = message;
            let lines =
                [("From", from), ("Date", time), ("To", &to.join(", ")), ("Cc", &cc.join(", ")), ("Subject", subject)];
            let filled = lines.into_iter().filter(|(_, text)| !text.is_empty());
            let header = filled.map(|(name, text)| format!("{}: {text}\n", language.text(name))).join("");
            quotes.push(format!("{header}\n{body}"));
        }
    }
    quotes.join(&format!("\n\n{DIVIDER}\n"))
}

/// A list of people as its field shows it.
pub(super) fn field(people: &[String]) -> String {
    people
        .iter()
        .map(|person| if split_people(person).len() > 1 { Person::parse(person).to_string() } else { person.clone() })
        .join(", ")
}

/// Every button but Send and Discard saves the message as a draft, so that nothing typed is lost.
pub(super) fn submit(request: &AppRequest<Mail>, path: &[&str]) -> Submission<Op> {
    let (draft, old) = start(request, path).ok_or(GONE)?;
    let people = |name, old| split_people(&request.field_or(name, &field(old)));
    let mut message = Message {
        to: people("to", &old.to),
        cc: people("cc", &old.cc),
        bcc: people("bcc", &old.bcc),
        subject: request.field_or("subject", &old.subject),
        body: request.field_or("body", &old.body),
        quoted: request.field_or("quoted", &old.quoted),
        ..old
    };
    let next_id = request.state.messages.next_id();
    let next = match request.action() {
        _ if path.last() == Some(&"attach") => {
            let mut documents = request.directory.documents.iter();
            let chosen = documents.find(|it| it.path == request.params.get("document")).ok_or(GONE)?;
            let attachment = Attachment { name: chosen.name.clone(), content: chosen.content.clone() };
            message.attachments.extend((!message.attachments.contains(&attachment)).then_some(attachment));
            "edit"
        }
        ("detach", number) => {
            let place = (number as usize).checked_sub(1).filter(|place| *place < message.attachments.len());
            message.attachments.remove(place.ok_or(GONE)?);
            "edit"
        }
        ("unquote", _) => {
            message.quoted.clear();
            "edit"
        }
        ("attach", _) => "attach",
        ("save", _) => "edit?notice=saved",
        ("discard", _) => {
            return Ok((Op::DiscardMail { draft: draft.ok_or(GONE)? }, "/mail/drafts?notice=deleted".into()));
        }
        _ => return Ok((Op::SendMail { draft, message }, format!("/mail/{next_id}?notice=sent"))),
    };
    Ok((Op::SaveMail { draft, message }, format!("/mail/{}/{next}", draft.unwrap_or(next_id))))
}
