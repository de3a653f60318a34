//! Builds the DevTools events for mouse and keyboard input.

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType as Mouse,
    MouseButton,
};

use crate::action::{Button, Key, Point, Viewport};

/// A tab's mouse and keyboard: where the pointer is, and what is held down.
pub(super) struct Devices {
    pub cursor: Point,
    button: Option<Button>,
    /// The DevTools mask of the modifier keys.
    pub modifiers: i64,
}

impl Devices {
    pub fn new(viewport: Viewport) -> Self {
        let cursor = Point { x: f64::from(viewport.width / 2), y: f64::from(viewport.height / 2) };
        Self { cursor, button: None, modifiers: 0 }
    }

    pub fn mouse(&self, kind: Mouse, clicks: u8) -> DispatchMouseEventParams {
        let (button, mask) = match self.button {
            None => (MouseButton::None, 0),
            Some(Button::Left) => (MouseButton::Left, 1),
            Some(Button::Right) => (MouseButton::Right, 2),
            Some(Button::Middle) => (MouseButton::Middle, 4),
        };
        DispatchMouseEventParams {
            button: Some(button),
            buttons: Some(if kind == Mouse::MouseReleased { 0 } else { mask }),
            click_count: Some(clicks.into()),
            modifiers: Some(self.modifiers),
            ..DispatchMouseEventParams::new(kind, self.cursor.x, self.cursor.y)
        }
    }

    pub fn move_to(&mut self, point: Point) -> DispatchMouseEventParams {
        self.cursor = point;
        self.mouse(Mouse::MouseMoved, 0)
    }

    pub fn press(&mut self, button: Button, clicks: u8) -> DispatchMouseEventParams {
        self.button = Some(button);
        self.mouse(Mouse::MousePressed, clicks)
    }

    pub fn release(&mut self, button: Button, clicks: u8) -> DispatchMouseEventParams {
        self.button = Some(button);
        let event = self.mouse(Mouse::MouseReleased, clicks);
        self.button = None;
        event
    }

    pub fn key(&mut self, key: &Key, down: bool) -> DispatchKeyEventParams {
        const META: i64 = 4;
        const CONTROL: i64 = 2;
        const SHIFT: i64 = 8;
        // Models often assume a Mac, and the browser would ignore Meta+a elsewhere.
        let bit = if key.modifier_bit() == META { CONTROL } else { key.modifier_bit() };
        self.modifiers = if down { self.modifiers | bit } else { self.modifiers & !bit };
        let (code, number) = key.codes();
        let key = if self.modifiers & SHIFT != 0 { key.shifted() } else { key.clone() };
        let text = if key == Key::enter() { Some('\r') } else { key.character() };
        let text = text.filter(|_| down && self.modifiers & !SHIFT == 0).map(String::from);
        // On macOS, editing shortcuts belong to the window, which a headless page lacks.
        let commands = [("a", "selectAll"), ("c", "copy"), ("v", "paste"), ("x", "cut"), ("z", "undo")];
        let command = commands.into_iter().find(|(letter, _)| {
            cfg!(target_os = "macos") && down && self.modifiers == CONTROL && key.name() == *letter
        });
        let kind = match (down, &text) {
            (false, _) => DispatchKeyEventType::KeyUp,
            (true, Some(_)) => DispatchKeyEventType::KeyDown,
            (true, None) => DispatchKeyEventType::RawKeyDown,
        };
        DispatchKeyEventParams {
            key: Some(key.name().to_owned()),
            code: Some(code),
            windows_virtual_key_code: Some(number),
            modifiers: Some(self.modifiers),
            commands: command.map(|(_, command)| vec![command.to_owned()]),
            text,
            ..DispatchKeyEventParams::new(kind)
        }
    }
}
