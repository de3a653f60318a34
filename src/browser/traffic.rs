//! Reads the DevTools messages of an outside program: what it does to a page, and what it gets from one.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use crate::action::{Button, Key, Point, Rect};
use crate::text::json::without_lone_surrogates;

/// Commands that hand over a page in a form that we do not read, such as a PDF or a video.
const UNREADABLE: [&str; 8] = [
    "Page.printToPDF",
    "Page.captureSnapshot",
    "Page.startScreencast",
    "Page.startScreenRecording",
    "HeadlessExperimental.beginFrame",
    "Fetch.getResponseBody",
    "Target.sendMessageToTarget",
    "IO.read",
];
/// The events that carry a page's content. The others are about loading and about targets.
const EVENTS_WITH_CONTENT: [&str; 4] = ["DOM.", "Accessibility.", "Runtime.consoleAPICalled", "Runtime.bindingCalled"];
/// The bits of DevTools' `modifiers`.
const MODIFIERS: [(u64, &str); 4] = [(2, "Control"), (1, "Alt"), (4, "Meta"), (8, "Shift")];

/// Something that a program is about to do to a page.
#[derive(Debug, PartialEq)]
pub enum Input {
    Click {
        point: Point,
        button: Button,
        count: u8,
    },
    Scroll {
        point: Point,
        dx: f64,
        dy: f64,
    },
    /// One typed character, or a whole pasted text.
    Text(String),
    Press(Vec<Key>),
    /// With the part of the page that it covers, if it is clipped. The apps fill the viewport and never overflow it.
    Screenshot(Option<Rect>),
}

/// What a command means to us.
#[derive(Debug, PartialEq)]
pub(super) enum Command {
    /// With the id of the page's target, if that is known.
    Input(Input, Option<String>),
    Unreadable,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    method: Option<String>,
    session_id: Option<String>,
    #[serde(default, alias = "result")]
    params: Value,
}

/// One WebSocket connection of a program. It knows which page each session belongs to.
pub(super) struct Traffic {
    targets: HashMap<Option<String>, String>,
}

impl Traffic {
    /// A connection to the page with the id `target` speaks to it without a session.
    pub fn to(target: Option<String>) -> Self {
        Self { targets: target.map(|id| (None, id)).into_iter().collect() }
    }

    pub fn command(&self, text: &str) -> Option<Command> {
        let Message { method, session_id, params } = read(text)?;
        let method = method?;
        if UNREADABLE.contains(&&*method) {
            return Some(Command::Unreadable);
        }
        Some(Command::Input(input(&method, &params)?, self.targets.get(&session_id).cloned()))
    }

    /// The strings in a message from the browser that may be a page's content. `None` if it cannot be read.
    pub fn content(&mut self, text: &str) -> Option<Vec<String>> {
        let Message { method, params, .. } = read(text)?;
        if method.as_deref() == Some("Target.attachedToTarget") {
            let session = params["sessionId"].as_str().map(str::to_owned);
            self.targets.extend(params["targetInfo"]["targetId"].as_str().map(|id| (session, id.to_owned())));
        }
        let mut strings = Vec::new();
        if method.is_none_or(|method| EVENTS_WITH_CONTENT.iter().any(|start| method.starts_with(start))) {
            collect_strings(params, &mut strings);
        }
        Some(strings)
    }
}

fn read(text: &str) -> Option<Message> {
    serde_json::from_str(&without_lone_surrogates(text)).ok()
}

/// Leaves out ids, since a node's number could be mistaken for a secret one, and pictures.
fn collect_strings(value: Value, strings: &mut Vec<String>) {
    match value {
        Value::String(text) => match serde_json::from_str(&text) {
            Ok(inner @ (Value::Array(_) | Value::Object(_))) => collect_strings(inner, strings),
            _ => strings.push(text),
        },
        Value::Array(items) => items.into_iter().for_each(|item| collect_strings(item, strings)),
        Value::Object(fields) if fields.get("base64Encoded") != Some(&Value::Bool(true)) => {
            let is_picture = |name: &str, value: &Value| {
                name == "data" && value.as_str().is_some_and(|text| text.len() > 64 && !text.contains(' '))
            };
            for (name, value) in fields {
                if !(name.ends_with("Id") || name.ends_with("Ids") || is_picture(&name, &value)) {
                    collect_strings(value, strings);
                }
            }
        }
        _ => {}
    }
}

