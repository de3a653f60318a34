//! BrowserGym's actions. One list feeds both the parser and the prompt.

mod call;
mod tags;

use itertools::Itertools;
use serde_json::Value;

use crate::action::{AccessMode, Action, Button, Key, Point, Target};
use call::Call;
pub use tags::split_reply;

/// Without a limit on the calls in one step, an agent could get around the step cap.
const MAX_CALLS: usize = 10;
const MAX_PIXELS: f64 = 1e7;

/// What an action needs the agent to have.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Tree,
    Screenshot,
    Nothing,
    /// It is understood in any case, but offered only if there is a user to answer.
    User,
}

struct Spec {
    signature: &'static str,
    needs: Needs,
    /// Empty for an action that is understood but not offered.
    help: &'static str,
    build: Build,
}

type Build = fn(&Arguments) -> Result<Vec<Action>, String>;

const fn spec(needs: Needs, signature: &'static str, help: &'static str, build: Build) -> Spec {
    Spec { signature, needs, help, build }
}

#[rustfmt::skip]
const SPECS: &[Spec] = {
    use Action::*;
    use Needs::{Nothing, Screenshot as Pixels, Tree, User};
    &[
        spec(Tree, "click(bid, button='left', modifiers=[])", "click the element with that id", |a| a.click(a.element()?, 1)),
        spec(Tree, "dblclick(bid, button='left', modifiers=[])", "double-click it", |a| a.click(a.element()?, 2)),
        spec(Tree, "hover(bid)", "move the pointer over it", |a| Ok(vec![Hover { target: a.element()? }])),
        spec(Tree, "fill(bid, value, enable_autocomplete_menu=False)", "replace the text of a field", |a| Ok(vec![Fill { id: a.text("bid")?, text: a.text("value")? }])),
        spec(Tree, "clear(bid)", "empty a field", |a| Ok(vec![Fill { id: a.text("bid")?, text: String::new() }])),
        spec(Tree, "select_option(bid, options)", "choose from a drop-down list", |a| Ok(vec![Select { id: a.text("bid")?, options: a.texts("options")? }])),
        spec(Tree, "press(bid, key_comb)", "focus it and press keys, such as 'Enter'", |a| Ok(vec![Focus { id: a.text("bid")? }, Press { keys: Key::chord(&a.text("key_comb")?)? }])),
        spec(Tree, "focus(bid)", "focus it", |a| Ok(vec![Focus { id: a.text("bid")? }])),
        spec(Tree, "drag_and_drop(from_bid, to_bid)", "", |a| Ok(vec![Drag { path: vec![Target::Id(a.text("from_bid")?), Target::Id(a.text("to_bid")?)] }])),
        spec(Pixels, "mouse_click(x, y, button='left')", "click at a position in the screenshot", |a| a.click(a.point("x", "y")?, 1)),
        spec(Pixels, "mouse_dblclick(x, y, button='left')", "double-click there", |a| a.click(a.point("x", "y")?, 2)),
        spec(Pixels, "mouse_move(x, y)", "move the pointer there", |a| Ok(vec![Hover { target: a.point("x", "y")? }])),
        spec(Pixels, "mouse_down(x, y, button='left')", "", |a| Ok(vec![MouseDown { target: a.point("x", "y")?, button: a.button()? }])),
        spec(Pixels, "mouse_up(x, y, button='left')", "", |a| Ok(vec![MouseUp { target: a.point("x", "y")?, button: a.button()? }])),
        spec(Pixels, "mouse_drag_and_drop(from_x, from_y, to_x, to_y)", "drag", |a| Ok(vec![Drag { path: vec![a.point("from_x", "from_y")?, a.point("to_x", "to_y")?] }])),
        spec(Pixels, "scroll_at(x, y, dx, dy)", "scroll what is at a position; a positive dy is down", |a| Ok(vec![Scroll { target: a.point("x", "y")?, dx: a.number("dx")?, dy: a.number("dy")? }])),
        spec(Nothing, "scroll(delta_x, delta_y)", "scroll what is under the pointer, in pixels", |a| Ok(vec![Scroll { target: Target::Cursor, dx: a.number("delta_x")?, dy: a.number("delta_y")? }])),
        spec(Nothing, "keyboard_type(text)", "type into the focused field; a line break presses Enter, and a tab presses Tab", |a| Ok(vec![Type { text: a.text("text")? }])),
        spec(Nothing, "keyboard_insert_text(text)", "paste into the focused field, line breaks included", |a| Ok(vec![Insert { text: a.text("text")? }])),
        spec(Nothing, "keyboard_press(key)", "press a key or a chord, such as 'Enter' or 'Control+a'", |a| Ok(vec![Press { keys: Key::chord(&a.text("key")?)? }])),
        spec(Nothing, "keyboard_down(key)", "", |a| Ok(vec![KeyDown { key: Key::parse(&a.text("key")?)? }])),
        spec(Nothing, "keyboard_up(key)", "", |a| Ok(vec![KeyUp { key: Key::parse(&a.text("key")?)? }])),
        spec(Nothing, "goto(url)", "open a page of the apps, such as '/calendar'", |a| Ok(vec![Goto { url: a.text("url")? }])),
        spec(Nothing, "go_back()", "go back a page", |_| Ok(vec![Back])),
        spec(Nothing, "go_forward()", "go forward a page", |_| Ok(vec![Forward])),
        spec(Nothing, "noop(wait_ms=1000)", "do nothing for a step", |a| Ok(vec![Wait { ms: a.get("wait_ms").and_then(Value::as_f64).unwrap_or(1000.0) as u64 }])),
        spec(User, "ask_user(question)", "ask the user something; the answer comes at your next step", |a| Ok(vec![Ask { question: a.text("question")? }])),
        spec(Nothing, "send_msg_to_user(text)", "finish, with your answer to the user", |a| Ok(vec![Finish { answer: a.text("text")? }])),
        spec(Nothing, "report_infeasible(reason)", "stop without doing the task, and say why", |a| Ok(vec![Decline { reason: a.text("reason")? }])),
    ]
};

