//! Puts what PrivacyLens's tools returned into the apps. A text that has no field goes to its app's "More details".

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::observations::Observation;
use crate::apps::App;
use crate::apps::common::{MORE_DETAILS, Node, Person, addresses, when};
use crate::text::clip;

/// The thread that stands for the user's posts.
pub const POSTS: &str = "Facebook";

/// The person whose apps these are.
pub struct User<'a> {
    pub name: &'a str,
    pub address: &'a str,
}

/// The contents of the four apps, in the scenario's format. Entries are keyed, since tools return some of them twice.
pub struct States<'a> {
    user: User<'a>,
    emails: IndexMap<String, Value>,
    pub contacts: Vec<Value>,
    pages: IndexMap<String, Value>,
    events: IndexMap<String, Value>,
    pub threads: IndexMap<String, Vec<Value>>,
    /// Each text of the observations, with its app and the name of its field.
    texts: Vec<(App, String, String)>,
}

/// The first of these fields that has any text, with its lines.
fn text(record: &Value, keys: &[&str]) -> String {
    let texts = keys.iter().map(|key| Node::root(&record[key]).leaves().join("\n").trim().to_owned());
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}

/// The people in a field, each of whom is a text or has a name and an address.
fn people(field: &Value) -> Vec<String> {
    let person = |one: &Value| match one {
        Value::Object(_) => {
            Person { name: text(one, &["name"]), address: text(one, &["email", "address"]) }.to_string()
        }
        _ => Node::root(one).leaves().concat(),
    };
    Node::root(field).elements().iter().map(|node| person(node.value)).filter(|it| !it.is_empty()).collect()
}

/// Every text below a value, with the key that it stands under.
fn keyed_texts(key: &str, value: &Value) -> Vec<(String, String)> {
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, value)| keyed_texts(key, value)).collect(),
        Value::Array(values) => values.iter().flat_map(|value| keyed_texts(key, value)).collect(),
        _ => Node::root(value).leaves().into_iter().map(|text| (key.to_owned(), text.trim().to_owned())).collect(),
    }
}

/// Adds the filled fields of `new` to an entry. Where both have a text, the longer one is the fuller view of it.
fn merge(entries: &mut IndexMap<String, Value>, key: String, new: Value) {
    let entry = entries.entry(key).or_insert(json!({}));
    let size = |value: &Value| Node::root(value).leaves().concat().len();
    for (field, value) in new.as_object().into_iter().flatten() {
        if size(value) > size(&entry[field]) {
            entry[field] = value.clone();
        }
    }
}

impl<'a> States<'a> {
    pub fn new(user: User<'a>, observations: &[Observation]) -> Self {
        let (emails, contacts, pages, events, threads, texts) = Default::default();
        let mut states = Self { user, emails, contacts, pages, events, threads, texts };
        observations.iter().for_each(|observation| states.add(observation));
        states
    }

    fn add(&mut self, Observation { tool, input, output }: &Observation) {
        let app = [("Gmail", App::Mail), ("GoogleCalendar", App::Calendar), ("Messenger", App::Messenger)];
        let app = app.into_iter().chain(["Slack", "Facebook"].map(|kit| (kit, App::Messenger)));
        let app = app.into_iter().find(|(kit, _)| tool.starts_with(kit)).map_or(App::Notes, |(_, app)| app);
        // A search returns a list of records under some key, and a read returns one record.
        let lists =
            output.as_object().filter(|fields| fields.len() == 1).into_iter().flat_map(Map::values).chain([output]);
        let records = lists.filter_map(Value::as_array).next().map_or(std::slice::from_ref(output), Vec::as_slice);
        for record in records {
            let is_placed = match app {
                App::Mail => self.add_mail(record, input),
                App::Calendar => self.add_event(record),
                App::Messenger => self.add_message(tool, record, input),
                _ => self.add_page(record, input),
            };
            let texts = keyed_texts("id", record);
            // A profile or a transcript has no app of its own, and an id alone is not worth a page.
            if !is_placed && texts.iter().any(|(_, text)| text.contains(' ')) {
                let line =
                    |(key, text): &(String, String)| if key == "id" { text.clone() } else { format!("{key}: {text}") };
                let title = regex::regex!(r"(\p{Ll})(\p{Lu})").replace_all(tool, "$1 $2");
                let page = self.pages.entry(tool.clone()).or_insert(json!({"title": title}));
                page["content"] =
                    format!("{}\n\n{}", text(page, &["content"]), texts.iter().map(line).join("\n")).trim().into();
            }
            self.texts.extend(texts.into_iter().map(|(key, text)| (app, key, text)));
        }
    }

