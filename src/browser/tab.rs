//! One page in a context of its own.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::{emulation, page, target};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use tokio::task::JoinSet;
use url::Url;

use super::connection::{Patience, Session};
use super::devices::Devices;
use super::message::Event;
use super::proxy::Proxy;
use super::settle::Watch;
use super::tree::Ids;
use super::{Browser, Error};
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
    origin: Url,
    /// Absent for a page that an outside program drives.
    _context: Option<Context>,
}

/// Disposes of a context however its episode ends.
struct Context(Arc<Browser>, target::DisposeBrowserContextParams);

impl Drop for Context {
    fn drop(&mut self) {
        self.0.root.post(self.1.clone());
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.session.listen(None);
    }
}

impl Tab {
    pub(super) async fn blank(browser: Arc<Browser>, origin: &str, viewport: Viewport) -> Result<Self, Error> {
        let root = browser.root.clone();
        let confined = target::CreateBrowserContextParams {
            proxy_server: Some(browser.proxy.address.clone()),
            proxy_bypass_list: Some(Proxy::bypass_only(origin)),
            ..Default::default()
        };
        let context_id = root.call(confined).await?.browser_context_id;
        let context = Context(browser, target::DisposeBrowserContextParams::new(context_id.clone()));
        let mut blank = target::CreateTargetParams::new("about:blank");
        blank.browser_context_id = Some(context_id);
        let mut tab = Self::attach(&root, root.call(blank).await?.target_id.into(), origin, viewport, |_| {}).await?;
        tab._context = Some(context);
        tokio::try_join!(
            tab.session.send(page::EnableParams::default()),
            tab.fit_viewport(),
            tab.session.send(emulation::SetFocusEmulationEnabledParams::new(true)),
            tab.session.send(page::AddScriptToEvaluateOnNewDocumentParams::new(PAGE_SCRIPT)),
        )?;
        Ok(tab)
    }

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
            origin: origin.parse().map_err(|error| Error::Lost(format!("bad origin {origin}: {error}")))?,
            _context: None,
        })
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

/// The value in a reply of the Runtime domain, or what the script threw.
pub(super) fn returned(mut reply: Value) -> Result<Value, Error> {
    match reply.pointer("/exceptionDetails/exception") {
        Some(thrown) => Err(Error::Refused(thrown["description"].as_str().unwrap_or("a script failed").to_owned())),
        None => Ok(reply["result"]["value"].take()),
    }
}
