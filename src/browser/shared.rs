//! The browser that a run's episodes share, which prepares the next episode's page in advance.

use std::net::Ipv4Addr;
use std::sync::{Arc, OnceLock};

use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tokio::task::JoinSet;

use super::{Apps, Browser, Error, ExternalBrowser, Launch, Listener, Tab};
use crate::action::Viewport;

/// A browser that is started when it is first needed, and again if it dies.
pub struct SharedBrowser {
    pub launch: Launch,
    current: Mutex<Option<Arc<Browser>>>,
    /// At most one page, prepared in the background, because starting a renderer takes longer than a step.
    spare: Mutex<JoinSet<Result<BlankPage, Error>>>,
    external_version: OnceLock<String>,
}

/// A page that has never shown anything. Its context is confined to one port, so that is bound first.
struct BlankPage {
    browser: Arc<Browser>,
    listener: TcpListener,
    tab: Tab,
}

impl BlankPage {
    async fn new(browser: Arc<Browser>, viewport: Viewport) -> Result<Self, Error> {
        let cannot_listen = |error| Error::Lost(format!("cannot listen on 127.0.0.1: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(cannot_listen)?;
        let origin = format!("http://{}", listener.local_addr().map_err(cannot_listen)?);
        Ok(Self { tab: Tab::blank(browser.clone(), &origin, viewport).await?, browser, listener })
    }
}

impl SharedBrowser {
    pub fn new(launch: Launch) -> Self {
        Self { launch, current: Mutex::default(), spare: Mutex::default(), external_version: OnceLock::new() }
    }

    /// Starts the browser now, so that a run does not begin without one, and returns its version.
    pub async fn start(&self) -> Result<String, crate::error::Error> {
        let kind = if self.launch.is_named { crate::error::Error::Input } else { crate::error::Error::Machine };
        Ok(self.get().await.map_err(kind)?.version.clone())
    }

    /// Like dropping it, but the browser has gone when this returns, even if a page was being prepared.
    pub async fn stop(self) {
        self.spare.into_inner().shutdown().await;
    }

    async fn get(&self) -> anyhow::Result<Arc<Browser>> {
        let mut current = self.current.lock().await;
        match &*current {
            Some(browser) if browser.root.is_alive() => Ok(browser.clone()),
            _ => Ok(current.insert(Arc::new(Browser::launch(&self.launch).await?)).clone()),
        }
    }

    /// Another browser of the same kind, for a program to drive.
    pub async fn launch_external(
        &self,
        apps: Apps<'_>,
        viewport: Viewport,
        listener: Arc<dyn Listener>,
    ) -> Result<ExternalBrowser, Error> {
        let external = ExternalBrowser::launch(&self.launch, apps, viewport, listener).await.map_err(launch_failed)?;
        self.external_version.get_or_init(|| external.version.clone());
        Ok(external)
    }

    /// Known once a browser has been launched for a program.
    pub fn external_version(&self) -> Option<&str> {
        self.external_version.get().map(String::as_str)
    }

    /// A page in a fresh context. It shows what `serve` serves on a fresh origin, and can reach nothing else.
    pub async fn open<S>(&self, viewport: Viewport, serve: impl FnOnce(TcpListener) -> S) -> Result<(Tab, S), Error> {
        let browser = self.get().await.map_err(launch_failed)?;
        let opened = async {
            let mut spare = std::mem::take(&mut *self.spare.lock().await);
            let BlankPage { listener, tab, .. } = match spare.join_next().await {
                Some(Ok(Ok(blank))) if Arc::ptr_eq(&blank.browser, &browser) && blank.tab.viewport == viewport => blank,
                _ => BlankPage::new(browser.clone(), viewport).await?,
            };
            let server = serve(listener);
            tab.goto("/").await.map(|()| (tab, server))
        }
        .await;
        let mut spare = self.spare.lock().await;
        if opened.is_err() {
            // A browser that cannot open a page is of no use to the next episode, even if it still answers.
            self.current.lock().await.take_if(|current| Arc::ptr_eq(current, &browser));
        } else if spare.is_empty() && !self.launch.headful {
            spare.spawn(BlankPage::new(browser, viewport));
        }
        opened
    }
}

fn launch_failed(error: anyhow::Error) -> Error {
    Error::Lost(format!("{error:#}"))
}
