//! Run folders that earlier releases wrote must still open. `scripts/make-fixture.sh` makes one for a new format.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A sandbox whose `run/` is a copy of the fixture of this format.
fn copy_of(format: u64) -> Sandbox {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/run-format-{format}"));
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
        let sandbox = copy_of(format);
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
fn a_newer_format_is_refused_by_every_command_and_left_alone() {
    let sandbox = copy_of(1);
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
