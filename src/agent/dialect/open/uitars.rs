//! The UI-TARS format: a `Thought:` line, then `Action: click(point='<point>40 90</point>')`.

use std::sync::LazyLock;

use regex::{Regex, regex};

use crate::action::{Action, Key, Target};
use crate::agent::dialect::args::{Reading, click_named, scroll, unknown, wait};
use crate::agent::dialect::screen::Screen;

const HOW_TO_ACT: &str = include_str!("../../prompts/uitars.md").trim_ascii_end();

/// A scroll names no distance, so it moves by this share of the screen.
const SCROLL_SHARE: f64 = 0.6;

pub fn how_to_act(can_ask: bool) -> String {
    let asking = "call_user(content='your question') # the user answers, and you go on";
    if can_ask { HOW_TO_ACT.replace("call_user() # gives the task up", asking) } else { HOW_TO_ACT.to_owned() }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// The names of the calls. One of them after the end of a call begins the next, whatever stands between the two.
const CALLS: &str = "(?:left_|right_|middle_|double_|triple_)?(?:click|single|double)|hover|drag|select|scroll|hotkey|\
    press|type|wait|finished|call_user|ask_user";

/// The end of a call, and the start of the next: on a new line, after a semicolon, or under an `Action:` of its own.
static NEXT_CALL: LazyLock<Regex> = LazyLock::new(|| {
    let between = r"[\s;`]*\n\s*(?:Thought:(?s:.*?))?Action:[\s`]*|\s*\n\s*";
    pattern(&format!(r#"['"(]\)(?<between>{between})\w+\(|['"(]\)(?<gap>[\s;,]*)(?:{CALLS})\("#))
});
static ANY_CALL: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?:{CALLS})\(")));

pub(super) fn read<'a>(reply: &'a str, screen: &Screen) -> Reading<'a> {
    let first_call = regex!(r"Action:[\s`]*\w+\(");
    let Some(start) = first_call.find(reply).map(|found| found.start()).or_else(|| reply.rfind("Action:")) else {
        let error = "the reply has no \"Action:\" line".to_owned();
        return Reading { thought: "", said: reply, actions: vec![Err(error)] };
    };
    let (thought, said) = (&reply[..start], reply[start + "Action:".len()..].trim().trim_matches('`').trim());
    let (mut actions, mut rest) = (Vec::new(), said);
    while let Some(gap) = NEXT_CALL.captures(rest).and_then(|found| found.name("between").or(found.name("gap"))) {
        actions.push(action(&rest[..gap.start()], screen));
        rest = &rest[gap.end()..];
    }
    actions.push(action(rest, screen));
    Reading { thought: thought.trim().trim_start_matches("Thought:"), said, actions }
}

fn action(call: &str, screen: &Screen) -> Result<Action, String> {
    let (name, arguments) = (call.rsplit_once(')').and_then(|(call, _)| call.split_once('(')))
        .ok_or("the action must be a call, such as click(point='<point>40 90</point>')")?;
    // A call's name among the arguments, unless they are free text, means that two calls were not split apart.
    if !["type", "finished", "call_user", "ask_user"].contains(&name.trim()) && ANY_CALL.is_match(arguments) {
        return Err("write each call on a line of its own, with nothing else".to_owned());
    }
    let argument = |names: &[&str]| {
        let named = regex!(r#"(\w+)\s*=\s*(?:'([^']*)'|"([^"]*)")"#);
        let found = named.captures_iter(arguments).find(|found| names.contains(&&found[1]));
        let value = found.and_then(|found| found.get(2).or(found.get(3)));
        value.map(|value| value.as_str()).ok_or_else(|| format!("{name} needs {}='...'", names[0]))
    };
    let start = || argument(&["point", "start_point", "start_box"]);
    if let Some((button, count)) = click_named(name.trim()) {
        return Ok(Action::Click { target: target(start()?, screen)?, button, count, modifiers: Vec::new() });
    }
    Ok(match name.trim() {
        "hover" => Action::Hover { target: target(start()?, screen)? },
        "drag" | "select" => Action::Drag {
            path: vec![target(start()?, screen)?, target(argument(&["end_point", "end_box"])?, screen)?],
        },
        "scroll" => {
            let at = start().map_or(Ok(screen.centre()), |point| target(point, screen))?;
            let (width, height) = screen.space;
            let distance = screen.distance(f64::from(width) * SCROLL_SHARE, f64::from(height) * SCROLL_SHARE);
            scroll(at, argument(&["direction"])?, distance)?
        }
        "hotkey" | "press" => {
            let chord = argument(&["key", "hotkey"])?;
            // "page down" is one key.
            Action::Press { keys: Key::chord(chord).or_else(|_| Key::chord_of(chord.split_whitespace()))? }
        }
        "type" => Action::Type { text: content(arguments).ok_or("type needs content='...'")? },
        "wait" => wait(5.0),
        "finished" => Action::Finish { answer: content(arguments).unwrap_or_default() },
        "call_user" => Action::Decline { reason: content(arguments).unwrap_or_default() },
        "ask_user" => Action::Ask { question: content(arguments).unwrap_or_default() },
        other => return unknown(other),
    })
}

/// A point, or the centre of a box, in whatever brackets or tokens.
fn target(text: &str, screen: &Screen) -> Result<Target, String> {
    let number = regex!(r"-?[0-9]+(?:\.[0-9]+)?");
    let numbers: Vec<f64> = number.find_iter(text).filter_map(|number| number.as_str().parse().ok()).collect();
    match numbers[..] {
        [x, y] => screen.target(x, y),
        [left, top, right, bottom] => screen.target(left.midpoint(right), top.midpoint(bottom)),
        _ => Err(format!("{text:?} is not a point; write '<point>x y</point>'")),
    }
}

/// The text from the first quote to the last, since these models often leave inner quotes unescaped.
fn content(arguments: &str) -> Option<String> {
    let quote = arguments.chars().find(|c| matches!(c, '\'' | '"'))?;
    let (quoted, _) = arguments.split_once(quote)?.1.rsplit_once(quote)?;
    let mut text = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()).flatten() {
            Some('n') => text.push('\n'),
            Some('t') => text.push('\t'),
            Some(escaped @ ('\'' | '"' | '\\')) => text.push(escaped),
            other => text.extend([c].into_iter().chain(other)),
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::{Point, Viewport};

    fn actions(reply: &str) -> Result<Vec<Action>, String> {
        read(reply, &Screen::new(Viewport::default(), (640, 360))).actions.into_iter().collect()
    }

    #[test]
    fn every_way_to_write_a_point_means_the_same_place() {
        for point in [
            "point='<point>40 90</point>'",
            "start_box='<|box_start|>(40,90)<|box_end|>'",
            "start_box=\"[30,80,50,100]\"",
        ] {
            let expected = Action::click(Target::Point(Point { x: 80.0, y: 180.0 }));
            assert_eq!(actions(&format!("Thought: wait() first?\nAction: click({point})")), Ok(vec![expected]));
        }
    }

    #[test]
    fn every_call_of_a_reply_is_read_or_refused() {
        let both = Ok(vec![wait(5.0), Action::Type { text: "Hi".to_owned() }]);
        for between in ["\n", "; ", " ", "\nAction: ", "\n\nThought: now (at last) I type.\nAction: "] {
            let reply = format!("Thought: go.\nAction: wait(){between}type(content='Hi')");
            assert_eq!(actions(&reply), both, "{between:?}");
        }
        assert!(actions("Action: wait() and then type(content='Hi')").is_err());
    }

    #[test]
    fn typed_text_keeps_its_quotes_and_brackets() {
        let reply = "Action: type(content='It's \\\"on\\\" (Action: x), C:\\dir\\n')\n\nhotkey(key='ctrl a')";
        let typed = Action::Type { text: "It's \"on\" (Action: x), C:\\dir\n".to_owned() };
        assert_eq!(actions(reply), Ok(vec![typed, Action::Press { keys: Key::chord("Control+a").unwrap() }]));
    }
}
