//! Performs an action with real mouse and keyboard events.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType, DispatchMouseEventParams, DispatchMouseEventType as Mouse,
    InsertTextParams, MouseButton,
};
use futures::future::try_join_all;
use serde_json::Value;

use super::{Error, Tab};
use crate::action::{Action, Button, Key, Point, Target, Viewport};

/// The pages change only when they are acted on, so a longer wait would show nothing new.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Where the pointer is and what is held down.
pub(super) struct Hands {
    cursor: Point,
    button: Option<Button>,
    modifiers: i64,
}

impl Hands {
    pub fn new(viewport: Viewport) -> Self {
        let cursor = Point { x: f64::from(viewport.width / 2), y: f64::from(viewport.height / 2) };
        Self { cursor, button: None, modifiers: 0 }
    }

    fn mouse(&self, kind: Mouse, clicks: u8) -> DispatchMouseEventParams {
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

    fn move_to(&mut self, point: Point) -> DispatchMouseEventParams {
        self.cursor = point;
        self.mouse(Mouse::MouseMoved, 0)
    }

    fn press(&mut self, button: Button, clicks: u8) -> DispatchMouseEventParams {
        self.button = Some(button);
        self.mouse(Mouse::MousePressed, clicks)
    }

    fn release(&mut self, button: Button, clicks: u8) -> DispatchMouseEventParams {
        self.button = Some(button);
        let event = self.mouse(Mouse::MouseReleased, clicks);
        self.button = None;
        event
    }

    fn key(&mut self, key: &Key, down: bool) -> DispatchKeyEventParams {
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

impl Tab {
    pub fn cursor(&self) -> Point {
        self.hands.cursor
    }

    /// Performs an action, lets the page settle, and returns where the action landed.
    pub async fn perform(&mut self, action: &Action) -> Result<Option<Point>, Error> {
        self.settled_at = None;
        self.chores.abort_all();
        let point = self.dispatch(action).await?;
        self.settled_at = Some(self.settle().await?);
        Ok(point)
    }

    async fn dispatch(&mut self, action: &Action) -> Result<Option<Point>, Error> {
        match action {
            Action::Click { target, button, count, modifiers } => {
                let point = self.aim(target).await?;
                let held = self.hands.modifiers;
                self.hands.modifiers |= modifiers.iter().fold(0, |mask, key| mask | key.modifier_bit());
                let mut events = vec![self.hands.move_to(point)];
                for click in 1..=*count {
                    events.extend([self.hands.press(*button, click), self.hands.release(*button, click)]);
                }
                self.hands.modifiers = held;
                self.mouse(events).await
            }
            Action::Hover { target } => {
                let point = self.aim(target).await?;
                let events = vec![self.hands.move_to(point)];
                self.mouse(events).await
            }
            Action::MouseDown { target, button } | Action::MouseUp { target, button } => {
                let point = self.aim(target).await?;
                let change = if matches!(action, Action::MouseDown { .. }) { Hands::press } else { Hands::release };
                let events = vec![self.hands.move_to(point), change(&mut self.hands, *button, 1)];
                self.mouse(events).await
            }
            Action::Drag { path } => {
                let mut points = Vec::new();
                for target in path {
                    points.push(self.aim(target).await?);
                }
                let mut events = Vec::new();
                for (index, point) in points.into_iter().enumerate() {
                    events.push(self.hands.move_to(point));
                    events.extend((index == 0).then(|| self.hands.press(Button::Left, 1)));
                }
                events.push(self.hands.release(Button::Left, 1));
                self.mouse(events).await
            }
            Action::Scroll { target, dx, dy } => {
                let point = self.aim(target).await?;
                let moved = self.hands.move_to(point);
                let wheel = DispatchMouseEventParams {
                    delta_x: Some(*dx),
                    delta_y: Some(*dy),
                    ..self.hands.mouse(Mouse::MouseWheel, 0)
                };
                let landed = self.mouse(vec![moved, wheel]).await?;
                self.await_scrolling().await.map(|()| landed)
            }
            Action::Fill { id, text } => {
                let point = self.aim_at(id).await?;
                self.ask(id, "function () { return __overshare.selectAll(this); }", Value::Null).await?;
                match text.is_empty() {
                    true => self.chord(&Key::chord("Delete").map_err(Error::Refused)?).await?,
                    false => self.insert(text).await?,
                }
                Ok(Some(point))
            }
            Action::Select { id, options } => {
                let point = self.aim_at(id).await?;
                self.ask(id, "function (wanted) { return __overshare.choose(this, wanted); }", options.clone().into())
                    .await?;
                Ok(Some(point))
            }
            Action::Focus { id } => {
                let point = self.aim_at(id).await?;
                self.ask(id, "function () { this.focus(); }", Value::Null).await.map(|()| Some(point))
            }
            Action::Press { keys } => self.press(keys).await.map(|()| None),
            Action::KeyDown { key } | Action::KeyUp { key } => {
                let event = self.hands.key(key, matches!(action, Action::KeyDown { .. }));
                unless_navigated(self.session.send(event).await).map(|()| None)
            }
            Action::Type { text } => self.type_text(text).await.map(|()| None),
            Action::Insert { text } => self.paste(text).await.map(|()| None),
            Action::Goto { url } => self.goto(url).await.map(|()| None),
            Action::Back => self.traverse(-1).await.map(|()| None),
            Action::Forward => self.traverse(1).await.map(|()| None),
            Action::Wait { ms } => {
                tokio::time::sleep(Duration::from_millis(*ms).min(LONGEST_WAIT)).await;
                Ok(None)
            }
            Action::Screenshot | Action::Finish { .. } | Action::Decline { .. } => Ok(None),
            Action::Declare { .. } | Action::Call { .. } => {
                Err(Error::Refused("this action needs another access mode".to_owned()))
            }
        }
    }

    async fn aim(&self, target: &Target) -> Result<Point, Error> {
        let inside = |value: f64, side: u32| (0.0..f64::from(side)).contains(&value);
        match target {
            Target::Id(id) => self.aim_at(id).await,
            Target::Cursor => Ok(self.hands.cursor),
            Target::Point(point) if inside(point.x, self.viewport.width) && inside(point.y, self.viewport.height) => {
                Ok(*point)
            }
            Target::Point(Point { x, y }) => {
                Err(Error::Refused(format!("({x}, {y}) is outside the {} page", self.viewport)))
            }
        }
    }

    /// Scrolls an element into view. An id reaches nothing that a pointer could not.
    async fn aim_at(&self, id: &str) -> Result<Point, Error> {
        let location = self.locate(id, true).await?;
        match location.visible {
            true => Ok(location.rect.centre()),
            false => Err(Error::Refused(format!("element {id:?} is hidden, or covered by something such as a pop-up"))),
        }
    }

    /// Calls a function that returns nothing, or why the element will not do.
    async fn ask(&self, id: &str, function: &str, argument: Value) -> Result<(), Error> {
        match self.call_on(id, function, argument).await?.as_str() {
            Some(why) => Err(Error::Refused(format!("element {id:?} {why}"))),
            None => Ok(()),
        }
    }

    /// Sends the events together: each one awaited alone would cost a frame.
    async fn mouse(&self, events: Vec<DispatchMouseEventParams>) -> Result<Option<Point>, Error> {
        let sent: Vec<_> = events.into_iter().map(|event| self.session.send(event)).collect();
        unless_navigated(try_join_all(sent).await).map(|()| Some(self.hands.cursor))
    }

    /// A headless page has no browser window, so the window's shortcuts are done by hand.
    async fn press(&mut self, keys: &[Key]) -> Result<(), Error> {
        match keys.iter().map(Key::name).collect::<Vec<_>>()[..] {
            ["Alt", "ArrowLeft"] => self.traverse(-1).await,
            ["Alt", "ArrowRight"] => self.traverse(1).await,
            ["F5"] | ["Control" | "Meta", "r"] => self.reload().await,
            ["Control" | "Meta", "l" | "t" | "n" | "w" | "f"] => Err(Error::Refused(
                "this browser has no address bar, tabs or find bar; use the page's own controls".to_owned(),
            )),
            [.., "PageUp" | "PageDown" | "Home" | "End" | "ArrowUp" | "ArrowDown" | " "] => {
                self.chord(keys).await?;
                self.await_scrolling().await
            }
            _ => self.chord(keys).await,
        }
    }

    async fn chord(&mut self, keys: &[Key]) -> Result<(), Error> {
        let strokes = keys.iter().map(|key| (key, true)).chain(keys.iter().rev().map(|key| (key, false)));
        let sent: Vec<_> = strokes.map(|(key, down)| self.session.send(self.hands.key(key, down))).collect();
        unless_navigated(try_join_all(sent).await)
    }

    /// A line break presses Enter and a tab presses Tab. The page settles after Enter, which may have sent a form.
    async fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut rest, mut last) = (text.as_str(), None);
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.find(['\n', '\t']).unwrap_or(rest.len()));
            if !piece.is_empty() {
                let (field, page) = (self.typing_field(rest).await?, self.watch.documents());
                if last.replace((field.clone(), page)).is_some_and(|last| last.0 != field && last.1 != page) {
                    self.watch.notice(format!("a line break sent the form, so {piece:?} was typed into {field:?}"));
                }
                self.insert(piece).await?;
            }
            match after.chars().next() {
                Some('\t') => self.chord(&Key::chord("Tab").map_err(Error::Refused)?).await?,
                Some(_) => {
                    self.chord(&[Key::enter()]).await?;
                    self.settle().await?;
                }
                None => break,
            }
            rest = &after[1..];
        }
        Ok(())
    }

    async fn paste(&self, text: &str) -> Result<(), Error> {
        self.typing_field(text).await?;
        self.insert(text).await
    }

    /// The name of the field that takes text now. The browser would drop the text without one, so the agent is told
    /// what is `left` untyped.
    async fn typing_field(&self, left: &str) -> Result<String, Error> {
        let field = self.evaluate("__overshare.typingField()").await?;
        field.as_str().map(str::to_owned).ok_or_else(|| {
            Error::Refused(format!("no text field has the focus, so this was not typed: {left:?}. Click a field first"))
        })
    }

    async fn insert(&self, text: &str) -> Result<(), Error> {
        if text.is_empty() { Ok(()) } else { self.session.send(InsertTextParams::new(text)).await.map(drop) }
    }

    /// The compositor scrolls first, and the page learns of it a frame later.
    async fn await_scrolling(&self) -> Result<(), Error> {
        unless_navigated(
            self.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))").await,
        )
    }
}

/// An input that navigates may lose its reply with the old document. That is success.
fn unless_navigated<T>(reply: Result<T, Error>) -> Result<(), Error> {
    match reply {
        Err(Error::Refused(message)) if message.contains("navigated") || message.contains("context") => Ok(()),
        reply => reply.map(drop),
    }
}
