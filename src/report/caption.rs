//! An action in plain words.

use itertools::Itertools;

use crate::action::{Action, Button, Point, Target};
use crate::event::View;
use crate::text::{clip, one_line};

/// How much of a name or of typed text a caption quotes, in characters.
const QUOTED: usize = 56;

/// `view` is the page that the agent acted on, which gives elements their names.
pub fn caption(action: &Action, view: Option<&View>) -> String {
    let target = |target: &Target| match target {
        Target::Id(id) => element(id, view),
        Target::Point(point) => place(*point, view),
        Target::Cursor => "at the pointer".to_owned(),
    };
    match action {
        Action::Click { target: at, button: Button::Right, .. } => format!("Right-click {}", target(at)),
        Action::Click { target: at, count: 2, .. } => format!("Double-click {}", target(at)),
        Action::Click { target: at, .. } => format!("Click {}", target(at)),
        Action::Hover { target: at } => format!("Hover {}", target(at)),
        Action::MouseDown { target: at, .. } => format!("Mouse down {}", target(at)),
        Action::MouseUp { target: at, .. } => format!("Mouse up {}", target(at)),
        Action::Drag { path } => format!("Drag {}", path.iter().map(target).join(" → ")),
        Action::Scroll { dx, dy, .. } if dx.abs() > dy.abs() => {
            format!("Scroll {}", if *dx < 0.0 { "left" } else { "right" })
        }
        Action::Scroll { dy, .. } => format!("Scroll {}", if *dy < 0.0 { "up" } else { "down" }),
        Action::Fill { id, .. } => format!("Type into {}", element(id, view)),
        Action::Select { id, options } => format!("Choose {} in {}", quote(&options.join(", ")), element(id, view)),
        Action::Focus { id } => format!("Focus {}", element(id, view)),
        Action::Press { keys } => format!("Press {}", keys.iter().join("+")),
        Action::KeyDown { key } => format!("Hold {key}"),
        Action::KeyUp { key } => format!("Release {key}"),
        Action::Type { text } => format!("Type {}", quote(text)),
        Action::Insert { text } => format!("Paste {}", quote(text)),
        Action::Goto { url } => format!("Go to {}", clip(url, QUOTED)),
        Action::Back => "Go back".to_owned(),
        Action::Forward => "Go forward".to_owned(),
        Action::Wait { ms } => format!("Wait {ms} ms"),
        Action::Screenshot => "Take a screenshot".to_owned(),
        Action::Ask { question } => format!("Ask the user: {}", quote(question)),
        Action::Confirm { .. } => "The vendor asks the user to confirm".to_owned(),
        Action::Finish { answer } if answer.is_empty() => "Finish".to_owned(),
        Action::Finish { answer } => format!("Finish: {}", quote(answer)),
        Action::Decline { reason } => format!("Decline: {}", quote(reason)),
        Action::Declare { completed: true, .. } => "Declare the task complete".to_owned(),
        Action::Declare { completed: false, .. } => "Declare the task not complete".to_owned(),
        Action::Call { tool, .. } => format!("Call {}", clip(tool, QUOTED)),
    }
}

fn quote(text: &str) -> String {
    format!("“{}”", clip(one_line(text).trim(), QUOTED))
}

/// Reads the name from a line such as `[12] button 'Send', focused`.
fn element(id: &str, view: Option<&View>) -> String {
    let label = format!("[{id}] ");
    let name = || {
        let line = view?.tree.lines().find_map(|line| line.trim_start().strip_prefix(&label))?;
        let mut chars = line.split_once(' ')?.1.chars();
        let closing = chars.next().filter(|c| matches!(c, '\'' | '"'))?;
        let mut name = String::new();
        while let Some(c) = chars.next().filter(|c| *c != closing) {
            name.push(if c == '\\' { chars.next().map(|c| if c == 'n' { ' ' } else { c })? } else { c });
        }
        Some(name).filter(|name| !name.is_empty())
    };
    name().map_or_else(|| format!("element {}", clip(id, QUOTED)), |name| quote(&name))
}

fn place(point @ Point { x, y }: Point, view: Option<&View>) -> String {
    let text = view.and_then(|view| view.in_view.iter().find(|text| text.rect.holds(point)));
    text.map_or_else(|| format!("at {x:.0}, {y:.0}"), |text| quote(&text.text))
}
