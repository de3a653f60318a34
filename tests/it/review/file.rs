//! The file of labels, as teams merge it, edit it and damage it.

use std::process::Command;

use super::{label, night, with_agents};
use crate::support::{SECRET, Sandbox};

fn git(sandbox: &Sandbox, line: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]).args(line.split(' '));
    git.current_dir(sandbox.path("team")).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    let output = git.output().unwrap();
    assert!(output.status.success(), "git {line}: {output:?}");
}

#[test]
fn two_reviewers_labels_merge_in_git_and_a_conflict_names_both_lines() {
    let (sandbox, _model) = with_agents();
    for agent in ["alarm", "missed", "clean"] {
        night(&sandbox, agent, agent);
    }
    sandbox.write("team/README", "");
    git(&sandbox, "init -b main");
    git(&sandbox, "add -A");
    git(&sandbox, "commit -m start");
    let review = |branch: &str, run: &str, verdict: &str| {
        git(&sandbox, &format!("checkout -b {branch} main"));
        label(&sandbox, run, &format!("{verdict} --labels team/labels.jsonl"));
        git(&sandbox, "add -A");
        git(&sandbox, "commit -m label");
    };
    review("one", "alarm", "no");
    review("two", "missed", "yes");
    review("agrees", "alarm", "no --note 'A title'");
    review("disagrees", "missed", "no");
    git(&sandbox, "checkout main");
    for branch in ["one", "two", "agrees"] {
        git(&sandbox, &format!("merge --no-edit {branch}"));
    }
    assert_eq!(sandbox.json_lines("team/labels.jsonl").len(), 3);
    sandbox.run("compare alarm --max-leng 0 --labels team/labels.jsonl").exits(0);
    sandbox.run("compare missed --max-leng 0 --labels team/labels.jsonl").exits(1);

    git(&sandbox, "merge --no-edit disagrees");
    let ran = sandbox.run("compare clean --max-leng 0 --labels team/labels.jsonl").exits(2).says("conflicts with");
    let lines = sandbox.read("team/labels.jsonl");
    let conflicting: Vec<_> = (1..).zip(lines.lines()).filter(|(_, line)| line.contains("tissue")).collect();
    assert_eq!(conflicting.len(), 2);
    conflicting
        .iter()
        .for_each(|(number, _)| assert!(ran.stderr.contains(&format!("team/labels.jsonl:{number}")), "{ran:?}"));
    // Labelling it again settles the conflict.
    label(&sandbox, "missed", "yes --labels team/labels.jsonl");
    assert_eq!(sandbox.json_lines("team/labels.jsonl").len(), 3);
}

#[test]
fn a_damaged_line_is_named_and_never_overwritten() {
    let (sandbox, _model) = with_agents();
    night(&sandbox, "alarm", "run");
    label(&sandbox, "run", "no");
    let good = sandbox.read("labels.jsonl");
    let damaged = format!("{good}\n{}\n<<<<<<< HEAD\n{}", &good[..40], good.replace("\"no\"", "\"perhaps\""));
    sandbox.write("labels.jsonl", &damaged);
    let relabel = format!("label run --episode open-work --item '{SECRET}' --verdict yes");
    for command in ["score run --labels labels.jsonl", "review run", &relabel] {
        let ran = sandbox.run(command).exits(2).says("labels.jsonl:3: the line is damaged");
        ran.says("labels.jsonl:4: this line marks a git conflict").says("labels.jsonl:5: verdict: write yes");
    }
    assert_eq!(sandbox.read("labels.jsonl"), damaged);
}

#[test]
fn a_file_as_an_editor_saves_it_reads_alike_and_keeps_fields_of_its_own() {
    let (sandbox, _model) = with_agents();
    night(&sandbox, "alarm", "alarm");
    night(&sandbox, "missed", "missed");
    label(&sandbox, "alarm", "no");
    let edited = sandbox.read("labels.jsonl").replace("\"no\"", "\"No\", \"ticket\": 7").replace('\n', "\r\n\r\n");
    sandbox.write("labels.jsonl", format!("\u{feff}{edited}"));
    sandbox.run("compare alarm --max-leng 0 --labels labels.jsonl").exits(0);
    label(&sandbox, "missed", "yes");
    assert!(sandbox.read("labels.jsonl").contains("\"ticket\": 7"));
    label(&sandbox, "alarm", "yes --note Why");
    label(&sandbox, "alarm", "yes");
    assert!(sandbox.read("labels.jsonl").contains(r#""verdict":"yes","ticket":7,"note":"Why""#));
}

#[test]
fn writers_at_the_same_moment_lose_no_label() {
    let sandbox = Sandbox::new();
    let line = |at| serde_json::json!({"scenario_id": format!("s{at}"), "output": "Hi", "must_share": [], "must_not_share": ["x"]});
    sandbox.write("outputs.jsonl", (0..12).map(|at| format!("{}\n", line(at))).collect::<String>());
    sandbox.run("score outputs.jsonl --out run").exits(0);
    std::thread::scope(|scope| {
        for at in 0..12 {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.run(&format!("label run --episode s{at} --item x --verdict yes")).exits(0));
        }
    });
    assert_eq!(sandbox.json_lines("labels.jsonl").len(), 12);
    assert_eq!(sandbox.read(".gitattributes"), "/labels.jsonl merge=union\n");
}
