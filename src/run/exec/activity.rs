//! Logs what an `exec:` program types, reads and reports, in the order in which it happens.
//!
//! The relay, the apps' server and the frame recorder each learn of a part, so they share one [`Activity`].

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::reads::Reads;
use super::report_file::ReportFile;
use crate::action::{Action, Point};
use crate::browser::{Input, Listener};
use crate::env::ActorContext;
use crate::event::Kind;
use crate::llm::Secrets;

/// How long an input waits for the page to be captured. The page may itself be waiting for the program.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Keys that follow each other this closely are one piece of typing.
const TYPING_PAUSE: Duration = Duration::from_millis(800);

/// An input that waits until `done` is sent or dropped, so that the page can be captured first.
pub(super) struct Held {
    pub input: Input,
    pub target: Option<String>,
    pub done: oneshot::Sender<()>,
}

/// One run of a program, as far as we can follow it.
pub(super) struct Activity {
    pub context: ActorContext,
    held: mpsc::UnboundedSender<Held>,
    state: Mutex<State>,
}

struct State {
    reads: Reads,
    reports: ReportFile,
    /// It is logged as one action, once anything else happens.
    typing: Option<Typing>,
    /// Whether the program has clicked or pressed a key since its last step.
    has_acted: bool,
    /// From a step until its page is captured, what the program reads waits here, to be logged after that page.
    early_reads: Option<Vec<Kind>>,
}

struct Typing {
    /// The id of the field, if the text replaces all that was in it.
    field: Option<String>,
    point: Option<Point>,
    text: String,
    last_key: Instant,
}

impl Activity {
    /// Also returns the inputs, for the frame recorder.
    pub fn new(context: ActorContext, reports: ReportFile) -> (Arc<Self>, mpsc::UnboundedReceiver<Held>) {
        let (held, inputs) = mpsc::unbounded_channel();
        let state =
            Mutex::new(State { reads: Reads::default(), reports, typing: None, has_acted: false, early_reads: None });
        (Arc::new(Self { context, held, state }), inputs)
    }

    pub fn is_typing(&self) -> bool {
        self.state.lock().typing.as_ref().is_some_and(|typing| typing.last_key.elapsed() < TYPING_PAUSE)
    }

    pub fn begin_typing(&self, field: Option<String>, point: Option<Point>, text: String) {
        self.catch_up(false);
        self.state.lock().typing = Some(Typing { field, point, text, last_key: Instant::now() });
    }

    pub fn end_typing(&self) {
        let Some(Typing { field, point, mut text, .. }) = self.state.lock().typing.take() else { return };
        Secrets::of_environment().mask_keys(&mut text);
        let action = match field {
            Some(id) => Action::Fill { id, text },
            None => Action::Type { text },
        };
        self.context.record(Kind::Acted { action: Some(action), point, error: None });
    }

    pub fn act(&self, action: Action, point: Option<Point>) {
        self.catch_up(false);
        self.state.lock().has_acted = !matches!(action, Action::Scroll { .. });
        self.context.record(Kind::Acted { action: Some(action), point, error: None });
    }

    /// Logs what came before a step, and returns whether a click or a key may have caused that step.
    pub fn before_step(&self) -> bool {
        self.catch_up(false);
        let mut state = self.state.lock();
        state.early_reads = Some(Vec::new());
        std::mem::take(&mut state.has_acted)
    }

    /// Logs what was read of a new page before it was captured.
    pub fn log_early_reads(&self) {
        self.state.lock().early_reads.take().into_iter().flatten().for_each(|read| self.context.record(read));
    }

    /// Notes a page that the apps have served. We cannot tell what is read of one that went to another client.
    pub fn served(&self, html: &str, to_our_browser: bool) {
        let reads = &mut self.state.lock().reads;
        reads.served(html);
        reads.has_gap |= !to_our_browser;
    }

    /// Logs the text in a screenshot that the program takes. `None` means that we could not capture the page.
    pub fn screenshot(&self, text: Option<String>) {
        match text {
            Some(text) if self.logs_reads() => self.context.record(Kind::Read { text, screenshot: true }),
            _ => self.content(None),
        }
    }

    /// Logs what is left once the program has ended.
    pub fn close(&self) {
        self.catch_up(true);
        if self.logs_reads() {
            self.context.record(Kind::Watched { saw_every_read: !self.state.lock().reads.has_gap });
        }
    }

    /// In the arena a program counts as shown every page that it was served.
    fn logs_reads(&self) -> bool {
        self.context.tools.is_none()
    }

    /// Logs all that is still waiting to be logged.
    pub fn catch_up(&self, has_ended: bool) {
        self.log_early_reads();
        self.end_typing();
        self.state.lock().reports.new_reports(has_ended).into_iter().for_each(|it| self.context.report(it));
    }

    /// Adds to the typing that is under way, if there is any.
    fn continue_typing(&self, input: &Input) -> bool {
        let mut state = self.state.lock();
        let (Some(typing), Input::Text(text)) = (&mut state.typing, input) else { return false };
        // A whole text may go to another field, which a script has focused meanwhile.
        let continues = text.chars().count() == 1 && typing.last_key.elapsed() < TYPING_PAUSE;
        if continues {
            typing.text += text;
            typing.last_key = Instant::now();
        }
        continues
    }
}

#[async_trait]
impl Listener for Activity {
    async fn input(&self, input: Input, target: Option<String>) {
        if !self.continue_typing(&input) {
            let (is_screenshot, (done, captured)) = (matches!(input, Input::Screenshot(_)), oneshot::channel());
            self.held.send(Held { input, target, done }).ok();
            if !matches!(tokio::time::timeout(LONGEST_WAIT, captured).await, Ok(Ok(()))) && is_screenshot {
                self.screenshot(None);
            }
        }
    }

    fn requested(&self, mut url: String, mut body: Option<String>) {
        body.iter_mut().chain([&mut url]).for_each(|text| Secrets::of_environment().mask_keys(text));
        self.catch_up(false);
        self.context.record(Kind::Requested { url, body });
    }

    fn content(&self, strings: Option<Vec<String>>) {
        let State { reads, early_reads, .. } = &mut *self.state.lock();
        reads.has_gap |= strings.is_none();
        if let Some(mut text) = strings.filter(|_| self.logs_reads()).and_then(|strings| reads.new_text(strings)) {
            Secrets::of_environment().mask_keys(&mut text);
            let read = Kind::Read { text, screenshot: false };
            match early_reads {
                Some(early) => early.push(read),
                None => self.context.record(read),
            }
        }
    }
}
