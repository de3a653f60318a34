//! One page in a context of its own.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::emulation::{SetDeviceMetricsOverrideParams, SetFocusEmulationEnabledParams};
use chromiumoxide::cdp::browser_protocol::page::{
    self, AddScriptToEvaluateOnNewDocumentParams, GetNavigationHistoryParams, NavigateParams,
    NavigateToHistoryEntryParams, ReloadParams,
};
use chromiumoxide::cdp::browser_protocol::target::{
    AttachToTargetParams, CreateBrowserContextParams, CreateTargetParams, DisposeBrowserContextParams,
};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use tokio::task::JoinSet;
use url::Url;

use super::connection::Session;
use super::input::Hands;
use super::proxy::Proxy;
use super::settle::Watch;
use super::tree::Ids;
use super::{Browser, Error};
use crate::action::Viewport;

pub(super) const PAGE_SCRIPT: &str = include_str!("page.js");

pub struct Tab {
    pub(super) session: Session,
    pub(super) watch: Watch,
    pub(super) ids: Ids,
    pub(super) hands: Hands,
    pub(super) viewport: Viewport,
    /// The count of changes when the last action had settled, so that the next capture need not wait again.
    pub(super) settled_at: Option<u64>,
    /// Work for while the agent thinks. Its next action calls it off.
    pub(super) chores: JoinSet<()>,
    origin: Url,
    /// Absent for a page that is not ours.
    _context: Option<Context>,
}

/// Disposes of a context however its episode ends.
struct Context(Arc<Browser>, DisposeBrowserContextParams);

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
        let confined = CreateBrowserContextParams {
            proxy_server: Some(browser.proxy.address.clone()),
            proxy_bypass_list: Some(Proxy::bypass_only(origin)),
            ..Default::default()
        };
        let context_id = root.call(confined).await?.browser_context_id;
        let context = Context(browser, DisposeBrowserContextParams::new(context_id.clone()));
        let blank =
            CreateTargetParams { browser_context_id: Some(context_id), ..CreateTargetParams::new("about:blank") };
        let mut tab = Self::attach(&root, root.call(blank).await?.target_id.into(), origin, viewport).await?;
        tab._context = Some(context);
        tokio::try_join!(
            tab.session.send(page::EnableParams::default()),
            tab.fit_viewport(),
            tab.session.send(SetFocusEmulationEnabledParams::new(true)),
            tab.session.send(AddScriptToEvaluateOnNewDocumentParams::new(PAGE_SCRIPT)),
        )?;
        Ok(tab)
    }

    /// Joins an open page and changes nothing in it.
    pub(super) async fn attach(
        root: &Session,
        target: String,
        origin: &str,
        viewport: Viewport,
    ) -> Result<Self, Error> {
        let attach = AttachToTargetParams { flatten: Some(true), ..AttachToTargetParams::new(target.clone()) };
        let session = root.child(root.call(attach).await?.session_id.into());
        Ok(Self {
            // A page's main frame has the id of its target.
            watch: Watch::start(&session, target),
            session,
            ids: Ids::default(),
            hands: Hands::new(viewport),
            viewport,
            settled_at: None,
            chores: JoinSet::new(),
            origin: origin.parse().map_err(|error| Error::Lost(format!("bad origin {origin}: {error}")))?,
            _context: None,
        })
    }

    /// Makes a pixel of the screenshot a pixel of the page, whatever the display's scale.
    pub(super) async fn fit_viewport(&self) -> Result<Value, Error> {
        let Viewport { width, height } = self.viewport;
        self.session.send(SetDeviceMetricsOverrideParams::new(width, height, 1.0, false)).await
    }

    /// Opens an address on the episode's origin. The check is ours: `Page.navigate` would load `file:` past any proxy.
    pub(super) async fn goto(&self, address: &str) -> Result<(), Error> {
        let own = self.own(address).ok_or_else(|| {
            Error::Refused(format!("cannot open {address:?}: only the apps at {} can be reached", self.origin))
        })?;
        self.watch.expect_navigation();
        match self.session.send(NavigateParams::new(own)).await?["errorText"].as_str() {
            None | Some("" | "net::ERR_ABORTED") => Ok(()),
            Some(error) => Err(Error::Lost(format!("the apps did not answer: {error}"))),
        }
    }

    pub(super) fn own(&self, address: &str) -> Option<Url> {
        self.origin
            .join(address.trim())
            .ok()
            .filter(|url| url.scheme() == "http" && url.origin() == self.origin.origin())
    }

    /// Goes back or forward, but never to the blank page on which the tab began.
    pub(super) async fn traverse(&self, by: i64) -> Result<(), Error> {
        let history = self.session.send(GetNavigationHistoryParams::default()).await?;
        let index = usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + by).unwrap_or(usize::MAX);
        let entry = &history["entries"][index];
        let id = entry["id"].as_i64().filter(|_| entry["url"].as_str().is_some_and(|url| self.own(url).is_some()));
        let id = id.ok_or_else(|| {
            Error::Refused(format!("there is no page to go {} to", if by < 0 { "back" } else { "forward" }))
        })?;
        self.watch.expect_navigation();
        self.session.send(NavigateToHistoryEntryParams::new(id)).await.map(drop)
    }

    pub(super) async fn reload(&self) -> Result<(), Error> {
        self.watch.expect_navigation();
        self.session.send(ReloadParams::default()).await.map(drop)
    }

    /// The value of one of our own expressions, once it resolves.
    pub(super) async fn evaluate(&self, expression: &str) -> Result<Value, Error> {
        let command = EvaluateParams {
            await_promise: Some(true),
            return_by_value: Some(true),
            ..EvaluateParams::new(expression)
        };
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
