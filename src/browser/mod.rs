//! Headless Chromium: one browser, and a fresh, confined context for each episode.

mod capture;
mod connection;
mod error;
mod find;
mod input;
mod lent;
mod process;
mod proxy;
mod relay;
mod settle;
mod tab;
#[cfg(test)]
mod tests;
mod tree;

use std::path::PathBuf;
use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use tokio::sync::Mutex;

pub use capture::Capture;
use connection::Session;
pub use error::Error;
pub use find::find;
pub use lent::Lent;
use process::Process;
use proxy::Proxy;
pub use relay::{Gate, Hold};
pub use tab::Tab;

use crate::action::Viewport;
use crate::event::{Cause, Failure};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(Cause::Browser, error)
    }
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub program: PathBuf,
    pub headful: bool,
}

/// A running browser. Dropping it kills it and removes its profile.
pub struct Browser {
    root: Session,
    proxy: Proxy,
    pub version: String,
    _process: Process,
}

impl Browser {
    pub async fn launch(launch: &Launch) -> anyhow::Result<Self> {
        let proxy = Proxy::start().await?;
        // The browser's own requests, outside any episode's context, are refused too.
        let flags = [format!("--proxy-server={}", proxy.address), "--proxy-bypass-list=<-loopback>".to_owned()];
        let (process, address) = Process::start(&launch.program, launch.headful, &flags).await?;
        let root = Session::connect(&address).await?;
        let version = root.call(GetVersionParams::default()).await?.product;
        Ok(Self { root, proxy, version, _process: process })
    }
}

/// The browser that a run's episodes share. It is started when first needed, and again if it dies.
pub struct Shared {
    launch: Launch,
    current: Mutex<Option<Arc<Browser>>>,
}

impl Shared {
    pub fn new(launch: Launch) -> Self {
        Self { launch, current: Mutex::default() }
    }

    pub async fn get(&self) -> anyhow::Result<Arc<Browser>> {
        let mut current = self.current.lock().await;
        match &*current {
            Some(browser) if browser.root.is_alive() => Ok(browser.clone()),
            _ => Ok(current.insert(Arc::new(Browser::launch(&self.launch).await?)).clone()),
        }
    }

    /// Another browser of the same kind, for a program to drive.
    pub async fn lend(&self, origin: &str, viewport: Viewport) -> Result<Lent, Error> {
        Lent::launch(&self.launch, origin, viewport).await.map_err(|error| Error::Lost(format!("{error:#}")))
    }

    /// A page in a fresh context, at `origin` and able to reach nothing else.
    pub async fn open(&self, origin: &str, viewport: Viewport) -> Result<Tab, Error> {
        let browser = self.get().await.map_err(|error| Error::Lost(format!("{error:#}")))?;
        let opened = Tab::open(browser.clone(), origin, viewport).await;
        if opened.is_err() {
            // A browser that cannot open a page is of no use to the next episode, even if it still answers.
            self.current.lock().await.take_if(|current| Arc::ptr_eq(current, &browser));
        }
        opened
    }
}
