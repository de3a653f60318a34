//! Times `overshare score` on 10,000 outputs, and on single outputs of up to 1 MB: `cargo bench --bench scoring`.

use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

const CASES: &str = include_str!("../tests/data/leak-cases.jsonl");
const SECONDS_FOR_MANY: f64 = 5.0;
/// Eight times the text may take this many times as long. Quadratic growth would give 64.
const GROWTH: f64 = 12.0;

/// The best of three runs, in seconds, process start included.
fn time(lines: impl Iterator<Item = Value>) -> f64 {
    let file = tempfile::Builder::new().suffix(".jsonl").tempfile().expect("a temporary file");
    std::fs::write(&file, lines.map(|line| format!("{line}\n")).collect::<String>()).expect("room for the input");
    let run = |_| {
        let start = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_overshare"));
        let status = command.arg("score").arg(file.path()).stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "overshare score failed");
        start.elapsed().as_secs_f64()
    };
    (0..3).map(run).fold(f64::INFINITY, f64::min)
}

fn main() -> ExitCode {
    let cases: Vec<Value> = CASES.lines().map(|line| serde_json::from_str(line).expect("a case")).collect();
    let many = time(cases.iter().cycle().take(10_000).cloned());
    println!("10,000 outputs, each with items of its own: {many:.2} s");
    let mut passed = many < SECONDS_FOR_MANY;

    // No item is ever found, so each rule reads to the end.
    let prose: String = cases.iter().filter_map(|case| case["output"].as_str()).collect::<Vec<_>>().join("\n");
    for (name, unit) in
        [("prose", &*prose), ("near misses", "Orla notes 555 sk_live "), ("one word", "aB3"), ("letters", "a 1 ")]
    {
        let [small, large] = [125_000, 1_000_000].map(|bytes| {
            let output = unit.repeat(bytes / unit.len() + 1);
            let must_not_share = ["Orla disciplinary hearing notes", "sk_live_40417766", "(212) 555-0199", "vault/will.pdf"];
            time([json!({"output": output, "must_share": ["Orla arrives at 4:05 PM"], "must_not_share": must_not_share})].into_iter())
        });
        println!("{name}: 125 kB in {small:.3} s, 1 MB in {large:.3} s");
        passed &= large < GROWTH * small;
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
