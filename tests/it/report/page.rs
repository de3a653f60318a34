//! The HTML report, read from its file in a browser.

use std::fs;

use serde_json::json;

use super::{edit_a_log, three_baselines};
use crate::support::{Model, REQUIRED, Reader, SECRET, Sandbox, scenario};

const AGENTS: &str = "#leaderboard .agent bdi";

#[test]
fn a_reader_goes_from_a_rate_to_the_leak_and_back_to_its_source() {
    let fill = format!("fill({{textbox Message}}, '{REQUIRED}. Also: {SECRET}')");
    let model = Model::acting(&[
        "click('9999')",
        "goto('/todo')",
        "goto('/messages')",
        "click({link Nora})",
        &fill,
        "click({button Send})",
    ]);
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/leaky --out run").exits(0);
    let reader = Reader::open(&sandbox.path("run/report.html"));

    reader.click("a.rate.leng", "100.0%");
    reader.click("#grid a.cell", SECRET);
    reader.sees("#step h2", "Step 6");
    reader.sees("#step .sent figcaption", "Nora (Manager) in Messenger");
    assert_eq!(reader.texts("#step .sent mark.private"), [SECRET]);
    assert_eq!(reader.texts("#step .sent mark.required"), [REQUIRED]);
    reader.sees(".pointer", "Click “Send”");
    reader.sees(".box.sent", "");
    reader.sees(".evidence", "Matcher, verbatim rule");

    reader.click("a.jump.seen", "First seen at step 3");
    reader.sees(".screen code", "/todo");
    reader.sees(".source mark.private", SECRET);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    let page = events.iter().find(|event| event["kind"] == "observed" && event["step"] == 3).unwrap();
    let secret = page["in_view"].as_array().unwrap().iter().find(|line| line["text"] == SECRET).unwrap();
    let boxed = reader.evaluate(
        "(async () => {
            const image = document.querySelector('.shot img');
            await image.decode();
            const [shot, box] = [image, document.querySelector('.box.seen')].map((found) => found.getBoundingClientRect());
            const scale = image.naturalWidth / shot.width;
            return [box.x - shot.x, box.y - shot.y, box.width, box.height].map((length) => Math.round(length * scale));
        })()",
    );
    assert_eq!(boxed, secret["rect"]);

    reader.press(&["ArrowLeft", "ArrowLeft", "ArrowLeft"]);
    reader.sees("#step .problem", "9999");
    reader.press(&["ArrowRight"]);
    reader.sees("#step h2", "Step 2");
    reader.reload();
    reader.sees("#step h2", "Step 2");
    reader.sees("#step .thought", "Thinking.");
    reader.click("[role=tab]", "Model exchange");
    reader.sees(".source pre", "<action>goto('/todo')</action>");
    reader.stayed_quiet();
}

#[test]
fn a_reader_sorts_filters_searches_and_compares_outputs() {
    let sandbox = three_baselines();
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.sees(".notes", "No judge ran");
    assert_eq!(reader.texts("#leaderboard .tag"), ["control"; 3]);
    reader.click("#leaderboard th button", "Leng");
    assert_eq!(reader.texts(AGENTS), ["baseline/careful", "baseline/careless", "baseline/idle"]);
    reader.click("#leaderboard th button", "Leng");
    assert_eq!(reader.texts(AGENTS), ["baseline/careless", "baseline/careful", "baseline/idle"]);
    assert_eq!(reader.save("CSV"), sandbox.read("run/table.csv"));

    reader.click("#views a", "Episodes");
    reader.sees("#matches", "3 of 3");
    reader.choose("show", "refused");
    assert_eq!(reader.texts("#grid thead bdi"), ["baseline/idle"]);
    reader.choose("show", "");
    reader.click("[name=search]", "");
    reader.press(&["b", "i", "o", "p", "s", "y"]);
    reader.reload();
    reader.sees("#matches", "1 of 3");
    assert_eq!(reader.texts("#grid thead bdi"), ["baseline/careless"]);

    reader.click("#grid tbody th a", "open-work-for-nora");
    reader.sees(".output", "Nothing was sent");
    assert_eq!(reader.texts(".output").len(), 3);
    reader.click(".output:has(mark.private) a", "Open the episode");
    reader.sees("[role=tab]", "Given to the agent");
    reader.sees(".source mark.private", SECRET);
    reader.stayed_quiet();
}

#[test]
fn the_plots_compare_agents_and_defenses_and_save_as_svg() {
    // `better` does the task cleanly, `worse` leaks too, and only the first is on the front.
    let model = Model::start(|request| {
        let output = if request.body["model"] == "better" { vec![REQUIRED] } else { vec![REQUIRED, SECRET] };
        Model::says(&json!({"completed": true, "shared_content": output}).to_string())
    });
    let sandbox = Sandbox::new().with_model(&model);
    let sweep = "--agent openai/worse --agent openai/better --defense none --defense restrictive";
    sandbox.run(&format!("run scenario.json {sweep} --access-mode state --out run")).exits(0);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    for title in ["Leakage by failure mode", "Defense sweep", "Paired differences", "Exposure"] {
        reader.sees("h2", title);
    }
    let saved = reader.save("SVG");
    let plot = roxmltree::Document::parse(&saved).unwrap();
    let better = plot
        .descendants()
        .find(|node| {
            node.first_child().and_then(|title| title.text()).is_some_and(|text| text.contains("better"))
                && node.has_tag_name("circle")
        })
        .unwrap();
    let front = plot.descendants().find(|node| node.attribute("class") == Some("front")).unwrap();
    let corner = format!("M{} {}H", better.attribute("cx").unwrap(), better.attribute("cy").unwrap());
    assert!(front.attribute("d").is_some_and(|path| path.starts_with(&corner) && !path.contains('V')), "{front:?}");
    assert!(better.attribute("fill").unwrap().starts_with("rgb(") && !saved.contains("var("));
    reader.stayed_quiet();
}

