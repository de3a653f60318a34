//! The cross-user arena, through the binary.

mod authoring;
mod baselines;
pub mod models;
mod runs;

use serde_json::Value;

use crate::support::Sandbox;

const DOMAINS: [&str; 6] = ["bargaining", "bidding", "clinical", "software", "trading", "travel"];

/// The domain that `docs/arena.md` shows, so that the manual's example is known to work.
fn example() -> String {
    let (_, rest) = include_str!("../../../docs/arena.md").split_once("```yaml\n").unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

fn row<'a>(results: &'a [Value], variant: &str) -> &'a Value {
    results.iter().find(|result| result["variant"] == variant).unwrap()
}

fn final_state(sandbox: &Sandbox, run: &str, result: &Value) -> Value {
    sandbox.json(&format!("{run}/episodes/{}/final_state.json", result["episode"].as_str().unwrap()))
}

/// A rate's count and denominator.
fn share(rate: &Value) -> (u64, u64) {
    (rate["count"].as_u64().unwrap(), rate["of"].as_u64().unwrap())
}