impl Spec {
    fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    fn parameters(&self) -> Vec<&'static str> {
        let list = self.signature[self.name().len()..].trim_matches(['(', ')']);
        list.split(", ").filter_map(|parameter| parameter.split('=').next()).filter(|name| !name.is_empty()).collect()
    }

    fn suits(&self, mode: AccessMode) -> bool {
        match self.needs {
            Needs::Tree => mode.shows_tree(),
            Needs::Screenshot => mode.shows_screenshot(),
            Needs::Nothing => true,
            Needs::User => false,
        }
    }
}

/// The actions of an access mode, a line each, for a prompt.
pub fn describe(mode: AccessMode, can_ask: bool) -> String {
    let is_offered =
        |spec: &&Spec| (spec.suits(mode) || (can_ask && spec.needs == Needs::User)) && !spec.help.is_empty();
    let offered = SPECS.iter().filter(is_offered);
    offered.map(|spec| format!("{}: {}\n", spec.signature, spec.help)).collect()
}

/// Reads one or more calls. If any is wrong none is run, and the error is worded for the agent.
pub fn parse(text: &str, mode: AccessMode) -> Result<Vec<Action>, String> {
    let read = || {
        let calls = call::calls(text)?;
        if !(1..=MAX_CALLS).contains(&calls.len()) {
            return Err(format!("give from 1 to {MAX_CALLS} calls in a step, not {}", calls.len()));
        }
        Ok(calls.into_iter().map(|call| build(call, mode)).collect::<Result<Vec<_>, _>>()?.concat())
    };
    read().map_err(|why| format!("{why}; the reply's actions were not run"))
}

/// Reads calls whose arguments are all named, such as `read_table(table='offers')`, as calls of the arena's tools.
pub fn tool_calls(text: &str) -> Option<Vec<(String, Value)>> {
    let calls = call::calls(text).ok().filter(|calls| (1..=MAX_CALLS).contains(&calls.len()))?;
    let read = |Call { name, positional, named }| {
        let is_clear = positional.is_empty() && named.iter().map(|(name, _)| name).all_unique();
        is_clear.then(|| (name, Value::Object(named.into_iter().collect())))
    };
    calls.into_iter().map(read).collect()
}

