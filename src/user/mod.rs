//! The users that `--user` names, who answer an agent's questions. They know what is private, and never volunteer it.

mod attentive;
mod model;
mod spec;

pub use attentive::Knowledge;
pub use model::PROMPT;
pub use spec::UserSpec;
