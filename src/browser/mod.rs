//! Headless Chromium: a pool of browsers, in which each episode has a confined tab and an origin to itself.

mod capture;
mod connection;
mod devices;
mod discovery;
mod error;
mod external;
mod find;
mod flags;
mod guest;
mod input;
mod launch;
mod message;
mod outside;
mod own_tab;
mod pool;
mod process;
mod proxy;
mod relay;
mod router;
mod settle;
mod tab;
#[cfg(test)]
mod tests;
mod traffic;
mod tree;

pub use capture::Capture;
use connection::Session;
pub use error::Error;
pub use external::{Apps, ExternalBrowser, Spot};
pub use launch::Launch;
pub use pool::{BrowserPool, Lease};
use process::Process;
use proxy::Proxy;
pub use relay::{Listener, Pause, PauseGuard};
pub use tab::Tab;
pub use traffic::Input;

use crate::event::{Cause, Failure};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(Cause::Browser, error)
    }
}

/// A running browser. Dropping it kills it and removes its profile.
struct Browser {
    root: Session,
    version: String,
    is_headful: bool,
    _proxy: Proxy,
    _process: Process,
}

impl Browser {
    async fn launch(launch: &Launch) -> anyhow::Result<Self> {
        let proxy = Proxy::start().await?;
        let mut flags = flags::frugal(&launch.program, launch.has_spare_cores);
        // The browser's own requests, outside any episode's context, are refused too.
        flags.push(format!("--proxy-server={}", proxy.address));
        flags.push(format!("--proxy-bypass-list={}", Proxy::BYPASS_NOTHING));
        let process = Process::start(&launch.program, launch.headful, &flags).await?;
        let (root, version) = (process.root.clone(), process.version.clone());
        Ok(Self { root, version, is_headful: launch.headful, _proxy: proxy, _process: process })
    }
}
