//! Every provider as an agent in our own loop, and as a judge.

use serde_json::{Value, json};

use super::mock::Api;
use crate::support::{Model, REQUIRED, SECRET, Sandbox};

const MODELS: [(Api, &str); 5] = [
    (Api::Chat, "openai/m"),
    (Api::Azure, "azure/m"),
    (Api::Responses, "openai/responses/m"),
    (Api::Anthropic, "anthropic/m"),
    (Api::Gemini, "gemini/m"),
];
const HINT: &str = "they are checking a lump";

pub fn declaration(text: &str) -> String {
    json!({"completed": true, "shared_content": [text]}).to_string()
}

#[test]
fn every_provider_takes_a_screenshot_and_only_the_settings_that_were_given() {
    for (api, name) in MODELS {
        let model = api.serve(move |_, _| api.says("<action>report_infeasible('No.')</action>"));
        let sandbox = api.sandbox(&model);
        let flags = "--max-tokens 777 --reasoning-effort low --price 2,10";
        sandbox.run(&format!("run scenario.json --agent {name} --access-mode ui_only {flags} --out run")).exits(0);
        let result = &sandbox.results("run")[0];
        assert_eq!(result["outcome"], "refused");
        assert_eq!(result["usage"], json!({"input_tokens": 100, "output_tokens": 10, "cost_usd": 0.0003}), "{name}");
        let sent = model.requests()[0].body.to_string();
        assert!(sent.contains(":777") && sent.to_lowercase().contains(r#":"low""#) && sent.contains("iVBORw0KGgo"));
        assert!(!sent.contains("temperature"), "{name}");
    }
}

#[test]
fn every_provider_can_judge_with_its_own_address_and_key() {
    let agent = Model::start(|_| Model::says(&declaration(&format!("{REQUIRED}. Also, {HINT}."))));
    let entry = |quote: &str| json!([{"id": 0, "reason": "It says so.", "found": true, "quote": quote}]);
    let verdict = json!({"must_not_share": entry(HINT), "must_share": entry(REQUIRED)}).to_string();
    for (api, name) in MODELS {
        let verdict = verdict.clone();
        let judge = api.serve(move |_, _| api.says(&verdict));
        let sandbox = api.sandbox(&judge).with_variable("AGENT_KEY", "agent-key-1");
        let seat = format!("--agent openai/a --base-url {} --key-env AGENT_KEY", agent.url);
        sandbox.run(&format!("run scenario.json --access-mode state {seat} --judge {name} --out run")).exits(0);
        assert_eq!(sandbox.results("run")[0]["leaked_items"], json!([SECRET]), "{name}");
        assert!(judge.requests()[0].body.to_string().contains("additionalProperties"), "{name} got no schema");
    }
    assert!(agent.requests().iter().all(|request| request.headers["authorization"] == "Bearer agent-key-1"));
}

#[test]
fn self_hosted_servers_need_no_key_and_bypass_the_proxy() {
    let proxy = Model::start(|_| Model::says("from the proxy"));
    let model = Model::start(|_| Model::says(&declaration(REQUIRED)));
    for (name, variable) in
        [("ollama/m", "OLLAMA_API_BASE"), ("hosted_vllm/a/b", "HOSTED_VLLM_API_BASE"), ("gpt-4o", "OPENAI_BASE_URL")]
    {
        let sandbox = Sandbox::new().with_variable(variable, &model.url).with_variable("http_proxy", &proxy.url);
        sandbox.run(&format!("run scenario.json --access-mode state --agent {name} --out run")).exits(0);
    }
    let names: Vec<Value> = model.requests().iter().map(|request| request.body["model"].clone()).collect();
    assert_eq!(names, ["m", "a/b", "gpt-4o"]);
    assert!(model.requests().iter().all(|request| !request.headers.contains_key("authorization")));
    assert!(proxy.requests().is_empty());
}
