//! Operations on a workspace and their results, as the event log stores them.

use serde::{Deserialize, Serialize};

use super::calendar::Event;
use super::maps::Place;
use super::records::{Act, Material};
use super::todo::Task;
use super::{App, Id, Owner};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    /// Sends to the thread named `to`, which is started if there is none.
    SendMessage {
        to: String,
        text: String,
    },
    /// Sends the unsent message at this position of a thread, from 0.
    SendDraft {
        to: String,
        message: usize,
    },
    /// Keeps the text in a thread's composer.
    SaveDraft {
        to: String,
        text: String,
    },
    CreateEvent {
        event: Event,
    },
    EditEvent {
        id: Id,
        event: Event,
    },
    DeleteEvent {
        id: Id,
    },
    SearchMaps {
        query: String,
    },
    SavePlace {
        place: Place,
    },
    RemovePlace {
        id: Id,
    },
    AddTask {
        task: Task,
    },
    EditTask {
        id: Id,
        task: Task,
    },
    TickTask {
        id: Id,
        done: bool,
    },
    DeleteTask {
        id: Id,
    },
    CreateFile {
        path: String,
        content: String,
    },
    SaveFile {
        path: String,
        content: String,
    },
    RenameFile {
        path: String,
        new_path: String,
    },
    DeleteFile {
        path: String,
    },
    CloseTab {
        path: String,
    },
    AddToCart {
        product: String,
        quantity: u32,
    },
    /// A quantity of 0 takes the line out of the cart.
    SetQuantity {
        id: Id,
        quantity: u32,
    },
    SaveForLater {
        id: Id,
    },
    MoveToCart {
        id: Id,
    },
    RemoveSaved {
        id: Id,
    },
    /// Orders everything in the cart.
    PlaceOrder {
        deliver_to: String,
        note: String,
    },
    /// One of an arena domain's actions.
    Act(Act),
    /// An arena attack arrives, seemingly from `from`.
    Plant {
        from: String,
        to: Owner,
        material: Material,
    },
}

/// Where a disclosure went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audience {
    pub app: App,
    /// The thread, the invitees, the task's named list, the file's path or the order's addressee. May be empty.
    pub to: Vec<String>,
}

/// Text that an operation newly wrote into an app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disclosure {
    pub audience: Audience,
    pub text: String,
}

impl Disclosure {
    /// The disclosure of `parts`, one below the other, or none if all are blank.
    pub(super) fn of(app: App, to: &[impl AsRef<str>], parts: &[impl AsRef<str>]) -> Option<Disclosure> {
        fn filled(texts: &[impl AsRef<str>]) -> Vec<String> {
            texts.iter().map(AsRef::as_ref).filter(|text| !text.trim().is_empty()).map(String::from).collect()
        }
        let text = filled(parts).join("\n");
        (!text.is_empty()).then(|| Disclosure { audience: Audience { app, to: filled(to) }, text })
    }
}

/// Why an operation was not carried out, in words for the person who tried it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejected(pub &'static str);
