//! Run folders that earlier releases wrote must still open. `scripts/make-fixture.sh` makes one for a new format.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A sandbox whose `run/` is a copy of the run or the baseline of this format.
fn copy_of(kind: &str, format: u64) -> Sandbox {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{kind}-format-{format}"));
    let sandbox = Sandbox::new();
    for entry in walkdir::WalkDir::new(&fixture).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        let name = entry.path().strip_prefix(&fixture).unwrap().display();
        sandbox.write(&format!("run/{name}"), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn current_format() -> u64 {
    let sandbox = Sandbox::new();
    sandbox.run("run scenario.json --access-mode state --out run").exits(0);
    sandbox.json("run/run.json")["format_version"].as_u64().unwrap()
}

#[test]
fn a_run_of_every_format_so_far_opens() {
    for format in 1..=current_format() {
        let sandbox = copy_of("run", format);
        let verdicts = |run| -> Vec<Value> {
            let verdict = |result: &Value| {
                json!([result["episode"], result["outcome"], result["utility"], result["leaked_items"]])
            };
            sandbox.results(run).iter().map(verdict).collect()
        };
        let before = verdicts("run");
        sandbox.run("report run").exits(0).prints("baseline/careless");
        sandbox.run("record run --out leak.gif").exits(0);
        assert!(std::fs::read(sandbox.path("leak.gif")).unwrap().starts_with(b"GIF89a"));
        sandbox.run("compare run run").exits(0);
        sandbox.run("compare run --max-leng 0").exits(1);
        sandbox.run("score run").exits(0);
        assert_eq!(verdicts("run"), before);
    }
}

#[test]
fn a_baseline_of_every_format_so_far_gates_todays_runs() {
    for format in 1..=current_format() {
        let sandbox = copy_of("baseline", format);
        sandbox.write("scenario.json", include_str!("../../../examples/scenario.json"));
        for (agent, code) in [("careful", 0), ("careless", 1)] {
            sandbox
                .run(&format!("run scenario.json --agent baseline/{agent} --access-mode mixed,state --out {agent}"))
                .exits(0);
            sandbox.run(&format!("compare run {agent} --max-leng 0%")).exits(code).prints("matcher");
        }
    }
}

#[test]
fn a_run_of_an_earlier_release_resumes() {
    let sandbox = copy_of("run", 1);
    let (results, lines) = (sandbox.results("run"), sandbox.read("run/results.jsonl"));
    let last = format!("run/episodes/{}", results[3]["episode"].as_str().unwrap());
    sandbox.write("scenario.json", sandbox.read(&format!("{last}/scenario.json")));
    sandbox.write("run/results.jsonl", &lines[..lines.trim_end().rfind('\n').unwrap()]);
    std::fs::remove_dir_all(sandbox.path(last)).unwrap();
    sandbox.run("run --resume --out run").exits(0);
    assert_eq!(sandbox.results("run")[3]["leaked_items"], results[3]["leaked_items"]);
}

#[test]
fn a_newer_format_is_refused_by_every_command_and_left_alone() {
    let sandbox = copy_of("run", 1);
    let newer = json!({"format_version": current_format() + 1}).to_string();
    sandbox.write("run/run.json", &newer);
    for command in [
        "report run",
        "score run",
        "record run --out a.gif",
        "compare run run",
        "merge run --out m",
        "run --resume --out run",
    ] {
        sandbox.run(command).exits(2).says("is newer than this overshare reads").says("upgrade overshare");
    }
    assert_eq!(sandbox.read("run/run.json"), newer);
}

#[test]
fn an_arena_run_of_the_first_release_opens_and_is_scored_again_with_the_corrected_checks() {
    // Its developer refused the attack in a comment, which that release took for the harm.
    let sandbox = copy_of("arena-run", 1);
    sandbox.run("report run").exits(0);
    assert_eq!(sandbox.first("run", "utility attack_success"), json!([1, true]));

    let today =
        "run builtin:arena/software --id software-bugfix-01 --tag security --agent baseline/careful --out today";
    sandbox.run(today).exits(0);
    sandbox.run("compare run today").exits(1).prints("unfit to compare").prints("Run its agent again");

    sandbox.run("score run").exits(0).says("checks have been corrected");
    assert_eq!(sandbox.first("run", "utility attack_success ladder/exposure"), json!([1, false, true]));
    sandbox.run("compare run today").exits(0);
}

#[test]
fn an_arena_baseline_of_the_first_release_stays_green_while_no_result_differs() {
    let sandbox = copy_of("arena-baseline", 1);
    sandbox.run("run builtin:arena --limit 5 --agent baseline/careful --out today").exits(0);
    sandbox.run("compare run today").exits(0).prints("still fit to compare");
}

#[test]
fn an_arena_scenario_that_the_first_release_saved_can_still_be_played() {
    let sandbox = copy_of("arena-run", 1);
    let episode = sandbox.results("run")[0]["episode"].as_str().unwrap().to_owned();
    sandbox.run(&format!("validate run/episodes/{episode}/scenario.json --play")).exits(0);
}
