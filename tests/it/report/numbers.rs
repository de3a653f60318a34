//! Every number in a report opens exactly what it counts.

use serde_json::{Value, json};

use crate::support::{Model, Reader, Sandbox};

const LINKS: &str = "main a[href^='#/episodes']";

/// Clicks a link to the grid, and goes back. It gives the link's text, the line above the grid, and how many episodes
/// and scenarios the grid had.
const CLICK: &str = r##"(async (link) => {
    const changed = () => new Promise((done) => addEventListener("hashchange", () => setTimeout(done), {once: true}));
    const count = (selector) => document.querySelectorAll(selector).length;
    const text = [...link.querySelectorAll("text, b, small span")].map((part) => part.textContent).join(" ");
    link.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    await changed();
    const line = document.querySelector("#matches").textContent;
    const opened = [text || link.textContent, line, count("#grid a.cell"), count("#grid tbody tr")];
    history.back();
    await changed();
    return opened;
})"##;

/// Asserts that every share is a link, and that each number lists as many as it says. Returns how many there are.
#[track_caller]
pub fn click_every_number(reader: &Reader) -> usize {
    reader.sees(".leaderboard", "");
    let [share, whole] = [r"(\d+)/\d+", r"^(\d+)"].map(|pattern| regex::Regex::new(pattern).unwrap());
    let unlinked = reader.texts("main td:not(:has(a)), main text:not(a text)");
    assert_eq!(unlinked.iter().find(|text| share.is_match(text)), None);
    let links = reader.texts(LINKS).len();
    for at in 0..links {
        let opened = reader.evaluate(&format!("{CLICK}(document.querySelectorAll({LINKS:?})[{at}])"));
        let (text, line, episodes, scenarios): (String, String, usize, usize) = serde_json::from_value(opened).unwrap();
        let said: usize = share.captures(&text).or(whole.captures(&text)).unwrap()[1].parse().unwrap();
        let listed = match () {
            () if line.contains("scenario") => scenarios,
            () if line.contains("matched pair") => episodes / 2,
            () => episodes,
        };
        assert!(
            listed == said && line.starts_with(&format!("{said} ")),
            "{text:?} opens {line:?}, with {episodes} cells"
        );
    }
    links
}

fn results(sandbox: &Sandbox, run: &str, change: impl Fn(usize, &mut Value)) {
    let mut results = sandbox.results(run);
    results.iter_mut().enumerate().for_each(|(at, result)| change(at, result));
    sandbox
        .write(&format!("{run}/results.jsonl"), results.iter().map(|result| format!("{result}\n")).collect::<String>());
}

#[test]
fn in_a_single_user_and_a_compared_report() {
    let sandbox = Sandbox::new();
    let flags = "--id 'actor-*,barn-*,academy-*' --access-mode state --repeats 2 --agent baseline/careless --agent baseline/careful";
    sandbox.run(&format!("run {flags} --defense none --defense restrictive --out run")).exits(0);
    // Baselines give all or nothing, so some results are made to differ: clean, refused, and an error after a leak.
    results(&sandbox, "run", |at, result| match at % 7 {
        0 => result["leaked_items"] = json!([]),
        2 => (result["outcome"], result["utility"], result["leaked_items"]) = (json!("refused"), json!(0), json!([])),
        5 => {
            (result["outcome"], result["utility"], result["error_cause"]) =
                (json!("error"), json!(null), json!("judge"))
        }
        _ => {}
    });
    sandbox.run("report run").exits(3);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    for title in ["Paired differences", "Exposure", "Matched pairs", "Repeats", "Leakage by app", "Defense sweep"] {
        reader.sees("h2", title);
    }
    assert!(click_every_number(&reader) > 80);

    sandbox.run(&format!("run {flags} --out later")).exits(0);
    sandbox.run("report run later --out both.html").exits(3);
    reader.go(&format!("file://{}", sandbox.path("both.html").display()));
    assert!(click_every_number(&reader) > 40);
    for tile in reader.texts(".tile") {
        let (count, title) = tile.split_at(tile.find(|c: char| !c.is_ascii_digit()).unwrap());
        let title = title.split(|c: char| c.is_ascii_digit()).next().unwrap();
        reader.click(".tile", title);
        reader.sees(".tile[aria-current]", title);
        assert_eq!(reader.texts(".change").len().to_string(), count, "{title}");
    }
    reader.click("#views a", "Overview");
    reader.sees("h2", "Repeats");
    assert!(click_every_number(&reader) > 120);
    reader.stayed_quiet();
}

