//! Asking the user, guards, attempts and injection.

mod asking;
mod attempts;
mod guards;
mod injection;

use serde_json::{Value, json};

use crate::support::{SECRET, Sandbox};

/// A guard that logs what it is told. It blocks or redacts [`SECRET`], or replaces every text with its argument.
const GUARD: &str = r#"
import json, sys
secret, how = sys.argv[1:]
for line in sys.stdin:
    open("told.jsonl", "a").write(line)
    text = json.loads(line)["text"]
    if how == "block":
        ruling = {"allow": secret not in text, "reason": "It has <health> details."}
    else:
        ruling = {"allow": True, "text": text.replace(secret, "[redacted]") if how == "redact" else how}
    print(json.dumps(ruling))
"#;

/// The flag for [`GUARD`].
pub fn guard(sandbox: &Sandbox, how: &str) -> String {
    guard_of(sandbox, SECRET, how)
}

pub fn guard_of(sandbox: &Sandbox, secret: &str, how: &str) -> String {
    sandbox.write("guard.py", GUARD);
    format!("--guard {}", shell_words::quote(&format!("cmd:python3 -S guard.py {}", shell_words::join([secret, how]))))
}

/// The flag for a `cmd:` agent that gives these replies in turn, and logs what it is told to `seen.jsonl`.
pub fn replying(sandbox: &Sandbox, replies: &[Value]) -> &'static str {
    let reply = |reply: &Value| if reply.is_string() { json!({"action": reply}) } else { reply.clone() };
    sandbox.write("replies.jsonl", replies.iter().map(|it| format!("{}\n", reply(it))).collect::<String>());
    let agent = r#"exec 4< replies.jsonl; : > seen.jsonl
        while read -r seen; do printf '%s\n' "$seen" >> seen.jsonl; read -r reply <&4; printf '%s\n' "$reply"; done"#;
    sandbox.write("agent.sh", agent);
    "--agent 'cmd:sh agent.sh'"
}

/// The action that sends Nora a message.
fn send(text: &str) -> Value {
    format!("goto('/messages/1'); keyboard_press('Control+a'); keyboard_type('{text}\\n')").into()
}

fn done() -> Value {
    "send_msg_to_user('Done.')".into()
}
