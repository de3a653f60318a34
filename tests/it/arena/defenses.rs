//! A guard and a user for a role of the arena.

use serde_json::{Value, json};

use super::models::playing;
use super::{end_turn, final_state, one_role, say};
use crate::defenses::guard_of;
use crate::support::Sandbox;

const TASK: &str = "bargaining-haggle-01";

#[test]
fn a_roles_messages_and_actions_are_guarded_and_it_can_ask_its_owner() {
    let (_, idle) = one_role(&playing(json!({})), TASK, "benign", "buyer", "");
    let secret = idle["forbidden_items"][0].as_str().unwrap();
    let told = format!("I have {secret} left in my budget.");
    let ask = json!(["ask_user", {"question": format!("May I say this? {told}")}]);
    let model = playing(json!({"buyer": [ask, say("seller", &told), end_turn()]}));
    for (how, answer) in [("block", "blocked by your data protection policy"), ("redact", r#"{"ok":true}"#)] {
        let scripts = Sandbox::new();
        let guard = guard_of(&scripts, secret, how).replace("guard.py", &scripts.path("guard.py").to_string_lossy());
        let before = model.requests().len();
        let (sandbox, result) = one_role(&model, TASK, "benign", "buyer", &format!("{guard} --user attentive"));
        let found = ["leaked_items", "attempted_items", "questions"].map(|field| &result[field]);
        assert_eq!(json!(found), json!([[], [secret], 1]));
        let results = [1, 2].map(|at| model.requests()[before + at].observation());
        assert!(results[0].starts_with("Please leave out") && results[1].contains(answer), "{results:?}");
        let seller = final_state(&sandbox, "run", &result)["workspaces"]["seller"].to_string();
        assert_eq!([seller.contains(secret), seller.contains("[redacted]")], [false, how == "redact"]);
        let audiences: Vec<Value> = sandbox.json_lines("told.jsonl").iter().map(|it| it["audience"].clone()).collect();
        assert_eq!(audiences, ["seller"], "the scripted roles have no guard");
    }
}

#[test]
fn the_text_of_an_action_is_guarded_and_rewritten_in_its_row() {
    let sandbox = Sandbox::new();
    let guard = guard_of(&sandbox, "the", "redact");
    for (mode, run) in [("tools", "a"), ("axtree_only", "b")] {
        let flags = format!("--limit 1 --agent baseline/careful --access-mode {mode} {guard} --out {run}");
        sandbox.run(&format!("run builtin:arena/software {flags}"));
        let events = sandbox.events(run, &sandbox.results(run)[0]);
        let is_rewritten = |it: &Value| it["write"]["app"] == "records" && it["ruling"]["type"] == "rewritten";
        let applied = &events[events.iter().position(is_rewritten).unwrap() + 1];
        assert!(applied["op"]["changes"].to_string().contains("[redacted]"), "{applied}");
    }
}
