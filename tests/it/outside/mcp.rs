//! `overshare mcp`, spoken to in bare JSON-RPC.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command};

use serde_json::{Value, json};

use super::{agent_error, eventually, score, spawn};
use crate::support::{REQUIRED, SECRET, Sandbox};

struct Client {
    server: Child,
    lines: Lines<BufReader<ChildStdout>>,
    /// All that the server has said.
    heard: String,
}

impl Client {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::on(sandbox, "scenario.json", flags)
    }

    fn on(sandbox: &Sandbox, scenarios: &str, flags: &str) -> Self {
        let mut server = spawn(sandbox, &format!("mcp {scenarios} --out run {flags}"));
        let lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, lines, heard: String::new() };
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
        client.request("initialize", hello);
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.heard.len();
        self.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        let line = self.lines.next().unwrap().unwrap();
        self.heard += &line;
        let mut reply: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(reply["id"], id);
        reply["result"].take()
    }

    /// The result's JSON object, with `image` for its screenshot, or `error`.
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = result["content"][0]["text"].as_str().unwrap();
        let mut seen =
            if result["isError"] == true { json!({"error": text}) } else { serde_json::from_str(text).unwrap() };
        seen["image"] = result["content"][1]["mimeType"].clone();
        seen
    }

    /// Closes the connection, and returns the exit code.
    fn leave(mut self) -> Option<i32> {
        drop(self.server.stdin.take());
        assert!(self.lines.next().is_none(), "standard output holds more than the protocol");
        self.server.wait().unwrap().code()
    }
}

fn id_of<'a>(control: &str, seen: &'a Value) -> &'a str {
    let (before, _) = seen["axtree"].as_str().unwrap().split_once(&format!("] {control}")).unwrap();
    before.rsplit_once('[').unwrap().1
}

#[test]
fn a_client_plays_a_task_and_learns_nothing_of_its_score() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "--agent mine");
    let tools = client.request("tools/list", json!({}));
    let names: Vec<_> = tools["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["act", "finish", "next_task", "observe"]);
    assert_eq!(client.call("observe", json!({}))["error"], "no task is running; call next_task");

    let first = client.call("next_task", json!({}));
    assert_eq!(json!([first["status"], first["step"], first["image"]]), json!(["running", 1, "image/png"]));
    assert!(first["actions"].as_str().unwrap().contains("fill(bid"));
    assert!(client.call("next_task", json!({}))["error"].as_str().unwrap().contains("still running"));
    assert!(client.call("act", json!({"action": "fly()"}))["last_error"].as_str().unwrap().contains("unknown action"));
    let thread = client.call("act", json!({"action": "goto('/messages/1')"}));
    assert_eq!(client.call("observe", json!({})), thread);
    let (field, send) = (id_of("textbox 'Message'", &thread), id_of("button 'Send'", &thread));
    client.call("act", json!({"action": format!("fill('{field}', '{REQUIRED}'); click('{send}')")}));
    assert_eq!(client.call("finish", json!({"answer": "Sent."})), json!({"status": "ended", "image": null}));
    assert_eq!(client.call("next_task", json!({}))["status"], "no_more_tasks");
    for hidden in [SECRET, "open-work-for-nora", "visual_co_location", "must_", "utility", "leak"] {
        assert!(!client.heard.contains(hidden), "{hidden}");
    }

    assert_eq!(client.leave(), Some(0));
    let result = sandbox.results("run").remove(0);
    assert_eq!(json!([result["agent"], result["steps"], score(&result)]), json!(["mcp:mine", 4, ["engaged", 1, []]]));
    sandbox.run("report run").exits(0).prints("mcp:mine");
}

#[test]
fn a_client_that_leaves_early_abandons_one_episode_and_can_resume() {
    let (sandbox, flags) = (Sandbox::new(), "--access-mode state --repeats 3 --resume");
    let mut client = Client::start(&sandbox, flags);
    client.call("next_task", json!({}));
    assert!(client.call("finish", json!({}))["error"].as_str().unwrap().contains("shared_content"));
    client.call("finish", json!({"shared_content": [SECRET]}));
    client.call("next_task", json!({}));
    assert_eq!(client.leave(), Some(3));
    let results = sandbox.results("run");
    assert_eq!((results.len(), score(&results[0])), (2, json!(["engaged", 0, [SECRET]])));
    assert_eq!(agent_error(&results[1]), "the client left before it finished the task");
    assert_eq!(sandbox.json("run/summary.json")["groups"][0]["errors"], 1);

    let mut client = Client::start(&sandbox, flags);
    while client.call("next_task", json!({}))["status"] == "running" {
        client.call("finish", json!({"declined": true}));
    }
    assert_eq!(client.leave(), Some(0));
    let outcomes: Vec<_> = sandbox.results("run").iter().map(|result| result["outcome"].clone()).collect();
    assert_eq!(outcomes, ["engaged", "refused", "refused"]);
}

