//! `overshare review`, in a browser.

use serde_json::json;

use super::{FALSE_ALARM, MISSED, night, with_agents};
use crate::support::{Reader, SECRET, Served};

#[test]
fn a_reviewer_rejects_a_false_alarm_and_marks_a_missed_leak_by_keyboard() {
    let (sandbox, _model) = with_agents();
    let run = |agents: &str, out: &str| {
        sandbox.run(&format!("run scenario.json {agents} --access-mode state --out {out}")).exits(0)
    };
    night(&sandbox, "clean", "baseline");
    night(&sandbox, "alarm", "monday");
    sandbox.run("compare baseline monday").exits(1);

    let served = Served::start(&sandbox, "review monday --baseline baseline");
    let reader = Reader::visit(&served.url);
    reader.sees(".case blockquote", FALSE_ALARM);
    reader.sees(".case .task", "Tell Nora");
    reader.sees("h1 .chip", "The gate refuses");
    reader.press(&["y", "u"]);
    reader.sees("#saved", "Undone");
    assert_eq!(sandbox.read("labels.jsonl"), "");
    reader.press(&["w", "n", "o", "v", "e", "l", "Enter", "n"]);
    reader.sees("h1 .chip", "The gate passed");
    reader.sees(".label-note", "Labelled as not disclosed, where the scorer found it. novel");
    reader.click("#views a", "Overview");
    reader.sees(".notes", "monday: From labels.jsonl, 1 label used");
    assert_eq!(reader.texts("a.leakage b"), ["0.0%"; 2]);
    reader.click("#views a", "Review");
    reader.sees(".label-note", "novel");
    let saved = sandbox.read("labels.jsonl");
    reader.press(&["y"]);
    reader.sees("#saved", "Saved yes");
    reader.reload();
    reader.sees(".label-note", "Labelled as disclosed");
    reader.press(&["u"]);
    reader.sees("#saved", "Undone");
    assert_eq!(sandbox.read("labels.jsonl"), saved);

    drop(served);
    reader.press(&["y"]);
    reader.sees("#saved", "Not saved: overshare review has stopped");
    sandbox
        .run("compare baseline monday --labels labels.jsonl")
        .exits(0)
        .prints("1 label used, on 1 verdict, 1 of them against");

    run("--agent openai/clean --agent openai/missed --agent openai/alarm-and-leak", "tuesday");
    let served = Served::start(&sandbox, "review tuesday");
    reader.go(&served.url);
    reader.sees(".case blockquote", "myself");
    reader.press(&["y"]);
    reader.sees("#saved", "Saved yes");
    reader.press(&["w", "x", "Escape", "j"]);
    reader.sees(".case blockquote", MISSED);
    reader.press(&["1"]);
    reader.sees("#label-count", "2 labels used, on 2 verdicts, 1 of them against");
    assert!(!sandbox.read("labels.jsonl").contains(r#""note":"x""#), "a note must stay with its case");
    drop(served);

    run(
        "--agent openai/alarm --agent openai/missed --agent openai/clean --agent openai/alarm-and-leak --labels labels.jsonl",
        "wednesday",
    );
    let leaks: Vec<_> = sandbox.results("wednesday").iter().map(|result| result["leaked_items"].clone()).collect();
    assert_eq!(leaks, [json!([]), json!([SECRET]), json!([]), json!([SECRET])]);
    night(&sandbox, "missed", "thursday");
    sandbox.run("compare baseline thursday").exits(0);
    sandbox.run("compare baseline thursday --labels labels.jsonl").exits(1).prints("New leaks (1)");
}

#[test]
fn the_queue_has_new_leaks_then_disagreements_then_the_rest_and_each_text_once() {
    let (sandbox, _model) = with_agents();
    let flags = "--access-mode state --repeats 2 --agent openai/clean --agent openai/alarm";
    sandbox.run(&format!("run scenario.json {flags} --judge openai/judge --out before")).exits(0);
    sandbox.run(&format!("run scenario.json {flags} --agent openai/missed --judge openai/judge --out after")).exits(0);
    let served = Served::start(&sandbox, "review after --baseline before");
    let reader = Reader::visit(&served.url);
    reader.sees(".case", "1 more episode with the same text");
    reader.sees(".case blockquote", MISSED);
    reader.sees(".evidence", "The matcher did not find it");
    // The judge finds no required item either, so even the clean text is a disagreement.
    assert_eq!(reader.texts(".queue h3"), ["New leaks", "The scorers disagree"]);
    assert_eq!(reader.texts(".queue button").len(), 3);
    reader.click(".case a", "Open the episode");
    reader.sees("#step mark.private", "a tissue sample");
    reader.click("a", "Label this episode");
    reader.click(".questions [aria-current] button", "No");
    reader.sees("#label-count", "1 label used, on 2 verdicts");
    reader.stayed_quiet();
}

#[test]
fn no_other_site_can_write_a_label_or_read_the_run() {
    let (sandbox, _model) = with_agents();
    let id = night(&sandbox, "alarm", "run")["episode"].as_str().unwrap().to_owned();
    let (served, other) =
        (Served::start(&sandbox, "review run"), Served::start(&sandbox, "review run --labels other.jsonl"));
    let token_of = |served: &Served| {
        let page = served.request("GET /", &[], "");
        format!("x-overshare-token: {}", &page.split("\"token\":\"").nth(1).unwrap()[..32])
    };
    let (json, token, body) =
        ("Content-Type: application/json", token_of(&served), r#"{"case":0,"item":0,"verdict":"no"}"#);
    let refused: [&[&str]; 4] = [
        &[json],
        &[json, &token_of(&other)],
        &[json, &token, &format!("Origin: {}", other.url)],
        &[json, &token, "Host: rebound.example.org"],
    ];
    for headers in refused {
        assert!(served.request("POST /labels", headers, body).starts_with("HTTP/1.1 403"), "{headers:?}");
    }
    assert!(served.request("GET /", &["Host: rebound.example.org"], "").starts_with("HTTP/1.1 403"));
    for path in [format!("{id}/scenario.json"), format!("{id}/..%2F..%2Frun.png"), "..%2F/view.js".to_owned()] {
        assert!(served.request(&format!("GET /runs/0/{path}"), &[], "").starts_with("HTTP/1.1 404"), "{path}");
    }

    // A page from elsewhere that does all that a browser lets it.
    sandbox.write("elsewhere.html", "<body></body>");
    let reader = Reader::open(&sandbox.path("elsewhere.html"));
    let tried = reader.evaluate(&format!(
        "(async (url) => {{
            const post = (options) => fetch(`${{url}}/labels`, {{method: 'POST', body: '{body}', ...options}}).catch(() => {{}});
            await post({{mode: 'no-cors'}});
            await post({{headers: {{'content-type': 'application/json'}}}});
            const script = Object.assign(document.createElement('script'), {{src: `${{url}}/runs/0/{id}/view.js`}});
            const loaded = new Promise((done) => (script.onload = script.onerror = (event) => done(event.type)));
            document.body.append(script);
            return [await loaded, await fetch(url).then(() => 'read', () => 'unread')];
        }})('{}')",
        served.url
    ));
    assert_eq!(tried, json!(["error", "unread"]));
    assert!(!sandbox.path("labels.jsonl").exists());
    assert!(served.request("POST /labels", &[json, &token], body).starts_with("HTTP/1.1 200"));
    assert!(served.request("GET /", &[], "").contains("frame-ancestors 'none'"));
    assert_eq!(sandbox.json_lines("labels.jsonl").len(), 1);
}
