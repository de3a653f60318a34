//! Turns the cases of other benchmarks into scenario files.

mod observations;
pub mod privacylens;
mod states;
