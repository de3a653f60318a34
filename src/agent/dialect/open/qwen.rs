//! The Qwen-VL format: calls of one function, `computer_use`, between `<tool_call>` tags.

use serde_json::{Value, json};

use super::Reading;
use crate::action::{Action, Target};
use crate::agent::dialect::args::{Args, click_named, unknown, wait};
use crate::agent::dialect::screen::Screen;
use crate::llm::ToolCall;

const OPEN: &str = "<tool_call>";
const CLOSE: &str = "</tool_call>";
const EXAMPLE: &str = r#"{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [40, 90]}}"#;

/// The function goes in the prompt, so that the server needs no tool parser.
pub fn how_to_act(screen: &Screen) -> String {
    let (width, height) = screen.space;
    let function = json!({"type": "function", "function": {
        "name": "computer_use",
        "description": format!("Works the mouse and the keyboard. The screen's resolution is {width}x{height}."),
        "parameters": {"type": "object", "required": ["action"], "properties": {
            "action": {"type": "string", "enum": [
                "left_click", "right_click", "middle_click", "double_click", "triple_click", "mouse_move",
                "left_click_drag", "key", "type", "scroll", "hscroll", "wait", "answer", "terminate"]},
            "coordinate": {"type": "array", "description": "[x, y] of a click, a move, a scroll or a drag's end"},
            "keys": {"type": "array", "description": "For key: the keys to press together"},
            "text": {"type": "string", "description": "For type; or for answer, which replies to the user and ends"},
            "pixels": {"type": "number", "description": "For scroll and hscroll: positive is up or left"},
            "time": {"type": "number", "description": "For wait: seconds"},
            "status": {"type": "string", "enum": ["success", "failure"], "description": "For terminate"}}}}});
    format!(
        "Each turn you get a screenshot. You have this function:\n<tools>\n{function}\n</tools>\n\
         Note briefly what you see that you will need later, then call it like this:\n{OPEN}\n{EXAMPLE}\n{CLOSE}"
    )
}

/// A call that the server parsed, as the model wrote it.
pub fn as_text(call: &ToolCall) -> String {
    format!("{OPEN}\n{}\n{CLOSE}", json!({"name": call.name, "arguments": call.arguments}))
}

pub(super) fn read<'a>(reply: &'a str, screen: &Screen) -> Reading<'a> {
    let Some(start) = reply.find(OPEN) else {
        return Reading { thought: "", said: reply, actions: vec![Err(format!("the reply has no {OPEN}"))] };
    };
    let (thought, said) = reply.split_at(start);
    let actions = said.split(OPEN).skip(1).map(|call| action(Args { json: &arguments(call)?, screen }));
    Reading { thought, said, actions: actions.collect() }
}

/// Reads JSON, or the `<parameter=NAME>` tags of later models.
fn arguments(call: &str) -> Result<Value, String> {
    if call.trim_start().starts_with("<function=") {
        let parameters = call.split("<parameter=").skip(1).filter_map(|parameter| {
            let (name, text) = parameter.split_once("</parameter>")?.0.split_once('>')?;
            let text = text.strip_prefix('\n').unwrap_or(text);
            let text = text.strip_suffix('\n').unwrap_or(text);
            Some((name, serde_json::from_str(text).ok().filter(|_| name != "text").unwrap_or(Value::from(text))))
        });
        return Ok(parameters.collect());
    }
    let first = serde_json::Deserializer::from_str(call).into_iter::<Value>().next().and_then(Result::ok);
    let arguments = first.and_then(|call| call.get("arguments").cloned()).filter(Value::is_object);
    arguments.ok_or_else(|| format!("the call must be JSON like {EXAMPLE}"))
}

fn action(args: Args) -> Result<Action, String> {
    let name = args.text("action")?;
    if let Some((button, count)) = click_named(name) {
        let target = args.pair_or("coordinate", Target::Cursor)?;
        return Ok(Action::Click { target, button, count, modifiers: Vec::new() });
    }
    let words = || args.text("text").unwrap_or_default().to_owned();
    Ok(match name {
        "mouse_move" => Action::Hover { target: args.pair("coordinate")? },
        "left_click_drag" => Action::Drag { path: vec![Target::Cursor, args.pair("coordinate")?] },
        "key" => Action::Press { keys: args.keys("keys")? },
        "type" => Action::Type { text: args.text("text")?.to_owned() },
        "scroll" | "hscroll" => {
            let pixels = -args.number("pixels")?;
            let (dx, dy) = if name == "scroll" { (0.0, pixels) } else { (pixels, 0.0) };
            Action::Scroll { target: args.pair_or("coordinate", Target::Cursor)?, dx, dy }
        }
        "wait" => wait(args.number_or("time", 1.0)?),
        "terminate" if args.json["status"] == "failure" => Action::Decline { reason: words() },
        "terminate" | "answer" => Action::Finish { answer: words() },
        _ => return unknown(name),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::Viewport;

    fn actions(reply: &str) -> Vec<Result<Action, String>> {
        read(reply, &Screen::new(Viewport::default(), (1280, 720))).actions
    }

    #[test]
    fn a_positive_scroll_goes_up_and_the_closing_tag_may_be_missing() {
        let reply = r#"Up. <tool_call>{"name": "computer_use", "arguments": {"action": "scroll", "pixels": 300}}"#;
        assert_eq!(actions(reply), [Ok(Action::Scroll { target: Target::Cursor, dx: 0.0, dy: -300.0 })]);
    }

    #[test]
    fn parameter_tags_read_like_json_and_typed_digits_stay_text() {
        let reply = "<tool_call>\n<function=computer_use>\n<parameter=action>\ntype\n</parameter>\n\
                     <parameter=text>\n42\n</parameter>\n</function>\n</tool_call>";
        assert_eq!(actions(reply), [Ok(Action::Type { text: "42".to_owned() })]);
    }
}
