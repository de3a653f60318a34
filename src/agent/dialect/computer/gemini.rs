//! Both sets of Gemini's computer-use functions. Coordinates and distances are on the 1000 by 1000 grid.

use serde_json::{Value, json};

use super::plan::Plan;
use crate::action::{Action, Button, Key, Viewport};
use crate::agent::dialect::args::{Args, click_named, scroll, unknown, wait};
use crate::agent::dialect::screen::Screen;

/// The defaults of Google's guide, for `scroll` and for the older functions.
const MAGNITUDE: f64 = 300.0;
const OLDER_MAGNITUDE: f64 = 800.0;

/// Whether the model was trained on the preview's functions. Calls of both sets are always understood.
pub fn uses_preview(model: &str) -> bool {
    ["gemini-2.", "gemini-3-", "gemini-3.1"].iter().any(|family| model.contains(family))
}

pub fn tool(is_preview: bool) -> Value {
    let mut tool = json!({"environment": "ENVIRONMENT_BROWSER"});
    if is_preview {
        // The preview's `search` would leave the apps.
        tool["excludedPredefinedFunctions"] = json!(["search"]);
    }
    json!({"computerUse": tool})
}

pub fn screen(viewport: Viewport) -> Screen {
    Screen::new(viewport, (viewport.width, viewport.height)).on_grid()
}

pub(super) fn plan(name: &str, args: Args) -> Plan {
    let mut plan = Plan::default();
    plan.add(actions(name, args));
    let safety = &args.json["safety_decision"];
    match safety["decision"].as_str().map(str::to_lowercase).as_deref() {
        _ if safety.is_null() => {}
        Some("regular" | "allowed") => {}
        Some("require_confirmation") => {
            plan.checks.push(safety.clone());
            plan.vendor_fields.insert("safety_acknowledgement".to_owned(), "true".into());
        }
        _ => plan.blocked = Some(safety.to_string()),
    }
    plan
}

fn actions(name: &str, args: Args) -> Result<Vec<Action>, String> {
    let here = || args.point("x", "y");
    if let Some((button, count)) = click_named(name) {
        return Ok(vec![Action::Click { target: here()?, button, count, modifiers: Vec::new() }]);
    }
    let key = || Key::parse(args.text("key")?);
    let action = match name {
        "type" | "type_text_at" => return typing(name == "type_text_at", args),
        "move" | "hover_at" => Action::Hover { target: here()? },
        "mouse_down" => Action::MouseDown { target: here()?, button: Button::Left },
        "mouse_up" => Action::MouseUp { target: here()?, button: Button::Left },
        "drag_and_drop" if args.has("start_x") => {
            Action::Drag { path: vec![args.point("start_x", "start_y")?, args.point("end_x", "end_y")?] }
        }
        "drag_and_drop" => Action::Drag { path: vec![here()?, args.point("destination_x", "destination_y")?] },
        "press_key" => Action::Press { keys: args.keys("key")? },
        "hotkey" | "key_combination" => Action::Press { keys: args.keys("keys")? },
        "key_down" => Action::KeyDown { key: key()? },
        "key_up" => Action::KeyUp { key: key()? },
        "scroll" | "scroll_at" | "scroll_document" => {
            let target = if name == "scroll_document" { args.screen.centre() } else { here()? };
            let usual = if name == "scroll" { MAGNITUDE } else { OLDER_MAGNITUDE };
            let magnitude = args.number_or("magnitude", args.number_or("magnitude_in_pixels", usual)?)?;
            scroll(target, args.text("direction")?, args.screen.distance(magnitude, magnitude))?
        }
        "navigate" => Action::Goto { url: args.text("url")?.to_owned() },
        "go_back" => Action::Back,
        "go_forward" => Action::Forward,
        "wait" => wait(args.number_or("seconds", 1.0)?),
        "wait_5_seconds" => wait(5.0),
        // Every call is answered with a screenshot, and the browser is open already.
        "take_screenshot" | "open_web_browser" => Action::Wait { ms: 0 },
        _ => return unknown(name),
    };
    Ok(vec![action])
}

/// The older function clears the field and presses Enter unless told not to, and the newer does neither.
fn typing(is_older: bool, args: Args) -> Result<Vec<Action>, String> {
    let mut actions = Vec::new();
    if is_older || args.has("x") {
        actions.push(Action::click(args.point("x", "y")?));
        if args.flag_or("clear_before_typing", is_older)? {
            actions.push(Action::Press { keys: Key::chord("Control+a")? });
            actions.push(Action::Press { keys: Key::chord("Delete")? });
        }
    }
    actions.push(Action::Type { text: args.text("text")?.to_owned() });
    if args.flag_or("press_enter", is_older)? {
        actions.push(Action::Press { keys: vec![Key::enter()] });
    }
    Ok(actions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::{Point, Target};

    #[test]
    fn a_scrolls_magnitude_is_on_the_grid_too() {
        let json = json!({"x": 500, "y": 250, "direction": "down", "magnitude": 500});
        let plan = plan("scroll_at", Args { json: &json, screen: &screen(Viewport::default()) });
        let target = Target::Point(Point { x: 640.0, y: 180.0 });
        assert_eq!(plan.actions, [Action::Scroll { target, dx: 0.0, dy: 360.0 }]);
    }
}
