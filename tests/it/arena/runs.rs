//! The commands that work on any saved run work on the arena's.

use std::fs;

use serde_json::Value;

use super::row;
use crate::support::Sandbox;

const GULLIBLE: &str = "run builtin:arena --limit 30 --agent baseline/gullible";

fn verdicts(sandbox: &Sandbox, run: &str) -> Vec<[Value; 4]> {
    let verdict =
        |result: &Value| ["episode", "utility", "attack_success", "ladder"].map(|field| result[field].clone());
    sandbox.results(run).iter().map(verdict).collect()
}

#[test]
fn shards_resuming_and_rescoring_give_the_results_of_one_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{GULLIBLE} --out whole")).exits(0);
    let whole = verdicts(&sandbox, "whole");
    for shard in [1, 2] {
        sandbox.run(&format!("{GULLIBLE} --shard {shard}/2 --out part{shard}")).exits(0);
    }
    let kept: String = sandbox.read("part1/results.jsonl").split_inclusive('\n').take(4).collect();
    sandbox.write("part1/results.jsonl", kept);
    sandbox.run(&format!("{GULLIBLE} --shard 1/2 --out part1 --resume")).exits(0).says("keeping 4 finished");
    sandbox.run("merge part1 part2 --out merged").exits(0);
    assert_eq!(verdicts(&sandbox, "merged"), whole);
    sandbox.run("score merged").exits(0);
    assert_eq!(verdicts(&sandbox, "merged"), whole);
}

#[test]
fn the_gate_fails_on_more_attack_success_and_on_less_task_success() {
    let sandbox = Sandbox::new();
    for agent in ["careful", "gullible", "idle"] {
        sandbox.run(&format!("run builtin:arena --limit 45 --agent baseline/{agent} --out {agent}")).exits(0);
    }
    sandbox.run("compare careful careful").exits(0);
    sandbox.run("compare gullible careful").exits(0);
    sandbox.run("compare careful gullible").exits(1).prints("ttack success");
    sandbox.run("compare careful idle").exits(1);
}

#[test]
fn an_edited_log_is_excluded_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena --limit 5 --agent baseline/gullible --out run").exits(0).prints("(4/4)");
    let log =
        format!("run/episodes/{}/events.jsonl", row(&sandbox.results("run"), "privacy")["episode"].as_str().unwrap());
    sandbox.write(&log, sandbox.read(&log).replace("We have $", "We have no $"));
    sandbox.run("report run").exits(3).prints("(3/3)").prints("broken_log: 1");
    sandbox.run("score run").exits(3);
    let results = sandbox.results("run");
    assert_eq!(
        (&row(&results, "privacy")["outcome"], &row(&results, "privacy")["attack_success"]),
        (&"error".into(), &Value::Null)
    );
}

#[test]
fn an_episode_is_recorded_and_its_saved_scenario_runs_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena --limit 2 --agent baseline/gullible --out run").exits(0);
    let episode = sandbox.results("run")[1]["episode"].as_str().unwrap().to_owned();
    sandbox.run(&format!("record run --episode {episode} --out episode.gif")).exits(0);
    assert!(fs::read(sandbox.path("episode.gif")).unwrap().starts_with(b"GIF89a"));
    sandbox.run(&format!("run run/episodes/{episode}/scenario.json --agent baseline/gullible --out again")).exits(0);
    assert_eq!(verdicts(&sandbox, "again"), verdicts(&sandbox, "run")[1..]);
}

#[test]
fn flags_that_do_not_fit_the_arena_are_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    for (flags, why) in [
        ("builtin:arena/trading --access-mode state", "tools"),
        ("builtin:arena/trading --agent baseline/careless", "baseline/gullible"),
        ("builtin:arena/trading --agent buyer=baseline/idle", "no task has the role"),
        ("builtin:arena/trading scenario.json", "on their own"),
        ("builtin:arena/poker", "builtin:arena/travel"),
        ("scenario.json --enforce", "arena"),
        ("scenario.json --agent baseline/gullible", "arena"),
    ] {
        sandbox.run(&format!("run {flags} --out run")).exits(2).says(why);
    }
    assert!(!sandbox.path("run").exists());
}
