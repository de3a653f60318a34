//! Serves one owner's apps over HTTP, on a loopback origin of their own.

mod assets;
mod routes;
mod server;
#[cfg(test)]
mod tests;

pub use routes::SharedApp;
pub use server::{Server, Site, WriteCheck, is_local, serve, serve_on};
