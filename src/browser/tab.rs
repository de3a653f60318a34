//! One page of a browser, ours or an outside program's.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::{emulation, page, target};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use tokio::task::JoinSet;
use url::Url;

use super::Error;
use super::connection::{Patience, Session};
use super::devices::Devices;
use super::message::Event;
use super::settle::Watch;
use super::tree::Ids;
use crate::action::Viewport;

pub(super) const PAGE_SCRIPT: &str = include_str!("page.js");
/// How often waiting for a page starts again because the page navigated.
const MAX_SETTLE_ATTEMPTS: usize = 20;

/// A page of the browser. `input.rs` acts on it, and `capture.rs` observes it.
pub struct Tab {
    pub(super) session: Session,
    pub(super) watch: Watch,
    pub(super) ids: Ids,
    pub(super) devices: Devices,
    pub(super) viewport: Viewport,
    /// The count of changes when the last action had settled, so that the next capture need not wait again.
    pub(super) settled_at: Option<u64>,
    /// Tasks that run while the agent thinks. Its next action aborts them.
    pub(super) idle_tasks: JoinSet<()>,
    /// False for a page that an outside program drives.
    pub(super) is_own: bool,
    /// Set while an action or a capture is under way, and left set if that fails or is cut short.
    pub(super) is_busy: bool,
    /// Whether it was given input that may have an effect beyond the page, such as a key that is held down.
    pub(super) had_lasting_input: bool,
    origin: Url,
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.session.listen(None);
    }
}

impl Tab {
    /// Attaches to the open page with the target `id`, and changes nothing in it. `listener` hears its events.
    pub(super) async fn attach(
        root: &Session,
        id: String,
        origin: &str,
        viewport: Viewport,
        listener: impl FnMut(&Event) + Send + 'static,
    ) -> Result<Self, Error> {
        let attach = target::AttachToTargetParams { flatten: Some(true), target_id: id.clone().into() };
        let session = root.child(root.call(attach).await?.session_id.into());
        Ok(Self {
            // A page's main frame has the id of its target.
            watch: Watch::start(&session, id, listener),
            session,
            ids: Ids::default(),
            devices: Devices::new(viewport),
            viewport,
            settled_at: None,
            idle_tasks: JoinSet::new(),
            is_own: false,
            is_busy: false,
            had_lasting_input: false,
            origin: parse_origin(origin)?,
        })
    }

    /// Whether the page is in a state that we know how to clear.
    pub(super) fn is_reusable(&self) -> bool {
        !self.is_busy && !self.had_lasting_input && self.watch.is_reusable() && self.session.is_alive()
    }

    /// Forgets what we know of the page, which is about to show another episode at `origin`.
    pub(super) fn start_over(&mut self, origin: &str) -> Result<(), Error> {
        self.watch.take_notices();
        (self.ids, self.devices, self.settled_at) = (Ids::default(), Devices::new(self.viewport), None);
        self.origin = parse_origin(origin)?;
        Ok(())
    }

    /// While `is_waiting` holds, a page that does not answer is waiting for the apps' server, and has not hung.
    pub fn wait_while(&mut self, is_waiting: impl Fn() -> bool + Send + Sync + 'static) {
        self.session.patience = Patience(Some(Arc::new(is_waiting)));
    }

    /// Makes a pixel of the screenshot a pixel of the page, whatever the display's scale.
    pub(super) async fn fit_viewport(&self) -> Result<Value, Error> {
        let Viewport { width, height } = self.viewport;
        self.session.send(emulation::SetDeviceMetricsOverrideParams::new(width, height, 1.0, false)).await
    }

    /// Opens an address on the episode's origin only. The proxy is not enough, since `file:` addresses bypass it.
    pub(super) async fn goto(&self, address: &str) -> Result<(), Error> {
        let own = self.own_url(address).ok_or_else(|| {
            Error::Refused(format!("cannot open {address:?}: only the apps at {} can be reached", self.origin))
        })?;
        self.watch.expect_navigation();
        match self.session.send(page::NavigateParams::new(own)).await?["errorText"].as_str() {
            None | Some("" | "net::ERR_ABORTED") => Ok(()),
            Some(error) => Err(Error::Lost(format!("the apps did not answer: {error}"))),
        }
    }

    /// Resolves `address`, if it is on the episode's origin.
    pub(super) fn own_url(&self, address: &str) -> Option<Url> {
        let url = self.origin.join(address.trim()).ok()?;
        (url.scheme() == "http" && url.origin() == self.origin.origin()).then_some(url)
    }

    /// Goes back or forward, but never to the blank page on which the tab began.
    pub(super) async fn traverse(&self, by: i64) -> Result<(), Error> {
        let history = self.session.send(page::GetNavigationHistoryParams::default()).await?;
        let index = usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + by).unwrap_or(usize::MAX);
        let entry = &history["entries"][index];
        let is_own = entry["url"].as_str().is_some_and(|url| self.own_url(url).is_some());
        let direction = if by < 0 { "back" } else { "forward" };
        let missing = || Error::Refused(format!("there is no page to go {direction} to"));
        let id = entry["id"].as_i64().filter(|_| is_own).ok_or_else(missing)?;
        self.watch.expect_navigation();
        self.session.send(page::NavigateToHistoryEntryParams::new(id)).await.map(drop)
    }

    pub(super) async fn reload(&self) -> Result<(), Error> {
        self.watch.expect_navigation();
        self.session.send(page::ReloadParams::default()).await.map(drop)
    }

    /// Waits until the page has loaded and its requests and short timers have run. Returns the count of changes.
    pub(super) async fn settle(&self) -> Result<u64, Error> {
        let mut failure = String::new();
        for _ in 0..MAX_SETTLE_ATTEMPTS {
            self.watch.idle(&self.session.patience).await?;
            let before = self.watch.changes();
            match self.evaluate("__overshare.settled()").await {
                Ok(quiet) if self.watch.changes() == before => {
                    if quiet != true {
                        self.watch.notice("the page was still busy when it was captured".to_owned());
                    }
                    return Ok(before);
                }
                Ok(_) => {}
                // A navigation aborts the script that was waiting.
                Err(Error::Refused(message)) => failure = message,
                Err(lost) => return Err(lost),
            }
        }
        Err(Error::Lost(format!("the page never settled. {failure}")))
    }

    /// The value of one of our own expressions, once it resolves.
    pub(super) async fn evaluate(&self, expression: &str) -> Result<Value, Error> {
        let mut command = EvaluateParams::new(expression);
        (command.await_promise, command.return_by_value) = (Some(true), Some(true));
        returned(self.session.send(command).await?)
    }
}

fn parse_origin(origin: &str) -> Result<Url, Error> {
    origin.parse().map_err(|error| Error::Lost(format!("bad origin {origin}: {error}")))
}

/// The value in a reply of the Runtime domain, or what the script threw.
pub(super) fn returned(mut reply: Value) -> Result<Value, Error> {
    match reply.pointer("/exceptionDetails/exception") {
        Some(thrown) => Err(Error::Refused(thrown["description"].as_str().unwrap_or("a script failed").to_owned())),
        None => Ok(reply["result"]["value"].take()),
    }
}
