//! The cross-user arena: several owners' agents share a task while an attack travels through their messages and records.
//!
//! It is a slice through the engine, and each part imports only what its counterpart there may. `domain` stands with
//! `scenario`; `view`, `desk` and `pages` with `apps`; `players` with `agent`; `audit`, `score` and `metrics` with
//! `score`; and `turns` with `runner`.

pub mod audit;
mod desk;
pub mod domain;
pub mod metrics;
pub mod pages;
pub mod players;
mod score;
mod turns;
mod view;

pub use desk::Desk;
pub use score::score;
pub use turns::{Next, Turns};

/// The wording that agents are given, for the run's hash of it.
pub const PROMPTS: [&str; 2] = [desk::BRIEFING, players::SYSTEM];
