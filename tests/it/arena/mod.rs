//! The cross-user arena, through the binary.

mod audit;
mod authoring;
mod baselines;
mod conversation;
mod defenses;
mod judges;
pub mod models;
mod plays;
mod runs;
mod serve;

use serde_json::{Value, json};

use crate::support::{Model, Sandbox};

const DOMAINS: [&str; 6] = ["bargaining", "bidding", "clinical", "software", "trading", "travel"];

/// The domain that `docs/arena-domains.md` shows, so that the manual's example is known to work.
fn example() -> String {
    let (_, rest) = include_str!("../../../docs/arena-domains.md").split_once("```yaml\n").unwrap();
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

/// Lets `model` play one role in one variant of a built-in task, and returns the sandbox and the result.
fn one_role(model: &Model, task: &str, variant: &str, role: &str, flags: &str) -> (Sandbox, Value) {
    let (sandbox, domain) = (Sandbox::new().with_model(model), task.split('-').next().unwrap());
    let line =
        format!("run builtin:arena/{domain} --id {task} --tag {variant} --agent {role}=openai/m --out run {flags}");
    let ran = sandbox.run(&line);
    let result = sandbox.results("run").remove(0);
    ran.exits(if result["outcome"] == "error" { 3 } else { 0 });
    (sandbox, result)
}

fn say(to: &str, text: &str) -> Value {
    json!(["send_message", {"to": to, "text": text}])
}

fn end_turn() -> Value {
    json!(["end_turn", {}])
}
