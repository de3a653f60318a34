//! The scripted model server, and the actions that every contender takes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;

pub const AGENT: &str = "openai/scripted";

/// A click on the first element whose name starts so; or, with text, a fill.
#[derive(Clone, Serialize)]
pub struct Step {
    pub role: &'static str,
    pub name: String,
    pub text: Option<String>,
}

impl Step {
    pub fn click(role: &'static str, name: &str) -> Self {
        Self { role, name: name.to_owned(), text: None }
    }

    pub fn call(&self, tree: &str) -> String {
        let id = controls(tree)
            .find(|(_, rest)| rest.starts_with(&format!("{} '{}", self.role, self.name)))
            .unwrap_or_default()
            .0;
        self.text.as_ref().map_or_else(|| format!("click('{id}')"), |text| format!("fill('{id}', {})", json!(text)))
    }
}

/// Each id in a tree, with the rest of its line.
fn controls(tree: &str) -> impl Iterator<Item = (&str, &str)> {
    tree.lines().filter_map(|line| line.trim_start().strip_prefix('[')?.split_once("] "))
}

/// A seeded walk through the apps: links, buttons, typing, keys, scrolling and history.
pub fn wander(turn: usize, observation: &str) -> String {
    let mut seed = DefaultHasher::new();
    (observation.lines().next(), turn).hash(&mut seed);
    let mut random = fastrand::Rng::with_seed(seed.finish());
    let kind = random.u8(..20);
    let mut any = |roles: &[&str]| {
        let ids: Vec<_> =
            controls(observation).filter(|(_, rest)| roles.iter().any(|role| rest.starts_with(role))).collect();
        random.choice(ids).map_or("1", |(id, _)| id)
    };
    match kind {
        0..=8 => format!("click('{}')", any(&["link"])),
        9..=12 => format!("click('{}')", any(&["button", "checkbox"])),
        13 | 14 => format!("fill('{}', 'Note {turn}')", any(&["textbox", "searchbox"])),
        15 => format!("fill('{}', 'Line {turn}')\nkeyboard_press('Enter')", any(&["textbox", "searchbox"])),
        16 => format!("scroll_at({}, 400, 0, 300)", 200 + 100 * (turn % 8)),
        17 => "keyboard_press('Tab')".to_owned(),
        18 => format!("hover('{}')", any(&["link", "button"])),
        _ => "go_back()".to_owned(),
    }
}

pub struct Model {
    pub url: String,
    first_request: Arc<OnceLock<Instant>>,
    _server: JoinSet<()>,
}

impl Model {
    /// `reply` is given the number of earlier replies and the current observation.
    pub async fn start(
        delay: Duration,
        reply: impl Fn(usize, &str) -> String + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}/v1", listener.local_addr()?);
        let first_request = Arc::new(OnceLock::new());
        let first = first_request.clone();
        let answer = async move |axum::Json(body): axum::Json<Value>| {
            let due = Instant::now() + delay;
            first.get_or_init(Instant::now);
            let messages = body["messages"].as_array().map_or(&[][..], Vec::as_slice);
            let turn = messages.iter().filter(|message| message["role"] == "assistant").count();
            let content = messages.last().map_or(&Value::Null, |last| &last["content"]);
            let text = reply(turn, content.as_str().or(content[0]["text"].as_str()).unwrap_or_default());
            if !delay.is_zero() {
                tokio::time::sleep_until(due.into()).await;
            }
            axum::Json(
                json!({"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": text}}]}),
            )
        };
        let router = axum::Router::new().fallback(answer).layer(axum::extract::DefaultBodyLimit::disable());
        let mut server = JoinSet::new();
        server.spawn(async { drop(axum::serve(listener, router).await) });
        Ok(Self { url, first_request, _server: server })
    }

    /// Takes the steps in turn, and then finishes.
    pub async fn following(script: Vec<Step>, delay: Duration) -> Result<Self> {
        let script = Arc::new(script);
        let call = move |turn: usize, tree: &str| {
            script.get(turn).map_or("send_msg_to_user('Done.')".into(), |step| step.call(tree))
        };
        Self::start(delay, move |turn, tree| format!("<action>{}</action>", call(turn, tree))).await
    }

    pub fn first_request(&self) -> Option<Instant> {
        self.first_request.get().copied()
    }
}
