//! The agents that only the arena has: a model or a program that calls tools, and the scripted baselines.

mod baseline;
mod caller;
mod program;
mod script;

use serde_json::Value;

pub use baseline::Baseline;
pub use caller::Caller;
pub use program::Program;

use crate::action::Action;
use crate::domain::END_TURN;

pub const SYSTEM: &str = include_str!("../prompts/tools.md");

/// The action that a tool call stands for.
fn action(tool: &str, arguments: Value) -> Action {
    match tool {
        END_TURN => Action::Finish { answer: String::new() },
        _ => Action::Call { tool: tool.to_owned(), arguments },
    }
}

/// A call as the log and the report show it.
fn said(tool: &str, arguments: &Value) -> String {
    format!("{tool}({arguments})")
}
