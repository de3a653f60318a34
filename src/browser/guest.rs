//! One connection of an outside program, which to the program looks like a connection to the browser's own port.

use chromiumoxide::cdp::browser_protocol::target::{
    AttachToBrowserTargetParams, AttachToTargetParams, DetachFromTargetParams,
};
use serde_json::json;
use tokio::sync::mpsc;

use super::Error;
use super::connection::Session;
use super::message::Message;
use super::router::{Caller, Inbox, Request};

/// The error code of JSON-RPC for a message that is no command.
const INVALID_REQUEST: i32 = -32600;

/// A session of the program's own. Dropping it detaches the session, and undoes what the program has set up in it.
pub(super) struct Guest {
    root: Session,
    id: String,
    inbox: Inbox,
}

/// The browser's replies and events for a [`Guest`].
pub(super) struct Replies {
    root: Session,
    id: String,
    messages: mpsc::UnboundedReceiver<Message>,
}

impl Guest {
    /// Attaches to the page with the id `target`, or else to the whole browser.
    pub async fn attach(root: &Session, target: Option<String>) -> Result<(Self, Replies), Error> {
        let id: String = match target {
            Some(id) => root.call(AttachToTargetParams { flatten: Some(true), target_id: id.into() }).await?.session_id,
            None => root.call(AttachToBrowserTargetParams::default()).await?.session_id,
        }
        .into();
        let (inbox, messages) = mpsc::unbounded_channel();
        root.request(Request::Lend(id.clone(), inbox.clone()));
        Ok((Self { root: root.clone(), id: id.clone(), inbox }, Replies { root: root.clone(), id, messages }))
    }

    /// Passes a command on. One that names no session is for the program's own, and never for ours.
    pub fn send(&self, text: &str) {
        match serde_json::from_str(text) {
            Ok(command @ Message { id: Some(id), .. }) => {
                let session = command.session_id.filter(|session| !session.is_empty());
                let command = Message { session_id: session.or_else(|| Some(self.id.clone())), ..command };
                self.root.request(Request::Send(command, Caller::Program(self.inbox.clone(), id)));
            }
            _ => {
                let error =
                    json!({"code": INVALID_REQUEST, "message": "A command is a JSON object with an integer id"});
                self.inbox.send(Message { error: Some(error), ..Message::default() }).ok();
            }
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.root.post(DetachFromTargetParams { session_id: Some(self.id.clone().into()) });
    }
}

impl Replies {
    /// The next message as the program is to get it. `None` once the browser, or the program's one page, has gone.
    pub async fn next(&mut self) -> Option<String> {
        let mut message = tokio::select! {
            biased;
            message = self.messages.recv() => message?,
            () = self.root.closed() => return None,
        };
        if message.method.is_some() && message.session_id.is_none() {
            return None;
        }
        message.session_id.take_if(|session| *session == self.id);
        serde_json::to_string(&message).ok()
    }
}
