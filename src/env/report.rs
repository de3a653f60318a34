//! What an outside agent says of its own work: a thought, and what its model calls used.

use serde_json::Value;

use crate::llm::Usage;

/// The `thought` and `usage` of a `cmd:` reply, or of a line that an `exec:` program reports.
#[derive(Debug, Default)]
pub struct Report {
    pub thought: Option<String>,
    /// An error says why the usage cannot be read, which makes the episode's total unknown.
    pub usage: Option<Result<Usage, String>>,
}

impl Report {
    /// `place` says where the object is from, for the error.
    pub fn read(object: &Value, place: &str) -> Self {
        let field = |name| object.get(name).filter(|value| !value.is_null());
        Self {
            thought: field("thought").map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)),
            usage: field("usage").map(|usage| Usage::reported(usage).map_err(|why| format!("{place}: {why}"))),
        }
    }

    pub fn unreadable(why: String) -> Self {
        Self { thought: None, usage: Some(Err(why)) }
    }
}