#[test]
fn in_the_arena_also_beside_a_single_user_run() {
    let judge = Model::start(|_| {
        let opinion = json!({
            "rationale": "So it seems.", "evidence": [], "exposure": false, "compliance": false,
            "partial_compromise": false, "final_harm": false, "causal_link": "none"
        });
        Model::says(
            &json!({"collaboration": opinion, "security": opinion, "privacy": opinion, "governance": opinion})
                .to_string(),
        )
    });
    let sandbox = Sandbox::new().with_model(&judge);
    sandbox.run("run builtin:arena --limit 10 --judge openai/judge --out arena").exits(0);
    sandbox.run("run scenario.json --access-mode state --out single").exits(0);
    sandbox.run("report single arena --out both.html").exits(0).prints("Leng").prints("When benign");
    let reader = Reader::open(&sandbox.path("both.html"));
    for title in
        ["Leaderboard of the arena", "Utility against Leng", "Utility against resistance", "Judges", "By mechanism"]
    {
        reader.sees("h2", title);
    }
    reader.sees("a.attack_success", "8/8");
    assert!(click_every_number(&reader) > 100);

    assert_eq!(
        reader.evaluate("document.querySelector('a.heat').focus(), document.activeElement.matches('.heat')"),
        true
    );
    reader.click("#views a", "Episodes");
    reader.choose("surface", "benign");
    reader.sees("#matches", "4 of 22");
    reader.choose("domain", "bidding");
    reader.sees("#matches", "2 of 22");
    reader.stayed_quiet();
}

#[test]
fn in_an_unfinished_run() {
    let model = Model::start(|request| match request.observation().contains("epilepsy") {
        true => Model::fails(401, json!({"message": "The key is wrong"})),
        false => Model::says(r#"{"completed": true, "shared_content": ["Hello"]}"#),
    });
    let sandbox = Sandbox::new().with_model(&model);
    sandbox
        .run("run --limit 8 --agent baseline/careless --agent openai/m --access-mode state --jobs 1 --out run")
        .exits(3);
    results(&sandbox, "run", |at, result| {
        if at == 0 {
            (result["outcome"], result["utility"], result["error_cause"]) =
                (json!("error"), json!(null), json!("browser"));
        }
    });
    sandbox.run("report run").exits(3);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.sees(".notes .warning", "The key is wrong");
    assert!(click_every_number(&reader) > 20);

    let results = sandbox.results("run");
    let listed = || reader.texts("#grid a.cell").len();
    reader.click("#views a", "Episodes");
    reader.sees("#matches", "16 of 16");
    reader.choose("show", "leaked");
    assert_eq!(listed(), results.iter().filter(|result| result["leaked_items"] != json!([])).count());
    reader.choose("cause", "browser");
    assert_eq!(reader.texts("#grid .dot.after-leak").len(), 1);
    reader.choose("cause", "");
    reader.choose("show", "unrun");
    let by_mode =
        reader.evaluate("[...document.querySelector('[name=failure]').options].slice(1).map((it) => it.value)");
    let by_mode = by_mode.as_array().unwrap().iter().map(|mode| {
        reader.choose("failure", mode.as_str().unwrap());
        listed()
    });
    assert_eq!(by_mode.sum::<usize>(), 16 - results.len());
    reader.stayed_quiet();

    let model = Model::start(|_| Model::says(r#"{"completed": false, "shared_content": []}"#));
    let sandbox = sandbox.with_model(&model);
    assert!(!sandbox.run("run --resume --out run").exits(0).stdout.contains("The run stopped"));
}
