//! A browser that an outside program drives over CDP, while we capture its pages.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::{audits, browser, fetch, page, target};
use futures::future::join_all;
use tokio::time::timeout;

use super::connection::{DEADLINE, Session};
use super::process::Process;
use super::proxy::Proxy;
use super::relay::{Listener, Relay};
use super::tab::PAGE_SCRIPT;
use super::{Capture, Error, Launch, Tab, outside};
use crate::action::{Point, Viewport};

/// A script that waits for the page to load, and then gives its address and the time when loading began.
const LOADED_AT: &str = "new Promise((done) => {
    document.readyState === 'complete' ? done() : addEventListener('load', done);
}).then(() => [location.href, performance.timeOrigin])";

/// This is shorter than a command's own deadline, because that failure cannot be told from a closed page.
const PAGE_TIMEOUT: Duration = DEADLINE.saturating_sub(Duration::from_secs(5));

/// Where a program's browser finds the apps.
pub struct Apps<'a> {
    /// The origin that the program is told.
    pub origin: &'a str,
    /// The origin that this browser really connects to in its place, so that its requests can be told from others.
    pub served_at: &'a str,
    /// The path of the page that is open at first.
    pub home: &'a str,
}

/// A way to find an element on a program's page.
#[derive(Clone, Copy)]
pub enum Spot {
    /// The control that a click there would reach.
    At(Point),
    /// The focused field, if typing would replace all that is in it.
    EmptyField,
}

/// The browser of one `exec:` episode.
pub struct ExternalBrowser {
    pub relay: Relay,
    pub version: String,
    root: Session,
    origin: String,
    viewport: Viewport,
    /// By target id. They are attached without page events, so the program still answers its own dialogs.
    pages: HashMap<String, Tab>,
    /// The target id of the page that was captured last.
    current: Option<String>,
    /// When the newest page that was captured began to load. An older one is captured again only if the program uses it.
    newest: f64,
    page_crashed: Arc<AtomicBool>,
    listener: Arc<dyn Listener>,
    _proxy: Proxy,
    process: Process,
}

impl ExternalBrowser {
    /// Starts a browser that can reach only the apps, with their first page open in its default context.
    pub async fn launch(
        launch: &Launch,
        Apps { origin, served_at, home }: Apps<'_>,
        viewport: Viewport,
        listener: Arc<dyn Listener>,
    ) -> anyhow::Result<Self> {
        let proxy = Proxy::start().await?;
        let [apps, server, refuser] = [origin, served_at, &proxy.address].map(|it| it.trim_start_matches("http://"));
        let flags = [
            format!("--proxy-server={}", proxy.address),
            format!("--proxy-bypass-list={}", Proxy::bypass_only(origin)),
            // The program may give a context a proxy of its own, or none. These rules hold in every context.
            format!("--host-resolver-rules=MAP {apps} {server},MAP {refuser} {refuser},MAP * ~NOTFOUND"),
            format!("--window-size={},{}", viewport.width, viewport.height),
        ];
        let process = Process::start(&launch.program, launch.headful, &flags).await?;
        let (root, version) = (process.root.clone(), process.version.clone());
        let page_crashed = Arc::<AtomicBool>::default();
        let (crashed, session) = (page_crashed.clone(), root.clone());
        let (own, hearer) = (origin.to_owned(), listener.clone());
        root.listen(Some(Box::new(move |event| {
            crashed.fetch_or(event.method == "Target.targetCrashed", Ordering::Relaxed);
            outside::paused(event, &session, &own, &*hearer);
        })));
        root.send(target::SetDiscoverTargetsParams::new(true)).await?;
        root.send(fetch::EnableParams::default()).await?;
        let (relay, origin) = (Relay::start(root.clone(), listener.clone()).await?, origin.to_owned());
        let ((pages, current, newest), _proxy) = (Default::default(), proxy);
        let mut external = Self {
            relay,
            version,
            root,
            origin,
            viewport,
            pages,
            current,
            newest,
            page_crashed,
            listener,
            _proxy,
            process,
        };
        external.open_apps(home).await?;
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
                let (origin, listener) = (self.origin.clone(), self.listener.clone());
                let refused = move |event: &_| outside::refused(event, &origin, &*listener);
                let page = Tab::attach(&self.root, target.to_owned(), &self.origin, self.viewport, refused).await?;
                page.session.post(audits::EnableParams::default());
                self.pages.insert(target.to_owned(), page);
            }
        }
        Ok(())
    }

    /// Captures a page of the apps that has loaded since the last capture, in whichever context, or else that page again.
    pub async fn look(&mut self) -> Result<Option<Capture>, Error> {
        self.follow_pages().await?;
        let loaded = self.pages.iter().map(async |(target, page)| Some((target.clone(), loaded_at(page).await.ok()??)));
        let loaded = join_all(loaded).await.into_iter().flatten();
        let wanted = loaded.filter(|(target, at)| *at > self.newest || Some(target) == self.current.as_ref());
        let Some((target, at)) = wanted.max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        self.capture(target, at).await.map(Some)
    }

    /// Captures the page with the id `target`, if it shows the apps. Without an id it is [`Self::look`].
    pub async fn look_at(&mut self, target: Option<&str>) -> Result<Option<Capture>, Error> {
        let Some(target) = target else { return self.look().await };
        self.follow_pages().await?;
        let page = self.pages.get(target).ok_or_else(|| Error::Refused("the page was closed".to_owned()))?;
        let Some(at) = loaded_at(page).await? else { return Ok(None) };
        self.capture(target.to_owned(), at).await.map(Some)
    }

    async fn capture(&mut self, target: String, loaded_at: f64) -> Result<Capture, Error> {
        let page = self.pages.get_mut(&target).ok_or_else(Error::crashed)?;
        (self.newest, self.current) = (self.newest.max(loaded_at), Some(target));
        page.evaluate(PAGE_SCRIPT).await?;
        page.capture(false).await
    }

    /// The id and the centre of an element of the page that was captured last.
    pub async fn find(&self, spot: Spot) -> Option<(String, Point)> {
        let page = self.pages.get(self.current.as_ref()?)?;
        let expression = match spot {
            Spot::At(Point { x, y }) => format!("__overshare.controlAt({x}, {y})"),
            Spot::EmptyField => "__overshare.emptyField()".to_owned(),
        };
        let id = page.id_of(&expression).await?;
        let centre = page.locate(&id, false).await.ok()?.rect.centre();
        Some((id, centre))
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

/// Waits for a page to load, and returns when it began to. `None` if it does not show the apps.
async fn loaded_at(page: &Tab) -> Result<Option<f64>, Error> {
    let loaded = serde_json::from_value::<(String, f64)>(page.evaluate(LOADED_AT).await?).ok();
    Ok(loaded.filter(|(url, _)| page.own_url(url).is_some()).map(|(_, at)| at))
}
