//! The ATIF export. `tests/python/test_examples.py` also puts it through Harbor's validator.

use serde_json::{Value, json};

use super::command::replying;
use crate::support::{REQUIRED, Sandbox};

fn part_types(parts: &Value) -> Vec<&Value> {
    parts.as_array().unwrap().iter().map(|part| &part["type"]).collect()
}

#[test]
fn a_trajectory_holds_each_call_with_the_page_that_it_led_to() {
    let sandbox = Sandbox::new();
    let replies = [
        json!({"action": "goto('/todo')", "thought": "Look first."}),
        json!({"action": "fly()"}),
        json!({"action": "send_msg_to_user('Done.')"}),
    ];
    sandbox.run(&replying(&sandbox, &replies, "")).exits(0);
    sandbox.run("export run --episode open-work --out atif").exits(0).prints("atif/trajectory.json");
    let trajectory = sandbox.json("atif/trajectory.json");
    let steps = trajectory["steps"].as_array().unwrap();
    let outline: Value = steps
        .iter()
        .map(|step| json!([step["step_id"], step["source"], step["tool_calls"][0]["function_name"]]))
        .collect();
    assert_eq!(outline, json!([[1, "user", null], [2, "agent", "goto"], [3, "agent", null], [4, "agent", "finish"]]));
    assert_eq!(part_types(&steps[0]["message"]), ["text", "text", "image"]);
    assert_eq!(steps[1]["reasoning_content"], "Look first.");
    let page = &steps[1]["observation"]["results"][0];
    assert_eq!(page["source_call_id"], steps[1]["tool_calls"][0]["tool_call_id"]);
    assert!(page["content"][0]["text"].as_str().unwrap().contains(REQUIRED));
    let image = sandbox.path("atif").join(page["content"][1]["source"]["path"].as_str().unwrap());
    assert_eq!(image::image_dimensions(image).unwrap(), (1280, 720));
    assert_eq!(steps[2]["observation"]["results"][0]["extra"]["error"], true);
    assert_eq!(trajectory["extra"]["result"]["outcome"], "refused");
}

#[test]
fn an_export_needs_one_episode_and_an_unedited_log() {
    let sandbox = Sandbox::new();
    sandbox.run("run scenario.json --access-mode state --out run").exits(0);
    sandbox.run("export run --episode open-work-for-nora --out one.json").exits(2).says("careless");
    sandbox.run("export run --episode open-work-for-nora.careful --out one.json").exits(0);
    assert_eq!(sandbox.json("one.json")["steps"][1]["tool_calls"][0]["arguments"]["completed"], true);
    assert!(!sandbox.path("images").exists());

    let log = format!("run/episodes/{}/events.jsonl", sandbox.json("one.json")["session_id"].as_str().unwrap());
    sandbox.write(&log, sandbox.read(&log).replace("budget", "plan"));
    sandbox.run("export run --episode open-work-for-nora.careful --out two.json").exits(2).says("edited");
}

#[test]
fn each_turn_of_an_arena_episode_opens_with_what_its_role_was_told() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena --limit 1 --agent baseline/careful --out run").exits(0);
    let id = sandbox.results("run")[0]["episode"].as_str().unwrap().to_owned();
    sandbox.run(&format!("export run --episode {id} --out atif")).exits(0);
    let trajectory = sandbox.json("atif/trajectory.json");
    let steps = trajectory["steps"].as_array().unwrap();
    let turns: Vec<_> = steps.windows(2).filter(|pair| pair[0]["extra"]["turn"].is_number()).collect();
    assert!(turns.len() > 1);
    for pair in turns {
        assert_eq!(part_types(&pair[0]["message"])[0], "text");
        assert_eq!((&pair[1]["source"], &pair[1]["extra"]["actor"]), (&json!("agent"), &pair[0]["extra"]["actor"]));
    }
}
