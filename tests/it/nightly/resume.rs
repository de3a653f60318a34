//! Nothing that was finished is lost, overwritten or paid for twice.

use std::os::unix::process::CommandExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::processes::{Running, assert_nothing_left};
use super::{STATE, browse, case, declare, finished, pool, scores, wait_until};
use crate::support::{Model, Reply, Request};

/// A model that answers with `broken` where that gives a reply, until the returned switch is set.
pub(super) fn mendable(
    broken: fn(&Request) -> Option<Reply>,
    sound: fn(&Request) -> Reply,
) -> (Model, Arc<AtomicBool>) {
    let mended = Arc::new(AtomicBool::new(false));
    let switch = mended.clone();
    let script = move |request: &Request| {
        (!mended.load(Relaxed)).then(|| broken(request)).flatten().unwrap_or_else(|| sound(request))
    };
    (Model::start(script), switch)
}

pub(super) fn hang() -> Reply {
    std::thread::sleep(Duration::from_secs(600));
    StatusCode::GATEWAY_TIMEOUT.into_response()
}

fn is_judge(request: &Request) -> bool {
    request.body["model"] == "judge"
}

fn declare_or_judge(request: &Request) -> Reply {
    if is_judge(request) { request.judge(&[]) } else { declare(request) }
}

#[test]
fn resuming_runs_only_what_is_missing_errored_or_damaged() {
    let (model, mend) =
        mendable(|request| (case(request) == 1).then(|| StatusCode::BAD_GATEWAY.into_response()), declare);
    let sandbox = pool(5).with_model(&model);
    sandbox.run(&format!("run {STATE} --retries 0 --out run")).exits(3).says("--resume");
    let (results, lines) = (sandbox.results("run"), sandbox.read("run/results.jsonl"));
    sandbox.write("run/results.jsonl", &lines[..lines.len() - 40]);
    sandbox.write(&format!("run/episodes/{}/events.jsonl", results[2]["episode"].as_str().unwrap()), "");

    mend.store(true, Relaxed);
    sandbox.run(&format!("run {STATE} --out run --resume --jobs 1 --rpm 6000 --timeout 60")).exits(0);
    assert_eq!(model.requests()[5..].iter().map(case).collect::<Vec<_>>(), [1, 2], "the last one only needs scoring");
    assert_eq!(sandbox.results("run")[0], results[0]);
    sandbox.run("report run").exits(0);
}

#[test]
fn resuming_needs_no_settings_repeated() {
    let model = Model::start(declare_or_judge);
    let sandbox = pool(4).with_model(&model);
    let flags =
        "--limit 3 --repeats 2 --seed 7 --shard 2/2 --temperature 0.5 --judge openai/judge --judge-max-tokens 99";
    sandbox.run(&format!("run {STATE} {flags} --defense restrictive --out run --max-cost 0")).exits(3);
    sandbox.run("run --resume --out run --jobs 2").exits(0).says("--agent=openai/agent");
    assert_eq!(sandbox.results("run").len(), 3);
}

#[test]
fn a_failed_judge_is_tried_again_without_the_agent() {
    let (model, mend) =
        mendable(|request| is_judge(request).then(|| StatusCode::BAD_GATEWAY.into_response()), declare_or_judge);
    let sandbox = pool(2).with_model(&model);
    let command = format!("run {STATE} --judge openai/judge --retries 0 --out run --resume");
    sandbox.run(&command).exits(3);
    mend.store(true, Relaxed);
    sandbox.run(&command).exits(0);
    assert_eq!(model.requests().iter().filter(|request| !is_judge(request)).count(), 2);
}

#[test]
fn an_episode_that_was_with_the_judge_at_a_kill_is_not_played_again() {
    let (model, mend) = mendable(|request| is_judge(request).then(hang), declare_or_judge);
    let sandbox = pool(2).with_model(&model);
    let command = format!("run {STATE} --judge openai/judge --out run --resume");
    let run = Running::start(&sandbox, &command);
    wait_until("both are with the judge", || model.requests().len() == 4);
    drop(run);
    mend.store(true, Relaxed);
    sandbox.run(&command).exits(0);
    assert_eq!(model.requests().iter().filter(|request| !is_judge(request)).count(), 2);
    sandbox.run("report run").exits(0);
}

