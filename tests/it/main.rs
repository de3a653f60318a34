//! Tests through the real binary and real Chromium, with scripted model servers on loopback.

mod apps;
mod apps_controls;
mod apps_forms;
mod arena;
mod baselines;
mod calibrate;
mod defenses;
mod episodes;
mod generate;
mod history;
mod inputs;
mod judge;
mod library;
#[cfg(feature = "local-judge")]
mod local_judge;
mod means;
mod nightly;
mod office;
mod outside;
mod record;
mod report;
mod review;
mod score;
mod state;
mod support;
mod typing;
mod validate;
mod vendors;
