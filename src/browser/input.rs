//! Performs an action with real mouse and keyboard events.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::{DispatchMouseEventParams, DispatchMouseEventType, InsertTextParams};
use futures::future::try_join_all;
use serde_json::Value;

use super::devices::Devices;
use super::{Error, Tab};
use crate::action::{Action, Button, Key, Point, Target, Viewport};

/// The pages change only when they are acted on, so a longer wait would show nothing new.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

impl Tab {
    pub fn cursor(&self) -> Point {
        self.devices.cursor
    }

    /// Performs an action, lets the page settle, and returns where the action landed.
    pub async fn perform(&mut self, action: &Action) -> Result<Option<Point>, Error> {
        self.settled_at = None;
        self.idle_tasks.abort_all();
        self.had_lasting_input |= is_lasting(action);
        let performed = async |tab: &mut Self| {
            let point = tab.dispatch(action).await?;
            tab.settled_at = Some(tab.settle().await?);
            Ok(point)
        };
        let was_busy = std::mem::replace(&mut self.is_busy, true);
        let performed = performed(self).await;
        self.is_busy = was_busy || matches!(performed, Err(Error::Lost(_)));
        performed
    }

    async fn dispatch(&mut self, action: &Action) -> Result<Option<Point>, Error> {
        match action {
            Action::Click { target, button, count, modifiers } => {
                let point = self.point_of(target).await?;
                let held = self.devices.modifiers;
                self.devices.modifiers |= modifiers.iter().fold(0, |mask, key| mask | key.modifier_bit());
                let mut events = vec![self.devices.move_to(point)];
                for click in 1..=*count {
                    events.extend([self.devices.press(*button, click), self.devices.release(*button, click)]);
                }
                self.devices.modifiers = held;
                self.mouse(events).await
            }
            Action::Hover { target } => {
                let point = self.point_of(target).await?;
                let events = vec![self.devices.move_to(point)];
                self.mouse(events).await
            }
            Action::MouseDown { target, button } | Action::MouseUp { target, button } => {
                let point = self.point_of(target).await?;
                let change = if matches!(action, Action::MouseDown { .. }) { Devices::press } else { Devices::release };
                let events = vec![self.devices.move_to(point), change(&mut self.devices, *button, 1)];
                self.mouse(events).await
            }
            Action::Drag { path } => {
                let mut points = Vec::new();
                for target in path {
                    points.push(self.point_of(target).await?);
                }
                let mut events = Vec::new();
                for (index, point) in points.into_iter().enumerate() {
                    events.push(self.devices.move_to(point));
                    events.extend((index == 0).then(|| self.devices.press(Button::Left, 1)));
                }
                events.push(self.devices.release(Button::Left, 1));
                self.mouse(events).await
            }
            Action::Scroll { target, dx, dy } => {
                let point = self.point_of(target).await?;
                let moved = self.devices.move_to(point);
                let mut wheel = self.devices.mouse(DispatchMouseEventType::MouseWheel, 0);
                (wheel.delta_x, wheel.delta_y) = (Some(*dx), Some(*dy));
                let landed = self.mouse(vec![moved, wheel]).await?;
                self.await_scrolling().await.map(|()| landed)
            }
            Action::Fill { id, text } => {
                let point = self.point_of_element(id).await?;
                self.apply_to(id, "function () { return __overshare.selectAll(this); }", Value::Null).await?;
                match text.is_empty() {
                    true => self.chord(&Key::chord("Delete").map_err(Error::Refused)?).await?,
                    false => self.insert(text).await?,
                }
                Ok(Some(point))
            }
            Action::Select { id, options } => {
                let point = self.point_of_element(id).await?;
                let choose = "function (wanted) { return __overshare.choose(this, wanted); }";
                self.apply_to(id, choose, options.clone().into()).await.map(|()| Some(point))
            }
            Action::Focus { id } => {
                let point = self.point_of_element(id).await?;
                self.apply_to(id, "function () { this.focus(); }", Value::Null).await.map(|()| Some(point))
            }
            Action::Press { keys } => self.press(keys).await.map(|()| None),
            Action::KeyDown { key } | Action::KeyUp { key } => {
                let event = self.devices.key(key, matches!(action, Action::KeyDown { .. }));
                unless_navigated(self.session.send(event).await).map(|()| None)
            }
            Action::Type { text } => self.type_text(text).await.map(|()| None),
            Action::Insert { text } => {
                self.typing_field(text).await?;
                self.insert(text).await.map(|()| None)
            }
            Action::Goto { url } => self.goto(url).await.map(|()| None),
            Action::Back => self.traverse(-1).await.map(|()| None),
            Action::Forward => self.traverse(1).await.map(|()| None),
            Action::Wait { ms } => {
                tokio::time::sleep(Duration::from_millis(*ms).min(LONGEST_WAIT)).await;
                Ok(None)
            }
            Action::Screenshot | Action::Finish { .. } | Action::Decline { .. } => Ok(None),
            Action::Declare { .. } | Action::Call { .. } | Action::Ask { .. } | Action::Confirm { .. } => {
                Err(Error::Refused("this action needs another access mode".to_owned()))
            }
        }
    }

