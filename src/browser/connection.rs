//! Sends chromiumoxide's typed commands to the browser or to one of its pages.
//!
//! chromiumoxide's own connection needs a DevTools port. Its handler also splits events by type, which loses their
//! order, and outlives a dead browser.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::Command;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::to_raw_value;
use tokio::net::UnixStream;
use tokio::sync::{mpsc, oneshot};

use super::Error;
use super::message::Message;
use super::router::{self, Caller, Listener, Listeners, Request};

/// Generous, because 32 busy episodes on two cores queue behind one another for seconds.
pub const DEADLINE: Duration = Duration::from_secs(30);

/// The browser itself, or one of its pages.
#[derive(Clone)]
pub struct Session {
    requests: mpsc::UnboundedSender<Request>,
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
    pub fn connect(pipe: UnixStream) -> Self {
        let (requests, queue) = mpsc::unbounded_channel();
        let listeners = Listeners::default();
        tokio::spawn(router::run(pipe, queue, listeners.clone()));
        Self { requests, listeners, id: None, patience: Patience::default() }
    }

    pub fn child(&self, id: String) -> Self {
        Self { id: Some(id), ..self.clone() }
    }

    pub fn is_alive(&self) -> bool {
        !self.requests.is_closed()
    }

    /// Returns when the browser has gone.
    pub async fn closed(&self) {
        self.requests.closed().await;
    }

    /// A request to a browser that has gone is dropped.
    pub fn request(&self, request: Request) {
        self.requests.send(request).ok();
    }

    /// Sets or removes the listener for this session's events.
    pub fn listen(&self, listener: Option<Listener>) {
        let mut listeners = self.listeners.lock();
        match listener {
            Some(listener) => listeners.insert(self.id.clone(), listener),
            None => listeners.remove(&self.id),
        };
    }

    /// Sends a command at once, whether or not the reply is awaited, and reads the reply as an `R`.
    pub fn ask<R: DeserializeOwned, C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<R, Error>> + use<R, C> {
        let (reply, answer) = oneshot::channel();
        let (method, params) = (command.identifier(), to_raw_value(&command).ok());
        let message =
            Message { method: Some(method.to_string()), params, session_id: self.id.clone(), ..Message::default() };
        self.request(Request::Send(message, Caller::Own(reply)));
        let patience = self.patience.clone();
        async move {
            let late = || Error::Lost(format!("the browser did not answer {method} in {} s", DEADLINE.as_secs()));
            let answer = patience.wait(answer).await.ok_or_else(late)?;
            let Message { result, error, .. } = answer.map_err(|_| Error::Lost("the browser exited".to_owned()))??;
            if let Some(error) = error {
                return Err(Error::Refused(error["message"].as_str().unwrap_or_default().to_owned()));
            }
            serde_json::from_str(result.as_ref().map_or("null", |result| result.get()))
                .map_err(|error| Error::Lost(format!("cannot read the browser's reply to {method}: {error}")))
        }
    }

    /// Like [`Self::ask`], with the reply untyped.
    pub fn send<C: Command>(&self, command: C) -> impl Future<Output = Result<Value, Error>> + use<C> {
        self.ask(command)
    }

    /// Sends a command whose reply does not matter.
    pub fn post<C: Command>(&self, command: C) {
        drop(self.send(command));
    }

    /// Like [`Self::ask`], with the reply that chromiumoxide declares for the command.
    pub async fn call<C: Command>(&self, command: C) -> Result<C::Response, Error> {
        self.ask(command).await
    }
}
