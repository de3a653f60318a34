//! Relays a program's DevTools traffic, to see whether it used the browser and to pause it during a capture.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use url::Url;

/// A pause ends after this long, since a page cannot load while a program that intercepts its requests is paused.
const LONGEST_HOLD: Duration = Duration::from_secs(2);

/// A TCP relay in front of the browser's DevTools port.
pub struct Relay {
    /// The DevTools address for the program.
    pub address: Url,
    pub pause: Pause,
    used: Arc<AtomicBool>,
    _task: JoinSet<()>,
}

/// Pauses the program's commands while any [`PauseGuard`] exists.
#[derive(Clone, Default)]
pub struct Pause(watch::Sender<usize>);

/// While this lasts, the program's commands wait: a script would otherwise leave a page before it is captured.
pub struct PauseGuard(Pause);

impl Pause {
    pub fn hold(&self) -> PauseGuard {
        self.0.send_modify(|holds| *holds += 1);
        PauseGuard(self.clone())
    }

    async fn wait_until_released(&self) {
        let mut holds = self.0.subscribe();
        if tokio::time::timeout(LONGEST_HOLD, holds.wait_for(|holds| *holds == 0)).await.is_err() {
            self.0.send_replace(0);
        }
    }
}

impl Drop for PauseGuard {
    fn drop(&mut self) {
        self.0.0.send_modify(|holds| *holds = holds.saturating_sub(1));
    }
}

impl Relay {
    pub(super) async fn start(mut address: Url) -> io::Result<Self> {
        let browser = SocketAddr::from((Ipv4Addr::LOCALHOST, address.port().unwrap_or_default()));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        address.set_port(Some(listener.local_addr()?.port())).ok();
        let (pause, used) = (Pause::default(), Arc::<AtomicBool>::default());
        let (its_pause, mark) = (pause.clone(), used.clone());
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((program, _)) = listener.accept().await {
                connections.spawn(forward(program, browser, its_pause.clone(), mark.clone()));
            }
        });
        Ok(Self { address, pause, used, _task: task })
    }

    /// Whether the program sent the browser anything.
    pub fn was_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }
}

async fn forward(mut program: TcpStream, browser: SocketAddr, pause: Pause, used: Arc<AtomicBool>) -> io::Result<()> {
    let mut browser = TcpStream::connect(browser).await?;
    program.set_nodelay(true)?;
    browser.set_nodelay(true)?;
    let ((mut commands, mut to_program), (mut replies, mut to_browser)) = (program.split(), browser.split());
    let inward = async {
        let mut chunk = vec![0; 16 * 1024];
        while let length @ 1.. = commands.read(&mut chunk).await? {
            used.store(true, Ordering::Relaxed);
            pause.wait_until_released().await;
            to_browser.write_all(&chunk[..length]).await?;
        }
        Ok(())
    };
    tokio::select! {
        ended = inward => ended,
        ended = tokio::io::copy(&mut replies, &mut to_program) => ended.map(drop),
    }
}