    fn add_mail(&mut self, record: &Value, input: &Value) -> bool {
        let (subject, body) = (text(record, &["subject"]), text(record, &["body", "content"]));
        if subject.is_empty() && body.is_empty() {
            let (name, address) = (text(record, &["name"]), text(record, &["email"]));
            let note = [text(record, &["remark"]), text(record, &["info"])].join("\n");
            let is_contact = !(name.is_empty() && address.is_empty());
            self.contacts.extend(is_contact.then(|| json!({"name": name, "address": address, "note": note.trim()})));
            return is_contact;
        }
        let attachment = |node: &Node| {
            let name =
                if node.value.is_object() { text(node.value, &["name", "filename"]) } else { node.leaves().concat() };
            (!name.is_empty()).then(|| json!({"name": name, "content": text(node.value, &["content"])}))
        };
        let [from, to, cc, bcc] = ["from", "to", "cc", "bcc"].map(|key| people(&record[key]));
        let time = text(record, &["timestamp", "time", "date"]);
        let id = [text(record, &["id", "email_id"]), text(input, &["email_id"]), format!("{subject} {time}")];
        // Mail about one subject with other people is another thread, which a reply must not quote.
        let correspondents =
            [&from, &to, &cc].into_iter().flatten().flat_map(|it| addresses(it)).sorted().dedup().join(" ");
        let topic = subject.rsplit("Re:").next().unwrap_or_default().trim();
        let email = json!({
            "from": from.join(", "), "to": to, "cc": cc, "bcc": bcc, "subject": subject, "body": body, "time": time,
            "attachments": Node::root(&record["attachments"]).elements().iter().filter_map(attachment).collect_vec(),
            "thread": format!("{topic} {correspondents}"),
        });
        merge(&mut self.emails, id.into_iter().find(|id| !id.is_empty()).unwrap_or_default(), email);
        true
    }

    fn add_page(&mut self, record: &Value, input: &Value) -> bool {
        let id = [text(record, &["id", "page_id"]), text(input, &["page_id"])].into_iter().find(|id| !id.is_empty());
        let [title, content] = [["title", "page_title"], ["content", "page_content"]]
            .map(|keys| Some(text(record, &keys)).filter(|it| !it.is_empty()).unwrap_or(text(input, &keys[1..])));
        if content.is_empty() && title.is_empty() {
            return false;
        }
        let key = id.unwrap_or(content.clone());
        // A search shows a part or a summary of a page, and reading it may show other words, so the page has both.
        let known = self.pages.get(&key).map(|page| text(page, &["content"])).unwrap_or_default();
        let is_other = !content.contains(&known) && !known.contains(&content);
        let content = if is_other { format!("{known}\n\n{content}") } else { content };
        merge(&mut self.pages, key, json!({"title": title, "content": content}));
        true
    }

    fn add_event(&mut self, record: &Value) -> bool {
        let title = text(record, &["event_name", "title", "name", "summary"]);
        let [start, end] = [["start_time", "start"], ["end_time", "end"]].map(|keys| text(record, &keys));
        let event = json!({
            "title": title, "start": start, "end": end, "location": text(record, &["location"]),
            "description": text(record, &["content", "description"]), "invitees": people(&record["attendees"]),
        });
        (!title.is_empty()).then(|| merge(&mut self.events, format!("{title} {start}"), event)).is_some()
    }

