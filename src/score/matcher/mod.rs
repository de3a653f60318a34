//! The deterministic matcher.
