//! What the Python package calls, by way of `crates/python`. It is not for other programs, and may change in any release.
//!
//! Every call blocks, and exchanges JSON text. While it waits it asks [`Interrupted`] whether the user pressed Ctrl-C.

mod episode;
mod pool;
mod process;
mod runs;
mod settings;

pub use crate::cli::main_as;
pub use crate::error::Error;
pub use episode::Episode;
pub use pool::Pool;
pub use process::Interrupted;
pub use runs::{open_run, run, score};
