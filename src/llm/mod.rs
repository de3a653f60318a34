//! Model clients: one [`Client`] for every provider, with a file for each wire protocol.

mod anthropic;
mod cache;
mod chat;
mod client;
mod endpoint;
mod error;
mod gemini;
mod http;
mod markup;
mod message;
mod model;
mod protocol;
mod rate_limit;
mod responses;
mod secrets;
mod usage;
mod wire;

pub use anthropic::claude_version;
pub use client::Client;
pub use endpoint::{ClientOptions, Header};
pub use error::{Error, ErrorKind};
pub use message::{Exchange, Message, Part, Reply, Request, Sampling, Stop, Tool, ToolCall, ToolResult, Turn};
pub use model::{ModelId, Protocol};
pub use rate_limit::RateLimiters;
pub use secrets::Secrets;
pub use usage::{Price, Usage};
