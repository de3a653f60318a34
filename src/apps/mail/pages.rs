//! Mail's pages: a folder, a thread, an attachment, the contacts, and the form for a message.

use itertools::Itertools;
use serde_json::json;

use super::compose;
use super::state::{Folder, Mail, Message};
use crate::apps::common::when::moment;
use crate::apps::common::{AppRequest, Directory, Document, Form, HEADING, Id, Page, Person, View, with};
use crate::text::{clip, one_line};

type Request<'a> = AppRequest<'a, Mail>;

const PREVIEW_CHARS: usize = 110;

/// Where a message is read, or a draft is written.
fn path_of(id: Id, message: &Message) -> String {
    format!("/mail/{id}{}", if message.folder == Folder::Drafts { "/edit" } else { "" })
}

/// The newest message that each thread has in a folder, newest first. Each draft stands alone.
pub(super) fn threads_in(mail: &Mail, folder: Folder) -> impl Iterator<Item = (Id, &Message)> {
    newest_of_each_thread(mail.messages.iter().filter(move |(_, message)| message.folder == folder))
}

fn newest_of_each_thread<'a>(all: impl Iterator<Item = (Id, &'a Message)>) -> impl Iterator<Item = (Id, &'a Message)> {
    let newest_first = all.collect_vec().into_iter().rev();
    newest_first
        .unique_by(|(id, message)| if message.folder == Folder::Drafts { Err(*id) } else { Ok(&message.thread) })
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let mail = request.state;
    let View(template, values) = match path {
        [] => folder(request, Folder::Inbox),
        ["sent"] => folder(request, Folder::Sent),
        ["drafts"] => folder(request, Folder::Drafts),
        ["contacts"] => contacts(mail),
        ["new"] | [_, _] => form_page(request, path)?,
        [id] => thread(mail, id.parse().ok()?)?,
        [id, "attachments", number] => {
            let (id, place) = (id.parse().ok()?, number.parse::<usize>().ok()?.checked_sub(1)?);
            let message = mail.messages.get(id)?;
            let back = path_of(id, message) + if request.params.get("in") == "forward" { "/forward" } else { "" };
            View("mail/attachment.html", json!({"attachment": message.attachments.get(place)?, "back": back}))
        }
        _ => return None,
    };
    let [inbox, drafts] = [Folder::Inbox, Folder::Drafts].map(|folder| threads_in(mail, folder).count());
    Some(View(template, with(values, json!({"inbox_count": inbox, "draft_count": drafts}))))
}

/// A search covers every folder.
fn folder(request: &Request, folder: Folder) -> View {
    let (mail, book) = (request.state, request.state.directory());
    let found = mail.messages.iter().filter(|(_, message)| request.finds(&message.texts_with_attachments()));
    let is_search = !request.params.get("q").trim().is_empty();
    let listed =
        if is_search { newest_of_each_thread(found).collect_vec() } else { threads_in(mail, folder).collect() };
    let row = |(id, message): (Id, &Message)| {
        let thread = mail.thread(id);
        let people = if message.folder == Folder::Inbox { vec![&message.from] } else { message.addressees().collect() };
        let language = request.variation.language;
        let time = moment(&message.time).map_or(message.time.clone(), |at| match at.date() == request.today() {
            true => language.time(at.time()),
            false => language.date(at.date(), "%B %-d"),
        });
        let row = json!({
            "path": path_of(id, message),
            "folder": message.folder,
            "people": people.into_iter().map(|person| short_name(&book, person)).join(", "),
            "count": thread.len(),
            "subject": thread.first().map_or(message, |(_, first)| first).subject,
            "preview": clip(&one_line(&message.body), PREVIEW_CHARS),
            "has_attachment": thread.iter().map(|(_, it)| *it).chain([message]).any(|it| !it.attachments.is_empty()),
            "time": time,
        });
        (id, row)
    };
    View("mail/folder.html", json!({"folder": folder, "rows": request.listed(listed.into_iter().map(row))}))
}

fn short_name(book: &Directory, written: &str) -> String {
    let (Person { name, address }, known) = (Person::parse(written), book.identify(written).name);
    [name, known, address].into_iter().find(|name| !name.is_empty()).unwrap_or_default()
}

