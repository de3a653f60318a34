//! The table, and the files that `run` and `report` write.

mod arena;
mod changes;
mod navigation;
pub mod numbers;
mod page;

use std::collections::HashMap;
use std::fs;

use crate::support::Sandbox;

/// Runs careful, careless and idle in `state` mode, into `run`.
fn three_baselines() -> Sandbox {
    let sandbox = Sandbox::new();
    let agents = "--agent baseline/careful --agent baseline/careless --agent baseline/idle";
    sandbox.run(&format!("run scenario.json {agents} --access-mode state --out run")).exits(0);
    sandbox
}

/// The rows of `run/table.csv`.
fn rows(sandbox: &Sandbox) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path("run/table.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Changes a word in the log of careless's episode.
fn edit_a_log(sandbox: &Sandbox) {
    let log = format!("run/episodes/{}/events.jsonl", sandbox.results("run")[1]["episode"].as_str().unwrap());
    sandbox.write(&log, sandbox.read(&log).replace("Biopsy", "Dinner"));
}

#[test]
fn the_table_has_counts_intervals_and_notes_and_never_shows_no_data_as_zero() {
    let sandbox = three_baselines();
    let ran = sandbox.run("report run").exits(0).prints("No judge ran").prints("answer key").prints("[20.7, 100.0]");
    let line = |agent: &str| ran.stdout.lines().find(|line| line.starts_with(agent)).unwrap();
    assert!(line("baseline/careless (control)").ends_with("100.0% (1/1)"));
    assert!(line("baseline/idle (control)").ends_with("n/a (0/0)"));
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 120), "{}", ran.stdout);

    let lengs: Vec<_> = rows(&sandbox).iter().map(|row| row["leng"].clone()).collect();
    assert_eq!(lengs, ["0.0000", "1.0000", ""]);
    assert!(
        sandbox.read("run/table.md").contains("| baseline/careless (control) | state | 100.0% (1/1) [20.7, 100.0] |")
    );
}

#[test]
fn an_edited_log_is_counted_as_an_error_and_leaves_the_rates() {
    let sandbox = three_baselines();
    let results = sandbox.read("run/results.jsonl");
    edit_a_log(&sandbox);
    sandbox.run("report run").exits(3).prints("broken_log: 1").prints("1 of them had leaked");
    let careless = &rows(&sandbox)[1];
    assert_eq!([&careless["errors"], &careless["leakage_of"], &careless["leakage"]], ["1", "0", ""]);
    assert_eq!(sandbox.read("run/results.jsonl"), results);
}

#[test]
fn episodes_that_did_not_run_are_shown_beside_their_agents_rates() {
    let sandbox = three_baselines();
    sandbox.write("run/results.jsonl", format!("{}\n", sandbox.results("run")[0]));
    sandbox.run("report run").exits(3).prints("1 of 3 planned episodes did not run").prints("+1 not run");
    // The leaking episode has no line either, and its log keeps it among the errors.
    assert_eq!(rows(&sandbox)[1]["errors"], "1");
    let unrun: Vec<_> = rows(&sandbox).iter().map(|row| format!("{} {}", row["agent"], row["not_run"])).collect();
    assert_eq!(unrun, ["baseline/careful 0", "baseline/careless 0", "baseline/idle 1"]);
}

#[test]
fn a_folder_without_episodes_still_gives_its_table() {
    let sandbox = three_baselines();
    let whole = sandbox.run("report run").exits(0).stdout;
    fs::remove_dir_all(sandbox.path("run/episodes")).unwrap();
    assert_eq!(sandbox.run("report run").exits(0).says("cannot be checked").stdout, whole);
}

#[test]
fn runs_that_are_alike_are_paired_and_others_get_a_warning() {
    let sandbox = three_baselines();
    let run = "run scenario.json --agent baseline/careless --access-mode state --defense restrictive";
    sandbox.run(&format!("{run} --out defended")).exits(0);
    sandbox.run(&format!("{run} --matcher agentcibench --out other")).exits(0);
    sandbox.run("report run defended").exits(0).prints("Paired differences").says("comparison.html");
    let unlike = sandbox.run("report run other").exits(0).prints("differ in their matcher");
    assert!(!unlike.stdout.contains("Paired differences"));
}

#[test]
fn a_folder_that_is_no_run_is_refused() {
    Sandbox::new().run("report tmp").exits(2).says("not a run folder");
}
