//! Finds out whether a computer-use agent leaks private information while doing everyday tasks.

mod action;
mod agent;
mod apps;
mod browser;
mod event;
mod llm;
mod scenario;
mod score;
mod stats;
mod store;
mod text;
mod world;
