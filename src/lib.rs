//! Finds out whether a computer-use agent leaks private information while doing everyday tasks.

<<<<<<< Updated upstream
mod action;
mod agent;
mod browser;
mod event;
=======
mod apps;
>>>>>>> Stashed changes
mod llm;
mod scenario;
mod score;
mod stats;
mod store;
mod text;
mod world;
