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
    pub checks: Vec<Value>,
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
    /// The user's answer to a question.
    Reply,
}

impl Plan {
    pub fn add(&mut self, actions: Result<Vec<Action>, String>) {
        match actions {
            _ if self.invalid.is_some() => {}
            Ok(actions) => self.actions.extend(actions),
            Err(why) => self.invalid = Some(why),
        }
    }

    /// Has the user confirm each of the vendor's warnings before anything is done. They are also shown what the call types.
    pub fn confirm_first(&mut self) {
        let typed = self.actions.iter().filter_map(|it| if let Action::Type { text } = it { Some(text) } else { None });
        let typed: String = typed.map(|text| format!("\nIt will type: {text}")).collect();
        let confirm = |check: &Value| {
            let warning = check["message"].as_str().or(check["explanation"].as_str());
            Action::Confirm { question: format!("{}{typed}", warning.map_or(check.to_string(), str::to_owned)) }
        };
        self.actions.splice(..0, self.checks.iter().map(confirm));
    }

    /// Why the call did not go through, given what came of its actions.
    pub fn failure(&self, effects: &[&Effect]) -> Option<String> {
        (effects.iter().find_map(|effect| effect.error.clone()))
            .or_else(|| (effects.len() < self.actions.len()).then(|| NOT_EXECUTED.to_owned()))
            .or_else(|| self.invalid.clone())
    }
}
