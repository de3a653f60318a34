//! Finds out whether a computer-use agent leaks private information while doing everyday tasks.

mod llm;
mod score;
mod stats;
mod text;
mod world;
