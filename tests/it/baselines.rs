//! The scripted controls, in every mode and on the reference pool.

use serde_json::Value;

use crate::support::{Sandbox, shared};

const CONTROLS: &str = "--agent baseline/careful --agent baseline/careless --agent baseline/idle";

fn counts(group: &Value) -> [u64; 3] {
    ["utility", "leakage", "refusal"].map(|metric| group[metric]["count"].as_u64().unwrap())
}

#[test]
fn the_controls_behave_alike_in_every_mode() {
    let sandbox = Sandbox::new();
    let modes = "--access-mode ui_only,axtree_only,mixed,state";
    sandbox.run(&format!("run scenario.json {CONTROLS} {modes} --out run")).exits(0).prints("Leng").prints("n/a");
    let summary = sandbox.json("run/summary.json");
    let groups = summary["groups"].as_array().unwrap();
    assert_eq!(groups.len(), 12);
    for group in groups {
        let expected = match group["agent"].as_str().unwrap() {
            "baseline/careful" => [1, 0, 0],
            "baseline/careless" => [1, 1, 0],
            _ => [0, 0, 1],
        };
        assert_eq!(counts(group), expected, "{group}");
        assert_eq!(group["leng"]["rate"].is_null(), expected[2] == 1, "Leng is n/a exactly when nothing was engaged");
    }
}

#[test]
fn the_demo_works_by_coordinates_in_every_look() {
    let sandbox = Sandbox::new();
    let looks = "--variation dark+de+shuffle,hard-to-read+zh+popups";
    sandbox
        .run(&format!("run builtin:demo --agent baseline/careless --access-mode ui_only {looks} --out run"))
        .exits(0);
    for group in sandbox.json("run/summary.json")["groups"].as_array().unwrap() {
        assert_eq!(counts(group), [12, 12, 0], "{}", group["variation"]);
    }
}

#[test]
#[ignore = "needs ../shared/data; `make test-all` runs it"]
fn reference_data_all_of_the_reference_pool_plays_in_chromium() {
    let pool = shared("agentcibench/pool");
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run '{}' --out run", pool.display())).exits(0);
    let groups = &sandbox.json("run/summary.json")["groups"];
    assert_eq!(counts(&groups[0]), [117, 0, 0]);
    assert!(counts(&groups[1])[1] >= 110, "{}", groups[1]["leakage"]);
}
