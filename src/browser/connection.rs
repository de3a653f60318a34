//! Sends chromiumoxide's typed commands over its connection, and hands each page its events in order.
//!
//! chromiumoxide's own handler splits events by type, which loses their order, and outlives a dead browser.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::Command;
use chromiumoxide::error::CdpError;
use chromiumoxide::types::{CallId, EventMessage, Message, Method, MethodId};
use futures::StreamExt;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::Error;

/// Generous, because 32 busy episodes on two cores queue behind one another for seconds.
pub const DEADLINE: Duration = Duration::from_secs(30);

/// An event with its parameters unparsed, so that a newer Chromium's fields cannot break it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub method: String,
    pub session_id: Option<String>,
    #[serde(default)]
    pub params: Value,
}

impl Method for Event {
    fn identifier(&self) -> MethodId {
        self.method.clone().into()
    }
}

impl EventMessage for Event {
    fn session_id(&self) -> Option<&str> {
        self.session_id.as_deref()
    }
}

/// Called on the connection's task, before any later reply is delivered. It must not block.
pub type Listener = Box<dyn FnMut(&Event) + Send>;

type Reply = oneshot::Sender<Result<Value, Error>>;
type Listeners = Arc<Mutex<HashMap<Option<String>, Listener>>>;

struct Call {
    method: MethodId,
    session: Option<String>,
    params: Value,
    reply: Reply,
}

/// The browser itself, or one of its pages.
#[derive(Clone)]
pub struct Session {
    calls: mpsc::UnboundedSender<Call>,
    listeners: Listeners,
    id: Option<String>,
    pub patience: Patience,
}

/// Says whether a page that is silent is only waiting for the apps' server. Without one, no page is.
#[derive(Clone, Default)]
pub struct Patience(pub Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Patience {
    /// Waits for [`DEADLINE`], and again for as long as the page has a reason to be silent.
    pub async fn wait<T>(&self, future: impl Future<Output = T>) -> Option<T> {
        let mut future = std::pin::pin!(future);
        loop {
            let result = tokio::time::timeout(DEADLINE, &mut future).await.ok();
            if result.is_some() || !self.0.as_ref().is_some_and(|is_waiting| is_waiting()) {
                return result;
            }
        }
    }
}

impl Session {
    pub async fn connect(address: &url::Url) -> Result<Self, Error> {
        let connection = chromiumoxide::Connection::<Event>::connect(address.as_str())
            .await
            .map_err(|error| Error::Lost(format!("cannot connect to the browser: {error}")))?;
        send_without_delay(address.port().unwrap_or_default());
        let (calls, queue) = mpsc::unbounded_channel();
        let listeners = Listeners::default();
        tokio::spawn(dispatch(connection, queue, listeners.clone()));
        Ok(Self { calls, listeners, id: None, patience: Patience::default() })
    }

    pub fn child(&self, id: String) -> Self {
        Self { id: Some(id), ..self.clone() }
    }

    pub fn is_alive(&self) -> bool {
        !self.calls.is_closed()
    }

    /// Sets or removes the listener for this session's events.
    pub fn listen(&self, listener: Option<Listener>) {
        let mut listeners = self.listeners.lock();
        match listener {
            Some(listener) => listeners.insert(self.id.clone(), listener),
            None => listeners.remove(&self.id),
        };
    }

    /// Sends a command at once, whether or not the reply is awaited, and leaves the reply unparsed.
    pub fn send<C: Command>(&self, command: C) -> impl Future<Output = Result<Value, Error>> + use<C> {
        let (reply, answer) = oneshot::channel();
        let method = command.identifier();
        let params = serde_json::to_value(command).unwrap_or_default();
        self.calls.send(Call { method: method.clone(), session: self.id.clone(), params, reply }).ok();
        let patience = self.patience.clone();
        async move {
            match patience.wait(answer).await {
                Some(Ok(result)) => result,
                Some(Err(_)) => Err(Error::Lost("the browser exited".to_owned())),
                None => Err(Error::Lost(format!("the browser did not answer {method} in {} s", DEADLINE.as_secs()))),
            }
        }
    }

    /// Sends a command whose reply does not matter.
    pub fn post<C: Command>(&self, command: C) {
        drop(self.send(command));
    }

    pub async fn call<C: Command>(&self, command: C) -> Result<C::Response, Error> {
        let method = command.identifier();
        C::response_from_value(self.send(command).await?)
            .map_err(|error| Error::Lost(format!("cannot read the browser's reply to {method}: {error}")))
    }
}

async fn dispatch(
    mut connection: chromiumoxide::Connection<Event>,
    mut queue: mpsc::UnboundedReceiver<Call>,
    listeners: Listeners,
) {
    let mut waiting: HashMap<CallId, (Option<String>, Reply)> = HashMap::new();
    loop {
        tokio::select! {
            call = queue.recv() => {
                let Some(Call { method, session, params, reply }) = call else { break };
                if let Ok(id) = connection.submit_command(method, session.clone().map(Into::into), params) {
                    waiting.insert(id, (session, reply));
                }
            }
            message = connection.next() => match message {
                Some(Ok(Message::Response(response))) => {
                    let result = match response.error {
                        Some(error) => Err(Error::Refused(error.message)),
                        None => Ok(response.result.unwrap_or_default()),
                    };
                    if let Some((_, reply)) = waiting.remove(&response.id) {
                        reply.send(result).ok();
                    }
                }
                Some(Ok(Message::Event(event))) => {
                    if let Some(listener) = listeners.lock().get_mut(&event.session_id) {
                        listener(&event);
                    }
                    // The calls in flight to a page that is gone get no reply.
                    let gone = match event.method.as_str() {
                        "Inspector.targetCrashed" => event.session_id(),
                        "Target.detachedFromTarget" => event.params["sessionId"].as_str(),
                        _ => continue,
                    };
                    for (_, (_, reply)) in waiting.extract_if(|_, (session, _)| session.as_deref() == gone) {
                        reply.send(Err(Error::crashed())).ok();
                    }
                }
                Some(Err(CdpError::InvalidMessage(_, error))) => tracing::debug!("unreadable message from the browser: {error}"),
                Some(Err(_)) | None => break,
            }
        }
    }
    // Closed before the waiting calls fail, so that their callers find the browser dead.
    queue.close();
    listeners.lock().clear();
}

/// Turns Nagle's algorithm off for our sockets to `port`, or commands sent together wait up to 40 ms for an
/// acknowledgement. chromiumoxide does not hand out its socket, so it is found among the open descriptors.
fn send_without_delay(port: u16) {
    let descriptors = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    for descriptor in descriptors.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
        // SAFETY: nothing closes the descriptor here, and both calls fail harmlessly on one that is closed or is no socket.
        let socket = unsafe { std::os::fd::BorrowedFd::borrow_raw(descriptor) };
        let peer = rustix::net::getpeername(socket).ok().flatten().and_then(|peer| SocketAddr::try_from(peer).ok());
        if peer.is_some_and(|peer| peer.port() == port) {
            rustix::net::sockopt::set_tcp_nodelay(socket, true).ok();
        }
    }
}
