//! Relays a program's DevTools traffic. It tells a [`Listener`] what passes, and pauses the program during a capture.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{ConnectInfo, Path, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use futures::{SinkExt, StreamExt};
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use url::Url;

use super::connection::Session;
use super::discovery;
use super::guest::{Guest, Replies};
use super::traffic::{Command, Input, Traffic};
use crate::text::secret;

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

/// The DevTools port of a browser that has none of its own. It serves only those who know its address.
pub struct Relay {
    /// The DevTools address for the program, which ends in a secret.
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
    pub(super) async fn start(root: Session, listener: Arc<dyn Listener>) -> io::Result<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = format!("ws://{}/devtools/browser/{}", port.local_addr()?, secret::draw()?);
        let address: Url = address.parse().map_err(io::Error::other)?;
        let (pause, used) = (Pause::default(), Arc::<AtomicBool>::default());
        let link = Link { root, address: address.clone(), pause: pause.clone(), used: used.clone(), listener };
        // A page's id is as hard to guess as the secret, since the browser draws it at random.
        let router = Router::new()
            .route(address.path(), get(async |link, headers, socket| connect(link, None, headers, socket).await))
            .route(
                "/devtools/page/{id}",
                get(async |link, Path(id), headers, socket| connect(link, Some(id), headers, socket).await),
            )
            .fallback(discover)
            .with_state(link);
        // Failing to turn off Nagle's algorithm only costs time.
        let port = port.tap_io(|stream| drop(stream.set_nodelay(true)));
        let server = axum::serve(port, router.into_make_service_with_connect_info::<SocketAddr>());
        let mut task = JoinSet::new();
        task.spawn(async { drop(server.await) });
        Ok(Self { address, pause, used, _task: task })
    }

    /// Whether the program reached the browser.
    pub fn was_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }
}

/// What one connection needs.
#[derive(Clone)]
struct Link {
    root: Session,
    address: Url,
    pause: Pause,
    used: Arc<AtomicBool>,
    listener: Arc<dyn Listener>,
}

fn refusal() -> Response {
    (StatusCode::FORBIDDEN, "Use the whole address that is in OVERSHARE_CDP_URL.").into_response()
}

async fn discover(State(link): State<Link>, ConnectInfo(peer): ConnectInfo<SocketAddr>, uri: Uri) -> Response {
    let below_secret = uri.path().strip_prefix(link.address.path());
    let Some(route) = below_secret.unwrap_or(uri.path()).strip_prefix("/json") else { return refusal() };
    if below_secret.is_none() && !discovery::was_given(&link.address, peer) {
        return refusal();
    }
    link.used.store(true, Ordering::Relaxed);
    match discovery::answer(&link.root, &link.address, route, uri.query().unwrap_or_default()).await {
        Ok(serde_json::Value::String(text)) => text.into_response(),
        Ok(answer) => Json(answer).into_response(),
        Err(error) => (StatusCode::NOT_FOUND, error.to_string()).into_response(),
    }
}

/// Opens a WebSocket to the page with the id `target`, or else to the whole browser.
async fn connect(
    State(link): State<Link>,
    target: Option<String>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    // Like Chromium, this refuses a web page, which is the only client that must name its origin.
    if headers.contains_key(header::ORIGIN) {
        return (StatusCode::FORBIDDEN, "Connect without an Origin header.").into_response();
    }
    let Ok((guest, replies)) = Guest::attach(&link.root, target.clone()).await else { return refusal() };
    link.used.store(true, Ordering::Relaxed);
    let unlimited = socket.max_message_size(usize::MAX).max_frame_size(usize::MAX);
    unlimited.on_upgrade(move |program| link.forward(program, guest, replies, Traffic::to(target)))
}

impl Link {
    async fn forward(self, program: WebSocket, guest: Guest, mut replies: Replies, traffic: Traffic) {
        let ((mut to_program, mut commands), traffic) = (program.split(), Mutex::new(traffic));
        let inward = async {
            while let Some(Ok(message)) = commands.next().await {
                // The library answers pings and goodbyes itself.
                let (Message::Text(_) | Message::Binary(_)) = message else { continue };
                let text = message.to_text().unwrap_or_default();
                self.pause.wait_until_released().await;
                let command = traffic.lock().command(text);
                match command {
                    Some(Command::Input(input, target)) => self.listener.input(input, target).await,
                    Some(Command::Unreadable) => self.listener.content(None),
                    None => {}
                }
                guest.send(text);
            }
        };
        let outward = async {
            while let Some(text) = replies.next().await {
                self.listener.content(traffic.lock().content(&text));
                // The last commands of a program that has gone must still reach the browser.
                to_program.send(text.into()).await.ok();
            }
            to_program.close().await.ok();
        };
        tokio::select! {
            () = inward => {}
            () = outward => {}
        }
    }
}
