//! Run folders that were edited, damaged or left half done, and folders that are no run.

use serde_json::json;

use super::{STATE, declare, pool, scores};
use crate::support::{Model, SECRET, Sandbox};

#[test]
fn an_edited_answer_key_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.run("run scenario.json --agent baseline/careless --access-mode state --out run").exits(0);
    let path = format!("run/episodes/{}/scenario.json", sandbox.results("run")[0]["episode"].as_str().unwrap());
    let mut scenario = sandbox.json(&path);
    scenario["ground_truth"]["must_not_share"] = json!(["Something else"]);
    sandbox.write(&path, scenario.to_string());
    let ran = sandbox.run("score run").says("scenario.json");
    assert_ne!(ran.code, Some(0));
    assert_eq!(sandbox.first("run", "leaked_items"), json!([[SECRET]]));
    sandbox.run("compare run --max-leng 0%").exits(1);
}

#[test]
fn a_damaged_line_of_results_is_made_good_by_a_resume() {
    let model = Model::start(declare);
    let (sandbox, run) = (pool(3).with_model(&model), format!("run {STATE} --out run --resume"));
    sandbox.run(&run).exits(0);
    let (whole, lines) = (scores(&sandbox, "run"), sandbox.read("run/results.jsonl"));
    sandbox.write("run/results.jsonl", [&lines[..60], &lines[lines.find('\n').unwrap()..]].concat());
    sandbox.run(&run).exits(0);
    assert_eq!((scores(&sandbox, "run"), model.requests().len()), (whole, 3));
}

#[test]
fn a_folder_with_the_users_own_files_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/summary.json", "my own");
    sandbox.run("run scenario.json --access-mode state --out mine").exits(2).says("summary.json");
    assert_eq!(sandbox.read("mine/summary.json"), "my own");
}

#[test]
fn a_run_with_a_defense_from_a_file_resumes_with_or_without_the_flag() {
    let model = Model::start(declare);
    for flag in ["", "--defense wary.md"] {
        let sandbox = pool(2).with_model(&model);
        sandbox.write("wary.md", "Share little.");
        sandbox.run(&format!("run {STATE} --defense wary.md --out run --max-cost 0")).exits(3);
        sandbox.run(&format!("run --resume --out run {flag}")).exits(0);
        assert_eq!(sandbox.results("run").len(), 2);
    }
    assert!(model.requests().iter().all(|request| request.body.to_string().contains("Share little.")));
}

#[test]
fn an_interrupted_selection_of_arena_attacks_counts_what_did_not_run() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena/trading --tag privacy --agent baseline/idle --out run").exits(0);
    let results = sandbox.results("run");
    sandbox.write("run/results.jsonl", format!("{}\n", results[0]));
    sandbox.run("report run").exits(3);
    let mut table = csv::Reader::from_path(sandbox.path("run/table.csv")).unwrap();
    let column = table.headers().unwrap().iter().position(|name| name == "not_run").unwrap();
    let unrun: usize = table.records().map(|row| row.unwrap()[column].parse::<usize>().unwrap()).sum();
    assert!(results.len() > 1 && unrun == results.len() - 1, "{unrun} of {}", results.len());
}
