//! The browsers that a run's episodes share, and the tabs that wait in them for their next episode.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use axum::Router;
use parking_lot::Mutex;

use super::own_tab::OwnTab;
use super::{Apps, Browser, Error, ExternalBrowser, Launch, Listener, Tab};
use crate::action::Viewport;

/// A fixed number of browsers. Each is started when it is first needed, and again if it dies.
pub struct BrowserPool {
    pub launch: Launch,
    /// Each episode holds a reference to its slot, so the count of references says how busy that browser is.
    slots: Mutex<Vec<Arc<Slot>>>,
    external_version: OnceLock<String>,
}

/// The place of one browser in the pool.
#[derive(Default)]
struct Slot {
    /// Starting a renderer and warming it up would take a fifth of a short episode's time.
    idle: Mutex<Vec<OwnTab>>,
    browser: tokio::sync::Mutex<Option<Arc<Browser>>>,
}

/// The tab of one episode. Dropping it hands the tab back to the pool, or closes it if it cannot be used again.
pub struct Lease {
    tab: Option<OwnTab>,
    slot: Arc<Slot>,
}

impl BrowserPool {
    pub fn new(launch: Launch) -> Self {
        let slots = Mutex::new((0..launch.browsers).map(|_| Arc::default()).collect());
        Self { launch, slots, external_version: OnceLock::new() }
    }

    /// Starts a browser now, so that a run does not begin without one, and returns its version.
    pub async fn start(&self) -> Result<String, crate::error::Error> {
        let kind = if self.launch.is_named { crate::error::Error::Input } else { crate::error::Error::Machine };
        let first = self.slots.lock()[0].clone();
        Ok(first.browser(&self.launch).await.map_err(kind)?.version.clone())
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

    /// A tab in the least busy browser. It shows what `site` serves at `origin`, and can reach nothing else.
    pub async fn open(&self, viewport: Viewport, origin: &str, site: Router) -> Result<Lease, Error> {
        let slot = self.slots.lock().iter().min_by_key(|slot| Arc::strong_count(slot)).cloned();
        let slot = slot.expect("a pool has at least one browser");
        if let Some(mut used) = slot.take_idle(viewport, origin) {
            // A tab may have crashed while it waited, which is no fault of this episode.
            match used.show(origin, site.clone()).await {
                Ok(()) => return Ok(Lease { tab: Some(used), slot }),
                Err(error) => tracing::debug!("opening a new tab in place of a used one: {error}"),
            }
        }
        let browser = slot.browser(&self.launch).await.map_err(launch_failed)?;
        match OwnTab::open(browser.clone(), viewport, origin, site).await {
            Ok(tab) => Ok(Lease { tab: Some(tab), slot }),
            Err(error) => {
                // A browser that cannot open a page is of no use to the next episode, even if it still answers.
                slot.browser.lock().await.take_if(|current| Arc::ptr_eq(current, &browser));
                slot.idle.lock().clear();
                Err(error)
            }
        }
    }
}

impl Slot {
    async fn browser(&self, launch: &Launch) -> anyhow::Result<Arc<Browser>> {
        let mut current = self.browser.lock().await;
        match &*current {
            Some(browser) if browser.root.is_alive() => Ok(browser.clone()),
            _ => {
                self.idle.lock().clear();
                Ok(current.insert(Arc::new(Browser::launch(launch).await?)).clone())
            }
        }
    }

    /// If no tab fits, one is closed to make room, so that there are never more tabs than there were episodes at once.
    fn take_idle(&self, viewport: Viewport, origin: &str) -> Option<OwnTab> {
        let mut idle = self.idle.lock();
        let fits = |tab: &OwnTab| tab.fits(viewport, origin);
        let position = idle.iter().rposition(fits).or(idle.len().checked_sub(1))?;
        Some(idle.remove(position)).filter(fits)
    }
}

impl Deref for Lease {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.tab.as_ref().expect("the tab is taken only when the lease is dropped").page
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Tab {
        &mut self.tab.as_mut().expect("the tab is taken only when the lease is dropped").page
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let reusable = self.tab.take().and_then(OwnTab::release);
        self.slot.idle.lock().extend(reusable);
    }
}

fn launch_failed(error: anyhow::Error) -> Error {
    Error::Lost(format!("{error:#}"))
}
