//! A tab in a context of its own, which serves one episode after another and shows none of them anything of another.
//!
//! Each episode has an origin that the context has never seen, and the browser keeps storage and caches apart by origin.
//! What does not go by origin is cleared here: cookies, the window's name, the history and the state of the input devices.

use std::collections::HashSet;
use std::sync::Arc;

use axum::Router;
use chromiumoxide::cdp::browser_protocol::{emulation, network, page, target};
use chromiumoxide::cdp::js_protocol::heap_profiler::CollectGarbageParams;
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;

use super::proxy::Proxy;
use super::tab::PAGE_SCRIPT;
use super::{Browser, Error, Tab};
use crate::action::{Button, Point, Viewport};

/// Lets the apps follow links in place. An outside program's pages lack this, since it may wait for a load event.
const LINKS_IN_PLACE: &str = "window.__overshareLinksInPlace = true";
const CLIPBOARD_SCRIPT: &str = include_str!("clipboard.js");
/// A context's cache keeps 200 kB for each origin, and clearing it costs the renderer 8 MB. So a tab serves only so many.
const MAX_EPISODES: usize = 16;

/// A page, its context, and the proxy through which alone it reaches the network.
pub(super) struct OwnTab {
    pub page: Tab,
    proxy: Proxy,
    /// The origin of each episode that it has served.
    origins: HashSet<String>,
    context: Context,
}

/// Disposes of a context however its episode ends.
struct Context {
    browser: Arc<Browser>,
    dispose: target::DisposeBrowserContextParams,
}

impl Drop for Context {
    fn drop(&mut self) {
        self.browser.root.post(self.dispose.clone());
    }
}

impl OwnTab {
    /// A new tab that shows what `site` serves at `origin`.
    pub async fn open(browser: Arc<Browser>, viewport: Viewport, origin: &str, site: Router) -> Result<Self, Error> {
        let proxy =
            Proxy::start().await.map_err(|error| Error::Lost(format!("cannot listen on 127.0.0.1: {error}")))?;
        let root = browser.root.clone();
        let confined = target::CreateBrowserContextParams {
            proxy_server: Some(proxy.address.clone()),
            proxy_bypass_list: Some(Proxy::BYPASS_NOTHING.to_owned()),
            ..Default::default()
        };
        let context_id = root.call(confined).await?.browser_context_id;
        let context = Context { browser, dispose: target::DisposeBrowserContextParams::new(context_id.clone()) };
        let mut blank = target::CreateTargetParams::new("about:blank");
        blank.browser_context_id = Some(context_id);
        let mut page = Tab::attach(&root, root.call(blank).await?.target_id.into(), origin, viewport, |_| {}).await?;
        page.is_own = true;
        let script = [PAGE_SCRIPT, CLIPBOARD_SCRIPT, LINKS_IN_PLACE].concat();
        tokio::try_join!(
            page.session.send(page::EnableParams::default()),
            page.fit_viewport(),
            page.session.send(emulation::SetFocusEmulationEnabledParams::new(true)),
            page.session.send(page::AddScriptToEvaluateOnNewDocumentParams::new(script)),
        )?;
        let mut tab = Self { page, proxy, origins: HashSet::new(), context };
        tab.load(origin, site).await.map(|()| tab)
    }

    /// Whether an episode with this viewport and origin may have the tab. The system may hand out a port twice.
    pub fn fits(&self, viewport: Viewport, origin: &str) -> bool {
        self.page.viewport == viewport && !self.origins.contains(origin)
    }

    /// Clears what the last episode has left, and shows what `site` serves at `origin`.
    pub async fn show(&mut self, origin: &str, site: Router) -> Result<(), Error> {
        let Tab { session, devices, .. } = &mut self.page;
        tokio::try_join!(
            session.send(network::ClearBrowserCookiesParams::default()),
            // The pointer leaves the page. Without the release, the move would wait for a frame.
            session.send(devices.move_to(Point { x: -1.0, y: -1.0 })),
            session.send(devices.release(Button::Left, 0)),
            session.send(EvaluateParams::new("window.name = ''")),
        )?;
        self.page.start_over(origin)?;
        self.load(origin, site).await?;
        // The history can be cleared only of the entries beside the present one, so the new page has to be there.
        self.page.settled_at = Some(self.page.settle().await?);
        self.page.session.send(page::ResetNavigationHistoryParams::default()).await?;
        // Left to itself, a renderer lets the pages of about ten episodes pile up before it frees them.
        self.page.session.post(CollectGarbageParams::default());
        Ok(())
    }

    async fn load(&mut self, origin: &str, site: Router) -> Result<(), Error> {
        self.origins.insert(origin.to_owned());
        self.proxy.serve(Some((origin.to_owned(), site)));
        self.page.goto("/").await
    }

    /// Cuts the page off from its episode's apps, and returns the tab if it can serve another episode.
    pub fn release(mut self) -> Option<Self> {
        self.proxy.serve(None);
        self.page.idle_tasks.abort_all();
        // The episode's guard must not outlive it.
        self.page.session.patience = Default::default();
        // Somebody may have used a window that is on show.
        let is_hidden = !self.context.browser.is_headful;
        (is_hidden && self.page.is_reusable() && self.origins.len() < MAX_EPISODES).then_some(self)
    }
}
