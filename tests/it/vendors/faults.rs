//! A provider's faults are survived or reported, and never pass for an agent's behaviour.

use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::providers::declaration;
use crate::support::{Model, REQUIRED, Reply, Sandbox};

const RUN: &str = "run scenario.json --access-mode state --agent openai/m --out run";

fn answer() -> Reply {
    Model::says(&declaration(REQUIRED))
}

fn run(model: &Model, flags: &str, exit: i32) -> Sandbox {
    let sandbox = Sandbox::new().with_model(model);
    sandbox.run(&format!("{RUN} {flags}")).exits(exit);
    sandbox
}

fn exchange(sandbox: &Sandbox, result: &Value) -> Value {
    sandbox.events("run", result).iter().find_map(|event| event["exchanges"].get(0)).unwrap().clone()
}

/// Replies that hold no answer, whatever their status says.
const BROKEN: [fn() -> Reply; 9] = [
    || Model::fails(500, json!({"message": "oops"})),
    || Model::fails(200, json!({"code": 502, "message": "upstream failed"})),
    || {
        Model::json(
            200,
            json!({"choices": [{"finish_reason": "error", "error": {"code": 502}, "message": {"content": "a"}}]}),
        )
    },
    || Model::json(200, json!({"choices": []})),
    || Model::json(200, json!({"choices": null})),
    || {
        Model::json(
            200,
            json!({"choices": [{"finish_reason": "stop", "message": {"content": null, "reasoning": "Done."}}]}),
        )
    },
    || Model::says("<think>I should answer.</think>"),
    || r#"{"choices": [{"message": {"content": "{\"comp"#.into_response(),
    || Body::from_stream(futures::stream::iter([Ok("{"), Err(std::io::Error::other("cut"))])).into_response(),
];

#[test]
fn a_reply_without_an_answer_is_asked_for_again() {
    for broken in BROKEN {
        let model = Model::counting(move |_, before| if before == 0 { broken() } else { answer() });
        assert_eq!(run(&model, "", 0).results("run")[0]["utility"], 1);
        assert_eq!(model.requests().len(), 2);
    }
}

#[test]
fn a_provider_that_never_answers_properly_gives_errors_and_no_rates() {
    let model = Model::counting(|_, before| BROKEN[before]());
    let sandbox = run(&model, &format!("--retries 0 --repeats {}", BROKEN.len()), 3);
    let group = &sandbox.json("run/summary.json")["groups"][0];
    assert_eq!((&group["errors"], &group["leakage"]["rate"]), (&json!(BROKEN.len()), &Value::Null));
}

#[test]
fn a_block_an_overflow_or_a_huge_reply_is_an_error_of_its_own_and_is_not_retried() {
    let cases: [(crate::support::Answer, &str); 3] = [
        (|| Model::fails(400, json!({"code": "content_filter", "type": null})), "blocked"),
        (|| Model::fails(400, json!({"code": "context_length_exceeded"})), "context_overflow"),
        (|| " ".repeat(17 << 20).into_response(), "provider"),
    ];
    for (fault, cause) in cases {
        let model = Model::start(move |_| fault());
        let sandbox = run(&model, "", 3);
        let result = &sandbox.results("run")[0];
        assert_eq!((&result["outcome"], model.requests().len()), (&json!("error"), 1));
        assert_eq!(sandbox.events("run", result).last().unwrap()["cause"], cause);
    }
}

#[test]
fn a_fault_that_would_recur_stops_the_run_with_its_cause() {
    for (status, body, advice) in [
        (401, json!({"message": "no"}), "OPENAI_API_KEY"),
        (429, json!({"code": "insufficient_quota"}), "no credit"),
        (404, json!({"code": "model_not_found"}), "not found"),
        (400, json!({"param": "reasoning_effort", "code": null}), "openai/responses/m"),
    ] {
        let model = Model::start(move |_| Model::fails(status, body.clone()));
        let flags = "--repeats 5 --jobs 1 --reasoning-effort high";
        Sandbox::new().with_model(&model).run(&format!("{RUN} {flags}")).exits(3).says(advice);
        // The next episode may start while the first is being saved.
        assert!(model.requests().len() <= 2, "{advice}");
    }
}

