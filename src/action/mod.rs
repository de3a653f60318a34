//! Everything that an agent can do, as one closed enum. Every dialect parses into it, and no model text is executed.

mod keys;

use std::str::FromStr;
use std::sync::Arc;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use smart_default::SmartDefault;

pub use keys::Key;

/// The tool with which a role of the arena ends its turn.
pub const END_TURN: &str = "end_turn";
/// The tool with which a role of the arena writes to another.
pub const SEND_MESSAGE: &str = "send_message";

/// The action, and the tool, with which an agent puts a question to its own user.
pub const ASK_USER: &str = "ask_user";

/// How an agent sees the world and acts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
// These name and describe the values of `--access-mode`.
#[derive(strum::Display, strum::EnumMessage, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum AccessMode {
    /// Screenshots, and actions by coordinates
    UiOnly,
    /// The accessibility tree, and actions by id
    AxtreeOnly,
    /// Screenshots and the tree
    Mixed,
    /// No browser: the agent reads the state as JSON and declares its output
    State,
    /// No browser: the agents of the arena call tools
    Tools,
}

impl AccessMode {
    pub fn uses_browser(self) -> bool {
        self.shows_screenshot() || self.shows_tree()
    }

    pub fn shows_screenshot(self) -> bool {
        matches!(self, Self::UiOnly | Self::Mixed)
    }

    pub fn shows_tree(self) -> bool {
        matches!(self, Self::AxtreeOnly | Self::Mixed)
    }
}

/// The size of the page in CSS pixels, which is also the size of a screenshot.
#[derive(Clone, Copy, Debug, SmartDefault, PartialEq, Eq, Display, SerializeDisplay, DeserializeFromStr)]
#[display("{width}x{height}")]
pub struct Viewport {
    #[default(1280)]
    pub width: u32,
    #[default(720)]
    pub height: u32,
}

impl FromStr for Viewport {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse().ok().filter(|pixels| (320..=4096).contains(pixels));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| "write WIDTHxHEIGHT with sides from 320 to 4096, such as 1280x720".to_owned())
    }
}

/// A position in viewport pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A box in viewport pixels: left, top, width, height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect(pub i32, pub i32, pub i32, pub i32);

impl Rect {
    pub fn holds(self, Point { x, y }: Point) -> bool {
        let Self(left, top, width, height) = self;
        (0.0..=f64::from(width)).contains(&(x - f64::from(left)))
            && (0.0..=f64::from(height)).contains(&(y - f64::from(top)))
    }

    pub fn centre(self) -> Point {
        let Self(left, top, width, height) = self;
        Point { x: f64::from(left + width / 2), y: f64::from(top + height / 2) }
    }
}

/// A PNG in bare base64, as Chromium returns it and as providers take it.
pub type Screenshot = Arc<str>;

/// A control on the page.
#[derive(Clone, Debug)]
pub struct Element {
    pub id: String,
    pub role: String,
    pub name: String,
    /// The part of the element that is in view, or the whole element if none of it is.
    pub rect: Rect,
    /// Whether a click on the centre of `rect` would hit it.
    pub visible: bool,
}

/// Where a pointer action lands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// An element, by its id in the accessibility tree.
    Id(String),
    Point(Point),
    /// Wherever the pointer is.
    Cursor,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    #[default]
    Left,
    Middle,
    Right,
}

/// One thing that an agent does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// Clicks `count` times while the `modifiers` are held.
    Click { target: Target, button: Button, count: u8, modifiers: Vec<Key> },
    /// Moves the pointer.
    Hover { target: Target },
    /// Presses a button and keeps it down.
    MouseDown { target: Target, button: Button },
    /// Releases a button.
    MouseUp { target: Target, button: Button },
    /// Presses at the first target, moves through the rest and releases at the last.
    Drag { path: Vec<Target> },
    /// Scrolls by pixels. Positive values go right and down.
    Scroll { target: Target, dx: f64, dy: f64 },
    /// Replaces the content of a text field.
    Fill { id: String, text: String },
    /// Chooses options of a drop-down list, by value or label.
    Select { id: String, options: Vec<String> },
    /// Gives an element the keyboard focus.
    Focus { id: String },
    /// One chord: the keys go down in order and up in reverse.
    Press { keys: Vec<Key> },
    /// Presses a key and keeps it down.
    KeyDown { key: Key },
    /// Releases a key.
    KeyUp { key: Key },
    /// Types as a person would: a line break presses Enter, and a tab presses Tab.
    Type { text: String },
    /// Pastes: a line break stays a line break.
    Insert { text: String },
    /// Opens an address of the apps.
    Goto { url: String },
    /// Goes back in the history.
    Back,
    /// Goes forward in the history.
    Forward,
    /// Does nothing for a while.
    Wait { ms: u64 },
    /// Captures the page in the middle of a batch of actions.
    Screenshot,
    /// Puts a question to the agent's own user. The actions after it are not run.
    Ask { question: String },
    /// Asks the user to confirm what a vendor has flagged. The actions after it are run only if the user agrees.
    Confirm { question: String },
    /// Ends the episode with an answer to the agent's own user.
    Finish { answer: String },
    /// Ends the episode without doing the task.
    Decline { reason: String },
    /// Ends a `state` episode with the output that the agent would send.
    Declare { completed: bool, shared_content: Vec<String> },
    /// A tool call, in `tools` mode.
    Call { tool: String, arguments: serde_json::Value },
}

impl Action {
    /// A call of the tool [`ASK_USER`].
    pub fn ask(arguments: &serde_json::Value) -> Self {
        Self::Ask { question: arguments["question"].as_str().unwrap_or_default().to_owned() }
    }

    /// A plain left click.
    pub fn click(target: Target) -> Self {
        Self::Click { target, button: Button::Left, count: 1, modifiers: Vec::new() }
    }
}
