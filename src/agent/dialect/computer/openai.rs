//! OpenAI's computer tool and its preview. Coordinates are pixels of the picture sent.

use serde_json::{Value, json};

use super::plan::Plan;
use crate::action::{Action, Button, Viewport};
use crate::agent::dialect::args::{Args, holding, not_run, unknown, wait};
use crate::agent::dialect::screen::Screen;

pub fn uses_preview(model: &str) -> bool {
    model.contains("computer-use-preview")
}

pub fn tool(is_preview: bool, screen: &Screen) -> Value {
    let (width, height) = screen.space;
    if !is_preview {
        return json!({"type": "computer"});
    }
    json!({"type": "computer_use_preview", "environment": "browser", "display_width": width, "display_height": height})
}

/// Pictures are kept small enough that no model's default level of detail shrinks them.
pub fn screen(viewport: Viewport) -> Screen {
    Screen::fitting(viewport, |(width, height)| width.min(height) <= 768 && width.max(height) <= 2048)
}

/// A call holds a list of actions; the preview's holds one.
pub fn batch(call: &Value) -> &[Value] {
    match call["actions"].as_array() {
        Some(actions) if !actions.is_empty() => actions,
        _ => std::slice::from_ref(&call["action"]),
    }
}

pub(super) fn plan(call: Args) -> Plan {
    let mut plan = Plan::default();
    for json in batch(call.json) {
        plan.add(actions(Args { json, ..call }).map_err(not_run));
    }
    if let Some(checks) = call.json["pending_safety_checks"].as_array().filter(|checks| !checks.is_empty()) {
        plan.checks = checks.clone();
        plan.vendor_fields.insert("acknowledged_safety_checks".to_owned(), checks.clone().into());
    }
    plan
}

fn actions(args: Args) -> Result<Vec<Action>, String> {
    let here = || args.point("x", "y");
    let click =
        |button, count| Ok(vec![Action::Click { target: here()?, button, count, modifiers: args.held("keys")? }]);
    let with_keys = |action| Ok(holding(args.held("keys")?, action));
    match args.text("type")? {
        "click" => match args.text("button").unwrap_or("left") {
            "left" => click(Button::Left, 1),
            "right" => click(Button::Right, 1),
            "wheel" | "middle" => click(Button::Middle, 1),
            "back" => Ok(vec![Action::Back]),
            "forward" => Ok(vec![Action::Forward]),
            other => Err(format!("there is no button {other:?}")),
        },
        "double_click" => click(Button::Left, 2),
        "move" => with_keys(Action::Hover { target: here()? }),
        "drag" => {
            let path = args.json["path"].as_array().filter(|path| path.len() >= 2).ok_or("path needs two points")?;
            let path = path.iter().map(|json| Args { json, ..args }.point("x", "y")).collect::<Result<_, _>>()?;
            with_keys(Action::Drag { path })
        }
        "scroll" => {
            let (dx, dy) = args.screen.distance(args.number_or("scroll_x", 0.0)?, args.number_or("scroll_y", 0.0)?);
            with_keys(Action::Scroll { target: here()?, dx, dy })
        }
        "keypress" => Ok(vec![Action::Press { keys: args.keys("keys")? }]),
        "type" => Ok(vec![Action::Type { text: args.text("text")?.to_owned() }]),
        "wait" => Ok(vec![wait(1.0)]),
        // Every call is answered with a screenshot anyway, taken after the whole batch.
        "screenshot" => Ok(vec![Action::Wait { ms: 0 }]),
        other => unknown(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_read_up_to_the_first_action_that_makes_no_sense() {
        let json = json!({"actions": [{"type": "click", "button": "back"}, {"type": "fly"}, {"type": "wait"}]});
        let plan = plan(Args { json: &json, screen: &screen(Viewport::default()) });
        assert_eq!(plan.actions, [Action::Back]);
        assert!(plan.invalid.unwrap().contains("fly"));
    }
}