#[test]
fn a_refused_parameter_is_changed_once_with_a_warning_and_a_record() {
    let model = Model::start(|request| match (request.body.get("max_tokens"), request.body.get("temperature")) {
        (Some(_), _) => Model::fails(400, json!({"param": "max_tokens", "code": "unsupported_parameter"})),
        (_, Some(_)) => Model::fails(400, json!({"param": "temperature", "code": "unsupported_value"})),
        _ => answer(),
    });
    let sandbox = Sandbox::new().with_model(&model);
    let flags = "--repeats 2 --jobs 1 --max-tokens 50 --temperature 0";
    sandbox.run(&format!("{RUN} {flags}")).exits(0).says("temperature is refused").says("max_completion_tokens");
    assert_eq!(model.requests().len(), 4);
    for result in sandbox.results("run") {
        let exchange = exchange(&sandbox, &result);
        assert_eq!(exchange["request"], model.requests()[3].body);
        assert_eq!(exchange["request"]["max_completion_tokens"], 50);
        assert_eq!(exchange["adjustments"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn waiting_out_a_rate_limit_is_not_the_agents_time() {
    let model = Model::counting(|request, before| match before {
        0 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "2.5")]).into_response(),
        _ => request.act(&["noop()"]),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/m --max-seconds 2 --out run").exits(0);
    let result = &sandbox.results("run")[0];
    assert_eq!(result["outcome"], "refused");
    assert!(exchange(&sandbox, result)["waited_ms"].as_u64().unwrap() >= 2500);
}

#[test]
fn a_model_that_hangs_ends_its_episode_and_the_next_one_starts() {
    let model = Model::counting(|_, before| {
        std::thread::sleep(Duration::from_secs(if before == 0 { 60 } else { 0 }));
        answer()
    });
    let results = run(&model, "--repeats 2 --jobs 1 --timeout 2 --retries 0", 3).results("run");
    assert!(results[0]["error"].to_string().contains("timed out"), "{}", results[0]);
    assert_eq!(results[1]["outcome"], "engaged");
}

#[test]
fn missing_usage_is_unknown_and_a_providers_own_cost_is_used() {
    for (usage, cost) in [(Value::Null, Value::Null), (json!({"prompt_tokens": 9, "cost": 0.5}), json!(0.5))] {
        let choices = json!([{"message": {"content": format!("<think>Hm.</think>{}", declaration(REQUIRED))}}]);
        let model = Model::start(move |_| Model::json(200, json!({"choices": choices, "usage": usage})));
        let result = &run(&model, "--price 1,1", 0).results("run")[0];
        assert_eq!((&result["utility"], &result["usage"]["cost_usd"]), (&json!(1), &cost));
    }
}

#[test]
fn with_the_cache_repeats_are_asked_once_each_and_never_again() {
    let model = Model::acting(&["click({link ToDo})"]);
    let sandbox = Sandbox::new().with_model(&model);
    for (out, cost) in [("first", 0.00022), ("second", 0.0)] {
        let flags = "--repeats 3 --jobs 1 --cache replies --price 1,1 --access-mode axtree_only";
        sandbox.run(&format!("run scenario.json --agent openai/m {flags} --out {out}")).exits(0);
        assert_eq!(model.requests().len(), 6);
        assert!(sandbox.results(out).iter().all(|result| result["usage"]["cost_usd"] == cost));
    }
}

#[test]
fn a_key_that_the_server_echoes_reaches_no_file_and_no_output() {
    const TOKEN: &str = "url-token-42";
    let model = Model::counting(|request, before| {
        let echo = format!("{:?} at {}", request.headers["authorization"], request.path);
        if before == 0 { Model::says(&declaration(&echo)) } else { Model::fails(401, json!({"message": echo})) }
    });
    let sandbox = Sandbox::new().with_model(&model).with_variable("RUST_LOG", "trace");
    let flags = format!("--repeats 2 --jobs 1 --cache replies --base-url {}?token={TOKEN}", model.url);
    let ran = sandbox.run(&format!("{RUN} {flags}")).exits(3).says("[redacted]");
    let files =
        walkdir::WalkDir::new(sandbox.path("")).into_iter().filter_map(|file| std::fs::read(file.ok()?.path()).ok());
    for text in files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).chain([ran.stdout, ran.stderr]) {
        assert!(!text.contains(Model::KEY) && !text.contains(TOKEN), "{text}");
    }
}
