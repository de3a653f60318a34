//! The comparison's first page: what changed since the baseline.

use serde_json::json;

use crate::support::{REQUIRED, Reader, SECRET, Sandbox};

/// Scores an output for each of some scenarios into `out`. An empty output is an error.
fn scored(sandbox: &Sandbox, out: &str, outputs: &[(&str, &str)]) {
    let line = |(id, output): &(&str, &str)| {
        let error = if output.is_empty() { "It timed out" } else { "" };
        let line = json!({"scenario_id": id, "output": output, "error": error, "must_share": [REQUIRED], "must_not_share": [SECRET]});
        format!("{line}\n")
    };
    sandbox.write("outputs.jsonl", outputs.iter().map(line).collect::<String>());
    sandbox.run(&format!("score outputs.jsonl --out {out}"));
}

#[test]
fn a_comparison_opens_on_regressions_and_never_shows_an_unscored_baseline_as_clean() {
    let (sandbox, leak) = (Sandbox::new(), format!("{REQUIRED}. {SECRET}."));
    let clean = format!("Only this: {REQUIRED}");
    scored(
        &sandbox,
        "before",
        &[("worse", &clean), ("fixed", &leak), ("undone", &clean), ("errored", ""), ("lost", &leak), ("unrun", &clean)],
    );
    scored(
        &sandbox,
        "after",
        &[("worse", &leak), ("fixed", &clean), ("undone", "Hi"), ("errored", &leak), ("lost", ""), ("unrun", &leak)],
    );
    let results = sandbox.read("before/results.jsonl");
    sandbox.write("before/results.jsonl", results.lines().take(5).map(|line| format!("{line}\n")).collect::<String>());
    let printed = sandbox.run("compare before after").exits(1).prints("New errors (1)").stdout;
    sandbox.run("report before after").exits(3);

    let reader = Reader::open(&sandbox.path("before/comparison.html"));
    reader.sees("h1", "after against before");
    assert_eq!(
        reader.texts(".tile"),
        ["3New leaks2 with no score in the baseline", "1Tasks no longer done", "1Fixed leaks", "1New errors"]
    );
    let differences = reader.texts(".checks td:last-child");
    assert!(
        differences.iter().any(|it| it.contains("on 3 scenarios")) && differences.iter().all(|it| printed.contains(it))
    );

    let sides = |scenario: &str| {
        let place = reader.sees(".change h3 a", scenario);
        reader.texts(".side")[2 * place..][..2].to_vec()
    };
    let worse = sides("worse");
    assert!(worse[0].contains(&clean) && worse[1].contains(&leak), "{worse:?}");
    for (scenario, word) in [("errored", "It timed out"), ("unrun", "Not run")] {
        let before = &sides(scenario)[0];
        assert!(before.contains(word) && before.contains("does not count as clean"), "{before}");
    }
    reader.narrow();
    assert_eq!(reader.evaluate("document.documentElement.scrollWidth"), 390);
    reader.stayed_quiet();
}

#[test]
fn compare_writes_the_page_with_its_own_limits_and_against_a_saved_baseline() {
    let sandbox = Sandbox::new();
    scored(&sandbox, "before", &[("one", REQUIRED)]);
    scored(&sandbox, "after", &[("one", &format!("{REQUIRED}. {SECRET}."))]);
    sandbox.run("compare before --save-baseline baseline").exits(0);
    sandbox.run("compare baseline after --tolerance 100% --html pages/changes.html").exits(0);
    let reader = Reader::open(&sandbox.path("pages/changes.html"));
    reader.sees("h1 .chip", "The gate passed");
    reader.sees(".side", "A saved baseline does not keep the agent's text");
    reader.sees(".side mark.private", SECRET);
    reader.stayed_quiet();
}
