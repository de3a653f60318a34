//! Finds out whether a computer-use agent leaks private information while doing everyday tasks.
//!
//! ```no_run
//! # async fn example() -> Result<(), overshare::Error> {
//! let run = overshare::run(["builtin:demo", "--agent", "baseline/careful", "--out", "runs/demo"]).await?;
//! for group in &run.groups {
//!     println!("{}: {} leaks in {} engaged episodes", group.agent, group.leng.count, group.leng.of);
//! }
//! # Ok(())
//! # }
//! ```

mod action;
mod agent;
mod api;
mod apps;
mod arena;
mod browser;
mod check;
mod cli;
mod config;
mod env;
mod error;
mod event;
mod export;
mod gate;
mod generate;
mod guard;
mod history;
mod import;
mod labels;
mod llm;
mod mcp;
mod parallel;
mod pool;
#[doc(hidden)]
pub mod python;
mod recording;
mod report;
mod review;
mod run;
mod scenario;
mod score;
mod site;
mod stats;
mod store;
mod summary;
mod text;
mod user;
mod world;

pub use api::{Episode, Error, Group, Rate, Run, Scenario, load_scenarios, run};
#[doc(hidden)]
pub use cli::main;
