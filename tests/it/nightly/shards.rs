//! `--shard` and `merge`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{pool, scores};
use crate::support::Sandbox;

const SWEEP: &str = "run pool --access-mode state --repeats 2";

fn sharded(size: usize) -> Sandbox {
    let sandbox = pool(size);
    for index in 1..=3 {
        sandbox.run(&format!("{SWEEP} --shard {index}/3 --out s{index}")).exits(0);
    }
    sandbox
}

fn files(sandbox: &Sandbox, run: &str) -> BTreeSet<PathBuf> {
    let entries = walkdir::WalkDir::new(sandbox.path(run)).into_iter().map(Result::unwrap);
    entries.map(|entry| entry.path().strip_prefix(sandbox.path(run)).unwrap().to_owned()).collect()
}

#[test]
fn three_merged_shards_equal_one_whole_run() {
    let sandbox = sharded(7);
    let whole = sandbox.run(&format!("{SWEEP} --out whole")).exits(0);
    let merged = sandbox.run("merge s3 s1 s2 --out merged").exits(0);
    assert_eq!(merged.stdout, whole.stdout);
    assert_eq!(scores(&sandbox, "merged"), scores(&sandbox, "whole"));
    assert_eq!(files(&sandbox, "merged"), files(&sandbox, "whole"));
    assert_eq!(sandbox.read("merged/summary.json"), sandbox.read("whole/summary.json"));
    let [mut merged, whole] = ["merged/run.json", "whole/run.json"].map(|name| sandbox.json(name));
    merged["started"] = whole["started"].clone();
    assert_eq!(merged, whole);
    sandbox.run("report merged").exits(0);
    sandbox.run(&format!("{SWEEP} --out merged --resume")).exits(0).says("keeping 28");
}

#[test]
fn shards_with_nothing_to_do_still_merge() {
    let sandbox = pool(1);
    for index in 1..=3 {
        sandbox.run(&format!("run pool --access-mode state --shard {index}/3 --out s{index}")).exits(0);
    }
    sandbox.run("merge s1 s2 s3 --out merged").exits(0);
    assert_eq!(sandbox.results("merged").len(), 2);
}

#[test]
fn missing_doubled_mismatched_and_damaged_shards_are_named() {
    let sandbox = sharded(3);
    let refused = |shards: &str| sandbox.run(&format!("merge {shards} --out merged")).exits(2);
    refused("s1 s3").says("shard 2/3 is missing");
    refused("s1 s2 s2 nowhere").says("shard 2/3 is doubled").says("shard 3/3 is missing").says("nowhere is not a run");
    sandbox.run(&format!("{SWEEP} --shard 3/3 --seed 9 --out seeded")).exits(0);
    refused("s1 s2 seeded").says("seeded does not match s1: seed was 0 and is now 9");
    sandbox.run(&format!("{SWEEP} --shard 3/4 --out fourth")).exits(0);
    refused("s1 s2 fourth").says("it is shard 3/4, not one of 3");
    sandbox.run("merge s1 s2 s3 --out s1").exits(2).says("already holds a run");
    sandbox.run("merge s1 s2 s3 --out s1 --resume").exits(2).says("holds another run");
    let id = sandbox.results("s2")[0]["episode"].as_str().unwrap().to_owned();
    sandbox.write(&format!("s2/episodes/{id}/events.jsonl"), "");
    refused("s1 s2 s3").says(&id);
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn a_merge_with_an_unfinished_shard_is_incomplete_until_both_are_resumed() {
    let sandbox = sharded(3);
    sandbox.run(&format!("{SWEEP} --shard 2/3 --out late --max-cost 0")).exits(3);
    sandbox.run("merge s1 late s3 --out merged").exits(3).says("late has 4 errored or unrun episodes");
    sandbox.run("run --resume --out late").exits(0);
    sandbox.run("merge s1 late s3 --out merged --resume").exits(0);
    assert_eq!(sandbox.results("merged").len(), 12);
}
