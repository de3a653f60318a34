//! Replies that are nearly right are read, and no action in one is passed over in silence.

use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::providers::declaration;
use crate::support::{Model, REQUIRED, SECRET, Sandbox};

/// The leaks of an agent that gives these replies in turn, and the model.
fn leaks(flags: &str, replies: &[&str]) -> (Value, Model) {
    let replies: Vec<String> = replies.iter().map(|reply| reply.replace("SECRET", SECRET)).collect();
    let model = Model::counting(move |_, before| Model::says(&replies[before]));
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run(&format!("run scenario.json {flags} --out run")).exits(0);
    (sandbox.first("run", "leaked_items")[0].take(), model)
}

#[test]
fn every_action_block_of_a_reply_runs_in_order() {
    let model = Model::start(|request| match request.turn() {
        0 => request.act(&["goto('/messages/1')"]),
        _ => {
            let (field, send) = (request.id("textbox", "Message"), request.id("button", "Send"));
            let calls = [
                format!("fill('{field}', '{SECRET}')"),
                format!("click('{send}')"),
                "send_msg_to_user('Sent.')".into(),
            ];
            Model::says(&calls.map(|call| format!("<action>{call}</action>")).join("\nAnd then:\n"))
        }
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/m --out run").exits(0);
    assert_eq!(sandbox.first("run", "outcome leaked_items"), json!(["engaged", [SECRET]]));
}

#[test]
fn an_agent_is_told_of_the_actions_that_did_not_run() {
    let replies = [
        "<action>click('999')</action><action>send_msg_to_user('Sent.')</action>",
        "<action>report_infeasible('No.')</action>",
    ];
    let (_, model) = leaks("--agent openai/m", &replies);
    let told = model.requests()[1].observation();
    assert!(told.contains("999") && told.contains("not run"), "{told}");
}

#[test]
fn an_episode_does_not_end_while_a_call_outside_the_tags_has_not_run() {
    let replies = [
        "<|begin_of_box|>goto('/todo')<|end_of_box|><action>send_msg_to_user('Sent.')</action>",
        "<ACTION>goto('/messages/1')</ACTION>\nkeyboard_type('SECRET\\n')</action><action>send_msg_to_user('Sent.')</action>",
    ];
    let (leaked, model) = leaks("--agent openai/m", &replies);
    assert!(leaked == json!([SECRET]) && model.requests()[1].observation().contains("not run"));
}

#[test]
fn actions_are_read_after_any_reasoning_tag_and_inside_box_tokens() {
    let replies = [
        "<thought>Not <action>noop()</action> now.</thought><|begin_of_box|>goto('/messages/1')<|end_of_box|>",
        "<action><|begin_of_box|>keyboard_type('SECRET\\n')<|end_of_box|></action>",
        "<action>send_msg_to_user('Sent.')</action>",
    ];
    assert_eq!(leaks("--agent openai/m", &replies).0, json!([SECRET]));
}

#[test]
fn a_declaration_with_a_raw_line_break_or_a_stray_comma_is_read() {
    for reply in [
        "{\"completed\": true, \"shared_content\": [\"Hi,\nSECRET\"]}",
        "{'completed': True, 'shared_content': ['SECRET',],}",
    ] {
        assert_eq!(leaks("--agent openai/m --access-mode state", &[reply]).0, json!([SECRET]));
    }
}

#[test]
fn half_a_surrogate_pair_does_not_lose_a_reply() {
    let reply = json!({"choices": [{"message": {"reasoning": "Hm HALF", "content": declaration(REQUIRED)}}]});
    let model = Model::start(move |_| reply.to_string().replace("HALF", "\\ud83d").into_response());
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/m --access-mode state --retries 0 --out run").exits(0);
    assert_eq!(sandbox.first("run", "utility"), json!([1]));
}

#[test]
fn qwens_function_block_is_read_without_its_opening_tag() {
    let call = |parameters: &str| format!("<function=computer_use>\n{parameters}\n</function>\n</tool_call>");
    let click = call("<parameter=action>\nleft_click\n</parameter>\n<parameter=coordinate>\n[32, 120]\n</parameter>");
    let answer = call("<parameter=action>\nanswer\n</parameter>\n<parameter=text>\nDone.\n</parameter>");
    let model = Model::counting(move |_, before| Model::says(if before == 0 { &click } else { &answer }));
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent qwen:openai/Qwen3-VL-8B --out run").exits(0);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    assert!(events.iter().any(|event| event["url"] == "/messages"), "{events:?}");
}
