//! The flags that set a [`crate::config::RunConfig`], in groups that several commands share.
//!
//! A flag has the name of the setting that it changes. It has no default of its own, so that a flag that is not given
//! leaves whatever the settings file or a resumed run has set.

mod groups;
mod labels;
mod overlay;
mod port;
mod run;
mod tables;

pub use groups::{BrowserFlags, CallFlags, ScoringFlags, SelectionFlags};
pub use labels::{ReadLabels, WriteLabels};
pub use overlay::{Flags, choices, show_default};
pub use port::PortFlag;
pub use run::RunFlags;
pub use tables::{GateFlags, SlurmFlags};