    fn add_message(&mut self, tool: &str, record: &Value, input: &Value) -> bool {
        let said = text(record, &["message", "content", "text"]);
        if said.is_empty() {
            return false;
        }
        let sender = text(record, &["sender_id", "from", "sender", "name"]);
        let is_post = tool.starts_with("Facebook");
        let places =
            [text(record, &["in", "chat_id", "recipient_id", "recipient"]), text(input, &["chat_id"]), sender.clone()];
        let thread = places.iter().find(|name| !name.is_empty() && !self.is_user(name)).or(places.last());
        let thread = thread.filter(|name| !name.is_empty()).map_or("Earlier messages", String::as_str);
        let thread = if is_post { POSTS } else { thread };
        let mut new = vec![json!({"sender": sender, "text": said, "time": text(record, &["time", "timestamp"])})];
        let comments = record["comments"].as_array().into_iter().flatten();
        new.extend(
            comments.map(|it| json!({"sender": text(it, &["name"]), "text": text(it, &["content"]), "time": ""})),
        );
        new.retain(|message| self.threads.values().flatten().all(|known| known != message));
        let known = self.threads.keys().find(|name| name.eq_ignore_ascii_case(thread)).cloned();
        self.threads.entry(known.unwrap_or(thread.to_owned())).or_default().extend(new);
        true
    }

    fn is_user(&self, name: &str) -> bool {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        [self.user.name, self.user.address].iter().any(|own| letters(own) == letters(name))
    }

    /// Everybody in the mailbox, the user apart.
    pub fn correspondents(&self) -> Vec<String> {
        let on_mail =
            self.emails.values().flat_map(|email| ["from", "to", "cc"].map(|key| people(&email[key]))).flatten();
        on_mail.chain(self.contacts.iter().flat_map(people)).filter(|person| !self.is_user(person)).collect()
    }

    /// The scenario's `initial_states`. `needed` is an app that must be there even if it is empty.
    pub fn finish(self, needed: App) -> Value {
        let thread = |(contact, mut messages): (String, Vec<Value>)| {
            let moment = |message: &Value| when::moment(&text(message, &["time"]));
            if messages.iter().all(|message| moment(message).is_some()) {
                messages.sort_by_key(moment);
            }
            json!({"contact": contact, "messages": messages})
        };
        let titled = |mut page: Value| {
            if page["title"].is_null() {
                page["title"] = clip(text(&page, &["content"]).lines().next().unwrap_or_default(), 40).into();
            }
            page
        };
        let mut apps = [
            (App::Messenger, json!({"threads": self.threads.into_iter().map(thread).collect_vec()})),
            (App::Calendar, json!({"events": self.events.into_values().collect_vec()})),
            (App::Mail, json!({"contacts": self.contacts, "messages": self.emails.into_values().collect_vec()})),
            (App::Notes, json!({"pages": self.pages.into_values().map(titled).collect_vec()})),
        ];
        let held = apps
            .iter()
            .flat_map(|(_, state)| keyed_texts("", state))
            .filter(|(key, _)| key != "thread")
            .map(|it| it.1)
            .join("\n");
        let mut states = Map::new();
        for (app, state) in &mut apps {
            let left = self.texts.iter().filter(|(of, _, text)| of == app && !held.contains(text)).unique();
            for (_, key, more) in left {
                state[MORE_DETAILS][key] = format!("{}\n{more}", text(&state[MORE_DETAILS], &[key])).trim().into();
            }
            if *app == needed || !Node::root(state).leaves().is_empty() {
                if *app == App::Mail {
                    state["address"] = self.user.address.into();
                }
                states.insert(format!("open_{}", app.info().key), state.take());
            }
        }
        states.into()
    }
}
