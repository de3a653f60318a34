//! The messages of the Chrome DevTools Protocol (CDP).

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

/// A command, a reply or an event. Its content stays as it was written, so that it can be passed on unchanged.
#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub id: Option<i64>,
    pub method: Option<String>,
    pub params: Option<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
    pub error: Option<Value>,
    pub session_id: Option<String>,
}

/// An event with untyped parameters, so that a newer Chromium's fields cannot break it.
#[derive(Debug)]
pub struct Event {
    pub method: String,
    pub params: Value,
}

impl Message {
    /// The event that this message is, if it is one and can be read.
    pub fn event(&self) -> Option<Event> {
        let params = self.params.as_ref().map_or("null", |params| params.get());
        Some(Event { method: self.method.clone()?, params: serde_json::from_str(params).ok()? })
    }
}
