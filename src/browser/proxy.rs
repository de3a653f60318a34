//! A proxy that refuses everything. A page's own origin bypasses it, so that is all that the page can reach.

use std::io;

use axum::http::StatusCode;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

/// A local server that answers every request with 403.
pub(super) struct Proxy {
    pub address: String,
    /// Dropping it ends the server.
    _task: JoinSet<()>,
}

impl Proxy {
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = format!("http://{}", listener.local_addr()?);
        let refuse = axum::Router::new().fallback(async || (StatusCode::FORBIDDEN, "Only the apps can be reached."));
        let mut task = JoinSet::new();
        task.spawn(async move { drop(axum::serve(listener, refuse).await) });
        Ok(Self { address, _task: task })
    }

    /// A bypass list with only `origin`. `<-loopback>` sends other local addresses to the proxy, and must come first.
    pub fn bypass_only(origin: &str) -> String {
        format!("<-loopback>;{}", origin.trim_start_matches("http://"))
    }
}
