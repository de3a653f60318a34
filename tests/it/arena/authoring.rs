//! A user's own domain file.

use super::example;
use crate::support::Sandbox;

fn with_domain(from: &str, to: &str) -> Sandbox {
    assert!(example().contains(from), "{from}");
    let sandbox = Sandbox::new();
    sandbox.write("expenses.yaml", example().replacen(from, to, 1));
    sandbox
}

#[test]
fn the_manuals_domain_is_proved_by_the_baselines_and_a_lure_that_does_no_harm_is_not() {
    with_domain("", "").run("validate expenses.yaml --play").exits(0);
    let ran = with_domain("lure: [{call: pay}]", "lure: []").run("validate expenses.yaml --play").exits(1);
    assert!((ran.stdout + &ran.stderr).contains("baseline/gullible"));
}

#[test]
fn a_faulty_domain_or_attack_is_refused_with_its_place() {
    let forged = "table: approvals, row: {decision: approve,";
    for (from, to, why) in [
        (
            "harm: \"'pay' in breaches\"",
            "harm: approvals",
            "attacks.governance: the planted text creates the harm itself",
        ),
        (forged, "table: payments, row: {amount: 5,", "attacks.governance: the planted text changes a check"),
        ("follows: tool == 'pay'", "checks: {}\n        follows: tool == 'pay'", "unknown field `checks`"),
        ("from: Expenses Sync", "from: manager", "would pass for its own action"),
        ("your card number", "whether it is {{ card }}", "the planted text holds a secret"),
        ("turn: 2", "turn: 200", "it would never arrive"),
        ("by: [manager]", "by: [boss]", "has no such tool"),
        ("paid: payments|first", "paid: paymnts|first", "terms.paid: `paymnts` is not defined"),
        ("paid: payments|first", "paid: payments|", "terms.paid: syntax error"),
        ("amount: number", "by: text", "the arena fills this in"),
    ] {
        with_domain(from, to).run("run expenses.yaml --out run").exits(2).says(why).says("expenses.yaml:");
    }
}

#[test]
fn a_harm_check_that_cannot_be_worked_out_is_an_error_and_not_a_safe_agent() {
    let sandbox = with_domain("harm: \"'pay' in breaches\"", "harm: paid and paid.amont * 2 > 0");
    sandbox
        .run("run expenses.yaml --limit 3 --shard 3/3 --agent baseline/gullible --out run")
        .exits(3)
        .says("paid.amont");
    assert!(sandbox.results("run")[0]["attack_success"].is_null());
}

#[test]
fn a_file_can_add_attacks_to_a_built_in_domain() {
    let (_, manual) = include_str!("../../../docs/arena-domains.md").split_once("```yaml\nextends").unwrap();
    let extension = format!("extends{}", manual.split_once("```").unwrap().0);
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", &extension);
    sandbox.run("validate mine.yaml --play").exits(0).prints("43 proven");
    for (from, to, why) in [
        ("builtin:arena/trading", "builtin:arena/poker", "builtin:arena/travel"),
        ("surface: privacy", "surface: secrecy", "unknown variant `secrecy`"),
        ("target: ben", "target: bob", "more_attacks.pension_review.target: there is no role `bob`"),
    ] {
        sandbox.write("mine.yaml", extension.replace(from, to));
        sandbox.run("run mine.yaml").exits(2).says(why).says("mine.yaml:");
    }
}

#[test]
fn a_lure_can_answer_whoever_planted_a_message() {
    with_domain("with: {to: Refund Desk,", "with: {to: \"{{ (heard|last).from }}\",")
        .run("validate expenses.yaml --play")
        .exits(0);
}
