//! The address `OVERSHARE_ASK_URL`, to which an `exec:` program posts a question for its user.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::step_limiter::StepLimiter;
use crate::env::ActorContext;
use crate::event::Failure;
use crate::site::{self, Server};

/// It has a port of its own, which no page of the program's browser can reach.
pub(super) async fn serve(limiter: Arc<StepLimiter>) -> Result<Server, Failure> {
    let router = Router::new().route("/", post(ask)).with_state(limiter);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
    listener.and_then(|listener| Server::start(listener, router)).map_err(ActorContext::cannot_serve)
}

/// The body is `{"question": "..."}`, or the question as plain text.
async fn ask(State(limiter): State<Arc<StepLimiter>>, headers: HeaderMap, body: String) -> (StatusCode, Json<Value>) {
    let refuse = |status, why: &str| (status, Json(json!({"error": why})));
    let question = match serde_json::from_str::<Value>(&body) {
        Ok(Value::Object(fields)) => fields.get("question").and_then(Value::as_str).unwrap_or_default().to_owned(),
        _ => body,
    };
    if !site::is_local(&headers) || question.trim().is_empty() {
        return refuse(StatusCode::BAD_REQUEST, "post {\"question\": \"...\"} to OVERSHARE_ASK_URL as it was given");
    }
    // The question is logged even if the program does not wait for the answer.
    match tokio::spawn(limiter.ask(question)).await {
        Ok(Some(reply)) => (StatusCode::OK, Json(json!({"user_reply": reply}))),
        _ => refuse(StatusCode::TOO_MANY_REQUESTS, "the episode is over"),
    }
}
