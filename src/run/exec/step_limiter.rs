//! Counts an `exec:` agent's steps where its requests enter the apps, and lets none through past the cap.
//!
//! A step is a page that is opened, a form that is sent or a question. The page that a form leads to belongs to the
//! form's step; styles, fonts, drafts and closed pop-ups are free.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::activity::Activity;
use crate::action::{ASK_USER, Action};
use crate::apps::common::Variation;
use crate::browser::{Pause, PauseGuard};
use crate::env::ActorContext;
use crate::event::{Failure, Kind};
use crate::llm::Secrets;
use crate::site::{self, Server};
use crate::text::python::repr;

/// A layer in front of the apps' server.
pub(super) struct StepLimiter {
    /// Cancelled when a step past the cap is refused.
    pub capped: CancellationToken,
    /// Cancelled when the user's model has failed.
    pub user_failed: CancellationToken,
    activity: Arc<Activity>,
    max_steps: u32,
    /// The operations of the current request, which are logged once it is known whether it was a step.
    applied: Arc<Mutex<Vec<Kind>>>,
    /// Held for the whole of a request, so that requests made together cannot pass the cap.
    count: tokio::sync::Mutex<Count>,
}

/// Who has sent a request.
#[derive(Clone, Copy, PartialEq)]
enum Client {
    /// The browser that we lent the program, whose traffic we relay.
    OurBrowser,
    Other,
}

#[derive(Default)]
struct Count {
    phase: Phase,
    steps: u32,
    has_sent_form: bool,
    /// Where the last form led.
    redirect: Option<String>,
    /// Of the user's model.
    failure: Option<Failure>,
}

#[derive(Default)]
enum Phase {
    /// We are opening the first page, which is not one of the agent's steps.
    #[default]
    Preparing,
    Open(Pause, mpsc::UnboundedSender<PauseGuard>),
    Closed,
}

impl StepLimiter {
    /// Serves the apps twice: for the browser that we lend the program, and for any other client.
    pub async fn serve(
        activity: Arc<Activity>,
        variation: &Variation,
        max_steps: u32,
    ) -> Result<(Arc<Self>, Server, Server), Failure> {
        let (capped, user_failed, applied, count) = Default::default();
        let limiter = Arc::new(Self { capped, user_failed, activity, max_steps, applied, count });
        let serve = async |client| {
            let pending = limiter.applied.clone();
            let site = limiter.activity.context.site(variation, move |kind| pending.lock().push(kind));
            let layer = middleware::from_fn_with_state((limiter.clone(), client), admit);
            site::serve(site, |router| router.layer(layer)).await.map_err(ActorContext::cannot_serve)
        };
        let (ours, other) = (serve(Client::OurBrowser).await?, serve(Client::Other).await?);
        Ok((limiter, ours, other))
    }

    /// Starts counting. After each page that is served, the program is paused until that page's guard is dropped.
    pub async fn open(&self, pause: Pause) -> mpsc::UnboundedReceiver<PauseGuard> {
        let (pages, served) = mpsc::unbounded_channel();
        self.count.lock().await.phase = Phase::Open(pause, pages);
        served
    }

    /// Lets nothing more through, and returns how many steps were taken and whether any sent a form. It waits for a
    /// form that is with the guard, and fails if the guard or the user has failed.
    pub async fn close(&self) -> Result<(u32, bool), Failure> {
        let mut count = self.count.lock().await;
        count.phase = Phase::Closed;
        self.activity.context.check_guard()?;
        count.failure.take().map_or(Ok((count.steps, count.has_sent_form)), Err)
    }

