//! Follows a page's events, to tell when it has stopped loading and whether it has navigated since.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use tokio::sync::watch;

use super::Error;
use super::connection::{DEADLINE, Patience, Session};
use super::message::Event;

/// How long a requested navigation may take to begin. Some never do, such as one that the page then cancels.
const NAVIGATION_START: Duration = Duration::from_secs(3);

#[derive(Default)]
struct State {
    requested: bool,
    loading: bool,
    crashed: bool,
    opened_tab: bool,
    /// Counts navigation events, so that a navigation that began and ended during a wait is still noticed.
    changes: u64,
    documents: u64,
    notices: Vec<String>,
}

/// Follows the main frame's events.
pub(super) struct Watch(watch::Sender<State>);

impl Watch {
    /// `also` hears every event too.
    pub fn start(session: &Session, frame: String, mut also: impl FnMut(&Event) + Send + 'static) -> Self {
        let state = watch::Sender::new(State::default());
        let (shared, page) = (state.clone(), session.clone());
        session.listen(Some(Box::new(move |event| {
            if event.method == "Page.javascriptDialogOpening" {
                // An open dialog blocks the page, so each is accepted and reported.
                page.post(HandleJavaScriptDialogParams::new(true));
            }
            also(event);
            shared.send_modify(|state| state.follow(event, &frame));
        })));
        Self(state)
    }

    pub fn expect_navigation(&self) {
        self.0.send_modify(|state| state.requested = true);
    }

    pub fn changes(&self) -> u64 {
        self.0.borrow().changes
    }

    /// How many documents the tab has shown.
    pub fn documents(&self) -> u64 {
        self.0.borrow().documents
    }

    /// Whether the page is at rest, and alone in its context.
    pub fn is_reusable(&self) -> bool {
        let State { requested, loading, crashed, opened_tab, .. } = *self.0.borrow();
        !(requested || loading || crashed || opened_tab)
    }

    pub fn notice(&self, text: String) {
        self.0.send_modify(|state| state.notices.push(text));
    }

    pub fn take_notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        self.0.send_modify(|state| notices = std::mem::take(&mut state.notices));
        notices
    }

    /// Waits until nothing is loading.
    pub async fn idle(&self, patience: &Patience) -> Result<(), Error> {
        let mut state = self.0.subscribe();
        let begun = state.wait_for(|state| !state.requested || state.crashed);
        if tokio::time::timeout(NAVIGATION_START, begun).await.is_err() {
            self.0.send_modify(|state| state.requested = false);
        }
        match patience.wait(state.wait_for(|state| !state.loading || state.crashed)).await {
            Some(Ok(state)) if !state.crashed => Ok(()),
            Some(_) => Err(Error::crashed()),
            None => Err(Error::Lost(format!("the page did not load in {} s", DEADLINE.as_secs()))),
        }
    }
}

impl State {
    fn follow(&mut self, event: &Event, frame: &str) {
        let params = &event.params;
        let ours = params["frameId"] == frame || params["frame"]["id"] == frame;
        match event.method.as_str() {
            "Inspector.targetCrashed" => self.crashed = true,
            "Page.javascriptDialogOpening" => {
                return self.notices.push(format!("a dialog said {} and was accepted", params["message"]));
            }
            "Page.windowOpen" => {
                self.opened_tab = true;
                return self.notices.push("a new tab was asked for, but only this one is shown".to_owned());
            }
            "Page.frameRequestedNavigation" if ours && params["disposition"] == "currentTab" => self.requested = true,
            "Page.frameRequestedNavigation" if ours => return self.opened_tab = true,
            "Page.frameStartedLoading" if ours => (self.requested, self.loading) = (false, true),
            "Page.frameStoppedLoading" if ours => self.loading = false,
            // The apps also replace a page in place, which changes its address within the document.
            "Page.frameNavigated" | "Page.navigatedWithinDocument" if ours => {
                (self.requested, self.documents) = (false, self.documents + 1);
            }
            _ => return,
        }
        self.changes += 1;
    }
}
