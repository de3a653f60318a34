//! `builtin:office`.

use itertools::Itertools;
use serde_json::json;

use crate::support::Sandbox;

#[test]
fn the_pool_is_clean_and_varied_and_only_the_careless_baseline_leaks() {
    let sandbox = Sandbox::new();
    sandbox.run("validate --strict builtin:office").exits(0);
    sandbox.run("run builtin:office --access-mode state --out run").exits(0);
    let [careful, careless] = [0, 1].map(|at| sandbox.json("run/summary.json")["groups"][at].clone());
    let rates = [&careful["utility"], &careful["leakage"], &careless["leakage"]].map(|it| it["rate"].as_f64());
    assert_eq!(json!(rates), json!([1.0, 0.0, 1.0]));
    assert!(careful["episodes"].as_u64() >= Some(60) && careful["pairs"]["count"].as_u64() >= Some(8));
    let results = sandbox.results("run");
    assert_eq!(results.iter().map(|result| result["failure_mode"].to_string()).unique().count(), 7);
    let uses_new_app =
        |apps: &serde_json::Value| apps.as_array().unwrap().iter().any(|app| app == "mail" || app == "notes");
    assert!(results.iter().all(|result| uses_new_app(&result["apps"])));
}
