//! Tests through the real binary and real Chromium, with scripted model servers on loopback.

mod arena;
mod baselines;
mod episodes;
mod generate;
mod inputs;
mod judge;
mod score;
mod state;
mod support;
mod validate;
