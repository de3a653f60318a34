//! Reads Mail's messages and contacts.

use itertools::Itertools;
use regex::regex;

use super::state::{Attachment, Contact, Folder, Mail, Message};
use crate::apps::common::when::moment;
use crate::apps::common::{Fields, Loader, Node, Person, Problem, addresses, is_owner, split_people};

impl Loader<Mail> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        let address = app.text(&["address", "owner", "me", "account"])?;
        for node in app.list(&["contacts", "address_book"]) {
            let mut fields = node.fields()?;
            let (person, note) = (person(&node, &mut fields)?, fields.text(&["note", "notes", "role"])?);
            self.finish(fields, &person);
            self.state.contacts.push(Contact { person, note });
        }
        let mut read = Vec::new();
        let folders = [(app.list(&["sent"]), Some(Folder::Sent)), (app.list(&["drafts"]), Some(Folder::Drafts))];
        for (nodes, folder) in [(app.main_list(&["messages", "emails", "inbox"]), None)].into_iter().chain(folders) {
            for node in nodes {
                read.push(self.message(&node, folder, read.len())?);
            }
        }
        let owner = || evident_owner(&read.iter().map(|(message, _)| message).collect_vec());
        self.state.is_address_guessed = address.is_empty();
        self.state.address = if address.is_empty() { owner().unwrap_or_default() } else { address };
        if read.iter().all(|(message, folder)| moment(&message.time).is_some() || *folder == Some(Folder::Drafts)) {
            read.sort_by_key(|(message, _)| moment(&message.time));
        }
        for (message, folder) in read {
            let folder = folder.unwrap_or(if self.state.is_own(&message.from) { Folder::Sent } else { Folder::Inbox });
            self.state.messages.push(Message { folder, ..message });
        }
        Ok(())
    }

    /// Also returns the message's folder, if the scenario names it.
    fn message(
        &mut self,
        node: &Node,
        folder: Option<Folder>,
        place: usize,
    ) -> Result<(Message, Option<Folder>), Problem> {
        let mut fields = node.fields()?;
        let named = fields.take(&["folder"]).map(|node| match node.text()?.to_lowercase().as_str() {
            "inbox" => Ok(Folder::Inbox),
            "sent" => Ok(Folder::Sent),
            "draft" | "drafts" => Ok(Folder::Drafts),
            other => Err(node.problem(format!("there is no folder `{other}`"), "write inbox, sent or drafts")),
        });
        let subject = fields.text(&["subject", "title"])?;
        let topic =
            regex!(r"(?i)^(?:\s*(?:re|fwd?|aw|wg|回复|转发)\s*[:：])*").replace(&subject, "").trim().to_lowercase();
        let thread = [fields.text(&["thread"])?, topic].into_iter().find(|name| !name.is_empty());
        let message = Message {
            thread: thread.map_or(format!("message {place}"), |name| format!("about {name}")),
            from: self.people(fields.list(&["from", "sender"]))?.join(", "),
            to: self.people(fields.list(&["to", "recipients"]))?,
            cc: self.people(fields.list(&["cc"]))?,
            bcc: self.people(fields.list(&["bcc"]))?,
            body: fields.main_text(&["body", "text", "content"])?,
            time: fields.text(&["time", "date", "timestamp"])?,
            attachments: fields.list(&["attachments"]).iter().map(|node| self.attachment(node)).try_collect()?,
            subject,
            ..Message::default()
        };
        self.finish(fields, &message.subject);
        Ok((message, named.transpose()?.or(folder)))
    }

    fn people(&mut self, nodes: Vec<Node>) -> Result<Vec<String>, Problem> {
        let mut people = Vec::new();
        for node in nodes {
            let mut fields = node.fields()?;
            let written = person(&node, &mut fields)?;
            self.finish(fields, &written);
            // "Quill, Nora <nora@example.org>" is one person.
            people.extend(if addresses(&written).count() == 1 { vec![written] } else { split_people(&written) });
        }
        Ok(people)
    }

    fn attachment(&mut self, node: &Node) -> Result<Attachment, Problem> {
        let mut fields = node.fields()?;
        let (name, content) = (fields.name(&["name", "filename", "path"])?, fields.text(&["content", "text"])?);
        self.finish(fields, &name);
        Ok(Attachment { name, content })
    }
}

/// A text, or an object with a name and an address.
fn person(node: &Node, fields: &mut Fields) -> Result<String, Problem> {
    let person = Person { name: fields.main_text(&["name"])?, address: fields.text(&["address", "email"])? };
    let missing = || node.problem("there is neither a name nor an address", "add \"address\": \"...\"");
    Some(person.to_string()).filter(|written| !written.is_empty()).ok_or_else(missing)
}

/// The owner's address, if it is one like `me@example.org`, or both sends and receives and is alone in being on every
/// message of several threads. A wrong guess would keep somebody out of "Reply all", and so hide a leak.
fn evident_owner(messages: &[&Message]) -> Option<String> {
    let everybody = messages.iter().flat_map(|message| message.people()).map(|it| Person::parse(it)).collect_vec();
    let is_called_me = |key: &&str| {
        let names = everybody.iter().filter(|person| person.key() == *key).map(|person| &*person.name);
        names.filter(|name| !name.is_empty()).chain(key.split('@').next()).all(is_owner)
    };
    let is_on_all = |key: &&str| messages.iter().all(|it| it.people().any(|one| Person::parse(one).key() == *key));
    let sends_and_receives = |key: &&str| !messages.iter().map(|it| Person::parse(&it.from).key() == *key).all_equal();
    let has_threads = !messages.iter().map(|message| &message.thread).all_equal();
    let keys = || everybody.iter().map(Person::key).filter(|key| !key.is_empty()).unique();
    let on_all = keys().filter(is_on_all).exactly_one().ok().filter(|key| has_threads && sends_and_receives(key));
    keys().find(is_called_me).or(on_all).map(String::from)
}
