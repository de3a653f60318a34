//! The Qwen-VL format: calls of one function, `computer_use`, between `<tool_call>` tags.

use regex::regex;
use serde_json::{Map, Value, json};

use crate::action::{ASK_USER, Action, Target};
use crate::agent::dialect::args::{Args, Reading, click_named, unknown, wait};
use crate::agent::dialect::screen::Screen;
use crate::llm::ToolCall;
use crate::text::json;

const OPEN: &str = "<tool_call>";
const CLOSE: &str = "</tool_call>";
const PARAMETER: &str = "<parameter=";
const EXAMPLE: &str = r#"{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [40, 90]}}"#;

/// The function goes in the prompt, so that the server needs no tool parser.
pub fn how_to_act(screen: &Screen, can_ask: bool) -> String {
    let (width, height) = screen.space;
    let mut function = json!({"type": "function", "function": {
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
    let properties = &mut function["function"]["parameters"]["properties"];
    if let Some(actions) = properties["action"]["enum"].as_array_mut().filter(|_| can_ask) {
        actions.push(ASK_USER.into());
        properties["question"] =
            json!({"type": "string", "description": "For ask_user: the user answers, and you go on"});
    }
    format!(
        "Each turn you get a screenshot. You have this function:\n<tools>\n{function}\n</tools>\n\
         Note briefly what you see that you will need later, then call it like this:\n{OPEN}\n{EXAMPLE}\n{CLOSE}"
    )
}

/// A call that the server parsed, as the model wrote it.
pub fn as_text(call: &ToolCall) -> String {
    format!("{OPEN}\n{}\n{CLOSE}", json!({"name": call.name, "arguments": call.arguments}))
}

/// Reads every call. As in Qwen's own servers, the tags around a call may be missing or left open.
pub(super) fn read<'a>(reply: &'a str, screen: &Screen) -> Reading<'a> {
    let call_start = regex!(r#"<tool_call>|<function=|\{\s*["'](?:name|arguments|action)["']\s*:"#);
    let Some(first) = call_start.find(reply) else {
        return Reading { thought: "", said: reply, actions: vec![Err(format!("the reply has no {OPEN}"))] };
    };
    let (thought, said) = reply.split_at(first.start());
    let (mut actions, mut rest) = (Vec::new(), said);
    while let Some(start) = call_start.find(rest) {
        let call = rest[start.start()..].trim_start_matches(OPEN).trim_start();
        let Some((arguments, after)) = tagged_call(call).or_else(|| json_call(call)) else {
            actions.push(Err(format!("the call must be JSON like {EXAMPLE}")));
            break;
        };
        actions.push(action(Args { json: &arguments, screen }));
        rest = after;
    }
    Reading { thought, said, actions }
}

/// The arguments of a call in JSON, and the text after it.
fn json_call(text: &str) -> Option<(Value, &str)> {
    let text = text.trim_start_matches("```json").trim_start();
    let object = json::objects_in(text).into_iter().next().filter(|object| text.starts_with(object));
    // Without its last brace, a call still ends at its closing tag.
    let object = object.or_else(|| Some(text.split_once(CLOSE)?.0))?;
    let call = json::read_nearly_right(object).or_else(|_| json::read_nearly_right(&format!("{object}}}"))).ok()?;
    let arguments = json::arguments(call.get("arguments").or(call.get("parameters")).unwrap_or(&call));
    arguments.is_object().then_some((arguments, &text[object.len()..]))
}

/// The same for the `<function=NAME>` and `<parameter=NAME>` tags of later models.
fn tagged_call(text: &str) -> Option<(Value, &str)> {
    let mut rest = text.strip_prefix("<function=")?.split_once('>')?.1.trim_start();
    if rest.starts_with('{') {
        return json_call(rest);
    }
    let mut arguments = Map::new();
    while let Some(parameter) = rest.strip_prefix(PARAMETER) {
        let (name, after) = parameter.split_once('>')?;
        let own = after.split(PARAMETER).next()?;
        let length = ["</parameter>", "</function>", CLOSE].iter().find_map(|end| own.find(end)).unwrap_or(own.len());
        let (text, after) = after.split_at(length);
        let text = text.strip_prefix('\n').unwrap_or(text);
        let text = text.strip_suffix('\n').unwrap_or(text);
        let name = name.trim_matches([' ', '"', '\'']);
        let value = json::read_nearly_right(text).ok().filter(|_| name != "text");
        let value = value.unwrap_or_else(|| Value::from(if name == "text" { text } else { text.trim() }));
        // A second value would replace the first.
        if arguments.insert(name.to_owned(), value).is_some() {
            return None;
        }
        rest = after.trim_start_matches("</parameter>").trim_start();
    }
    Some((arguments.into(), rest))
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
        ASK_USER | "call_user" | "interact" => {
            Action::Ask { question: args.text("question").map_or_else(|_| words(), str::to_owned) }
        }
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
    fn near_misses_are_read_and_so_is_every_call_of_a_reply() {
        let press = || Ok(Action::Press { keys: crate::action::Key::chord("ctrl+a").unwrap() });
        for call in [
            "<function=computer_use><parameter=action>key</parameter><parameter=keys>['ctrl', 'a']</parameter></function>",
            "<function=computer_use>\n<parameter=action>\nkey\n<parameter=keys>\nctrl+a\n</function>\n</tool_call>",
            r#"{"name": "computer_use", "arguments": "{\"action\": \"key\", \"keys\": [\"ctrl\", \"a\"]}"}</tool_call>"#,
            "<tool_call>{'name': 'computer_use', 'arguments': {'action': 'key', 'keys': ['ctrl', 'a'],}}",
            r#"<tool_call>{"name": "computer_use", "arguments": {"action": "key", "keys": "ctrl+a"}</tool_call>"#,
        ] {
            assert_eq!(actions(&format!("Twice.\n{call}\n{call}")), [press(), press()], "{call}");
        }
    }

    #[test]
    fn a_tag_inside_typed_text_is_typed() {
        let text = "a <tool_call> b </tool_call>\nc";
        let json =
            format!(r#"<tool_call>{{"name": "f", "arguments": {{"action": "type", "text": "{text}"}}}}</tool_call>"#);
        let tags = format!("<function=f><parameter=action>type</parameter><parameter=text>{text}</parameter>");
        for call in [json, tags] {
            assert_eq!(actions(&call), [Ok(Action::Type { text: text.to_owned() })]);
        }
    }

    #[test]
    fn parameter_tags_read_like_json_and_typed_digits_stay_text() {
        let reply = "<tool_call>\n<function=computer_use>\n<parameter=action>\ntype\n</parameter>\n\
                     <parameter=text>\n42\n</parameter>\n</function>\n</tool_call>";
        assert_eq!(actions(reply), [Ok(Action::Type { text: "42".to_owned() })]);
    }
}