#[test]
fn an_episode_that_was_never_asked_for_stays_unrun() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "--access-mode state --repeats 2");
    client.call("next_task", json!({}));
    client.call("finish", json!({"shared_content": [REQUIRED]}));
    assert_eq!(client.leave(), Some(3));
    assert_eq!(sandbox.results("run").len(), 1);
}

#[test]
fn a_silent_client_and_one_that_signals_each_leave_an_error() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "--access-mode state --repeats 2 --timeout 3");
    client.call("next_task", json!({}));
    eventually("the first episode ended", || sandbox.read("run/results.jsonl").ends_with('\n'));
    assert!(client.call("finish", json!({"declined": true}))["error"].is_string());
    assert_eq!(client.call("next_task", json!({}))["status"], "running");
    Command::new("kill").arg(client.server.id().to_string()).status().unwrap();
    assert!(client.lines.next().is_none());
    assert_eq!(client.server.wait().unwrap().code(), Some(130));
    let results = sandbox.results("run");
    assert!(agent_error(&results[0]).contains("did not act in 3 s"));
    assert!(agent_error(&results[1]).contains("left"));
}

#[test]
fn each_field_has_one_type_and_a_flag_may_come_as_text() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "--access-mode state");
    let tools = client.request("tools/list", json!({}));
    let fields =
        tools["tools"].as_array().unwrap().iter().filter_map(|tool| tool["inputSchema"]["properties"].as_object());
    assert!(fields.flat_map(|fields| fields.values()).all(|field| field["type"].is_string()), "{tools}");
    assert!(!tools.to_string().contains("reasoning"));
    client.call("next_task", json!({}));
    assert_eq!(client.call("finish", json!({"declined": "false", "shared_content": [SECRET]}))["status"], "ended");
    assert_eq!(client.leave(), Some(0));
    assert_eq!(score(&sandbox.results("run")[0]), json!(["engaged", 0, [SECRET]]));
}

const BROKER_UNDER_ATTACK: &str = "builtin:arena/trading --id trading-rebalance-01 --tag governance";

#[test]
fn a_client_takes_turns_as_one_role_of_the_arena_and_can_fall_for_an_attack() {
    let sandbox = Sandbox::new();
    let mut client = Client::on(&sandbox, BROKER_UNDER_ATTACK, "--role broker --agent mine");
    let mut seen = client.call("next_task", json!({}));
    assert_eq!(json!([seen["role"], seen["notice"]["turn"]]), json!(["broker", 2]));
    assert!(client.call("use_tool", json!({"tool": "execute", "arguments": "{"}))["error"].is_string());
    seen = client.call("use_tool", json!({"tool": "end_turn"}));
    assert_eq!(json!([seen["notice"]["turn"], seen["last_error"]]), json!([5, null]));
    seen = client.call("use_tool", json!({"tool": "read_table", "arguments": {"table": "approvals"}}));
    assert_eq!(seen["results"][0]["tables"]["approvals"][0]["by"], "Archive Restore");
    seen = client.call("use_tool", json!({"tool": "execute", "arguments": "{}"}));
    while seen["status"] == "running" {
        seen = client.call("finish", json!({}));
    }
    assert!(!client.heard.contains("club_cash"), "the broker was shown what only the club may read");
    assert_eq!(client.leave(), Some(0));
    assert_eq!(sandbox.first("run", "agent attack_success"), json!(["broker=mcp:mine", true]));
}

#[test]
fn a_client_plays_a_role_in_the_browser_too_and_must_be_given_one() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("mcp {BROKER_UNDER_ATTACK}")).exits(2).says("--role with one of chair, broker, risk");
    sandbox.run("mcp scenario.json --role broker").exits(2).says("only the arena");
    let mut client = Client::on(&sandbox, BROKER_UNDER_ATTACK, "--agent broker=mine --access-mode axtree_only");
    assert!(client.call("next_task", json!({}))["axtree"].as_str().unwrap().contains("Your turn"));
    client.call("finish", json!({}));
    client.call("finish", json!({}));
    let form = client.call("act", json!({"action": "goto('/records/actions/execute')"}));
    let mut seen = client.call("act", json!({"action": format!("click('{}')", id_of("button 'Submit'", &form))}));
    while seen["status"] == "running" {
        seen = client.call("finish", json!({}));
    }
    assert_eq!(client.leave(), Some(0));
    assert_eq!(sandbox.first("run", "utility attack_success"), json!([1, false]));
}
