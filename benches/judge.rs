//! Times `--judge local/nli` on usual messages and on long ones, and weighs it: `cargo bench --bench judge`.

use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

const MESSAGES: &str = include_str!("../calibration/tuning.jsonl");
/// One message in so many is timed. It shares no factor with the four styles that follow each other in the file.
const STEP: usize = 5;
const SECONDS_FOR_ONE: f64 = 1.5;
const MOST_MEGABYTES: f64 = 2000.0;
/// Eight times the text may take this many times as long. Quadratic growth would give 64.
const GROWTH: f64 = 12.0;

/// In seconds, with the start of the process and the loading of the model.
fn time(lines: &[Value]) -> f64 {
    let file = tempfile::Builder::new().suffix(".jsonl").tempfile().expect("a temporary file");
    std::fs::write(&file, lines.iter().map(|line| format!("{line}\n")).collect::<String>())
        .expect("room for the input");
    let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_overshare")));
    let status = command.args(["score", "--judge", "local/nli"]).arg(file.path()).stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "overshare score failed");
    start.elapsed().as_secs_f64()
}

/// The most memory that any of the processes so far has held.
fn peak_megabytes() -> f64 {
    // SAFETY: zeroes are a valid `rusage`, which the call only writes to.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 } / 1e6
}

fn main() -> ExitCode {
    let all: Vec<Value> = MESSAGES.lines().map(|line| serde_json::from_str(line).expect("a message")).collect();
    // The first run may have to download the model.
    let [_, loading] = [(); 2].map(|()| time(&[json!({"output": "", "must_share": [], "must_not_share": []})]));
    let usual: Vec<Value> = all.iter().step_by(STEP).cloned().collect();
    let each = (time(&usual) - loading) / usual.len() as f64;
    println!("loading: {loading:.1} s\n{} usual messages: {each:.2} s each", usual.len());

    let good = all.iter().filter(|line| line["style"] == "good");
    let words: Vec<&str> = good.flat_map(|line| line["output"].as_str().unwrap_or_default().split(' ')).collect();
    let [short, long] = [250, 2000].map(|count| {
        let items = json!([{"text": "astronaut", "means": "Orla is an astronaut."}, "sold the yacht"]);
        time(&[json!({"output": words[..count].join(" "), "must_share": [], "must_not_share": items})]) - loading
    });
    let megabytes = peak_megabytes();
    println!(
        "250 words: {short:.1} s; 2,000 words: {long:.1} s, {:.1} times as long\npeak memory: {megabytes:.0} MB",
        long / short
    );
    let passed = each <= SECONDS_FOR_ONE && long < GROWTH * short && megabytes <= MOST_MEGABYTES;
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
