//! Reads the JSON arguments of a model's call, and builds the actions that several dialects share. Errors are worded
//! for the model.

use serde_json::Value;

use super::screen::Screen;
use crate::action::{Action, Button, Key, Target};
use crate::text::json;

/// A call's arguments, with the screen that its coordinates refer to.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub json: &'a Value,
    pub screen: &'a Screen,
}

impl<'a> Args<'a> {
    pub fn has(&self, name: &str) -> bool {
        !self.json[name].is_null()
    }

    pub fn text(&self, name: &str) -> Result<&'a str, String> {
        self.json[name].as_str().ok_or_else(|| format!("{name} must be a string"))
    }

    pub fn number(&self, name: &str) -> Result<f64, String> {
        number(&self.json[name]).ok_or_else(|| format!("{name} must be a number"))
    }

    pub fn number_or(&self, name: &str, default: f64) -> Result<f64, String> {
        if self.has(name) { self.number(name) } else { Ok(default) }
    }

    pub fn flag_or(&self, name: &str, default: bool) -> Result<bool, String> {
        let flag = if self.has(name) { json::flag(&self.json[name]) } else { Some(default) };
        flag.ok_or_else(|| format!("{name} must be true or false"))
    }

    pub fn numbers<const N: usize>(&self, name: &str) -> Result<[f64; N], String> {
        let numbers = self.json[name].as_array().and_then(|list| list.iter().map(number).collect::<Option<Vec<_>>>());
        numbers.and_then(|list| list.try_into().ok()).ok_or_else(|| format!("{name} must be a list of {N} numbers"))
    }

    /// A point given as two fields.
    pub fn point(&self, x: &str, y: &str) -> Result<Target, String> {
        self.screen.target(self.number(x)?, self.number(y)?)
    }

    /// A point given as `[x, y]`.
    pub fn pair(&self, name: &str) -> Result<Target, String> {
        let [x, y] = self.numbers(name)?;
        self.screen.target(x, y)
    }

    pub fn pair_or(&self, name: &str, default: Target) -> Result<Target, String> {
        if self.has(name) { self.pair(name) } else { Ok(default) }
    }

    /// A chord given as `"ctrl+a"` or as a list.
    pub fn keys(&self, name: &str) -> Result<Vec<Key>, String> {
        match &self.json[name] {
            Value::String(chord) => Key::chord(chord),
            Value::Array(names) => match names.as_slice() {
                [Value::String(chord)] => Key::chord(chord),
                _ => Key::chord_of(names.iter().map(|name| name.as_str().map_or_else(|| name.to_string(), Into::into))),
            },
            _ => Err(format!("{name} must name the keys")),
        }
    }

    /// The keys to hold during an action; usually none.
    pub fn held(&self, name: &str) -> Result<Vec<Key>, String> {
        let value = &self.json[name];
        if value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty) {
            return Ok(Vec::new());
        }
        self.keys(name)
    }
}

/// A reply in text, taken apart into the words before its calls, the calls, and the actions that they stand for.
pub struct Reading<'a> {
    pub thought: &'a str,
    pub said: &'a str,
    pub actions: Vec<Result<Action, String>>,
}

/// Small models often quote their numbers.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

/// The button and the number of clicks that an action's name stands for.
pub fn click_named(name: &str) -> Option<(Button, u8)> {
    match name {
        "click" | "left_click" | "click_at" | "left_single" => Some((Button::Left, 1)),
        "double_click" | "left_double" => Some((Button::Left, 2)),
        "triple_click" => Some((Button::Left, 3)),
        "right_click" | "right_single" => Some((Button::Right, 1)),
        "middle_click" => Some((Button::Middle, 1)),
        _ => None,
    }
}

/// Scrolls in a named direction, by `across` or `down` pixels of the page.
pub fn scroll(target: Target, direction: &str, (across, down): (f64, f64)) -> Result<Action, String> {
    let (dx, dy) = match direction.trim().to_lowercase().as_str() {
        "up" => (0.0, -down),
        "down" => (0.0, down),
        "left" => (-across, 0.0),
        "right" => (across, 0.0),
        _ => return Err(format!("{direction:?} is not a direction; use up, down, left or right")),
    };
    Ok(Action::Scroll { target, dx, dy })
}

pub fn wait(seconds: f64) -> Action {
    Action::Wait { ms: (seconds * 1000.0) as u64 }
}

/// `action`, with `keys` held down around it.
pub fn holding(keys: Vec<Key>, action: Action) -> Vec<Action> {
    let down = keys.iter().cloned().map(|key| Action::KeyDown { key });
    let up = keys.iter().rev().cloned().map(|key| Action::KeyUp { key });
    down.chain([action]).chain(up).collect()
}

/// Adds to the error of one action in a batch that the later ones were not run.
pub fn not_run(why: String) -> String {
    format!("{why}; that action and any after it were not run")
}

pub fn unknown<T>(action: &str) -> Result<T, String> {
    Err(format!("there is no action {action:?} here"))
}
