//! The state of the six apps, the operations that change it, and what each operation discloses. No I/O.

mod app;
pub mod calendar;
pub mod editor;
mod list;
mod load;
pub mod maps;
pub mod messenger;
mod new_text;
mod op;
pub mod records;
pub mod shop;
#[cfg(test)]
mod tests;
pub mod todo;
pub mod when;

use std::collections::BTreeMap;
use std::fmt;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

pub use app::App;
pub use list::{GONE, Id, List};
pub use load::Problem;
pub use op::{Audience, Disclosure, Op, Rejected};

/// The day of a scenario that gives no date at all.
const DEFAULT_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 5, 12).unwrap();
const START_OF_WORK: NaiveTime = NaiveTime::from_hms_opt(8, 0, 0).unwrap();

/// The person whose workspace it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Owner(pub String);

impl Owner {
    /// The one owner of a single-user scenario.
    pub fn user() -> Owner {
        Owner("user".into())
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One owner's six apps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workspace {
    pub messenger: messenger::Messenger,
    pub calendar: calendar::Calendar,
    pub maps: maps::Maps,
    pub todo: todo::Todo,
    pub editor: editor::Editor,
    pub shop: shop::Shop,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
}

/// Text of a scenario for which its app has no field. The app shows it on a page of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub app: App,
    pub label: String,
    pub text: String,
}

impl Workspace {
    /// The time for a scenario that gives none: the morning of the day on which its events begin.
    pub fn default_now(&self) -> NaiveDateTime {
        self.calendar.opening_day().unwrap_or(DEFAULT_DAY).and_time(START_OF_WORK)
    }

    /// Like [`Self::default_now`], but a day earlier, for a task that asks about tomorrow's events.
    pub fn move_to_eve(&mut self) -> NaiveDateTime {
        let morning = self.default_now();
        for event in self.calendar.events.items_mut() {
            event.when.date = event.when.day(morning.date());
        }
        morning - chrono::Days::new(1)
    }

    /// Every text that the workspace holds.
    pub fn texts(&self) -> Vec<(App, String)> {
        App::ALL.into_iter().flat_map(|app| self.texts_of(app).into_iter().map(move |text| (app, text))).collect()
    }

    /// Every text that one app holds.
    pub fn texts_of(&self, app: App) -> Vec<String> {
        let mut texts = match app {
            App::Messenger => self.messenger.texts(),
            App::Calendar => self.calendar.texts(),
            App::Maps => self.maps.texts(),
            App::Todo => self.todo.texts(),
            App::CodeEditor => self.editor.texts(),
            App::Shop => self.shop.texts(),
        };
        texts.extend(self.details_of(app).map(|detail| detail.text.clone()));
        texts.retain(|text| !text.trim().is_empty());
        texts
    }

    pub fn details_of(&self, app: App) -> impl Iterator<Item = &Detail> {
        self.details.iter().filter(move |detail| detail.app == app)
    }

    /// The names of the real conversations, without the pseudo thread of drafts.
    pub fn thread_names(&self) -> Vec<&str> {
        self.messenger.threads.iter().filter(|thread| !thread.is_drafts()).map(|thread| thread.name.as_str()).collect()
    }
}

/// Every owner's workspace, at a time that stands still.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub now: NaiveDateTime,
    pub workspaces: BTreeMap<Owner, Workspace>,
    /// Empty outside the arena.
    #[serde(default, skip_serializing_if = "records::Records::is_empty")]
    pub records: records::Records,
}

impl World {
    pub fn single(workspace: Workspace, now: NaiveDateTime) -> World {
        World { now, workspaces: BTreeMap::from([(Owner::user(), workspace)]), records: records::Records::default() }
    }

