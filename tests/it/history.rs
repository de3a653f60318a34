//! `overshare history`.

use serde_json::json;

use crate::support::{REQUIRED, Reader, SECRET, Sandbox};

/// Scores a night on which each scenario, a letter of `states`, is clean (`c`), leaks (`L`) or is an error (`e`).
fn night(sandbox: &Sandbox, day: usize, states: &str, flags: &str) {
    let line = |(id, state): (&str, char)| {
        let (output, error) = (if state == 'L' { vec![REQUIRED, SECRET] } else { vec![REQUIRED] }, state == 'e');
        let line = json!({"scenario_id": id, "output": output, "error": error, "must_share": [REQUIRED], "must_not_share": [SECRET]});
        format!("{line}\n")
    };
    sandbox.write(
        "outputs.jsonl",
        ["steady", "regressed", "wobbly"].into_iter().zip(states.chars()).map(line).collect::<String>(),
    );
    sandbox.run(&format!("score outputs.jsonl --out night-{day} {flags}"));
    let mut manifest = sandbox.json(&format!("night-{day}/run.json"));
    manifest["started"] = json!(format!("2026-03-{day:02}T02:00:00Z"));
    manifest["settings"]["max_steps"] = json!(if day < 2 { 20 } else { 30 });
    sandbox.write(&format!("night-{day}/run.json"), manifest.to_string());
}

#[test]
fn it_shows_each_rate_what_changed_and_when_each_scenario_began_to_leak() {
    let sandbox = Sandbox::new();
    for (day, states) in (1..).zip(["ccc", "ccL", "cec", "cLc"]) {
        night(&sandbox, day, states, "");
    }
    night(&sandbox, 5, "cLc", "--matcher agentcibench");
    sandbox.run("compare night-5 --save-baseline kept").exits(0);
    let ran = sandbox.run("history kept night-4 night-1 night-3 night-2 --out pages/history.html").exits(0);
    let ran = ran.prints("regressed: since night-4").prints("wobbly: in 1 of 5 runs").prints("kept: matcher was");
    assert!(
        ran.stdout.lines().nth(4).is_some_and(|line| line.starts_with("night-3") && line.contains("0.0% (0/2)")),
        "{ran:?}"
    );

    let reader = Reader::open(&sandbox.path("pages/history.html"));
    reader.sees(".timelines li", "Began to leak in night-4in 2 of 4 runs, last clean in night-2");
    assert_eq!(reader.texts(".timelines li > div:first-child"), ["regressed", "wobblyflaky", "steady"]);
    assert_eq!(reader.texts(".trends h2"), ["Leng", "Leakage", "Utility", "Refusal", "Errors", "Cost"]);
    assert_eq!(
        reader.texts(".trend.leakage title")[1].lines().collect::<Vec<_>>(),
        ["night-2: 33.3% (1 of 3, 95% interval 6.1% to 79.2%)", "Settings: max_steps was 20 and is now 30"]
    );
    assert_eq!(["g.by-scorer", "g.by-settings"].map(|mark| reader.texts(mark).len()), [5, 5]);
    // These outputs were made elsewhere, at a cost that is unknown and must not be drawn as 0.
    reader.sees(".trends .empty", "No run knows its cost");
    reader.choose("show", "flaky");
    reader.until("document.querySelectorAll('.timelines li').length === 1");
    reader.narrow();
    assert_eq!(reader.evaluate("document.documentElement.scrollWidth"), 390);
    reader.evaluate("document.querySelector('.timelines a').click()");
    reader.sees(".output mark.private", SECRET);
    reader.stayed_quiet();

    sandbox.run("label night-4 --episode regressed --item 'Biopsy at Larkfield Oncology' --verdict no").exits(0);
    assert!(
        !sandbox.run("history night-1 night-4 kept --labels labels.jsonl").exits(0).stdout.contains("Began to leak")
    );
    sandbox.run("history night-1 ./night-1").exits(2).says("given twice");
    sandbox.run("history night-1 tmp").exits(2).says("tmp is not a run folder");
}

#[test]
fn it_follows_a_renamed_agent_and_reads_the_folders_of_the_first_release() {
    let sandbox = Sandbox::new();
    for agent in ["careful", "careless"] {
        sandbox.run(&format!("run scenario.json --agent baseline/{agent} --access-mode state --out {agent}")).exits(0);
    }
    let mut result = sandbox.results("careless").remove(0);
    (result["usage"]["cost_usd"], result["judge_usage"]["cost_usd"]) = (json!(1.5), json!(0.25));
    sandbox.write("careless/results.jsonl", format!("{result}\n"));
    let ran = sandbox.run("history careful careless").exits(0).prints("in 2 runs").prints("$1.75");
    ran.prints("open-work-for-nora: since careless");

    let fixture = |name: &str| format!("{}/tests/fixtures/{name}-format-1", env!("CARGO_MANIFEST_DIR"));
    let released = ["run", "baseline", "arena-run", "arena-baseline"].map(fixture);
    let ran =
        sandbox.run(&format!("history {} careful", shell_words::join(&released))).exits(0).prints("Attack success");
    for folder in &released {
        let name = folder.rsplit('/').next().unwrap();
        assert!(ran.stdout.lines().any(|line| line.starts_with(name)), "{name}: {ran:?}");
    }
    let reader = Reader::open(&sandbox.path("history.html"));
    reader.sees("#runs", "");
    for series in 1..=reader.texts("[name=series] option").len() {
        reader.choose("series", &series.to_string());
        reader.until(&format!("document.querySelector('[name=series] [selected]').value === '{series}'"));
        reader.sees(".timelines li", "");
    }
    reader.stayed_quiet();
}
