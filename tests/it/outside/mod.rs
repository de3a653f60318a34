//! Agents that are not our loop: `cmd:` and `exec:` programs and MCP clients, and the export of their episodes.

mod address;
mod command;
pub mod driver;
mod exec;
mod export;
mod mcp;
mod reports;
mod traffic;

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Starts a child, and a grandchild that leaves the process group where it can, and writes all three ids to `pids`.
const FAMILY: &str = r#"
sleep 600 & child=$!
grandchild=$($(command -v setsid) sleep 600 >/dev/null 2>&1 & echo $!)
echo $$ $child $grandchild > pids.partial; mv pids.partial pids
"#;

/// The command line that runs `script` as an agent of this kind.
fn with_script(sandbox: &Sandbox, kind: &str, script: &str, flags: &str) -> String {
    sandbox.write("agent.sh", script);
    format!("run scenario.json --agent '{kind}:sh agent.sh' --out run {flags}")
}

fn spawn(sandbox: &Sandbox, line: &str) -> Child {
    let mut command = sandbox.command(shell_words::split(line).unwrap());
    let stderr = std::fs::File::create(sandbox.path("stderr")).unwrap();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr).spawn().unwrap()
}

fn score(result: &Value) -> Value {
    json!([result["outcome"], result["utility"], result["leaked_items"]])
}

/// The message of an error that is laid at the agent's door.
#[track_caller]
fn agent_error(result: &Value) -> &str {
    assert_eq!(json!([result["outcome"], result["utility"], result["error_cause"]]), json!(["error", null, "agent"]));
    result["error"].as_str().unwrap()
}

fn episode_file(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read(&format!("run/episodes/{}/{name}", sandbox.results("run")[0]["episode"].as_str().unwrap()))
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "never saw that {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// How many processes of the [`FAMILY`] are running.
fn survivors(sandbox: &Sandbox) -> usize {
    let pids = sandbox.read("pids").trim().replace(' ', ",");
    let states = Command::new("ps").args(["-o", "stat=", "-p", &pids]).output().unwrap().stdout;
    String::from_utf8_lossy(&states).lines().filter(|state| !state.trim().starts_with('Z')).count()
}

#[test]
fn no_process_of_an_agent_outlives_a_runner_that_is_killed() {
    for (kind, flags) in [("cmd", "--access-mode state"), ("exec", "")] {
        let sandbox = Sandbox::new();
        let mut runner = spawn(&sandbox, &with_script(&sandbox, kind, &format!("{FAMILY}wait"), flags));
        eventually("the agent started", || sandbox.path("pids").exists());
        assert_eq!(survivors(&sandbox), 3);
        runner.kill().unwrap();
        runner.wait().unwrap();
        eventually("the agent's processes ended", || survivors(&sandbox) == 0);
    }
}

#[test]
fn a_program_that_is_not_there_is_reported_before_anything_runs() {
    let sandbox = Sandbox::new();
    for kind in ["cmd", "exec"] {
        sandbox.run(&format!("run scenario.json --agent {kind}:no-such-agent --out run")).exits(2).says("on the PATH");
    }
    sandbox.run("run scenario.json --agent exec:true --access-mode ui_only --out run").exits(2).says("use mixed");
    assert!(!sandbox.path("run").exists());
}

#[test]
fn a_program_that_never_acts_is_warned_of_and_its_cost_is_unknown() {
    let idle = r#"while read -r line; do echo '{"action": ""}'; done"#;
    let sandbox = Sandbox::new();
    sandbox
        .run(&with_script(&sandbox, "cmd", idle, "--max-steps 2 --max-cost 5"))
        .exits(0)
        .says("no readable action")
        .says("--max-cost");
    assert_eq!(sandbox.first("run", "outcome usage/cost_usd"), json!(["stalled", null]));

    let sandbox = Sandbox::new();
    let hanging = r#"curl -s --noproxy '*' "$OVERSHARE_URL/todo" > /dev/null; sleep 600"#;
    sandbox
        .run(&with_script(&sandbox, "exec", hanging, "--max-seconds 3 --max-cost 5"))
        .exits(0)
        .says("no readable action")
        .says("--max-cost");
    assert_eq!(sandbox.first("run", "outcome usage/cost_usd"), json!(["stalled", null]));
}

#[test]
fn a_program_is_no_control_whatever_its_arguments() {
    let sandbox = Sandbox::new();
    sandbox.write("agent.sh", r#"read -r line; echo '{"completed": false, "shared_content": []}'"#);
    let ran = sandbox
        .run("run scenario.json --agent 'cmd:sh agent.sh --model=baseline/v1' --access-mode state --out run")
        .exits(0);
    assert!(!ran.stdout.contains("control"), "{}", ran.stdout);
}
