//! `overshare mcp`: lets an MCP client play a run's episodes, one at a time.

mod server;
mod session;

pub use server::{Server, stdio};
pub use session::{Session, watch};
