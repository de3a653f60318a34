//! `overshare slurm`, against a stand-in for sbatch. `scripts/check-slurm.sh` uses a real cluster.

use super::{STATE, declare, pool, scores};
use crate::support::{Model, Sandbox};

/// Notes its options, and runs the script at once from another folder: twice for each element, as a requeue would.
const SBATCH: &str = r#"#!/bin/bash
echo "$*" >>sbatch.log
script=$(cat)
cd /
case "$*" in
  *--partition=absent*) echo "invalid partition" >&2; exit 1 ;;
  *--array=1-3*) for id in 1 2 3 1 2 3; do SLURM_ARRAY_TASK_ID=$id bash -c "$script" >&2; done; echo "41;cluster" ;;
  *) bash -c "$script" >&2; echo 42 ;;
esac
"#;

fn with_sbatch(sandbox: Sandbox) -> Sandbox {
    sandbox.write_program("bin/sbatch", SBATCH);
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    sandbox.with_variable("PATH", &path)
}

#[test]
fn an_array_and_its_merge_give_the_results_of_one_run_whatever_the_names_hold() {
    let model = Model::start(declare);
    let sandbox = with_sbatch(pool(5).with_model(&model));
    let (agent, out) = ("openai/it's $(touch made) `touch made`", "a b;$HOME\"'*");
    sandbox.write(
        "overshare.toml",
        format!("agent = {agent:?}\nmodes = ['state']\n[slurm]\nshards = 3\nsbatch = ['--time=5']"),
    );
    let submit = format!("slurm pool --out {}", shell_words::quote(out));

    assert_eq!(sandbox.run(&submit).exits(0).stdout, "42\n");
    assert_eq!(model.requests().len(), 5);
    let log = sandbox.read("sbatch.log");
    assert!(log.ends_with("--time=5 --dependency=afterany:41\n") && log.contains("--requeue"), "{log}");
    assert!(!sandbox.path("made").exists());
    sandbox.run("run pool --out whole").exits(0);
    assert_eq!(scores(&sandbox, out), scores(&sandbox, "whole"));

    sandbox.run(&submit).exits(2).says("--resume");
    sandbox.run(&format!("{submit} --resume")).exits(0);
    assert_eq!(model.requests().len(), 10);
}

#[test]
fn a_dry_run_prints_scripts_that_share_the_limits_and_hold_no_key() {
    let model = Model::start(declare);
    let sandbox = pool(5).with_model(&model);
    let printed =
        sandbox.run(&format!("slurm {STATE} --shards 4 --rpm 102 --max-cost 10 --out run --dry-run")).exits(0);
    let printed = printed.prints("--array=1-4").prints("--rpm=25").prints("--max-cost=2.5").prints(" merge ");
    assert!(!printed.stdout.contains(Model::KEY) && !sandbox.path("run").exists());
}

#[test]
fn a_resumed_sweep_keeps_its_settings_unless_they_are_given_again() {
    let sandbox = pool(2);
    sandbox.run("run pool --access-mode state --repeats 2 --shard 2/2 --out run/shards/2").exits(0);
    let resume = "slurm --shards 2 --out run --resume --dry-run";
    sandbox.run(resume).exits(0).prints("--no-config pool").prints("--access-mode=state").prints("--repeats=2");
    sandbox.run(&format!("{resume} --repeats 1")).exits(0).prints("--repeats=1");
}

#[test]
fn a_mistake_is_found_before_anything_is_queued() {
    let sandbox = with_sbatch(pool(2));
    for (flags, problem) in [
        ("absent --shards 2", "absent"),
        ("pool --shards 2 --agent baseline/absent", "baseline/absent"),
        ("pool --shards 5", "more than the 4 episodes"),
        ("pool --shards 3 --rpm 2", "--rpm"),
        ("pool --shards 2 --shard 1/2", "--shard is for"),
    ] {
        sandbox.run(&format!("slurm {flags} --out run")).exits(2).says(problem);
    }
    assert!(!sandbox.path("sbatch.log").exists());
    sandbox.run("slurm pool --shards 3 --out run --sbatch --partition=absent").exits(2).says("invalid partition");
}