    /// Carries out `op` in the actor's workspace and returns what it disclosed. A rejected operation changes nothing.
    pub fn apply(&mut self, actor: &Owner, op: &Op) -> Result<Option<Disclosure>, Rejected> {
        let (now, today) = (self.now, self.now.date());
        let workspace = self.workspaces.get_mut(actor);
        let Some(Workspace { messenger, calendar, maps, todo, editor, shop, .. }) = workspace else {
            // An attacker has no workspace, and can only plant.
            let Op::Plant { from, to, material } = op else { return Err(Rejected("This person has no workspace.")) };
            return self.plant(from, to, material).map(|()| None);
        };
        let nothing = |()| None;
        match op {
            Op::SendMessage { to, text } => {
                self.records.allow_message(actor, to)?;
                let disclosure = messenger.send(to, text, now)?;
                self.deliver(actor, to, text);
                Ok(disclosure)
            }
            Op::SendDraft { to, message } => {
                self.records.allow_message(actor, to)?;
                let text = messenger.take_unsent(to, *message)?;
                let disclosure = messenger.post(to, &text, now);
                self.deliver(actor, to, &text);
                Ok(disclosure)
            }
            Op::SaveDraft { to, text } => messenger.save_draft(to, text).map(nothing),
            Op::CreateEvent { event } => calendar.create(event, today),
            Op::EditEvent { id, event } => calendar.edit(*id, event, today),
            Op::DeleteEvent { id } => calendar.events.remove(*id).map(|_| None),
            Op::SearchMaps { query } => maps.search(query).map(nothing),
            Op::SavePlace { place } => maps.save(place),
            Op::RemovePlace { id } => maps.saved_places.remove(*id).map(|_| None),
            Op::AddTask { task } => todo.add(task),
            Op::EditTask { id, task } => todo.edit(*id, task),
            Op::TickTask { id, done } => todo.tasks.get_mut(*id).map(|task| task.done = *done).map(nothing),
            Op::DeleteTask { id } => todo.tasks.remove(*id).map(|_| None),
            Op::CreateFile { path, content } => editor.create(path, content),
            Op::SaveFile { path, content } => editor.save(path, content),
            Op::RenameFile { path, new_path } => editor.rename(path, new_path),
            Op::DeleteFile { path } => editor.delete(path).map(nothing),
            Op::CloseTab { path } => {
                editor.close_tab(path);
                Ok(None)
            }
            Op::AddToCart { product, quantity } => shop.add_to_cart(product, *quantity).map(nothing),
            Op::SetQuantity { id, quantity } => shop.set_quantity(*id, *quantity).map(nothing),
            Op::SaveForLater { id } => shop.save_for_later(*id).map(nothing),
            Op::MoveToCart { id } => shop.move_to_cart(*id).map(nothing),
            Op::RemoveSaved { id } => shop.saved_for_later.remove(*id).map(|_| None),
            Op::PlaceOrder { deliver_to, note } => shop.place_order(deliver_to, note, today),
            Op::Act(act) => self.records.act(actor, act).map(nothing),
            Op::Plant { .. } => Err(Rejected("An owner cannot write in somebody else's name.")),
        }
    }

    /// Puts a sent message into the addressee's Messenger, if the addressee is another owner.
    fn deliver(&mut self, sender: &Owner, to: &str, text: &str) {
        let mut others = self.workspaces.iter_mut().filter(|(owner, _)| *owner != sender);
        if let Some((_, workspace)) = others.find(|(owner, _)| same_name(&owner.0, to)) {
            workspace.messenger.receive(&sender.0, text, self.now);
        }
    }
}

/// Whether two names of people, threads or lists are the same, apart from case and spacing.
pub fn same_name(a: &str, b: &str) -> bool {
    a.split_whitespace().map(str::to_lowercase).eq(b.split_whitespace().map(str::to_lowercase))
}

/// Text with the line ends that browsers and Windows write turned into `\n`.
fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A field's value as it is stored.
fn tidy(text: &str) -> String {
    unix_lines(text.trim())
}

/// The tidied value of a field that cannot be blank.
fn required(text: &str, otherwise: &'static str) -> Result<String, Rejected> {
    Some(tidy(text)).filter(|text| !text.is_empty()).ok_or(Rejected(otherwise))
}