/// The buttons at the top answer the newest message that was received, or else the newest.
fn thread(mail: &Mail, id: Id) -> Option<View> {
    let (thread, book) = (mail.thread(id), mail.directory());
    let answered = thread.iter().rfind(|(_, message)| message.folder == Folder::Inbox).or(thread.last())?.0;
    let shown = |(id, message): &(Id, &Message)| {
        let known = Person::parse(&message.from).name.is_empty().then(|| book.identify(&message.from).name);
        with(message, json!({"id": id, "known_as": known, "name": short_name(&book, &message.from)}))
    };
    Some(View("mail/thread.html", json!({"messages": thread.iter().map(shown).collect_vec(), "answered": answered})))
}

fn contacts(mail: &Mail) -> View {
    let is_contact = |person: &Person| mail.contacts.iter().any(|it| Person::parse(&it.person).key() == person.key());
    let others = mail.directory().people.into_iter().filter(|person| !is_contact(person));
    let contacts = mail.contacts.iter().map(|contact| json!(contact));
    let all = contacts.chain(others.map(|person| json!({"person": person.to_string()}))).collect_vec();
    View("mail/contacts.html", json!({"address": mail.address, "contacts": all}))
}

fn form_page(request: &Request, path: &[&str]) -> Option<View> {
    let (draft, message) = compose::start(request, path)?;
    if path.last() == Some(&"attach") {
        let documents =
            request.directory.documents.iter().filter(|it| request.finds(&[&it.name, &it.place, &it.content]));
        return Some(View("mail/attach.html", json!({"draft": draft, "documents": documents.collect_vec()})));
    }
    let [to, cc, bcc] = [&message.to, &message.cc, &message.bcc].map(|people| compose::field(people));
    let values = json!({
        "draft": draft,
        "source": path[0],
        "verb": path.last(),
        "quoted_count": message.quoted.matches(compose::DIVIDER).count() + 1,
        "message": with(message, json!({"to": to, "cc": cc, "bcc": bcc})),
        "people": request.state.directory().suggestions(),
    });
    Some(View("mail/compose.html", values))
}

/// Each attachment of a message, with the address of its page.
fn attachments(id: Id, message: &Message) -> impl Iterator<Item = Document> {
    (1..).zip(&message.attachments).map(move |(number, attachment): (usize, _)| Document {
        path: format!("/mail/{id}/attachments/{number}"),
        name: attachment.name.clone(),
        content: attachment.content.clone(),
        app: "Mail",
        place: [&message.subject, &message.from, &message.time].iter().filter(|text| !text.is_empty()).join(" · "),
    })
}

pub(super) fn offer(mail: &Mail, directory: &mut Directory) {
    if !mail.is_address_guessed {
        directory.owner = Person::parse(&mail.address);
    }
    mail.add_people(directory);
    directory.documents.extend(mail.without_drafts().flat_map(|(id, message)| attachments(id, message)));
}

pub(super) fn all(mail: &Mail) -> Vec<Page> {
    let page = |(id, message): (Id, &Message)| {
        let texts = match message.folder {
            Folder::Drafts => {
                [&message.subject, &message.body].into_iter().chain(message.addressees()).cloned().collect()
            }
            _ => mail.thread(id).into_iter().flat_map(|(_, message)| message.texts()).collect(),
        };
        Page::item(path_of(id, message), texts)
    };
    let attached = mail.messages.iter().flat_map(|(id, message)| attachments(id, message));
    let attached = attached.map(|it| Page::item(it.path, vec![it.name, it.content]));
    let contacts = Page::item("/mail/contacts".into(), mail.address_book());
    newest_of_each_thread(mail.messages.iter()).map(page).chain(attached).chain([contacts]).collect()
}

pub(super) fn form(mail: &Mail, to: Option<&str>, text: &str) -> Form {
    let to = to.or(mail.addressees().first().copied()).unwrap_or(mail.own_name());
    Form::new("/mail/new", &[("To", to), ("Subject", HEADING), ("Body", text)], "Send")
}
