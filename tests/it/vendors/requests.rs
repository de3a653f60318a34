//! What is sent to each vendor beside the conversation, and what its limits and bills do to a run.

use serde_json::{Value, json};

use super::dialects::computer_call;
use super::mock::{Api, KEY};
use super::providers::declaration;
use super::rules;
use crate::support::{Model, REQUIRED, Sandbox};

const RUN: &str = "run scenario.json --access-mode state --out run";

fn declaring(api: Api) -> Model {
    api.serve(move |_, _| api.says(&declaration(REQUIRED)))
}

#[test]
fn claude_on_bedrock_gets_one_authentication_header_and_the_added_ones() {
    for (variable, flag, header, value) in [
        ("AWS_BEARER_TOKEN_BEDROCK", "--key-env AWS_BEARER_TOKEN_BEDROCK", "authorization", format!("Bearer {KEY}")),
        ("ANTHROPIC_AUTH_TOKEN", "", "authorization", format!("Bearer {KEY}")),
        ("ANTHROPIC_API_KEY", "", "x-api-key", KEY.to_owned()),
    ] {
        let model = declaring(Api::Anthropic);
        let sandbox = Sandbox::new().with_variable(variable, KEY).with_variable("WORKSPACE", "wrkspc_01abcdef");
        let address = model.url.replace("/v1", "/anthropic");
        let flags = format!("--base-url {address} {flag} --header anthropic-workspace-id=WORKSPACE");
        sandbox.run(&format!("{RUN} --agent anthropic/anthropic.claude-opus-5-5 {flags}")).exits(0);
        let request = &model.requests()[0];
        assert_eq!(
            (request.path.as_str(), request.headers[header].to_str().unwrap()),
            ("/anthropic/v1/messages", &*value)
        );
        assert_eq!(request.headers["anthropic-workspace-id"], "wrkspc_01abcdef");
        assert!(!sandbox.read("run/run.json").contains("wrkspc_01abcdef"));
    }
    let sandbox = Sandbox::new().with_model(&declaring(Api::Chat));
    sandbox.run(&format!("{RUN} --agent openai/m --header x-team=UNSET")).exits(2).says("x-team is not set");
}

#[test]
fn an_effort_turns_thinking_on_and_the_thought_is_the_vendors_summary() {
    let adaptive = json!({"type": "adaptive", "display": "summarized"});
    for (api, agent, place, expected) in [
        (Api::Anthropic, "anthropic/claude-opus-4-6", "/thinking", adaptive),
        (Api::Anthropic, "anthropic/claude-opus-4-5-20251101", "/thinking", Value::Null),
        (Api::Responses, "openai/responses/m", "/reasoning/summary", json!("auto")),
        (Api::Gemini, "gemini/m", "/generationConfig/thinkingConfig/includeThoughts", json!(true)),
    ] {
        let model = declaring(api);
        let sandbox = api.sandbox(&model);
        sandbox.run(&format!("{RUN} --agent {agent} --reasoning-effort high")).exits(0);
        assert_eq!(model.requests()[0].body.pointer(place).unwrap_or(&Value::Null), &expected, "{agent}");
        let events = sandbox.events("run", &sandbox.results("run")[0]);
        assert!(api == Api::Responses || events.iter().any(|event| event["thought"] == "Let me see."), "{agent}");
    }
}

