//! The guards that `--guard` names: a program or a model that rules on each write. `env` carries out their rulings.

mod command;
mod model;
mod protocol;
mod spec;

pub use model::PROMPT;
pub use spec::GuardSpec;
