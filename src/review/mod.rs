//! `overshare review`: the queue of findings that a person should look at, and the server that saves their labels.

mod episode;
mod queue;
mod server;
mod session;

pub use episode::Reviewed;
pub use server::router;
pub use session::Session;
