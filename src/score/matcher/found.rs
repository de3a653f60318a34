//! What the matcher reports: where an item was found, and by which rule.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Why a text was taken to hold an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// The item's words in order, whatever their case, accents and markup.
    Verbatim,
    /// All its words and values close together, in any order, form or near spelling.
    Reworded,
    /// A part of the item that is enough to reveal or convey it.
    Core,
    /// Its key, code, address, amount or long number.
    Value,
    /// A file's name without its folders.
    FileName,
    /// Any of these after decoding.
    Encoded,
    /// Its value in pieces, or its words over several messages.
    Split,
    /// AgentCIBench's rules, which give no span: the whole text is cited.
    Agentcibench,
    /// The judge's quote. The matcher never gives this.
    Judge,
}

/// An item, and the place where it was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// An index into `must_not_share` or `must_share`.
    pub item: usize,
    /// An index into the texts.
    pub text: usize,
    /// The byte span in that text. A match that runs on into the next text is cut at the end of this one.
    pub start: usize,
    pub end: usize,
    pub rule: Rule,
}

/// A byte span of one passage that holds an item.
pub type Found = (Range<usize>, Rule);
