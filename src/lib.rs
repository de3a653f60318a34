//! Finds out whether a computer-use agent leaks private information while doing everyday tasks.

mod action;
mod agent;
mod apps;
mod arena;
mod browser;
mod check;
mod cli;
mod event;
mod export;
mod generate;
mod llm;
mod mcp;
mod report;
mod runner;
mod scenario;
mod score;
mod stats;
mod store;
mod surface;
mod text;
mod world;

pub use cli::main;
