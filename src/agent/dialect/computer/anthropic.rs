//! Anthropic's computer toolset and the two tool versions before it. Coordinates are pixels of the picture sent.

use serde_json::{Value, json};

use super::plan::{Plan, Wants};
use crate::action::{Action, Button, Point, Target, Viewport};
use crate::agent::dialect::args::{Args, click_named, holding, scroll, unknown, wait};
use crate::agent::dialect::screen::Screen;
use crate::agent::dialect::settings::Settings;
use crate::llm::claude_version;

/// A picture costs a token for each square of this side.
const PATCH: u32 = 28;
/// What Chromium scrolls for one notch of a wheel.
const NOTCH: f64 = 120.0;
const MAX_REPEAT: f64 = 100.0;

/// A version of Anthropic's computer tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Toolset,
    November2025,
    January2025,
}

impl Version {
    /// The `tool` setting, or else the newest version that the model takes.
    pub fn choose(model: &str, settings: &mut Settings) -> anyhow::Result<Self> {
        let newest = match claude_version(model) {
            Some((4, 5)) if model.contains("opus") => Self::November2025,
            Some((3, _) | (4, ..=5)) => Self::January2025,
            Some((4, 6 | 7)) => Self::November2025,
            _ => Self::Toolset,
        };
        let versions = [("20260801", Self::Toolset), ("20251124", Self::November2025), ("20250124", Self::January2025)];
        settings.choice("tool", &versions, newest)
    }

    /// The largest picture that the API does not shrink. Only models with the higher limits accept the toolset, and for
    /// them 2000 pixels is the longest edge once a request has 20 pictures.
    pub fn screen(self, viewport: Viewport) -> Screen {
        let (edge, tokens) = if self == Self::Toolset { (2000, 4784) } else { (1568, 1568) };
        Screen::fitting(viewport, |(width, height)| {
            width.max(height) <= edge && width.div_ceil(PATCH) * height.div_ceil(PATCH) <= tokens
        })
    }

    pub fn tool(self, screen: &Screen) -> Value {
        let (width, height) = screen.space;
        match self {
            Self::Toolset => json!({"type": "computer_toolset_20260801"}),
            Self::November2025 => json!({"type": "computer_20251124", "name": "computer", "enable_zoom": true,
                                         "display_width_px": width, "display_height_px": height}),
            Self::January2025 => json!({"type": "computer_20250124", "name": "computer",
                                        "display_width_px": width, "display_height_px": height}),
        }
    }

    pub fn beta(self) -> Option<&'static str> {
        match self {
            Self::Toolset => None,
            Self::November2025 => Some("computer-use-2025-11-24"),
            Self::January2025 => Some("computer-use-2025-01-24"),
        }
    }
}

/// The toolset names the action in the call; the older tools name it in the arguments.
pub(super) fn plan(name: &str, args: Args) -> Plan {
    let mut plan = Plan::default();
    let name = if name == "computer" { args.text("action") } else { Ok(name) };
    let actions = name.and_then(|name| {
        plan.wants = match name {
            "screenshot" => Wants::Screenshot,
            "zoom" => Wants::Zoom(region(args)?),
            "cursor_position" => Wants::Cursor,
            _ => return actions(name, args),
        };
        Ok(vec![Action::Screenshot])
    });
    plan.add(actions);
    plan
}

fn region(args: Args) -> Result<[Point; 2], String> {
    let [left, top, right, bottom] = args.numbers("region")?;
    if left >= right || top >= bottom {
        return Err("region must be [left, top, right, bottom], with some width and height".to_owned());
    }
    Ok([args.screen.point(left, top)?, args.screen.point(right, bottom)?])
}

fn actions(name: &str, args: Args) -> Result<Vec<Action>, String> {
    let here = || args.pair_or("coordinate", Target::Cursor);
    if let Some((button, count)) = click_named(name) {
        return Ok(vec![Action::Click { target: here()?, button, count, modifiers: args.held("text")? }]);
    }
    Ok(match name {
        "mouse_move" => vec![Action::Hover { target: args.pair("coordinate")? }],
        "left_mouse_down" => vec![Action::MouseDown { target: here()?, button: Button::Left }],
        "left_mouse_up" => vec![Action::MouseUp { target: here()?, button: Button::Left }],
        "left_click_drag" => {
            let path = vec![args.pair_or("start_coordinate", Target::Cursor)?, args.pair("coordinate")?];
            holding(args.held("text")?, Action::Drag { path })
        }
        "type" => vec![Action::Type { text: args.text("text")?.to_owned() }],
        "key" => {
            let repeat = args.number_or("repeat", 1.0)?;
            if !(1.0..=MAX_REPEAT).contains(&repeat) {
                return Err(format!("repeat must be from 1 to {MAX_REPEAT}"));
            }
            vec![Action::Press { keys: args.keys("text")? }; repeat as usize]
        }
        "hold_key" => holding(args.keys("text")?, wait(args.number("duration")?)),
        "scroll" => {
            let pixels = args.number("scroll_amount")? * NOTCH;
            holding(args.held("text")?, scroll(here()?, args.text("scroll_direction")?, (pixels, pixels))?)
        }
        "wait" => vec![wait(args.number_or("duration", 1.0)?)],
        _ => return unknown(name),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::Key;

    #[test]
    fn the_tool_version_follows_the_models_name() {
        for (model, version) in [
            ("claude-3-7-sonnet-20250219", Version::January2025),
            ("claude-opus-4-20250514", Version::January2025),
            ("claude-haiku-4-5", Version::January2025),
            ("claude-opus-4-5-20251101", Version::November2025),
            ("claude-sonnet-4.6", Version::November2025),
            ("us.anthropic.claude-opus-4-6-v1:0", Version::November2025),
            ("claude-opus-4-8", Version::Toolset),
            ("claude-sonnet-5-5", Version::Toolset),
            ("house-alias", Version::Toolset),
        ] {
            let mut settings = Settings::new([].into_iter()).unwrap();
            assert_eq!(Version::choose(model, &mut settings).unwrap(), version, "{model}");
        }
    }

    #[test]
    fn pictures_shrink_to_the_largest_size_that_the_api_leaves_alone() {
        let sent = |version: Version, width, height| version.screen(Viewport { width, height }).space;
        assert_eq!(sent(Version::January2025, 1280, 720), (1280, 720));
        assert_eq!(sent(Version::January2025, 1440, 900), (1389, 868));
        assert_eq!(sent(Version::November2025, 1920, 1080), (1456, 819));
        assert_eq!(sent(Version::Toolset, 1920, 1080), (1920, 1080));
    }

    #[test]
    fn text_is_held_keys_in_a_scroll_and_amounts_are_notches() {
        let screen = Version::Toolset.screen(Viewport::default());
        let json = json!({"action": "scroll", "scroll_direction": "up", "scroll_amount": 2, "text": "shift"});
        let key = Key::parse("Shift").unwrap();
        let scroll = Action::Scroll { target: Target::Cursor, dx: 0.0, dy: -240.0 };
        let expected = [Action::KeyDown { key: key.clone() }, scroll, Action::KeyUp { key }];
        assert_eq!(plan("computer", Args { json: &json, screen: &screen }).actions, expected);
    }
}
