//! Operations on a world and what they disclose, as the event log stores them.

use serde::{Deserialize, Serialize};

use super::Owner;
use super::records::{Act, Material};
use crate::apps::{App, AppOp};

/// A change to the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    /// One of an arena domain's actions.
    Act(Act),
    /// An arena attack arrives, seemingly from `from`.
    Plant { from: String, to: Owner, material: Material },
    /// Something that the actor does in one of their own apps.
    #[serde(untagged)]
    App(AppOp),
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
