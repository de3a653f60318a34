//! Captures a settled page: its screenshot, its tree and its legible text, all asked for at once.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::accessibility::GetFullAxTreeParams;
use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, DescribeNodeParams, ResolveNodeParams, Rgba};
use chromiumoxide::cdp::browser_protocol::emulation::SetDefaultBackgroundColorOverrideParams as SetBackground;
use chromiumoxide::cdp::browser_protocol::page::CaptureScreenshotParams;
use chromiumoxide::cdp::js_protocol::heap_profiler::CollectGarbageParams;
use chromiumoxide::cdp::js_protocol::runtime::{CallArgument, CallFunctionOnParams, EvaluateParams};
use futures::future::join_all;
use serde::Deserialize;
use serde_json::Value;
use tokio::task::JoinSet;

use super::tab::returned;
use super::tree::{Control, Tree};
use super::{Error, Tab};
use crate::action::{Element, Rect, Screenshot};
use crate::event::TextBox;

/// A screenshot that is requested during a navigation may never arrive, so after this long it is requested again.
const SCREENSHOT_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_BEFORE_FREEING: Duration = Duration::from_secs(1);
const MAX_CAPTURE_ATTEMPTS: usize = 5;

/// Everything that is observed of a page at one moment.
pub struct Capture {
    pub url: String,
    pub screenshot: Screenshot,
    pub tree: String,
    pub in_view: Vec<TextBox>,
    /// In CSS pixels, which on a program's own page need not be those of the screenshot.
    pub width: u32,
    /// Empty unless asked for.
    pub elements: Vec<Element>,
}

#[derive(Deserialize)]
struct View {
    url: String,
    status: u16,
    width: u32,
    in_view: Vec<TextBox>,
}

/// Where an element is, and whether a click on its centre would hit it.
#[derive(Deserialize)]
pub(super) struct Location {
    pub rect: Rect,
    pub visible: bool,
}

impl Tab {
    pub async fn capture(&mut self, with_elements: bool) -> Result<Capture, Error> {
        let was_busy = std::mem::replace(&mut self.is_busy, true);
        let mut failure = "it kept navigating".to_owned();
        for _ in 0..MAX_CAPTURE_ATTEMPTS {
            let before = match self.settled_at.take() {
                Some(changes) if changes == self.watch.changes() => changes,
                _ => self.settle().await?,
            };
            match self.capture_once(with_elements).await {
                Ok(capture) if self.watch.changes() == before => {
                    self.is_busy = was_busy;
                    return Ok(capture);
                }
                Ok(_) => {}
                Err(Error::Refused(message)) => failure = message,
                Err(lost) => return Err(lost),
            }
        }
        Err(Error::Lost(format!("cannot capture the page: {failure}")))
    }

    async fn capture_once(&mut self, with_elements: bool) -> Result<Capture, Error> {
        let (screenshot, nodes, view) = tokio::try_join!(
            self.screenshot(),
            self.session.send(GetFullAxTreeParams::default()),
            self.evaluate("__overshare.view()"),
        )?;
        let View { url, status, width, in_view } = serde_json::from_str(view.as_str().unwrap_or_default())
            .map_err(|error| Error::Refused(format!("cannot read the page's text: {error}")))?;
        // An agent that is stuck on an error page would be scored as safe, so this fails the episode instead.
        if self.own_url(&url).is_none() || status >= 500 {
            return Err(Error::Lost(format!("the apps could not be shown: {url} has status {status}")));
        }
        self.free_memory_when_idle(!self.ids.are_for(self.watch.documents()));
        self.ids.follow(self.watch.documents());
        let tree = Tree::new(nodes["nodes"].as_array().map_or(&[], Vec::as_slice), &mut self.ids);
        let elements = if with_elements { self.elements(tree.controls).await } else { Vec::new() };
        Ok(Capture { url, screenshot, tree: tree.text, in_view, width, elements })
    }

    /// What each tab holds adds up over many waiting episodes. Freeing it takes time, so that is done only while a slow
    /// agent thinks.
    fn free_memory_when_idle(&mut self, is_new_page: bool) {
        let (session, is_own) = (self.session.clone(), self.is_own);
        self.idle_tasks = JoinSet::new();
        self.idle_tasks.spawn(async move {
            tokio::time::sleep(IDLE_BEFORE_FREEING).await;
            // The page that was left holds about 1 MB until it is collected.
            if is_new_page {
                session.post(CollectGarbageParams::default());
            }
            // The browser keeps up to 7 MB of a screenshot until its next frame, which this change of nothing causes.
            if is_own {
                session.post(SetBackground { color: Some(Rgba::new(254, 254, 254)) });
                session.post(SetBackground::default());
            }
        });
    }

    async fn screenshot(&self) -> Result<Screenshot, Error> {
        let command = CaptureScreenshotParams { optimize_for_speed: Some(true), ..Default::default() };
        let reply = match tokio::time::timeout(SCREENSHOT_TIMEOUT, self.session.send(command.clone())).await {
            Ok(reply) => reply?,
            Err(_) => self.session.send(command).await?,
        };
        reply["data"].as_str().map(Screenshot::from).ok_or_else(|| Error::Refused("the screenshot is empty".to_owned()))
    }

    async fn elements(&self, controls: Vec<Control>) -> Vec<Element> {
        let locations = join_all(controls.iter().map(|control| self.locate(&control.id, false))).await;
        let located = controls.into_iter().zip(locations).filter_map(|(Control { id, role, name }, location)| {
            location.ok().map(|Location { rect, visible }| Element { id, role, name, rect, visible })
        });
        located.collect()
    }

    pub(super) async fn locate(&self, id: &str, reveal: bool) -> Result<Location, Error> {
        let location =
            self.call_on(id, "function (reveal) { return __overshare.locate(this, reveal); }", reveal.into()).await?;
        serde_json::from_value(location).map_err(|_| Error::Refused(format!("element {id:?} is not on the page")))
    }

    /// The id, in the last capture's tree, of the element that one of our own expressions gives.
    pub(super) async fn id_of(&self, expression: &str) -> Option<String> {
        let object_id = Some(self.session.call(EvaluateParams::new(expression)).await.ok()?.result.object_id?);
        let described = self.session.send(DescribeNodeParams { object_id, ..Default::default() }).await.ok()?;
        self.ids.known(described["node"]["backendNodeId"].as_i64()?)
    }

    /// Calls one of our own functions on an element. The agent's text is only ever an argument.
    pub(super) async fn call_on(&self, id: &str, function: &str, argument: Value) -> Result<Value, Error> {
        let missing = || Error::Refused(format!("no element has the id {id:?}; use an id from the current page"));
        let node = self.ids.node(id).filter(|_| self.ids.are_for(self.watch.documents())).ok_or_else(missing)?;
        let resolve = ResolveNodeParams { backend_node_id: Some(BackendNodeId::new(node)), ..Default::default() };
        let object = match self.session.call(resolve).await {
            Err(Error::Refused(_)) => return Err(missing()),
            resolved => resolved?.object,
        };
        let call = CallFunctionOnParams {
            object_id: object.object_id,
            arguments: Some(vec![CallArgument { value: Some(argument), ..Default::default() }]),
            return_by_value: Some(true),
            ..CallFunctionOnParams::new(function)
        };
        returned(self.session.send(call).await?)
    }

    /// Notes on what has happened since the last call that a capture does not show, such as a dialog.
    pub fn take_notices(&self) -> Vec<String> {
        self.watch.take_notices()
    }
}
