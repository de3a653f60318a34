//! What the environments of one Python process share, and how a call waits.

use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use crate::browser::{BrowserPool, Launch};
use crate::cli;
use crate::error::Error;

const SIGNAL_CHECK_EVERY: Duration = Duration::from_millis(100);

/// Says whether a signal handler of Python's has raised an exception.
pub type Interrupted<'a> = &'a dyn Fn() -> bool;

/// The runtime and the browsers of this process.
pub struct Shared {
    process: u32,
    runtime: Runtime,
    browsers: Mutex<Vec<Weak<BrowserPool>>>,
}

impl Shared {
    /// A forked process has none of its parent's threads, so it makes its own and never drops the parent's.
    pub fn get() -> Result<&'static Self> {
        static SHARED: Mutex<Option<&Shared>> = Mutex::new(None);
        let mut shared = SHARED.lock();
        if let Some(shared) = shared.filter(|shared| shared.is_ours()) {
            return Ok(shared);
        }
        cli::start_logging();
        let new = Self { process: std::process::id(), runtime: Runtime::new()?, browsers: Mutex::default() };
        Ok(*shared.insert(Box::leak(Box::new(new))))
    }

    /// False in a process that was forked from the one that made this.
    pub fn is_ours(&self) -> bool {
        self.process == std::process::id()
    }

    /// The browser that other environments with these settings are using, or else a new one.
    pub fn browser(&self, launch: Launch) -> Arc<BrowserPool> {
        let mut browsers = self.browsers.lock();
        browsers.retain(|browser| browser.strong_count() > 0);
        browsers.iter().filter_map(Weak::upgrade).find(|browser| browser.launch == launch).unwrap_or_else(|| {
            let browser = Arc::new(BrowserPool::new(launch));
            browsers.push(Arc::downgrade(&browser));
            browser
        })
    }

    /// Waits for `work`, and drops it if the user interrupts.
    pub fn wait<T>(&self, interrupted: Interrupted, work: impl Future<Output = Result<T>>) -> Result<T, Error> {
        if !self.is_ours() {
            let advice = "make each environment in the process that uses it";
            return Err(Error::Input(anyhow::anyhow!("this environment belongs to another process; {advice}")));
        }
        let stop = CancellationToken::new();
        let done = wait_on(&self.runtime, interrupted, &stop, stop.run_until_cancelled(work));
        Ok(done.ok_or(Error::Interrupted)??)
    }
}

/// Waits for `work` on a runtime of its own, so that nothing that it started is left when this returns. An interruption
/// cancels `stop`, and `work` then gets the time to save what it has.
pub fn wait_alone<T>(
    interrupted: Interrupted,
    stop: &CancellationToken,
    work: impl Future<Output = Result<T>>,
) -> Result<T, Error> {
    cli::start_logging();
    Ok(cli::with_new_runtime(|runtime| wait_on(runtime, interrupted, stop, work))?)
}

/// Signals are checked outside the runtime, since a handler or Python's garbage collector may call us again.
fn wait_on<T>(
    runtime: &Runtime,
    interrupted: Interrupted,
    stop: &CancellationToken,
    work: impl Future<Output = T>,
) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        match runtime.block_on(async { tokio::time::timeout(SIGNAL_CHECK_EVERY, &mut work).await }) {
            Ok(done) => return done,
            Err(_) if !stop.is_cancelled() && interrupted() => stop.cancel(),
            Err(_) => {}
        }
    }
}