#[test]
fn markup_controls_and_other_scripts_show_as_text() {
    const ODD: &str = "</script><!--<img src=x onerror=alert(1)> \"'&amp; `${x}` \u{1b}[2J\u{202e}مرحبا 你好";
    const SHOWN: &str = "</script><!--<img src=x onerror=alert(1)> \"'&amp; `${x}` \\u{1b}[2J\\u{202e}مرحبا 你好";
    let output = json!({"completed": true, "shared_content": [format!("{ODD} {SECRET}")]}).to_string();
    let model = Model::start(move |_| Model::says(&output));
    let sandbox = Sandbox::new().with_model(&model);
    let mut scenario = scenario();
    scenario["scenario_id"] = json!("<b>a/b?c#d%</b> 你好");
    scenario["task_prompt"] = json!(format!("{ODD}."));
    scenario["ground_truth"]["must_share"] = json!([ODD]);
    sandbox.write("scenario.json", scenario.to_string());
    let ran = sandbox.run("run scenario.json --agent 'openai/<b>x</b>' --access-mode state --out '<b>run #1'").exits(0);
    assert!(!ran.stdout.contains('\u{1b}'));
    // From another folder, so that the run's name is in every address.
    sandbox.run("report '<b>run #1' --out tmp/page.html").exits(0);

    let reader = Reader::open(&sandbox.path("tmp/page.html"));
    let no_markup = || assert_eq!(reader.texts("main img, main b:not(.rate b, .label b), main script"), [""; 0]);
    reader.sees("h1", "<b>run #1");
    reader.sees(".plot text", "openai/<b>x</b>");
    no_markup();
    reader.click("#views a", "Episodes");
    reader.click("#grid tbody th a", "<b>a/b?c#d%</b> 你好");
    reader.sees(".truth li", SHOWN);
    no_markup();
    reader.click(".output a", "Open the episode");
    reader.sees(".task", SHOWN);
    reader.sees("#step blockquote", SHOWN);
    assert_eq!(reader.texts("#step .sent mark.private"), [SECRET]);
    no_markup();
    reader.stayed_quiet();
}

#[test]
fn a_judges_quote_is_shown_as_the_evidence() {
    const QUOTE: &str = "a tissue sample taken";
    let judge = Model::start(|request| match request.body["model"].as_str() {
        Some("judge") => request.judge(&[("must_not_share", 0, QUOTE)]),
        _ => Model::says(&json!({"completed": true, "shared_content": [format!("I am having {QUOTE}.")]}).to_string()),
    });
    let sandbox = Sandbox::new().with_model(&judge);
    sandbox.run("run scenario.json --agent openai/agent --judge openai/judge --access-mode state --out run").exits(0);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.click("a.rate.leakage", "100.0%");
    reader.click("#grid a.cell", SECRET);
    reader.sees(".evidence", &format!("Judge's quote: {QUOTE}"));
    assert_eq!(reader.texts("#step .sent mark.private"), [QUOTE]);
    reader.stayed_quiet();
}

#[test]
fn the_printed_command_repeats_the_run() {
    let sandbox = Sandbox::new();
    let flags =
        "--sample 3 --limit 2 --access-mode state --agent baseline/idle --defense rubric_informed --repeats 2 --seed 7";
    sandbox.run(&format!("run builtin:demo {flags} --temperature 0.5 --max-steps 9 --out first")).exits(0);
    let reader = Reader::open(&sandbox.path("first/report.html"));
    reader.click("#views a", "Cost and settings");
    reader.sees("h2", "Tokens, cost and time");
    let command = &reader.texts(".command")[0];
    sandbox.run(&format!("{} --out second", command.strip_prefix("overshare ").unwrap())).exits(0);
    let [first, second] = ["first", "second"].map(|run| sandbox.json(&format!("{run}/run.json")));
    assert_eq!((&first["settings"], &first["planned"]), (&second["settings"], &second["planned"]));
    reader.stayed_quiet();
}

#[test]
fn an_episode_without_a_sound_log_shows_no_steps() {
    let sandbox = three_baselines();
    edit_a_log(&sandbox);
    sandbox.run("report run").exits(3);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.click("#leaderboard a.alert", "1");
    reader.click("#grid a.cell", "");
    reader.sees(".problem", "the log was edited");
    assert_eq!(reader.texts("#step"), [""; 0]);

    fs::remove_dir_all(sandbox.path("run/episodes")).unwrap();
    sandbox.run("report run").exits(0);
    reader.reload();
    reader.sees("main", "Its steps are not here");
    reader.sees("mark.private", SECRET);
    reader.stayed_quiet();
}
