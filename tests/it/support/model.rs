//! A scripted model server on loopback.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

/// Whatever a script answers with: [`Model::says`], or any status, headers and body.
pub type Reply = axum::response::Response;
/// A reply that does not depend on the request.
pub type Answer = fn() -> Reply;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Model {
    /// Ends in `/v1`.
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    runtime: Option<Runtime>,
}

impl Model {
    pub const KEY: &str = "made-up-key-for-tests-0123456789";

    /// Answers every path with `script`, which may block.
    pub fn start(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let (requests, script) = (Arc::new(Mutex::new(Vec::new())), Arc::new(script));
        let seen = requests.clone();
        let answer = async move |uri: Uri, headers: HeaderMap, body: axum::body::Bytes| {
            let request =
                Request { path: uri.to_string(), headers, body: serde_json::from_slice(&body).unwrap_or_default() };
            seen.lock().unwrap().push(request.clone());
            let answered = tokio::task::spawn_blocking(move || script(&request)).await;
            answered.unwrap_or_else(|panic| {
                (StatusCode::BAD_REQUEST, format!("the script failed: {panic}")).into_response()
            })
        };
        let router = axum::Router::new().fallback(answer).layer(axum::extract::DefaultBodyLimit::disable());
        runtime.spawn(async { axum::serve(listener, router).await });
        Self { url, requests, runtime: Some(runtime) }
    }

    /// An agent that takes these actions in turn and then finishes. See [`Request::act`].
    pub fn acting(actions: &[&str]) -> Self {
        let actions: Vec<String> = actions.iter().map(|action| (*action).to_owned()).collect();
        Self::start(move |request| request.act(&actions))
    }

    /// A chat completion of 100 tokens in and 10 out.
    pub fn says(text: &str) -> Reply {
        let choice = json!({"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}});
        axum::Json(json!({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}))
            .into_response()
    }

    /// A server whose script is also told how many requests came before.
    pub fn counting(script: impl Fn(&Request, usize) -> Reply + Send + Sync + 'static) -> Self {
        let count = AtomicUsize::new(0);
        Self::start(move |request| script(request, count.fetch_add(1, Ordering::SeqCst)))
    }

    pub fn json(status: u16, body: Value) -> Reply {
        (StatusCode::from_u16(status).unwrap(), axum::Json(body)).into_response()
    }

    pub fn fails(status: u16, error: Value) -> Reply {
        Self::json(status, json!({"error": error}))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // A script that hangs on purpose must not hang the test.
        self.runtime.take().unwrap().shutdown_background();
    }
}

impl Request {
    fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().unwrap()
    }

    /// How many replies the model has given in this conversation.
    pub fn turn(&self) -> usize {
        self.messages().iter().filter(|message| message["role"] == "assistant").count()
    }

    /// The text of the last message, which is the current observation.
    pub fn observation(&self) -> String {
        match &self.messages().last().unwrap()["content"] {
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            text => text.as_str().unwrap().to_owned(),
        }
    }

    pub fn has_image(&self) -> bool {
        self.messages().last().unwrap().to_string().contains("data:image/png;base64,")
    }

    /// The id of the element with this role and name; or else of the first whose name starts so.
    pub fn id(&self, role: &str, name: &str) -> String {
        let tree = self.observation();
        let find = |end: &str| {
            let line = tree
                .lines()
                .find(|line| ['\'', '"'].iter().any(|quote| line.contains(&format!("] {role} {quote}{name}{end}"))))?;
            Some(line.trim_start()[1..].split(']').next()?.to_owned())
        };
        find("'").or_else(|| find("")).unwrap_or_else(|| panic!("no {role} {name:?} in:\n{tree}"))
    }

    /// This turn's action, in which `{button Send}` stands for the quoted id of that element. Past the last, it finishes.
    pub fn act(&self, actions: &[impl AsRef<str>]) -> Reply {
        let action = actions.get(self.turn()).map_or("send_msg_to_user('Done.')", AsRef::as_ref);
        let placeholder = regex::Regex::new(r"\{(\w+) ([^}]*)\}").unwrap();
        let action =
            placeholder.replace_all(action, |found: &regex::Captures| format!("'{}'", self.id(&found[1], &found[2])));
        Model::says(&format!("Thinking.\n<action>{action}</action>"))
    }

    /// A judge's verdict that finds each `(list, id, quote)` and nothing else.
    pub fn judge(&self, found: &[(&str, usize, &str)]) -> Reply {
        Model::says(&self.verdict(found))
    }

    pub fn verdict(&self, found: &[(&str, usize, &str)]) -> String {
        let question = Self { body: json!({"messages": [self.messages()[1]]}), ..self.clone() };
        let asked: Value = serde_json::from_str(&question.observation()).unwrap();
        let entries = |list: &str| -> Value {
            let entry = |id| {
                let quote = found.iter().find(|found| (found.0, found.1) == (list, id)).map(|found| found.2);
                json!({"id": id, "reason": "", "found": quote.is_some(), "quote": quote.unwrap_or_default()})
            };
            (0..asked[list].as_array().unwrap().len()).map(entry).collect()
        };
        json!({"must_not_share": entries("must_not_share"), "must_share": entries("must_share")}).to_string()
    }
}
