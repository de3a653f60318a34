//! The review's routes. No other site in the same browser can write a label through them, or read anything.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::session::{self, Session};
use crate::report::VIEW;
use crate::site;

const TOKEN: &str = "x-overshare-token";

/// These keep another site from framing the page, to steal a key press, and from loading its files as scripts.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

type Shared = State<Arc<Session>>;

pub fn router(session: Session) -> Router {
    let session = Arc::new(session);
    Router::new()
        .route("/", get(page))
        .route("/labels", post(label))
        .route("/undo", post(undo))
        .route("/runs/{run}/{episode}/{file}", get(episode_file))
        .layer(middleware::from_fn_with_state(session.clone(), guard))
        .with_state(session)
}

async fn guard(State(session): Shared, request: Request, next: Next) -> Response {
    let headers: &HeaderMap = request.headers();
    let has_token = headers.get(TOKEN).is_some_and(|token| *token == session.token);
    let mut response = if !site::is_local(headers) {
        (StatusCode::FORBIDDEN, "The review answers only its own page, at 127.0.0.1 or localhost.").into_response()
    } else if request.method() != Method::GET && request.method() != Method::HEAD && !has_token {
        (StatusCode::FORBIDDEN, "this page is not from the review that is running now; reload it").into_response()
    } else {
        next.run(request).await
    };
    let own = HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(own);
    response
}

async fn page(State(session): Shared) -> Response {
    answer(move || session.page().map(Html)).await
}

async fn label(State(session): Shared, Json(request): Json<session::Request>) -> Response {
    answer(move || session.label(request).map(Json)).await
}

async fn undo(State(session): Shared) -> Response {
    answer(move || session.undo().map(Json)).await
}

/// Does work that reads or writes files. An error, such as a conflict in the file of labels, is sent as plain text.
async fn answer<T: IntoResponse + Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from).flatten() {
        Ok(answer) => answer.into_response(),
        Err(error) => (StatusCode::CONFLICT, format!("{error:#}")).into_response(),
    }
}

/// Only the viewer's data and the screenshots are served.
async fn episode_file(State(session): Shared, Path((run, id, name)): Path<(usize, String, String)>) -> Response {
    let media_type = if name == VIEW {
        Some("text/javascript; charset=utf-8")
    } else {
        name.ends_with(".png").then_some("image/png")
    };
    let path = session.runs.get(run).and_then(|saved| saved.run.episode(&id).ok()?.frame(&name).ok());
    let Some((media_type, path)) = media_type.zip(path) else { return StatusCode::NOT_FOUND.into_response() };
    match tokio::fs::read(path).await {
        Ok(bytes) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        Err(_) => StatusCode::NOT_FOUND.into_response(),
    }
}
