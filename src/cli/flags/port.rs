//! `--port`, for the commands that serve pages.

use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use tokio::net::TcpListener;

/// The port to listen on.
#[derive(clap::Args)]
pub struct PortFlag {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
}

impl PortFlag {
    pub async fn bind(&self) -> Result<TcpListener> {
        let busy = || format!("cannot listen on port {}; choose another --port, or 0 for any free one", self.port);
        TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).await.with_context(busy)
    }
}