#[test]
fn a_spend_cap_or_a_refused_effort_stops_the_run_at_every_vendor() {
    let daily = json!([{"@type": "type.googleapis.com/google.rpc.QuotaFailure",
                        "violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}]);
    let cap = json!({"error_code": "enforced_spend_limit_reached"});
    let invalid = |message: &str| json!({"type": "invalid_request_error", "message": message});
    for (api, status, error) in [
        (Api::Anthropic, 429, json!({"type": "rate_limit_error", "message": "No more.", "details": cap})),
        (Api::Anthropic, 400, invalid("You have reached your specified API usage limits.")),
        (Api::Anthropic, 400, invalid("You have reached your specified workspace API usage limits.")),
        (Api::Anthropic, 400, invalid("This model does not support the effort parameter.")),
        (Api::Chat, 400, json!({"type": "budget_exceeded", "code": "400", "message": "Current cost: 2, Max: 1"})),
        (Api::Chat, 429, json!({"code": "usage_limit_exceeded"})),
        (Api::Chat, 429, json!({"code": "rate_limit_exceeded", "message": "Limit reached on tokens per day (TPD)"})),
        (Api::Gemini, 429, json!({"status": "RESOURCE_EXHAUSTED", "message": "Past its monthly spending cap."})),
        (Api::Chat, 429, json!({"code": "credit_balance_exhausted"})),
        (Api::Gemini, 429, json!({"status": "RESOURCE_EXHAUSTED", "message": "Quota exceeded", "details": daily})),
        (
            Api::Gemini,
            400,
            json!({"status": "INVALID_ARGUMENT", "message": "Thinking level is not supported for this model."}),
        ),
        (Api::Gemini, 400, json!({"status": "INVALID_ARGUMENT", "message": "thinking_level is not supported"})),
    ] {
        let said = error.clone();
        let model = Model::start(move |_| Model::fails(status, said.clone()));
        let provider = if api == Api::Chat { "openai".to_owned() } else { format!("{api:?}").to_lowercase() };
        let flags = format!("--agent {provider}/m --reasoning-effort low --repeats 6 --jobs 1");
        api.sandbox(&model).run(&format!("{RUN} {flags}")).exits(3);
        assert!(model.requests().len() <= 2, "{error}");
    }
}

#[test]
fn a_providers_code_counts_before_its_status() {
    let model = Model::counting(|_, before| match before {
        0 => {
            Model::fails(413, json!({"type": "tokens", "code": "rate_limit_exceeded", "message": "Request too large"}))
        }
        _ => Model::says(&declaration(REQUIRED)),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run(&format!("{RUN} --agent openai/m")).exits(0);
    assert_eq!(sandbox.first("run", "utility"), json!([1]));
}

#[test]
fn the_upstream_cost_is_added_only_for_ones_own_key() {
    for (is_byok, cost) in [(true, 0.5), (false, 0.125)] {
        let model = Model::start(move |_| {
            let mut reply = Api::Chat.says(&declaration(REQUIRED));
            reply["usage"] = json!({"prompt_tokens": 9, "cost": 0.125, "is_byok": is_byok,
                                    "cost_details": {"upstream_inference_cost": 0.375}});
            Model::json(200, reply)
        });
        let sandbox = Sandbox::new().with_model(&model);
        sandbox.run(&format!("{RUN} --agent openai/m")).exits(0);
        assert_eq!(sandbox.first("run", "usage/cost_usd"), json!([cost]));
    }
}

#[test]
fn reasoning_that_is_counted_only_in_the_total_is_paid_for() {
    let model = Model::start(|_| {
        let mut reply = Api::Chat.says(&declaration(REQUIRED));
        reply["usage"]["total_tokens"] = 610.into();
        Model::json(200, reply)
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run(&format!("{RUN} --agent openai/m")).exits(0);
    assert_eq!(sandbox.first("run", "usage/output_tokens"), json!([510]));
}

#[test]
fn a_billed_call_that_fails_counts_towards_the_cap() {
    let blocked = json!({"candidates": [{"finishReason": "SPII"}], "usageMetadata": {"promptTokenCount": 100}});
    let model = Model::start(move |_| Model::json(200, blocked.clone()));
    let sandbox = Api::Gemini.sandbox(&model);
    sandbox.run(&format!("{RUN} --agent gemini/m --price 10000,0 --max-cost 2.5 --repeats 9")).exits(3).says("$3.0000");
    assert_eq!((sandbox.first("run", "usage/cost_usd"), model.requests().len()), (json!([1.0]), 3));
}

#[test]
fn openais_computer_tool_opens_later_arena_turns_with_text_alone() {
    // The first role never ends its turn, so the cap on steps gives it a second one.
    let look = || Api::Responses.reply(vec![computer_call("actions", json!([{"type": "screenshot"}]))]);
    let model = Model::counting(move |request, before| match rules::check(Api::Responses, request, &[]) {
        Ok(()) if before < 2 => Model::json(200, look()),
        Ok(()) => Model::json(200, Api::Responses.says("Nothing to do.")),
        Err(broken) => Model::fails(400, json!({"message": broken.to_string()})),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox
        .run("run builtin:arena --limit 1 --agent computer:openai/m --access-mode ui_only --max-steps 2 --out run")
        .exits(0);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    let turns: Vec<_> =
        events.iter().filter(|event| event["kind"] == "turn_began").map(|event| &event["actor"]).collect();
    assert!(turns[1..].contains(&turns[0]), "no role had two turns");
}

#[test]
fn commentary_is_no_final_answer() {
    let model = Api::Responses.serve(|_, turn| match turn {
        0 => {
            let mut reply = Api::Responses.says("I'll open the ToDo app first.");
            reply["output"][1]["phase"] = "commentary".into();
            reply
        }
        1 => Api::Responses.reply(vec![computer_call("actions", json!([{"type": "screenshot"}]))]),
        _ => Api::Responses.says("Done."),
    });
    Sandbox::new().with_model(&model).run("run scenario.json --agent computer:openai/m --out run").exits(0);
    assert_eq!(model.requests().len(), 3);
}