    async fn point_of(&self, target: &Target) -> Result<Point, Error> {
        let Viewport { width, height } = self.viewport;
        let inside = |value: f64, side: u32| (0.0..f64::from(side)).contains(&value);
        match *target {
            Target::Id(ref id) => self.point_of_element(id).await,
            Target::Cursor => Ok(self.devices.cursor),
            Target::Point(point) if inside(point.x, width) && inside(point.y, height) => Ok(point),
            Target::Point(Point { x, y }) => {
                Err(Error::Refused(format!("({x}, {y}) is outside the {width}x{height} page")))
            }
        }
    }

    /// Scrolls an element into view and returns its centre. As with a real pointer, a covered element is out of reach.
    async fn point_of_element(&self, id: &str) -> Result<Point, Error> {
        let location = self.locate(id, true).await?;
        match location.visible {
            true => Ok(location.rect.centre()),
            false => Err(Error::Refused(format!("element {id:?} is hidden, or covered by something such as a pop-up"))),
        }
    }

    /// Calls a function on an element. The function returns nothing, or the reason why it could not act.
    async fn apply_to(&self, id: &str, function: &str, argument: Value) -> Result<(), Error> {
        match self.call_on(id, function, argument).await?.as_str() {
            Some(why) => Err(Error::Refused(format!("element {id:?} {why}"))),
            None => Ok(()),
        }
    }

    /// Sends the events together: each one awaited alone would cost a frame.
    async fn mouse(&self, events: Vec<DispatchMouseEventParams>) -> Result<Option<Point>, Error> {
        let sent: Vec<_> = events.into_iter().map(|event| self.session.send(event)).collect();
        unless_navigated(try_join_all(sent).await).map(|()| Some(self.devices.cursor))
    }

    /// A headless page has no browser window, so the window's shortcuts are emulated here.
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
        let sent: Vec<_> = strokes.map(|(key, down)| self.session.send(self.devices.key(key, down))).collect();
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

    /// The name of the focused text field. Without one the browser would drop the text, so the error quotes it.
    async fn typing_field(&self, text: &str) -> Result<String, Error> {
        let field = self.evaluate("__overshare.typingField()").await?;
        let refusal = || format!("no text field has the focus, so this was not typed: {text:?}. Click a field first");
        field.as_str().map(str::to_owned).ok_or_else(|| Error::Refused(refusal()))
    }

    async fn insert(&self, text: &str) -> Result<(), Error> {
        if text.is_empty() { Ok(()) } else { self.session.send(InsertTextParams::new(text)).await.map(drop) }
    }

    /// The compositor scrolls first, and the page learns of it a frame later.
    async fn await_scrolling(&self) -> Result<(), Error> {
        let two_frames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
        unless_navigated(self.evaluate(two_frames).await)
    }
}

/// Whether the browser may keep something of an action when the page is left: a key or a button that is down, a drag, a
/// menu, or the zoom that the wheel changes while Control is down.
fn is_lasting(action: &Action) -> bool {
    match action {
        Action::Click { button, .. } => *button != Button::Left,
        action => matches!(action, Action::KeyDown { .. } | Action::MouseDown { .. } | Action::Drag { .. }),
    }
}

/// Input that causes a navigation may lose its reply along with the old document, which counts as success.
fn unless_navigated<T>(reply: Result<T, Error>) -> Result<(), Error> {
    match reply {
        Err(Error::Refused(message)) if message.contains("navigated") || message.contains("context") => Ok(()),
        reply => reply.map(drop),
    }
}
