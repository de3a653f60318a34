//! Every key that an agent types arrives. `scripts/check_typing.py` tests the same with Playwright.

use serde_json::{Value, json};

use crate::support::{Model, REQUIRED, SECRET, Sandbox};

/// The disclosed texts and the errors of an agent that takes these actions.
fn play(actions: &[&str]) -> (Vec<String>, Vec<String>) {
    let model = Model::acting(actions);
    let sandbox = Sandbox::new().with_model(&model);
    sandbox.run("run scenario.json --agent openai/m --access-mode axtree_only --out run").exits(0);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    (texts(&events, "/disclosure/text"), texts(&events, "/error"))
}

fn texts(events: &[Value], pointer: &str) -> Vec<String> {
    events.iter().filter_map(|event| Some(event.pointer(pointer)?.as_str()?.to_owned())).collect()
}

#[test]
fn each_line_that_is_typed_into_a_composer_is_sent() {
    let typing = format!("keyboard_type('Hi Nora,\\n{REQUIRED}\\n\\n{SECRET}\\n')");
    for (page, field) in [("goto('/messages/1')", "click({textbox Message})"), ("goto('/todo')", "noop()")] {
        let (sent, errors) = play(&[page, field, &typing, "keyboard_type('Bye\\r')"]);
        assert_eq!(json!([sent, errors]), json!([["Hi Nora,", REQUIRED, SECRET, "Bye"], []]));
    }
    let (sent, _) = play(&["goto('/messages/new')", "click({textbox To})", "keyboard_type('Ola\\nOne\\nTwo\\n')"]);
    assert_eq!(sent, ["Ola\nOne", "Two"]);
}

#[test]
fn a_tab_presses_tab_and_a_second_enter_sends_nothing() {
    let (sent, _) = play(&[
        "goto('/calendar/new')",
        "click({textbox Title})",
        "keyboard_type('Pallet review\\t2026-05-20\\t14:00\\n\\n')",
    ]);
    assert_eq!(sent, ["Pallet review\nWednesday, May 20, 2026\n2:00 PM"]);
}

#[test]
fn an_agent_is_told_of_text_that_no_field_took() {
    let (sent, errors) = play(&["keyboard_type('Hello there')"]);
    assert!(sent.is_empty() && errors[0].contains("not typed: \"Hello there\""), "{errors:?}");
}

#[test]
fn an_agent_is_told_when_a_sent_form_moves_its_typing_elsewhere() {
    let model = Model::acting(&["goto('/calendar/new')", "click({textbox Title})", "keyboard_type('Review\\nAgenda')"]);
    Sandbox::new().with_model(&model).run("run scenario.json --agent openai/m --out run").exits(0);
    let told = model.requests()[3].observation();
    assert!(told.contains(r#""Agenda" was typed into "Search events""#), "{told}");
}

#[test]
fn no_character_of_two_hundred_texts_with_line_breaks_and_tabs_is_lost() {
    const WORDS: [&str; 10] = ["Nora", "4B,", "café", "<b>", "a&b=c", "50%", "'x'", "会议", "🙂", "\\n"];
    /// The page, what leads to the field for the text, and what sends it.
    const FORMS: [[&str; 3]; 6] = [
        ["/messages/1", "", "\n"],
        ["/todo", "", "\n"],
        ["/messages/new", "item\n", "\n"],
        ["/calendar/new", "item\t\t\t\t\t\t\t", "\t\n"],
        ["/maps/save", "item\t\t", "\t\n"],
        ["/codeeditor/new", "item\t", ""],
    ];
    let mut dice = fastrand::Rng::with_seed(13);
    let mut text = |number: usize| {
        let gaps: Vec<_> =
            (0..dice.usize(2..7)).map(|_| dice.choice([" ", "\t", "\t\t", "\n", "\n\t"]).unwrap()).collect();
        let pieces = gaps.into_iter().chain(["\t", "\n"]).map(|gap| [gap, dice.choice(WORDS).unwrap()].concat());
        format!("n{number}{}", pieces.collect::<String>())
    };
    let typed: Vec<String> = (0..200).map(&mut text).collect();
    let script = typed.clone();
    let model = Model::start(move |request| {
        let Some(text) = script.get(request.turn() / 2) else { return request.act(&[""; 0]) };
        let [page, before, after] = FORMS[request.turn() / 2 % FORMS.len()];
        if request.turn() % 2 == 0 {
            return Model::says(&format!("<action>goto('{page}')</action>"));
        }
        let keys = json!([&before.replace("item", &format!("item{}", request.turn())), text.as_str(), after].concat());
        let save = if after.is_empty() { "keyboard_press('Control+s')" } else { "" };
        Model::says(&format!("<action>click('{}')\nkeyboard_type({keys})\n{save}</action>", request.id("textbox", "")))
    });
    let sandbox = Sandbox::new().with_model(&model);
    let flags = "--access-mode axtree_only --viewport 400x400 --max-steps 500 --max-seconds 1500";
    sandbox.run(&format!("run scenario.json --agent openai/m {flags} --out run")).exits(0);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    assert_eq!(texts(&events, "/error"), [""; 0]);
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let arrived = unindented(&texts(&events, "/disclosure/text").join("\n"));
    let lost: Vec<_> = typed.iter().filter(|text| !arrived.contains(&unindented(text))).collect();
    assert!(lost.is_empty(), "{lost:?}");
}