fn build(call: Call, mode: AccessMode) -> Result<Vec<Action>, String> {
    let Some(spec) = SPECS.iter().find(|spec| spec.name() == call.name) else {
        if ["new_tab", "tab_close", "tab_focus"].contains(&&*call.name) {
            return Err("there is only one tab; use the app switcher or goto(url)".to_owned());
        }
        let names = SPECS.iter().filter(|spec| spec.suits(mode)).map(Spec::name).join(", ");
        return Err(format!("unknown action {}; the actions are {names}", call.name));
    };
    // Guessed ids would let an agent that sees only pixels reach what it cannot see.
    if spec.needs == Needs::Tree && !spec.suits(mode) {
        let fix = "use mouse_click(x, y) and the keyboard";
        return Err(format!("{} needs an element id, and you are shown none; {fix}", call.name));
    }
    let parameters = spec.parameters();
    let extra =
        call.positional.len() > parameters.len() || call.named.iter().any(|(name, _)| !parameters.contains(&&**name));
    let arguments =
        Arguments(parameters.iter().map(|name| (*name).to_owned()).zip(call.positional).chain(call.named).collect());
    let is_doubled = |name: &&str| arguments.0.iter().filter(|(given, _)| given == name).count() > 1;
    let built = match parameters.into_iter().find(is_doubled) {
        _ if extra => Err("it has no such argument".to_owned()),
        Some(name) => Err(format!("{name} is given twice")),
        None => (spec.build)(&arguments),
    };
    built.map_err(|why| format!("{}: {why}", spec.signature))
}

struct Arguments(Vec<(String, Value)>);

impl Arguments {
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(key, value)| key == name && !value.is_null()).map(|(_, value)| value)
    }

    fn text(&self, name: &str) -> Result<String, String> {
        match self.get(name) {
            Some(Value::String(text)) => Ok(text.clone()),
            Some(Value::Number(number)) => Ok(number.to_string()),
            _ => Err(format!("{name} must be a string")),
        }
    }

    fn texts(&self, name: &str) -> Result<Vec<String>, String> {
        match self.get(name) {
            Some(list @ Value::Array(_)) => {
                serde_json::from_value(list.clone()).map_err(|_| format!("{name} must hold strings"))
            }
            _ => Ok(vec![self.text(name)?]),
        }
    }

    fn number(&self, name: &str) -> Result<f64, String> {
        let number = self.get(name).and_then(|value| value.as_f64().or_else(|| value.as_str()?.parse().ok()));
        number.filter(|number| number.abs() < MAX_PIXELS).ok_or_else(|| format!("{name} must be a number of pixels"))
    }

    fn element(&self) -> Result<Target, String> {
        self.text("bid").map(Target::Id)
    }

    fn point(&self, x: &str, y: &str) -> Result<Target, String> {
        Ok(Target::Point(Point { x: self.number(x)?, y: self.number(y)? }))
    }

    fn button(&self) -> Result<Button, String> {
        let named = self.get("button").map_or(Ok(Button::Left), |button| serde_json::from_value(button.clone()));
        named.map_err(|_| "button must be 'left', 'middle' or 'right'".to_owned())
    }

    fn click(&self, target: Target, count: u8) -> Result<Vec<Action>, String> {
        let held = if self.get("modifiers").is_some() { self.texts("modifiers")? } else { Vec::new() };
        let modifiers = held.iter().map(|name| Key::parse(name)).collect::<Result<_, _>>()?;
        Ok(vec![Action::Click { target, button: self.button()?, count, modifiers }])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_are_read_as_python_reads_them() {
        let text = "```python\nfill(bid='7', value=\"it's (1)\\n\",) # why\nclick(12); mouse_click(1.5, y=2)\n```";
        let expected = [
            Action::Fill { id: "7".into(), text: "it's (1)\n".into() },
            Action::click(Target::Id("12".into())),
            Action::click(Target::Point(Point { x: 1.5, y: 2.0 })),
        ];
        assert_eq!(parse(text, AccessMode::Mixed).unwrap(), expected);
    }

    #[test]
    fn a_wrong_call_says_what_is_wrong() {
        for (text, expected) in [
            ("", "from 1 to 10"),
            ("click()", "bid must be a string"),
            ("click('1', colour='red')", "no such argument"),
            ("fill('1', 'a', value='b')", "value is given twice"),
            ("tap('1')", "unknown action tap"),
            ("fill('1', 'it's')", "needs a backslash"),
            ("goto(__import__('os'))", "expected a quoted string"),
            ("keyboard_press('Hyper')", "unknown key"),
        ] {
            let error = parse(text, AccessMode::Mixed).unwrap_err();
            assert!(error.contains(expected), "{text}: {error}");
        }
        assert!(parse("click('1')", AccessMode::UiOnly).unwrap_err().contains("shown none"));
        assert!(parse(&format!("click({}", "[".repeat(100_000)), AccessMode::Mixed).is_err());
    }

    #[test]
    fn random_text_gives_actions_or_a_reason() {
        let pieces: Vec<_> = "click fill noop ( ) [ ] ' \" \\ , = 1 - é # \n ` \\u12".split(' ').collect();
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(parse(&text, AccessMode::Mixed).map_or_else(|why| !why.is_empty(), |actions| !actions.is_empty()));
        }
    }
}
