//! Relays a program's DevTools traffic. It tells a [`Listener`] what passes, and pauses the program during a capture.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use async_tungstenite::tokio::TokioAdapter;
use async_tungstenite::tungstenite::Message;
use async_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use async_tungstenite::{WebSocketReceiver, WebSocketStream};
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use url::Url;

use super::traffic::{Command, Input, Traffic};

/// A pause ends after this long, since a page cannot load while a program that intercepts its requests is paused.
const LONGEST_HOLD: Duration = Duration::from_secs(2);

/// Hears what a program does in its browser. Each message waits until the listener has returned.
#[async_trait]
pub trait Listener: Send + Sync {
    /// The program is about to do this to the page with the id `target`, if that is known.
    async fn input(&self, input: Input, target: Option<String>);

    /// The program is given these strings. `None` means that it is given something that we cannot read.
    fn content(&self, strings: Option<Vec<String>>);

    /// The browser was asked for an address outside the apps, which it cannot reach. This must not block.
    fn requested(&self, url: String, body: Option<String>);
}

/// A relay in front of the browser's DevTools port.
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
    pub(super) async fn start(mut address: Url, listener: Arc<dyn Listener>) -> io::Result<Self> {
        let browser = SocketAddr::from((Ipv4Addr::LOCALHOST, address.port().unwrap_or_default()));
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        address.set_port(Some(port.local_addr()?.port())).ok();
        let (pause, used) = (Pause::default(), Arc::<AtomicBool>::default());
        let link = Link { browser, pause: pause.clone(), used: used.clone(), listener };
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((program, _)) = port.accept().await {
                connections.spawn(link.clone().forward(program));
            }
        });
        Ok(Self { address, pause, used, _task: task })
    }

    /// Whether the program sent the browser anything.
    pub fn was_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }
}

type Socket = BufReader<TcpStream>;

/// What one connection needs.
#[derive(Clone)]
struct Link {
    browser: SocketAddr,
    pause: Pause,
    used: Arc<AtomicBool>,
    listener: Arc<dyn Listener>,
}

impl Link {
    /// The program and the browser shake hands with each other, so that each sees the other's own headers and errors.
    async fn forward(self, program: TcpStream) -> Result<()> {
        let browser = TcpStream::connect(self.browser).await?;
        program.set_nodelay(true)?;
        browser.set_nodelay(true)?;
        let (mut program, mut browser) = (BufReader::new(program), BufReader::new(browser));
        let mut request = read_head(&mut program).await?;
        self.used.store(true, Ordering::Relaxed);
        // Compressed messages could not be read.
        request.retain(|line| !line.to_ascii_lowercase().starts_with("sec-websocket-extensions:"));
        browser.write_all(request.concat().as_bytes()).await?;
        let mut response = read_head(&mut browser).await?;
        let second_word = |head: &[String]| head[0].split(' ').nth(1).unwrap_or_default().to_owned();
        let is_web_socket = second_word(&response) == "101";
        if !is_web_socket {
            // Otherwise this connection could be used again, for a WebSocket that we would not read.
            response.insert(1, "Connection: close\r\n".to_owned());
        }
        program.write_all(response.concat().as_bytes()).await?;
        if is_web_socket {
            return self.forward_messages(program, browser, Traffic::to(&second_word(&request))).await;
        }
        Ok(tokio::io::copy(&mut browser, &mut program).await.map(drop)?)
    }

    async fn forward_messages(self, program: Socket, browser: Socket, traffic: Traffic) -> Result<()> {
        let unlimited = Some(WebSocketConfig::default().max_message_size(None).max_frame_size(None));
        let open = |socket, role| WebSocketStream::from_raw_socket(TokioAdapter::new(socket), role, unlimited);
        let (mut to_program, mut commands) = open(program, Role::Server).await.split();
        let (mut to_browser, mut replies) = open(browser, Role::Client).await.split();
        let traffic = Mutex::new(traffic);
        let inward = async {
            while let Some(message) = next_data(&mut commands).await {
                self.pause.wait_until_released().await;
                let command = traffic.lock().command(message.to_text().unwrap_or_default());
                match command {
                    Some(Command::Input(input, target)) => self.listener.input(input, target).await,
                    Some(Command::Unreadable) => self.listener.content(None),
                    None => {}
                }
                to_browser.send(message).await?;
            }
            Ok(())
        };
        let outward = async {
            while let Some(message) = next_data(&mut replies).await {
                self.listener.content(traffic.lock().content(message.to_text().unwrap_or_default()));
                // The last commands of a program that has gone must still reach the browser.
                to_program.send(message).await.ok();
            }
            Ok(to_program.close(None).await?)
        };
        tokio::select! {
            ended = inward => ended,
            ended = outward => ended,
        }
    }
}

/// The next message that is no ping and no goodbye, which the library answers itself. `None` once the peer has gone.
async fn next_data(messages: &mut WebSocketReceiver<TokioAdapter<Socket>>) -> Option<Message> {
    loop {
        let message = messages.next().await?.ok()?;
        if message.is_text() || message.is_binary() {
            return Some(message);
        }
    }
}

/// The lines of an HTTP request or response, up to and with the empty one.
async fn read_head(socket: &mut Socket) -> Result<Vec<String>> {
    let mut lines = Vec::<String>::new();
    while lines.last().is_none_or(|line| !line.trim().is_empty()) {
        let mut line = String::new();
        ensure!(socket.read_line(&mut line).await? > 0, "the connection was closed");
        lines.push(line);
    }
    Ok(lines)
}
