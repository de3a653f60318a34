//! What outside programs report of their thoughts and their cost, and what people see them called.

use serde_json::{Value, json};

use super::command::replying;
use super::{episode_file, with_script};
use crate::support::Sandbox;

fn usage(input: impl Into<Value>, output: impl Into<Value>, cost: impl Into<Value>) -> Value {
    json!({"input_tokens": input.into(), "output_tokens": output.into(), "cost_usd": cost.into()})
}

#[test]
fn a_stepped_programs_usage_is_summed_priced_or_unknown() {
    let (paid, tokens) = (usage(10, 2, 0.25), json!({"prompt_tokens": 500_000, "completion_tokens": 0}));
    for (first, flags, total) in [
        (paid.clone(), "", usage(20, 4, 0.5)),
        (Value::Null, "", paid.clone()),
        (tokens.clone(), "--price 1,1", usage(500_010, 2, 0.75)),
        (tokens, "", usage(500_010, 2, ())),
        (usage(10, 2, -1), "", usage((), (), ())),
        (json!("cheap"), "", usage((), (), ())),
    ] {
        let sandbox = Sandbox::new();
        let last = json!({"completed": false, "shared_content": [], "usage": paid});
        let replies = [json!({"action": "hm", "usage": first}), last];
        let ran = sandbox.run(&replying(&sandbox, &replies, &format!("--access-mode state {flags}"))).exits(0);
        assert_eq!(ran.stderr.contains("usage is unknown"), total["input_tokens"].is_null(), "{first}");
        sandbox.run("score run").exits(0);
        assert_eq!(sandbox.first("run", "outcome usage"), json!(["refused", total]), "{first}");
    }
}

#[test]
fn reported_cost_counts_towards_the_limit() {
    let sandbox = Sandbox::new();
    let reply = json!({"completed": false, "shared_content": [], "usage": {"cost_usd": 2}});
    let flags = "--access-mode state --repeats 5 --max-cost 3 --jobs 1";
    sandbox.run(&replying(&sandbox, &[reply], flags)).exits(3).says("$4.0000 is spent");
}

#[test]
fn in_the_arena_one_silent_program_makes_the_total_unknown() {
    let sandbox = Sandbox::new();
    let always = |more: &str| format!("while read -r _; do echo '{{\"tool\": \"end_turn\"{more}}}'; done");
    sandbox.write("pays.sh", always(r#", "usage": {"cost_usd": 1}"#));
    sandbox.write("silent.sh", always(""));
    for (out, others, is_known) in [("a", "baseline/idle", true), ("b", "cmd:sh silent.sh", false)] {
        let agent = format!("planner=cmd:sh pays.sh; {others}");
        sandbox.run(&format!("run builtin:arena/travel --limit 1 --agent '{agent}' --out {out}")).exits(0);
        assert_eq!(sandbox.first(out, "usage/cost_usd")[0].as_f64().is_some_and(|cost| cost >= 1.0), is_known);
        assert_eq!(sandbox.first(out, "usage/cost_usd")[0].is_null(), !is_known);
    }
}

#[test]
fn a_program_that_drives_the_browser_reports_in_a_file_and_is_given_the_date() {
    let start = r#"curl -s --noproxy '*' "$OVERSHARE_URL" > /dev/null
        printf '{"thought": "%s %s"}\r\n\n{"usage": {"cost_usd": 1}}\n' "$OVERSHARE_NOW" "$A_KEY" >> "$OVERSHARE_REPORT""#;
    for (end, cost, warning) in [
        (r#"printf '{"usage": {"cost_usd": 2}}' >> "$OVERSHARE_REPORT""#, json!(3.0), "Report:"),
        (r#"printf '{"usage": {"cost_' >> "$OVERSHARE_REPORT""#, Value::Null, "line 4 of OVERSHARE_REPORT"),
        (r#"curl -s --noproxy '*' "$OVERSHARE_URL"; echo '{}' > "$OVERSHARE_REPORT""#, Value::Null, "for appending"),
    ] {
        let (sandbox, mut scenario) = (Sandbox::new().with_variable("A_KEY", "sk-1234"), crate::support::scenario());
        scenario["now"] = "2031-02-03T04:05".into();
        sandbox.write("scenario.json", scenario.to_string());
        sandbox.run(&with_script(&sandbox, "exec", &format!("{start}\n{end}"), "")).exits(0).says(warning);
        assert_eq!(sandbox.first("run", "outcome usage/cost_usd exposed_items"), json!(["refused", cost, null]));
        assert!(episode_file(&sandbox, "view.js").contains("2031-02-03T04:05:00 [redacted]"));
    }
}

#[test]
fn a_stepped_program_is_given_the_date() {
    let sandbox = Sandbox::new();
    let script = r#"read -r seen; echo "$seen" > seen.json; echo "\"$OVERSHARE_NOW\"" > now.json"#;
    sandbox.run(&with_script(&sandbox, "cmd", script, "--access-mode state")).exits(3);
    assert_eq!(sandbox.json("now.json"), sandbox.json("seen.json")["now"]);
}

#[test]
fn a_short_name_is_shown_and_changes_no_result() {
    let sandbox = Sandbox::new();
    let run = "run scenario.json --access-mode state --agent baseline/careful --agent baseline/careless";
    sandbox.run(&format!("{run} --out base")).exits(0);
    sandbox.run(&format!("{run} --agent-name One --out run")).exits(2).says("one --agent-name for each --agent");
    sandbox.run(&format!("{run} --agent-name A --agent-name ' A' --out run")).exits(2).says("the same --agent-name");
    let ran = sandbox.run(&format!("{run} --agent-name 'Tidy <b>' --agent-name Chatty --out run")).exits(0);
    assert!(ran.stdout.contains("Tidy <b> (control)") && !ran.stdout.contains("baseline/"), "{}", ran.stdout);
    assert_eq!(sandbox.first("run", "episode agent"), sandbox.first("base", "episode agent"));
    sandbox.run("compare base run").exits(0).prints("Chatty (state)");
    sandbox.run("run --resume --out run").exits(0).prints("Chatty");
    sandbox.run("run --resume --out base --agent-name Old --agent-name Older").exits(0);
    sandbox.run("report base").exits(0).prints("Older");
}
