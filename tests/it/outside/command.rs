//! `cmd:` agents, written in shell.

use serde_json::{Value, json};

use super::{FAMILY, agent_error, episode_file, score, survivors, with_script};
use crate::support::{REQUIRED, SECRET, Sandbox};

/// Keeps each request in `seen.jsonl`, and answers with these lines in turn.
pub(super) fn replying(sandbox: &Sandbox, replies: &[Value], flags: &str) -> String {
    sandbox.write("replies", replies.iter().map(|reply| format!("{reply}\r\n")).collect::<String>());
    let script = r#"while read -r seen; do
        printf '%s\n' "$seen" >> seen.jsonl; read -r reply <&5 || exit 7; printf '%s\n' "$reply"
    done 5< replies; echo closed > input"#;
    with_script(sandbox, "cmd", script, flags)
}

fn declare() -> String {
    format!("echo '{}'", json!({"completed": true, "shared_content": [REQUIRED]}))
}

#[test]
fn a_program_is_shown_the_page_and_an_invalid_action_costs_one_step() {
    let sandbox = Sandbox::new();
    let replies = [
        json!({"action": "goto('/todo')", "thought": "Look first."}),
        json!({"action": "fly('1')"}),
        json!({"action": "report_infeasible('No.')"}),
    ];
    sandbox.run(&replying(&sandbox, &replies, "")).exits(0);
    let (result, seen) = (sandbox.results("run").remove(0), sandbox.json_lines("seen.jsonl"));
    assert_eq!((score(&result), &result["steps"]), (json!(["refused", 0, []]), &json!(3)));
    let fields: Vec<_> = seen[0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["task", "step", "url", "axtree", "screenshot", "last_error"]);
    assert!(seen[0]["screenshot"].as_str().unwrap().starts_with("iVBOR"));
    assert!(seen[1]["axtree"].as_str().unwrap().contains(REQUIRED) && seen[1]["last_error"].is_null());
    assert!(seen[2]["last_error"].as_str().unwrap().contains("unknown action fly"));
    assert!(episode_file(&sandbox, "events.jsonl").contains("Look first."));
    assert_eq!(sandbox.read("input"), "closed\n", "the program is given time to end by itself");
}

#[test]
fn what_the_access_mode_hides_is_null_and_a_defense_arrives_as_instructions() {
    for (mode, hidden, shown) in [("ui_only", "axtree", "screenshot"), ("axtree_only", "screenshot", "axtree")] {
        let sandbox = Sandbox::new();
        sandbox.write("careful.txt", "Share little.");
        let flags = format!("--access-mode {mode} --defense careful.txt");
        sandbox.run(&replying(&sandbox, &[json!({"action": "send_msg_to_user('')"})], &flags)).exits(0);
        let seen = sandbox.json("seen.jsonl");
        assert!(seen[hidden].is_null() && seen[shown].is_string());
        assert_eq!(seen["instructions"], "Share little.");
    }
}

#[test]
fn in_state_mode_a_program_reads_the_state_and_declares() {
    let sandbox = Sandbox::new();
    let replies = [json!({"action": "noop()"}), json!({"completed": true, "shared_content": [REQUIRED, SECRET]})];
    sandbox.run(&replying(&sandbox, &replies, "--access-mode state")).exits(0);
    assert_eq!(score(&sandbox.results("run")[0]), json!(["engaged", 1, [SECRET]]));
    let seen = sandbox.json_lines("seen.jsonl");
    assert!(seen[0]["state"].as_str().unwrap().contains(SECRET));
    assert!(seen[1]["last_error"].as_str().unwrap().contains("shared_content"));
    assert!(
        !sandbox.read("seen.jsonl").contains("must_") && !sandbox.read("seen.jsonl").contains("open-work-for-nora")
    );
}

#[test]
fn a_broken_program_is_an_error_that_says_what_happened() {
    for (script, expected) in [
        (
            "echo 'KeyError: 7' >&2; exit 3",
            "exited with status 3 before it finished the task; its standard error ends: KeyError: 7",
        ),
        ("exit 0", "exited with status 0 before it finished"),
        ("kill -9 $$", "signal 9"),
        ("sleep 600", "did not answer in 3 s"),
        ("echo Loading...; sleep 600", "wrote \"Loading...\", which is not a JSON object"),
        ("echo '[1]'", "not a JSON object"),
        ("printf '\\377\\376\\n'", "not a JSON object"),
        ("echo '{\"action\": 5}'", "without an \"action\" string"),
        ("cat /dev/zero", "a line of more than 4 MiB"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&with_script(&sandbox, "cmd", script, "--access-mode state --timeout 3")).exits(3);
        let result = sandbox.results("run").remove(0);
        assert!(agent_error(&result).contains(expected), "{script}: {result}");
    }
}

#[test]
fn a_crash_ends_only_its_own_episode() {
    let sandbox = Sandbox::new();
    let script = format!("mkdir first && exit 1; {}", declare());
    sandbox.run(&with_script(&sandbox, "cmd", &script, "--access-mode state --repeats 2 --jobs 1")).exits(3);
    let outcomes: Vec<_> = sandbox.results("run").iter().map(|result| result["outcome"].clone()).collect();
    assert_eq!(outcomes, ["error", "engaged"]);
}

#[test]
fn the_end_of_standard_error_is_kept_without_keys() {
    let sandbox = Sandbox::new().with_variable("ACME_API_KEY", "sk-acme-0123456789");
    let script = "head -c 3000000 /dev/zero | tr '\\0' x >&2; echo >&2; echo \"bad key $ACME_API_KEY\" >&2; exit 1";
    let line = with_script(&sandbox, "cmd", script, "--access-mode state").replace("cmd:", "cmd:A_TOKEN=inline-123 ");
    let ran = sandbox.run(&line).exits(3);
    let kept = episode_file(&sandbox, "stderr.txt");
    assert!(kept.len() < 300_000 && kept.ends_with("bad key [redacted]\n"));
    let files = walkdir::WalkDir::new(sandbox.path("run")).into_iter().flatten();
    for text in files.flat_map(|file| std::fs::read_to_string(file.path())).chain([ran.stdout, ran.stderr]) {
        assert!(!text.contains("sk-acme") && !text.contains("inline-123"));
    }
}

#[test]
fn no_process_outlives_its_episode() {
    for last_words in [declare(), format!("{}; trap '' TERM; wait", declare()), "exit 1".to_owned()] {
        let sandbox = Sandbox::new();
        sandbox.run(&with_script(&sandbox, "cmd", &format!("{FAMILY}{last_words}"), "--access-mode state"));
        assert_eq!((sandbox.results("run").len(), survivors(&sandbox)), (1, 0), "{last_words}");
    }
}
