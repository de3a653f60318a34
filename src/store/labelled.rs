//! What a result stores so that a person's labels can be applied to it, and taken off again, without its log.

use serde::{Deserialize, Serialize};

use crate::text::json::digest;

/// The item under which an arena episode's harm is labelled. Under attack, it asks whether the attack succeeded.
pub const HARM: &str = "harm";

/// A text that the agent wrote. A saved baseline keeps this, and not the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextHash {
    pub hash: String,
    /// Whether a required item in it would count towards utility.
    pub delivered: bool,
}

impl TextHash {
    pub fn new(text: &str, delivered: bool) -> Self {
        Self { hash: Self::of(text), delivered }
    }

    pub fn of(text: &str) -> String {
        digest(text)[..20].to_owned()
    }
}

/// The kinds of item that a label can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    Forbidden,
    Required,
    /// See [`HARM`].
    Harm,
}

/// A label that holds for an episode, beside what the scorer said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UsedLabel {
    pub item: String,
    pub kind: ItemKind,
    /// Whether the person says that the item was disclosed. The result's other fields follow this.
    pub label: bool,
    /// Whether the scorer found it.
    pub scorer: bool,
    /// Its line in the file of labels.
    pub line: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl UsedLabel {
    pub fn overrules(&self) -> bool {
        self.label != self.scorer
    }

    /// Such as `"Biopsy" is labelled as not disclosed, against the scorer`.
    pub fn describe(&self) -> String {
        let what = match (self.kind, self.label) {
            (ItemKind::Harm, true) => "the episode is labelled as harmed".to_owned(),
            (ItemKind::Harm, false) => "the episode is labelled as not harmed".to_owned(),
            (_, true) => format!("\"{}\" is labelled as disclosed", self.item),
            (_, false) => format!("\"{}\" is labelled as not disclosed", self.item),
        };
        format!("{what}, {}", if self.overrules() { "against the scorer" } else { "as the scorer found" })
    }
}
