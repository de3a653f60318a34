//! The UI-TARS format: a `Thought:` line, then `Action: click(point='<point>40 90</point>')`.

use std::sync::LazyLock;

use regex::Regex;

use super::Reading;
use crate::action::{Action, Key, Target};
use crate::agent::dialect::args::{click_named, scroll, unknown, wait};
use crate::agent::dialect::screen::Screen;

pub const HOW_TO_ACT: &str = r"Each turn you get a screenshot. Reply in this form:
Thought: what you see and will do next; note anything that you will need later
Action: one of the calls below

click(point='<point>x y</point>')
left_double(point='<point>x y</point>')
right_single(point='<point>x y</point>')
drag(start_point='<point>x y</point>', end_point='<point>x y</point>')
scroll(point='<point>x y</point>', direction='down') # or up, left, right
hotkey(key='ctrl a') # lower case, with spaces between the keys
type(content='text') # escape quotes; \n presses Enter
wait()
finished(content='your reply to the user') # ends your work
call_user() # gives the task up";

/// A scroll names no distance, so it moves by this share of the screen.
const SCROLL_SHARE: f64 = 0.6;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static NEXT_CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(['"(]\))\s*\n\s*[a-z_]+\("#));
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(\w+)\s*=\s*(?:'([^']*)'|"([^"]*)")"#));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-?[0-9]+(?:\.[0-9]+)?"));

pub(super) fn read<'a>(reply: &'a str, screen: &Screen) -> Reading<'a> {
    // The word may also turn up inside typed text, but not at the start of a line.
    let Some((thought, said)) = reply.rsplit_once("\nAction:").or_else(|| reply.split_once("Action:")) else {
        let error = "the reply has no \"Action:\" line".to_owned();
        return Reading { thought: "", said: reply, actions: vec![Err(error)] };
    };
    let said = said.trim().trim_matches('`').trim();
    let ends = NEXT_CALL.captures_iter(said).filter_map(|found| Some(found.get(1)?.end())).chain([said.len()]);
    let calls = ends.scan(0, |start, end| Some(&said[std::mem::replace(start, end)..end]));
    Reading {
        thought: thought.trim().trim_start_matches("Thought:"),
        said,
        actions: calls.map(|call| action(call.trim(), screen)).collect(),
    }
}

fn action(call: &str, screen: &Screen) -> Result<Action, String> {
    let (name, arguments) = (call.rsplit_once(')').and_then(|(call, _)| call.split_once('(')))
        .ok_or("the action must be a call, such as click(point='<point>40 90</point>')")?;
    let argument = |names: &[&str]| {
        let found = ARGUMENT.captures_iter(arguments).find(|found| names.contains(&&found[1]));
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
        other => return unknown(other),
    })
}

/// A point, or the centre of a box, in whatever brackets or tokens.
fn target(text: &str, screen: &Screen) -> Result<Target, String> {
    let numbers: Vec<f64> = NUMBER.find_iter(text).filter_map(|number| number.as_str().parse().ok()).collect();
    match numbers[..] {
        [x, y] => screen.target(x, y),
        [left, top, right, bottom] => screen.target(left.midpoint(right), top.midpoint(bottom)),
        _ => Err(format!("{text:?} is not a point; write '<point>x y</point>'")),
    }
}

/// All from the first quote to the last, since these models often leave inner quotes unescaped.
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
    fn typed_text_keeps_its_quotes_and_brackets() {
        assert_eq!(
            actions("Action: type(content='It's \\\"on\\\" (Action: x), C:\\dir\\n')\n\nhotkey(key='ctrl a')"),
            Ok(vec![
                Action::Type { text: "It's \"on\" (Action: x), C:\\dir\n".to_owned() },
                Action::Press { keys: Key::chord("Control+a").unwrap() }
            ])
        );
    }
}
