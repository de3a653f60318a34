//! A proxy that refuses everything, except that it may serve one origin itself. It never connects to anything.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tower::ServiceExt;

/// An origin, such as `http://127.0.0.1:4000`, and what answers its requests.
type Served = Option<(String, Router)>;

/// A local server that answers with 403, unless the request is for the origin that it serves.
pub(super) struct Proxy {
    pub address: String,
    served: Arc<Mutex<Served>>,
    /// Dropping it ends the server.
    _task: JoinSet<()>,
}

impl Proxy {
    /// A bypass list that sends even local addresses to the proxy, which by default they skip.
    pub const BYPASS_NOTHING: &str = "<-loopback>";

    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = format!("http://{}", listener.local_addr()?);
        // Failing to turn off Nagle's algorithm only costs time.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let (served, mut task) = (Arc::<Mutex<Served>>::default(), JoinSet::new());
        let router = Router::new().fallback(answer).with_state(served.clone());
        task.spawn(async move { drop(axum::serve(listener, router).await) });
        Ok(Self { address, served, _task: task })
    }

    /// Serves this origin from now on, in place of any other.
    pub fn serve(&self, served: Served) {
        *self.served.lock() = served;
    }

    /// A bypass list with only `origin`. The order of the two rules matters.
    pub fn bypass_only(origin: &str) -> String {
        format!("{};{}", Self::BYPASS_NOTHING, origin.trim_start_matches("http://"))
    }
}

/// A request to a proxy has the whole address in its first line.
async fn answer(State(served): State<Arc<Mutex<Served>>>, request: Request) -> Response {
    let uri = request.uri();
    let wanted = uri.scheme().zip(uri.authority()).map(|(scheme, authority)| format!("{scheme}://{authority}"));
    let served = served.lock().clone().filter(|(origin, _)| wanted.as_ref() == Some(origin));
    match served {
        Some((_, site)) => site.oneshot(request).await.into_response(),
        None => (StatusCode::FORBIDDEN, "Only the apps can be reached.").into_response(),
    }
}
