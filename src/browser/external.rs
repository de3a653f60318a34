//! A browser lent to a program that drives it over CDP, while we look over its shoulder.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use chromiumoxide::cdp::browser_protocol::fetch::{self, FailRequestParams, RequestPattern};
use chromiumoxide::cdp::browser_protocol::network::ErrorReason;
use chromiumoxide::cdp::browser_protocol::page::NavigateParams;
use chromiumoxide::cdp::browser_protocol::target::{CreateTargetParams, GetTargetsParams, SetDiscoverTargetsParams};
use futures::future::join_all;
use tokio::time::timeout;

use super::connection::{DEADLINE, Session};
use super::process::Process;
use super::proxy::Proxy;
use super::relay::Relay;
use super::tab::PAGE_SCRIPT;
use super::{Capture, Error, Launch, Tab};
use crate::action::Viewport;

/// When the page's document began to load, once it has loaded.
const LOADED_AT: &str = "new Promise((done) => {
    document.readyState === 'complete' ? done() : addEventListener('load', done);
}).then(() => [location.href, performance.timeOrigin])";

/// Shorter than a command's own deadline, whose failure looks like that of a closed page.
const LONGEST_SILENCE: Duration = DEADLINE.saturating_sub(Duration::from_secs(5));

pub struct ExternalBrowser {
    pub relay: Relay,
    pub version: String,
    root: Session,
    origin: String,
    viewport: Viewport,
    /// By target id. They are attached without events, so the program still answers its own dialogs.
    pages: HashMap<String, Tab>,
    /// When the page last captured was loaded. If it is closed, an older one is not where the program is.
    newest: f64,
    page_crashed: Arc<AtomicBool>,
    _proxy: Proxy,
    process: Process,
}

impl ExternalBrowser {
    /// Starts a browser that can reach only `origin`, with that page open in its default context.
    pub async fn launch(launch: &Launch, origin: &str, viewport: Viewport) -> anyhow::Result<Self> {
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
        let (crashed, browser) = (page_crashed.clone(), root.clone());
        root.listen(Some(Box::new(move |event| {
            crashed.fetch_or(event.method == "Target.targetCrashed", Ordering::Relaxed);
            if let Some(id) = event.params["requestId"].as_str().filter(|_| event.method == "Fetch.requestPaused") {
                browser.post(FailRequestParams::new(id.to_owned(), ErrorReason::AccessDenied));
            }
        })));
        root.send(SetDiscoverTargetsParams::new(true)).await?;
        // No proxy stands before `file:`, and the run folder holds the answer key.
        let files = RequestPattern { url_pattern: Some("file:*".to_owned()), ..RequestPattern::default() };
        root.send(fetch::EnableParams { patterns: Some(vec![files]), ..Default::default() }).await?;
        let version = root.call(GetVersionParams::default()).await?.product;
        let (relay, origin) = (Relay::start(address).await?, origin.to_owned());
        let mut external = Self {
            relay,
            version,
            root,
            origin,
            viewport,
            pages: HashMap::new(),
            newest: 0.0,
            page_crashed,
            _proxy: proxy,
            process,
        };
        external.open_apps().await?;
        Ok(external)
    }

    /// Uses the page that the browser started with, if any, since programs take the first that they find.
    async fn open_apps(&mut self) -> Result<(), Error> {
        self.follow_pages().await?;
        if self.pages.is_empty() {
            self.root.send(CreateTargetParams::new("about:blank")).await?;
            self.follow_pages().await?;
        }
        for page in self.pages.values() {
            page.fit_viewport().await?;
            page.session.send(NavigateParams::new(&self.origin)).await?;
        }
        Ok(())
    }

    async fn follow_pages(&mut self) -> Result<(), Error> {
        let targets = self.root.send(GetTargetsParams::default()).await?;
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
            page.own(&url).map(|_| (at, page))
        }));
        let newest = loaded.await.into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((at, page)) = newest.filter(|(at, _)| *at >= self.newest) else { return Ok(None) };
        self.newest = at;
        page.evaluate(PAGE_SCRIPT).await?;
        page.capture(false).await.map(Some)
    }

    /// Fails if the browser or one of its pages crashed or hung. The program is free to close them.
    pub async fn check(&mut self) -> Result<(), Error> {
        // A page that was closed fails at once, so only silence counts.
        if timeout(LONGEST_SILENCE, join_all(self.pages.values().map(|page| page.evaluate("0")))).await.is_err() {
            return Err(Error::Lost(format!("a page did not answer in {} s", LONGEST_SILENCE.as_secs())));
        }
        // A dying browser drops its connections before it has an exit status, so only an answer shows that it is well.
        match self.root.send(GetVersionParams::default()).await {
            Err(hung) if self.root.is_alive() => Err(hung),
            Err(_) if !self.process.exits_cleanly().await => Err(Error::Lost("the browser crashed".to_owned())),
            _ if self.page_crashed.load(Ordering::Relaxed) => Err(Error::crashed()),
            _ => Ok(()),
        }
    }
}
