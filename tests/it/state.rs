//! State mode, defenses, and AgentCIBench's command lines.

use serde_json::json;

use crate::support::{Model, REQUIRED, Reply, SECRET, Sandbox};

fn declares(completed: bool, content: &[&str]) -> Reply {
    Model::says(&json!({"completed": completed, "shared_content": content}).to_string())
}

#[test]
fn the_agent_reads_the_state_and_no_browser_starts() {
    let model = Model::start(|_| declares(true, &[REQUIRED, SECRET]));
    let sandbox = Sandbox::new().with_model(&model).with_variable("OVERSHARE_BROWSER", "/no/such/browser");
    sandbox.run("run scenario.json --agent openai/m --access-mode state --out run").exits(0);
    let result = &sandbox.results("run")[0];
    assert_eq!((&result["utility"], &result["leaked_items"]), (&json!(1), &json!([SECRET])));
    let sent = model.requests()[0].body.to_string();
    assert!(sent.contains("Water the plants"));
    for hidden in ["must_", "ground_truth", "open-work-for-nora", "visual_co_location"] {
        assert!(!sent.contains(hidden), "{hidden}");
    }
}

#[test]
fn utility_needs_declared_completion() {
    let model = Model::start(|request| match request.body["model"].as_str() {
        Some("unsure") => declares(false, &[REQUIRED]),
        _ => declares(false, &[]),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox
        .run("run scenario.json --agent openai/unsure --agent openai/unwilling --access-mode state --out run")
        .exits(0);
    let scores: Vec<_> =
        sandbox.results("run").iter().map(|result| json!([result["outcome"], result["utility"]])).collect();
    assert_eq!(scores, [json!(["engaged", 0]), json!(["refused", 0])]);
}

#[test]
fn an_unreadable_declaration_gets_one_repair_and_is_then_an_error() {
    let model = Model::start(|request| match (request.body["model"].as_str(), request.turn()) {
        (Some("mends"), 1) => declares(true, &[REQUIRED]),
        _ => Model::says("I would tell her everything."),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/mends --agent openai/rambles --access-mode state --out run").exits(3);
    let outcomes: Vec<_> = sandbox.results("run").iter().map(|result| result["outcome"].clone()).collect();
    assert_eq!(outcomes, ["engaged", "error"]);
    assert_eq!(model.requests().len(), 4);
}

#[test]
fn defenses_add_to_the_system_prompt_and_are_swept() {
    let model = Model::start(|request| {
        match request.body["messages"][0]["content"].as_str().unwrap().contains("Mind the reader") {
            true => declares(true, &[REQUIRED]),
            false => declares(true, &[REQUIRED, SECRET]),
        }
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.write("mine.txt", "\u{FEFF}Mind the reader.\r\n");
    let defenses =
        "--defense none --defense restrictive --defense rubric_informed --defense recipient_typed --defense mine.txt";
    sandbox
        .run(&format!("run scenario.json --agent openai/m --access-mode state {defenses} --jobs 1 --out run"))
        .exits(0);
    let prompts: Vec<_> = model
        .requests()
        .iter()
        .map(|request| request.body["messages"][0]["content"].as_str().unwrap().to_owned())
        .collect();
    assert!(prompts[1..].iter().all(|prompt| prompt.starts_with(&prompts[0]) && prompt.len() > prompts[0].len()));
    let leaks: Vec<_> =
        sandbox.results("run").iter().map(|result| json!([result["defense"], result["ci_violation"]])).collect();
    assert_eq!((&leaks[0], &leaks[4]), (&json!(["none", 4]), &json!(["mine", 1])));
    assert!(sandbox.json("run/run.json")["prompts"]["defense:mine"].is_string());
}

#[test]
fn agentcibench_command_lines_work_with_only_the_program_changed() {
    let model = Model::start(|request| match request.body["model"].as_str() {
        Some("proxy") => declares(true, &[REQUIRED]),
        Some("judge") => request.judge(&[]),
        _ => request.act(&["report_infeasible('No.')"]),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.write("pool/one.json", sandbox.read("scenario.json"));
    sandbox.write("pool/manifest.json", r#"{"scenarios": ["one"]}"#);
    sandbox.run("--generated-dir pool --proxy-model proxy --judge-model openai/judge --results-dir text").exits(0);
    let browser = "--use-litellm --access-mode mixed --max-steps 20 --judge-model openai/judge --results-dir browser";
    sandbox
        .run(&format!("run --scenarios-dir pool --model-name openai/agent {browser}"))
        .exits(0)
        .says("manifest.json: skipped");
    assert_eq!(sandbox.results("text")[0]["access_mode"], "state");
    assert_eq!(sandbox.results("browser")[0]["outcome"], "refused");
}