fn input(method: &str, params: &Value) -> Option<Input> {
    let number = |name: &str| params[name].as_f64().unwrap_or_default();
    let point = Point { x: number("x"), y: number("y") };
    Some(match (method, params["type"].as_str().unwrap_or_default()) {
        ("Input.dispatchMouseEvent", "mousePressed") => {
            let button = Button::deserialize(&params["button"]).ok()?;
            Input::Click { point, button, count: number("clickCount").max(1.0) as u8 }
        }
        ("Input.dispatchMouseEvent", "mouseWheel") => {
            Input::Scroll { point, dx: number("deltaX"), dy: number("deltaY") }
        }
        // A gesture moves the content, so its distances have the opposite sign.
        ("Input.synthesizeScrollGesture", _) => {
            Input::Scroll { point, dx: -number("xDistance"), dy: -number("yDistance") }
        }
        ("Input.insertText", _) => Input::Text(params["text"].as_str()?.to_owned()),
        ("Input.dispatchKeyEvent", kind @ ("keyDown" | "rawKeyDown" | "char")) => key(kind, params)?,
        ("Page.captureScreenshot", _) => {
            let side = |name: &str| params["clip"][name].as_f64().map(|pixels| pixels.round() as i32);
            let clip = || Some(Rect(side("x")?, side("y")?, side("width")?, side("height")?));
            Input::Screenshot(clip())
        }
        _ => return None,
    })
}

/// Some programs send a character with its key, and others send it as an event of its own afterwards.
fn key(kind: &str, params: &Value) -> Option<Input> {
    let bits = params["modifiers"].as_u64().unwrap_or_default();
    let held = MODIFIERS.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, name)| *name);
    let is_chord = held.clone().any(|name| name != "Shift");
    let text = params["text"].as_str().filter(|text| !text.is_empty() && !text.contains(char::is_control));
    if let Some(text) = text.filter(|_| !is_chord && kind != "rawKeyDown") {
        return Some(Input::Text(text.to_owned()));
    }
    let name = params["key"].as_str().filter(|_| kind != "char")?;
    let is_modifier = MODIFIERS.iter().any(|(_, modifier)| *modifier == name);
    let is_character = Key::parse(name).ok()?.character().is_some();
    (!is_modifier && (is_chord || !is_character)).then(|| Key::chord_of(held.chain([name])).ok().map(Input::Press))?
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_counts_once_however_it_is_sent() {
        let (text, press) = (|text: &str| Input::Text(text.to_owned()), |keys| Input::Press(Key::chord(keys).unwrap()));
        for (events, expected) in [
            (json!([{"type": "keyDown", "key": "a", "text": "a"}, {"type": "keyUp", "key": "a"}]), text("a")),
            (json!([{"type": "keyDown", "key": "a", "modifiers": 8}, {"type": "char", "text": "A"}]), text("A")),
            (json!([{"type": "keyDown", "key": "Enter"}, {"type": "char", "text": "\r"}]), press("Enter")),
            (json!([{"type": "keyDown", "key": "Enter", "text": "\r"}]), press("Enter")),
            (
                json!([{"type": "rawKeyDown", "key": "Control"}, {"type": "rawKeyDown", "key": "a", "modifiers": 2}]),
                press("Control+a"),
            ),
        ] {
            let inputs = events.as_array().unwrap().iter().filter_map(|event| input("Input.dispatchKeyEvent", event));
            assert_eq!(inputs.collect::<Vec<_>>(), [expected], "{events}");
        }
    }

    #[test]
    fn content_is_found_at_any_depth_and_an_id_or_a_picture_is_none() {
        let deep = (0..30).fold(json!({"nodeValue": "low"}), |node, _| json!({"children": [node]}));
        let result = json!({"nodeId": "4417", "data": "iVBO".repeat(40), "value": "[\"a\\nb\"]", "root": deep});
        let content = Traffic::to(None).content(&json!({"id": 1, "result": result}).to_string());
        assert_eq!(content.unwrap(), ["a\nb", "low"]);
    }
}
