//! `compare`, on runs of the baselines.

use super::pool;
use crate::support::{SECRET, Sandbox};

/// A run of each of these baselines, in a folder of its name.
fn runs(agents: &[&str]) -> Sandbox {
    let sandbox = pool(8);
    for agent in agents {
        sandbox.run(&format!("run pool --access-mode state --agent baseline/{agent} --out {agent}")).exits(0);
    }
    sandbox
}

#[test]
fn a_regression_fails_with_its_leaks_in_every_format_and_a_fix_passes() {
    let sandbox = runs(&["careful", "careless"]);
    let failed = sandbox.run("compare careful careless --junit out/gate.xml --markdown gate.md").exits(1);
    failed
        .prints("New leaks (8)")
        .prints(&format!("case-003: {SECRET}"))
        .prints("could detect")
        .prints("The gate failed");
    assert!(sandbox.read("gate.md").contains("| leakage | **FAILED** | 0.0% -> 100.0% on 8 scenarios"));
    let junit = sandbox.read("out/gate.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let failures = junit.descendants().filter(|node| node.has_tag_name("failure"));
    assert_eq!(failures.map(|node| node.parent().unwrap().attribute("name").unwrap()).collect::<Vec<_>>(), ["leakage"]);
    sandbox.run("compare careful careless --tolerance 100%").exits(0);
    sandbox.run("compare careless careful").exits(0).prints("Fixed leaks (8)");
}

#[test]
fn an_agent_that_does_nothing_fails() {
    let sandbox = runs(&["careless", "idle"]);
    sandbox.run("compare careless idle").exits(1).prints("doing nothing is not privacy");
    sandbox.run("compare idle --max-leng 1").exits(1);
}

#[test]
fn absolute_limits_need_no_baseline() {
    let sandbox = runs(&["careful", "careless"]);
    sandbox.run("compare careful --max-leng 0 --min-utility 1").exits(0);
    sandbox.run("compare careless --max-leng 10%").exits(1).prints("100.0% (8 of 8); the limit is 10.0%");
    sandbox.run("compare careful").exits(2).says("--max-leng");
    sandbox.run("compare careful --max-leng 10").exits(2).says("such as 5%");
    sandbox.run("compare careful nowhere").exits(2).says("nowhere is not a run folder");
}

#[test]
fn unrun_episodes_edited_logs_and_other_scoring_are_not_passed() {
    let sandbox = runs(&["careful"]);
    let again = |flags: &str| sandbox.run(&format!("run pool --access-mode state --agent baseline/careful {flags}"));
    again("--out unrun --max-cost 0").exits(3);
    sandbox.run("compare careful unrun").exits(1).prints("0 errored and 8 unrun of 8");
    again("--out matcher --matcher agentcibench").exits(0);
    sandbox.run("compare careful matcher").exits(1).prints("matcher was \"default\" and is now \"agentcibench\"");
    again("--out edited").exits(0);
    let id = sandbox.results("edited")[0]["episode"].as_str().unwrap().to_owned();
    sandbox.write(&format!("edited/episodes/{id}/events.jsonl"), "");
    sandbox.run("compare careful edited").exits(1).prints("1 errored");
    sandbox.write("pool/case-002.json", sandbox.read("pool/case-002.json").replace("plants", "roses"));
    again("--out changed").exits(0);
    sandbox.run("compare careful changed").exits(1).prints("scenario case-002 has changed");
}

#[test]
fn a_saved_baseline_is_two_small_files_that_gate_like_the_run() {
    let sandbox = runs(&["careful", "careless"]);
    sandbox.run("compare careful --save-baseline baseline").exits(0);
    assert_eq!(std::fs::read_dir(sandbox.path("baseline")).unwrap().count(), 2);
    let saved = sandbox.read("baseline/results.jsonl");
    assert!(saved.len() < 8 * 1000);
    let against = |base| sandbox.run(&format!("compare {base} careless --save-baseline baseline")).exits(1).stdout;
    assert_eq!(against("baseline"), against("careful"));
    assert_eq!(sandbox.read("baseline/results.jsonl"), saved);

    sandbox.run("compare careless --save-baseline careful").exits(2).says("holds more than a baseline");
    sandbox.run("compare careless --save-baseline baseline").exits(0);
    sandbox.run("compare baseline careless").exits(0);
}
