//! Writes commands to the browser's debugging pipe, and hands each reply and event to whoever it is for, in order.
//!
//! The pipe is the only way into the browser, so it also carries the sessions that are lent to an outside program.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::sync::{mpsc, oneshot};

use super::Error;
use super::message::{Event, Message};

/// A screenshot usually fits, and is then read with one call.
const BUFFER_BYTES: usize = 256 << 10;

/// Called on the router's task, before any later reply is delivered. It must not block.
pub type Listener = Box<dyn FnMut(&Event) + Send>;
/// By session id. The browser's own session has none.
pub type Listeners = Arc<Mutex<HashMap<Option<String>, Listener>>>;
/// Takes the browser's messages for one connection of an outside program.
pub type Inbox = mpsc::UnboundedSender<Message>;

/// What the router can be asked to do.
pub enum Request {
    Send(Message, Caller),
    /// The events of the session with this id, and of those that it attaches, go to the inbox from now on.
    Lend(String, Inbox),
}

/// Who waits for the reply to a command.
pub enum Caller {
    Own(oneshot::Sender<Result<Message, Error>>),
    /// An outside program, and the id that it gave the command.
    Program(Inbox, i64),
}

#[derive(Default)]
struct Router {
    last_id: i64,
    /// By the id under which the command was sent, each with its session.
    waiting: HashMap<i64, (Option<String>, Caller)>,
    lent: HashMap<String, Inbox>,
    listeners: Listeners,
}

/// Runs until the browser has gone, or nobody can send requests any more.
pub async fn run(mut pipe: UnixStream, mut requests: mpsc::UnboundedReceiver<Request>, listeners: Listeners) {
    let (reader, mut writer) = pipe.split();
    // A NUL byte ends each message.
    let mut messages = BufReader::with_capacity(BUFFER_BYTES, reader).split(0);
    let mut router = Router { listeners, ..Router::default() };
    let mut batch = Vec::new();
    loop {
        tokio::select! {
            count = requests.recv_many(&mut batch, usize::MAX) => {
                let mut bytes = Vec::new();
                batch.drain(..).for_each(|request| router.accept(request, &mut bytes));
                if count == 0 || writer.write_all(&bytes).await.is_err() {
                    break;
                }
            }
            bytes = messages.next_segment() => match bytes.ok().flatten().map(|bytes| serde_json::from_slice(&bytes)) {
                Some(Ok(message)) => router.deliver(message),
                Some(Err(error)) => tracing::debug!("unreadable message from the browser: {error}"),
                None => break,
            }
        }
    }
    // Closed before the waiting calls fail, so that their callers find the browser dead.
    requests.close();
    router.listeners.lock().clear();
}

impl Router {
    /// Adds to `bytes` what is to be written to the pipe.
    fn accept(&mut self, request: Request, bytes: &mut Vec<u8>) {
        match request {
            Request::Lend(session, inbox) => drop(self.lent.insert(session, inbox)),
            Request::Send(command, caller) => {
                self.last_id += 1;
                let command = Message { id: Some(self.last_id), ..command };
                serde_json::to_writer(&mut *bytes, &command).expect("a message is JSON");
                bytes.push(0);
                self.waiting.insert(self.last_id, (command.session_id, caller));
            }
        }
    }

    fn deliver(&mut self, message: Message) {
        let Some(id) = message.id else { return self.announce(message) };
        match self.waiting.remove(&id) {
            Some((_, Caller::Own(reply))) => drop(reply.send(Ok(message))),
            Some((_, Caller::Program(inbox, id))) => drop(inbox.send(Message { id: Some(id), ..message })),
            None => {}
        }
    }

    fn announce(&mut self, message: Message) {
        match message.session_id.as_ref().and_then(|session| self.lent.get(session)).cloned() {
            Some(inbox) => self.announce_to_program(message, inbox),
            None => self.announce_to_listener(&message),
        }
    }

    fn announce_to_program(&mut self, message: Message, inbox: Inbox) {
        let child = || message.event()?.params["sessionId"].as_str().map(str::to_owned);
        match message.method.as_deref() {
            Some("Target.attachedToTarget") => self.lent.extend(child().map(|child| (child, inbox.clone()))),
            Some("Target.detachedFromTarget") => drop(child().map(|child| self.lent.remove(&child))),
            _ => {}
        }
        inbox.send(message).ok();
    }

    fn announce_to_listener(&mut self, message: &Message) {
        let Some(event) = message.event() else { return };
        if let Some(listener) = self.listeners.lock().get_mut(&message.session_id) {
            listener(&event);
        }
        let gone = match event.method.as_str() {
            "Inspector.targetCrashed" => message.session_id.as_deref(),
            "Target.detachedFromTarget" => event.params["sessionId"].as_str(),
            _ => return,
        };
        // The calls in flight to a page that is gone get no reply.
        for (_, (_, caller)) in self.waiting.extract_if(|_, (session, _)| session.as_deref() == gone) {
            if let Caller::Own(reply) = caller {
                reply.send(Err(Error::crashed())).ok();
            }
        }
        // A program that was connected to this page alone is told that it has gone, and is then disconnected.
        if let Some(inbox) = gone.and_then(|gone| self.lent.remove(gone)) {
            inbox.send(Message { method: Some(event.method), ..Message::default() }).ok();
        }
    }
}
