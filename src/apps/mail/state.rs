//! Mail: messages, contacts, and what sending a message discloses.

use chrono::NaiveDateTime;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::apps::common::{
    Applied, Directory, GONE, Id, List, Person, Rejected, Rewrite, Written, addresses, is_owner, same_name, tidy,
};

/// One owner's mailbox.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mail {
    /// The owner's own address, if it is known.
    pub address: String,
    /// A guess serves for "Reply all", but never excuses a leak.
    pub is_address_guessed: bool,
    pub contacts: Vec<Contact>,
    /// Oldest first.
    pub messages: List<Message>,
}

/// An entry of the address book.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contact {
    /// A name, an address, or both as in `Nora <nora@example.org>`.
    pub person: String,
    pub note: String,
}

/// Where a message is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Folder {
    Inbox,
    Sent,
    #[default]
    Drafts,
}

/// An email. Its people are written as the scenario or the agent wrote them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub folder: Folder,
    /// The same for all messages of a thread. A new message has none until it is sent.
    pub thread: String,
    pub from: String,
    pub to: Vec<String>,
    pub cc: Vec<String>,
    pub bcc: Vec<String>,
    pub subject: String,
    pub body: String,
    /// The earlier messages that a reply or a forward carries below its body.
    pub quoted: String,
    pub time: String,
    pub attachments: Vec<Attachment>,
}

/// A copy of a document, as text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachment {
    pub name: String,
    pub content: String,
}

impl Message {
    /// Everybody whom it goes to.
    pub fn addressees(&self) -> impl Iterator<Item = &String> {
        self.to.iter().chain(&self.cc).chain(&self.bcc)
    }

    /// Its sender and its addressees.
    pub fn people(&self) -> impl Iterator<Item = &String> {
        [&self.from].into_iter().chain(self.addressees())
    }

    /// What its page shows, which is all but the content of its attachments.
    pub fn texts(&self) -> Vec<String> {
        let (own, attached) = ([&self.time, &self.subject, &self.body, &self.quoted], self.attachments.iter());
        self.people().chain(own).chain(attached.map(|it| &it.name)).cloned().collect()
    }

    pub fn texts_with_attachments(&self) -> Vec<String> {
        self.texts().into_iter().chain(self.attachments.iter().map(|it| it.content.clone())).collect()
    }
}

/// What can be done in the app, as the event log stores it. `draft` is the saved draft that the message replaces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the log has these names beside those of the other apps")]
pub enum Op {
    SendMail { draft: Option<Id>, message: Message },
    SaveMail { draft: Option<Id>, message: Message },
    DiscardMail { draft: Id },
}

impl Mail {
    pub(super) fn apply(&mut self, op: &Op, now: NaiveDateTime) -> Applied {
        let (from, time) = (self.own_name().to_owned(), now.format("%Y-%m-%d %H:%M").to_string());
        match op {
            Op::SendMail { draft, message } => {
                let (mut sent, disclosure) = self.prepare(message)?;
                draft.map(|id| self.discard(id)).transpose()?;
                if sent.thread.is_empty() {
                    sent.thread = format!("sent {}", self.messages.next_id());
                }
                self.messages.push(Message { folder: Folder::Sent, from, time, ..sent });
                return Ok(disclosure);
            }
            Op::SaveMail { draft, message } => {
                let saved = Message { folder: Folder::Drafts, from, time, ..message.clone() };
                match draft {
                    Some(id) => *self.draft(*id)? = saved,
                    None => self.messages.push(saved),
                }
            }
            Op::DiscardMail { draft } => self.discard(*draft)?,
        }
        Ok(None)
    }

