//! Headless Chromium: one browser, and a fresh, confined context for each episode.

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
mod process;
mod proxy;
mod relay;
mod router;
mod settle;
mod shared;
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
use process::Process;
use proxy::Proxy;
pub use relay::{Listener, Pause, PauseGuard};
pub use shared::SharedBrowser;
pub use tab::Tab;
pub use traffic::Input;

use crate::event::{Cause, Failure};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(Cause::Browser, error)
    }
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
        let mut flags = flags::frugal(&launch.program);
        // The browser's own requests, outside any episode's context, are refused too.
        flags.extend([format!("--proxy-server={}", proxy.address), "--proxy-bypass-list=<-loopback>".to_owned()]);
        let process = Process::start(&launch.program, launch.headful, &flags).await?;
        let (root, version) = (process.root.clone(), process.version.clone());
        Ok(Self { root, proxy, version, _process: process })
    }
}
