//! A browser that an outside program drives over CDP, while we capture its pages.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::{browser, fetch, network, page, target};
use futures::future::join_all;
use tokio::time::timeout;

use super::connection::{DEADLINE, Session};
use super::process::Process;
use super::proxy::Proxy;
use super::relay::Relay;
use super::tab::PAGE_SCRIPT;
use super::{Capture, Error, Launch, Tab};
use crate::action::Viewport;

/// A script that waits for the page to load, and then gives its address and the time when loading began.
const LOADED_AT: &str = "new Promise((done) => {
    document.readyState === 'complete' ? done() : addEventListener('load', done);
}).then(() => [location.href, performance.timeOrigin])";

/// This is shorter than a command's own deadline, because that failure cannot be told from a closed page.
const PAGE_TIMEOUT: Duration = DEADLINE.saturating_sub(Duration::from_secs(5));

/// The browser of one `exec:` episode.
pub struct ExternalBrowser {
    pub relay: Relay,
    pub version: String,
    root: Session,
    origin: String,
    viewport: Viewport,
    /// By target id. They are attached without events, so the program still answers its own dialogs.
    pages: HashMap<String, Tab>,
    /// When the page that was captured last began to load. Older pages are never captured, even once it is closed.
    newest: f64,
    page_crashed: Arc<AtomicBool>,
    _proxy: Proxy,
    process: Process,
}

impl ExternalBrowser {
    /// Starts a browser that can reach only `origin`, with the page at `path` open in its default context.
    pub async fn launch(launch: &Launch, origin: &str, path: &str, viewport: Viewport) -> anyhow::Result<Self> {
        let proxy = Proxy::start().await?;
        let [apps, refuser] = [origin, &proxy.address].map(|address| address.trim_start_matches("http://"));
        let flags = [
            format!("--proxy-server={}", proxy.address),
            format!("--proxy-bypass-list={}", Proxy::bypass_only(origin)),
            // The program may give a context a proxy of its own, or none. These rules hold in every context.
            format!("--host-resolver-rules=MAP {apps} {apps},MAP {refuser} {refuser},MAP * ~NOTFOUND"),
            format!("--window-size={},{}", viewport.width, viewport.height),
        ];
        let (process, address) = Process::start(&launch.program, launch.headful, &flags).await?;
        let root = Session::connect(&address).await?;
        let page_crashed = Arc::<AtomicBool>::default();
        let (crashed, session) = (page_crashed.clone(), root.clone());
        root.listen(Some(Box::new(move |event| {
            crashed.fetch_or(event.method == "Target.targetCrashed", Ordering::Relaxed);
            if let Some(id) = event.params["requestId"].as_str().filter(|_| event.method == "Fetch.requestPaused") {
                session.post(fetch::FailRequestParams::new(id.to_owned(), network::ErrorReason::AccessDenied));
            }
        })));
        root.send(target::SetDiscoverTargetsParams::new(true)).await?;
        // `file:` requests bypass the proxy, so they are blocked here: the run folder holds the answer key.
        let files = fetch::RequestPattern { url_pattern: Some("file:*".to_owned()), ..Default::default() };
        root.send(fetch::EnableParams { patterns: Some(vec![files]), ..Default::default() }).await?;
        let version = root.call(browser::GetVersionParams::default()).await?.product;
        let (relay, origin) = (Relay::start(address).await?, origin.to_owned());
        let pages = HashMap::new();
        let mut external =
            Self { relay, version, root, origin, viewport, pages, newest: 0.0, page_crashed, _proxy: proxy, process };
        external.open_apps(path).await?;
        Ok(external)
    }

    /// Uses the page that the browser started with, if any, since programs take the first that they find.
    async fn open_apps(&mut self, path: &str) -> Result<(), Error> {
        self.follow_pages().await?;
        if self.pages.is_empty() {
            self.root.send(target::CreateTargetParams::new("about:blank")).await?;
            self.follow_pages().await?;
        }
        for page in self.pages.values() {
            page.fit_viewport().await?;
            page.session.send(page::NavigateParams::new(format!("{}{path}", self.origin))).await?;
        }
        Ok(())
    }

    async fn follow_pages(&mut self) -> Result<(), Error> {
        let targets = self.root.send(target::GetTargetsParams::default()).await?;
        let open = targets["targetInfos"].as_array().into_iter().flatten().filter(|target| target["type"] == "page");
        let open: Vec<&str> = open.filter_map(|target| target["targetId"].as_str()).collect();
        self.pages.retain(|target, _| open.contains(&target.as_str()));
        for target in open {
            if !self.pages.contains_key(target) {
                let page = Tab::attach(&self.root, target.to_owned(), &self.origin, self.viewport).await?;
                self.pages.insert(target.to_owned(), page);
            }
        }
        Ok(())
    }

    /// Captures the page of the apps that was loaded last, in whichever context, if there is one.
    pub async fn look(&mut self) -> Result<Option<Capture>, Error> {
        self.follow_pages().await?;
        let loaded = join_all(self.pages.values_mut().map(async |page| {
            let (url, at): (String, f64) = serde_json::from_value(page.evaluate(LOADED_AT).await.ok()?).ok()?;
            page.own_url(&url).map(|_| (at, page))
        }));
        let newest = loaded.await.into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((at, page)) = newest.filter(|(at, _)| *at >= self.newest) else { return Ok(None) };
        self.newest = at;
        page.evaluate(PAGE_SCRIPT).await?;
        page.capture(false).await.map(Some)
    }

    /// Fails if the browser or one of its pages crashed or hung. The program is free to close them.
    pub async fn check(&mut self) -> Result<(), Error> {
        // A page that the program closed fails at once, so only a timeout counts as a fault.
        if timeout(PAGE_TIMEOUT, join_all(self.pages.values().map(|page| page.evaluate("0")))).await.is_err() {
            return Err(Error::Lost(format!("a page did not answer in {} s", PAGE_TIMEOUT.as_secs())));
        }
        // A dying browser drops its connections before it has an exit status, so only a reply proves it is alive.
        match self.root.send(browser::GetVersionParams::default()).await {
            Err(hung) if self.root.is_alive() => Err(hung),
            Err(_) if !self.process.exits_cleanly().await => Err(Error::Lost("the browser crashed".to_owned())),
            _ if self.page_crashed.load(Ordering::Relaxed) => Err(Error::crashed()),
            _ => Ok(()),
        }
    }
}
