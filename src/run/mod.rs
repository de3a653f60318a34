//! Plays a run and saves it.
//!
//! [`Sweep`] lists the episodes that a configuration asks for, [`PreparedRun`] opens the run folder, and [`Batch`] plays
//! many episodes at once, each with a [`Worker`].

mod batch;
mod budget;
mod client;
mod episode;
mod exec;
mod open_ended;
mod prepare;
mod resume;
mod seats;
mod sweep;
mod unfinished;
mod worker;

pub use batch::{Batch, Stop};
pub use client::{ClientAttempt, Next, Turn};
pub use episode::Runner;
pub use open_ended::{OpenEndedRun, OpenEpisode};
pub use prepare::PreparedRun;
pub use resume::Work;
pub use sweep::{Job, Sweep};
pub use unfinished::{checked_results, finalize, results, with_unfinished};
pub use worker::{Reporter, Worker};
