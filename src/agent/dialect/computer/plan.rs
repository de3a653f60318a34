//! What one call of a vendor's computer tool asks for, in a form that is the same for every vendor.

use serde_json::{Map, Value};

use crate::action::{Action, Point};
use crate::env::Effect;

/// The result of a call that was skipped. Anthropic prescribes this wording, and it suits the other vendors too.
pub const NOT_EXECUTED: &str = "Not executed: an earlier computer action in this turn failed.";

/// What one call asks for.
#[derive(Default)]
pub struct Plan {
    pub actions: Vec<Action>,
    /// Why the call, or the part of it after `actions`, could not be read.
    pub invalid: Option<String>,
    pub wants: Wants,
    /// The vendor's warnings, which must be acknowledged to go on.
    pub checks: Vec<String>,
    /// The vendor's verdict that the call must not run.
    pub blocked: Option<String>,
    /// For the call's result: the acknowledgement of `checks`.
    pub vendor_fields: Map<String, Value>,
}

/// What a call's result should hold.
#[derive(Default)]
pub enum Wants {
    #[default]
    Nothing,
    Screenshot,
    Zoom([Point; 2]),
    Cursor,
}

impl Plan {
    pub fn add(&mut self, actions: Result<Vec<Action>, String>) {
        match actions {
            _ if self.invalid.is_some() => {}
            Ok(actions) => self.actions.extend(actions),
            Err(why) => self.invalid = Some(why),
        }
    }

    /// Why the call did not go through, given what came of its actions.
    pub fn failure(&self, effects: &[&Effect]) -> Option<String> {
        (effects.iter().find_map(|effect| effect.error.clone()))
            .or_else(|| (effects.len() < self.actions.len()).then(|| NOT_EXECUTED.to_owned()))
            .or_else(|| self.invalid.clone())
    }
}