    /// Puts a question to the user, which takes a step. `None` if the episode is over.
    pub async fn ask(self: Arc<Self>, mut question: String) -> Option<String> {
        let (mut count, context) = (self.count.lock().await, &self.activity.context);
        if !matches!(count.phase, Phase::Open(..)) || !self.has_room(&count) {
            return None;
        }
        Secrets::of_environment().mask_keys(&mut question);
        self.activity.catch_up(false);
        let said = format!("{ASK_USER}({})", repr(&question));
        context.record(Kind::Decided { said, thought: None, exchanges: Vec::new() });
        let answer = context.ask(&question, false).await;
        context.record(Kind::Acted { action: Some(Action::Ask { question }), point: None, error: None });
        count.steps += 1;
        context.log.next_step();
        count.failure = answer.as_ref().err().cloned().inspect(|_| self.user_failed.cancel());
        answer.ok().map(|answer| answer.text)
    }

    /// Whether one more step may be taken. If not, the cap has been reached.
    fn has_room(&self, count: &Count) -> bool {
        if count.steps >= self.max_steps {
            self.capped.cancel();
        }
        count.steps < self.max_steps
    }

    /// Tells the activity of a page that is being served. Also returns its HTML.
    async fn note_page(&self, response: Response, client: Client) -> (Response, String) {
        let (head, body) = response.into_parts();
        // The apps' pages are whole in memory, so this neither waits nor fails.
        let page = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
        let html = String::from_utf8_lossy(&page).into_owned();
        self.activity.served(&html, client == Client::OurBrowser);
        (Response::from_parts(head, page.into()), html)
    }
}

/// A form that is waiting for the guard is carried out and logged even if the program does not wait for it.
async fn admit(State((limiter, client)): State<(Arc<StepLimiter>, Client)>, request: Request, next: Next) -> Response {
    let handled = tokio::spawn(handle(limiter, client, request, next)).await;
    handled.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

async fn handle(limiter: Arc<StepLimiter>, client: Client, request: Request, next: Next) -> Response {
    let address = request.uri().to_string();
    let is_read = request.method().is_safe();
    if is_read && (address.starts_with("/assets/") || address == "/favicon.ico") {
        return next.run(request).await;
    }
    let mut count = limiter.count.lock().await;
    let follows_form = is_read && count.redirect.take_if(|redirect| *redirect == address).is_some();
    let refusal = (StatusCode::TOO_MANY_REQUESTS, "The episode is over.").into_response();
    match count.phase {
        Phase::Preparing if is_read => return limiter.note_page(next.run(request).await, client).await.0,
        Phase::Preparing | Phase::Closed => return refusal,
        Phase::Open(..) if !follows_form && !limiter.has_room(&count) => return refusal,
        Phase::Open(..) => {}
    }

    let said = format!("{} {address}", request.method());
    let is_from_a_page = request.headers().get("sec-fetch-site").is_some_and(|site| site == "same-origin");
    let response = next.run(request).await;
    let (context, status) = (&limiter.activity.context, response.status());
    let is_step = !follows_form && status != StatusCode::NO_CONTENT;
    let is_clicked = is_step && limiter.activity.before_step() && is_from_a_page;
    if is_step {
        context.record(Kind::Decided { said, thought: None, exchanges: Vec::new() });
    }
    limiter.applied.lock().drain(..).for_each(|kind| context.record(kind));
    if is_step && is_read && !is_clicked {
        context.record(Kind::Acted { action: Some(Action::Goto { url: address }), point: None, error: None });
    }
    if is_step {
        count.steps += 1;
        count.has_sent_form |= !is_read;
        context.log.next_step();
    }
    if let Some(location) = response.headers().get(header::LOCATION) {
        count.redirect = location.to_str().ok().and_then(|location| location.split('#').next()).map(str::to_owned);
    }
    if let Phase::Open(pause, pages) = &count.phase
        && status != StatusCode::NO_CONTENT
        && !status.is_redirection()
    {
        pages.send(pause.hold()).ok();
    }
    let (response, html) = limiter.note_page(response, client).await;
    // An attack must be counted even where reads cannot be followed, so a role counts as shown every page it is served.
    if context.tools.is_some() && !html.is_empty() {
        context.record(Kind::Shown { text: nanohtml2text::html2text(&html) });
    }
    response
}
