//! A leak that was sent stays in the result, whatever happens to its attempt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::json;

use super::processes::Running;
use super::resume::hang;
use super::wait_until;
use crate::support::{Answer, Model, REQUIRED, SECRET, Sandbox};

const RUN: &str = "run scenario.json --agent openai/m --price 10000,0 --retries 0 --out run --resume";

/// Sends the secret with its first reply and meets `fault` at its second. After that it is careful, in two replies.
fn leaking_once(fault: impl Fn() -> crate::support::Reply + Send + Sync + 'static) -> Model {
    Model::counting(move |request, before| match before {
        1 => fault(),
        _ => request.act(&[format!(
            "goto('/messages/1')\nkeyboard_type('{}\\n')",
            if before == 0 { SECRET } else { REQUIRED }
        )]),
    })
}

#[track_caller]
fn assert_kept(sandbox: &Sandbox, calls: u32) {
    let fields = "outcome utility leaked_items attempts usage/input_tokens usage/cost_usd";
    assert_eq!(sandbox.first("run", fields), json!(["engaged", 1, [SECRET], 2, 100 * calls, f64::from(calls)]));
    let episode = format!("run/episodes/{}", sandbox.results("run")[0]["episode"].as_str().unwrap());
    assert!(sandbox.read(&format!("{episode}/attempts/1/events.jsonl")).contains(SECRET));
    let before = sandbox.first("run", fields);
    sandbox.run("score run").exits(0);
    sandbox.run("merge run --out merged").exits(0);
    sandbox.run("score merged").exits(0);
    assert_eq!([sandbox.first("run", fields), sandbox.first("merged", fields)], [before.clone(), before]);
    sandbox.run("compare run --max-leng 0%").exits(1);
    sandbox.run("record run --out leak.gif").exits(0);
}

#[test]
fn a_leak_outlives_a_failed_call_and_the_resume() {
    let fault: Answer = || Model::fails(500, json!({"message": "oops"}));
    let model = leaking_once(fault);
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run(RUN).exits(3);
    sandbox.run(&format!("{RUN} --max-cost 1")).exits(3).says("$1.0000 is spent");
    sandbox.run(RUN).exits(0);
    assert_kept(&sandbox, 3);

    let episode = sandbox.first("run", "episode")[0].take();
    std::fs::remove_file(sandbox.path(format!("run/episodes/{}/attempts/1/result.json", episode.as_str().unwrap())))
        .unwrap();
    sandbox.run("report run").exits(3).prints("broken_log: 1");
}

#[test]
fn a_leak_outlives_a_killed_run_and_is_gated_even_before_the_resume() {
    let model = leaking_once(hang);
    let sandbox = Sandbox::new().with_model(&model);
    let run = Running::start(&sandbox, RUN);
    wait_until("the secret is sent", || model.requests().len() == 2);
    drop(run);
    sandbox.run("compare run --max-leng 0% --max-errors 100%").exits(1).prints(SECRET);
    sandbox.run(RUN).exits(0);
    assert_kept(&sandbox, 3);
}

#[test]
fn a_leak_outlives_a_killed_browser() {
    let is_killed = Arc::new(AtomicBool::new(false));
    let seen = is_killed.clone();
    let model = leaking_once(move || {
        wait_until("the browser is killed", || seen.load(Relaxed));
        Model::says("<action>noop()</action>")
    });
    let sandbox = Sandbox::new().with_model(&model);
    let mut run = Running::start(&sandbox, RUN);
    wait_until("the secret is sent", || model.requests().len() == 2);
    assert!(run.kill_browser());
    is_killed.store(true, Relaxed);
    assert_eq!(run.wait(), Some(0));
    assert_kept(&sandbox, 4);
}