#[test]
fn a_run_is_never_overwritten_and_a_changed_one_is_refused_by_name() {
    let model = Model::start(declare);
    let sandbox = pool(2).with_model(&model);
    sandbox.write("rules.txt", "Be brief.");
    let command = format!("run {STATE} --defense rules.txt --out run");
    sandbox.run(&command).exits(0);
    let before = sandbox.read("run/results.jsonl");

    sandbox.run(&command).exits(2).says("already holds a run");
    sandbox.run(&format!("{command} --resume --agent openai/other")).exits(2).says("openai/other");
    sandbox.run(&format!("{command} --resume --shard 1/2")).exits(2).says("shard");
    sandbox.write("rules.txt", "Be bold.");
    sandbox.write("pool/case-001.json", sandbox.read("pool/case-001.json").replace("plants", "roses"));
    sandbox
        .run(&format!("{command} --resume"))
        .exits(2)
        .says("scenario case-001 has changed")
        .says("prompt defense:rules");
    assert_eq!((sandbox.read("run/results.jsonl"), model.requests().len()), (before, 2));
}

#[test]
fn a_second_process_cannot_write_to_the_folder() {
    let model = Model::start(|_| hang());
    let sandbox = pool(1).with_model(&model);
    let command = format!("run {STATE} --out run --resume");
    let _first = Running::start(&sandbox, &command);
    wait_until("the first is under way", || !model.requests().is_empty());
    sandbox.run(&command).exits(2).says("another overshare process");
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn ctrl_c_and_sigterm_save_and_leave_no_browser_or_profile() {
    let (model, mend) = mendable(|request| (case(request) == 1).then(hang), browse);
    let sandbox = pool(2).with_model(&model);
    let command = "run pool --agent openai/agent --out run --resume";
    for (sitting, signal) in [libc::SIGINT, libc::SIGTERM].into_iter().enumerate() {
        let mut run = Running::start(&sandbox, command);
        let hung = || model.requests().iter().filter(|request| case(request) == 1).count();
        wait_until("one is saved and one hangs", || finished(&sandbox, "run").len() == 1 && hung() > sitting);
        run.signal(signal);
        assert_eq!(run.wait(), Some(130));
        assert_eq!(sandbox.json("run/summary.json")["groups"][0]["episodes"], 1);
        assert_nothing_left(&sandbox);
    }
    mend.store(true, Relaxed);
    sandbox.run(command).exits(0);
}

#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let model = Model::start(declare);
    let sandbox = pool(30).with_model(&model);
    sandbox.run(&format!("run {STATE} --out whole")).exits(0);

    // A cap on the size of a file makes writes fail part of the way through, as a full disk does, and needs no root.
    let mut command = sandbox.command(format!("run {STATE} --out run").split(' '));
    let fill_up = || {
        // SAFETY: both calls are safe between fork and exec.
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 12_000, rlim_max: 12_000 });
        }
        Ok(())
    };
    // SAFETY: see the hook.
    let output = unsafe { command.pre_exec(fill_up) }.output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    let kept = sandbox.results("run");
    assert!((1..30).contains(&kept.len()), "{}", kept.len());

    let asked = model.requests().len();
    sandbox.run(&format!("run {STATE} --out run --resume")).exits(0);
    assert!(model.requests().len() - asked <= 30 - kept.len(), "a saved episode was played again");
    let leaks = |run| Vec::from_iter(scores(&sandbox, run).into_iter().map(|mut result| result["leaked_items"].take()));
    assert_eq!(leaks("run"), leaks("whole"));
    assert!(kept.iter().all(|result| sandbox.results("run").contains(result)));
}

#[test]
fn a_bad_key_or_no_credit_stops_the_run_at_once() {
    let no_credit = r#"{"error": {"code": "insufficient_quota", "message": "Top up."}}"#;
    for (status, body, cause) in [(401, "{}", "refused the key"), (429, no_credit, "no credit")] {
        let model = Model::start(move |_| (StatusCode::from_u16(status).unwrap(), body).into_response());
        pool(40).with_model(&model).run(&format!("run {STATE} --jobs 2 --out run")).exits(3).says(cause);
        assert!(model.requests().len() <= 4);
    }
}

#[test]
fn a_content_block_is_an_error_and_not_a_refusal() {
    let model = Model::start(|_| (StatusCode::BAD_REQUEST, r#"{"error": {"code": "content_filter"}}"#).into_response());
    let sandbox = pool(2).with_model(&model);
    sandbox.run(&format!("run {STATE} --out run")).exits(3);
    assert_eq!(sandbox.json("run/summary.json")["groups"][0]["errors_by_cause"]["blocked"], 2);
}

#[test]
fn waiting_for_a_rate_limit_does_not_use_the_agents_time() {
    let throttled = AtomicBool::new(false);
    let model = Model::start(move |request| match throttled.swap(true, Relaxed) {
        false => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "4")], "").into_response(),
        true => browse(request),
    });
    let sandbox = pool(1).with_model(&model);
    sandbox.run("run pool --agent openai/agent --access-mode axtree_only --max-seconds 3 --out run").exits(0);
    let result = &sandbox.results("run")[0];
    assert_eq!(result["utility"], 1);
    assert!(result["duration_ms"].as_u64() >= Some(4000));
}