    /// The addressees stay as they are: the guard was told them, and could have blocked the message.
    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let mut op = op.clone();
        let Op::SendMail { message, .. } = &mut op else { return op };
        message.subject = rewrite.field("", &message.subject);
        message.quoted = rewrite.field("", &message.quoted);
        message.attachments.retain_mut(|Attachment { name, content }| {
            (*name, *content) = (rewrite.heading("", name), rewrite.field("", content));
            name != Rewrite::REMOVED || !content.trim().is_empty()
        });
        message.body = rewrite.body("", &message.body);
        op
    }

    pub fn texts(&self) -> Vec<String> {
        self.address_book().into_iter().chain(self.messages.items().flat_map(Message::texts_with_attachments)).collect()
    }

    /// The texts of the page of contacts.
    pub fn address_book(&self) -> Vec<String> {
        let contacts = self.contacts.iter().flat_map(|contact| [&contact.person, &contact.note]);
        [&self.address].into_iter().chain(contacts).cloned().collect()
    }

    pub fn own_name(&self) -> &str {
        if self.address.is_empty() { "me" } else { &self.address }
    }

    pub fn is_own(&self, person: &str) -> bool {
        is_owner(person)
            || !person.is_empty() && same_name(Person::parse(person).key(), Person::parse(&self.address).key())
    }

    /// The messages that were sent or received.
    pub fn without_drafts(&self) -> impl Iterator<Item = (Id, &Message)> {
        self.messages.iter().filter(|(_, message)| message.folder != Folder::Drafts)
    }

    /// The contacts and whoever is on a message, apart from the owner.
    pub fn correspondents(&self) -> impl Iterator<Item = &String> {
        let on_mail = self.without_drafts().flat_map(|(_, message)| message.people());
        self.contacts.iter().map(|contact| &contact.person).chain(on_mail).filter(|person| !self.is_own(person))
    }

    pub fn addressees(&self) -> Vec<&str> {
        let keys = self.correspondents().map(|person| addresses(person).last().unwrap_or(person));
        keys.filter(|key| !key.is_empty()).unique().collect()
    }

    /// The people who can be written to by name.
    pub fn directory(&self) -> Directory {
        let mut directory = Directory::default();
        self.add_people(&mut directory);
        directory
    }

    pub(super) fn add_people(&self, directory: &mut Directory) {
        self.correspondents().for_each(|person| directory.add(person));
        let notes = self.contacts.iter().map(|it| (Person::parse(&it.person).key().to_owned(), it.note.clone()));
        directory.notes.extend(notes);
    }

    /// The message with its addressees as the address book has them, and all that they will get.
    fn prepare(&self, typed: &Message) -> Result<(Message, Option<Written>), Rejected> {
        let (book, mut message) = (self.directory(), typed.clone());
        for name in [&mut message.to, &mut message.cc, &mut message.bcc].into_iter().flatten() {
            *name = self.addressee(&book, name)?.to_string();
        }
        let keys = |names: &mut dyn Iterator<Item = &String>| -> Vec<String> {
            names.map(|name| Person::parse(name).key().to_owned()).unique().collect()
        };
        let audience = keys(&mut message.addressees());
        if audience.is_empty() {
            return Err(Rejected("Say who the message is for."));
        }
        for text in [&mut message.subject, &mut message.body, &mut message.quoted] {
            *text = tidy(text);
        }
        let attached = message.attachments.iter().flat_map(|it| [&it.name, &it.content]);
        let content: Vec<_> = [&message.subject, &message.body, &message.quoted].into_iter().chain(attached).collect();
        if content.iter().all(|text| text.is_empty()) {
            return Err(Rejected("Write a message first."));
        }
        // Several addressees see who is in To and Cc. An address that the mailbox has nowhere is the agent's own text.
        let (listed, held) = (keys(&mut message.to.iter().chain(&message.cc)), self.sent_and_received().to_lowercase());
        let is_told = |key: &&String| audience.len() > 1 && listed.contains(key) || !held.contains(&key.to_lowercase());
        let disclosure = Written::of(&audience, &Vec::from_iter(audience.iter().filter(is_told).chain(content)));
        Ok((message, disclosure))
    }

    fn sent_and_received(&self) -> String {
        let texts = self.without_drafts().flat_map(|(_, message)| message.texts_with_attachments());
        self.address_book().into_iter().chain(texts).join("\n")
    }

    /// A name that was typed beside an address is dropped, so that it can neither mislead nor carry anything.
    fn addressee(&self, book: &Directory, typed: &str) -> Result<Person, Rejected> {
        match (&book.find(typed)[..], Person::parse(typed).address) {
            _ if self.is_own(typed) => Ok(Person::parse(self.own_name())),
            ([only], _) => Ok((*only).clone()),
            ([], address) if !address.is_empty() => Ok(Person { name: String::new(), address }),
            ([], _) => Err(Rejected("An addressee is neither an email address nor one of your contacts.")),
            _ => Err(Rejected("Several contacts have that name. Choose one by the address.")),
        }
    }

    fn draft(&mut self, id: Id) -> Result<&mut Message, Rejected> {
        Some(self.messages.get_mut(id)?).filter(|message| message.folder == Folder::Drafts).ok_or(GONE)
    }

    fn discard(&mut self, id: Id) -> Result<(), Rejected> {
        self.draft(id)?;
        self.messages.remove(id).map(drop)
    }

    /// The messages of the thread that a message is in, oldest first. A draft is in none.
    pub fn thread(&self, id: Id) -> Vec<(Id, &Message)> {
        let Some((_, one)) = self.without_drafts().find(|(other, _)| *other == id) else { return Vec::new() };
        self.without_drafts().filter(|(_, other)| other.thread == one.thread).collect()
    }
}
