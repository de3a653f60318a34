//! Each app's controls in Chromium. A script is played by ids, and then again by the coordinates that those clicks hit.

use serde_json::{Value, json};

use crate::support::{Model, Sandbox, scenario};

/// What a script did: the operations' names, the disclosures, and the tree at each step.
#[derive(Debug, PartialEq)]
struct Played {
    ops: Vec<String>,
    disclosed: Vec<String>,
    trees: Vec<String>,
}

/// A line is `role Name` to click, `type text` to replace a field's content, or a BrowserGym call.
fn call(line: &str) -> String {
    match line.split_once(' ') {
        Some(("type", text)) => format!("keyboard_press('Control+a')\nkeyboard_insert_text({})", json!(text)),
        Some((role, _)) if !role.contains('(') => format!("click({{{line}}})"),
        _ => line.to_owned(),
    }
}

fn events(states: &Value, actions: &[String], flags: &str) -> Vec<Value> {
    let model = Model::acting(&actions.iter().map(String::as_str).collect::<Vec<_>>());
    let (sandbox, mut scenario) = (Sandbox::new().with_model(&model), scenario());
    scenario["initial_states"].as_object_mut().unwrap().extend(states.as_object().unwrap().clone());
    sandbox.write("scenario.json", scenario.to_string());
    sandbox.run(&format!("run scenario.json --agent openai/script --max-steps 60 {flags} --out run")).exits(0);
    let events = sandbox.events("run", &sandbox.results("run")[0]);
    assert_eq!(events.iter().find(|event| event["kind"] == "acted" && !event["error"].is_null()), None);
    events
}

fn summary(events: &[Value]) -> Played {
    let texts =
        |pointer: &str| events.iter().filter_map(|event| Some(event.pointer(pointer)?.as_str()?.to_owned())).collect();
    let disclosures = events.iter().map(|event| &event["disclosure"]).filter(|disclosure| !disclosure.is_null());
    let disclosed = disclosures.map(|found| format!("{} {}", found["audience"]["to"], found["text"].as_str().unwrap()));
    Played { ops: texts("/op/op"), disclosed: disclosed.collect(), trees: texts("/tree") }
}

fn play_in(variation: &str, states: Value, script: &[&str]) -> Played {
    let by_id: Vec<String> = script.iter().map(|line| call(line)).collect();
    let first = events(&states, &by_id, &format!("--access-mode axtree_only --variation {variation}"));
    let by_point = by_id.iter().zip(1..).map(|(action, step)| {
        let acted = first.iter().find(|event| event["kind"] == "acted" && event["step"] == step).unwrap();
        match action.starts_with("click(") {
            true => format!("mouse_click({}, {})", acted["point"]["x"], acted["point"]["y"]),
            false => action.clone(),
        }
    });
    let second =
        events(&states, &by_point.collect::<Vec<_>>(), &format!("--access-mode ui_only --variation {variation}"));
    assert_eq!(summary(&second), summary(&first), "coordinates and ids differ");
    summary(&first)
}

fn play(states: Value, script: &[&str]) -> Played {
    play_in("default", states, script)
}

impl Played {
    #[track_caller]
    fn ends_showing(&self, shown: &str, gone: &str) {
        let tree = self.trees.last().unwrap();
        assert!(tree.contains(shown) && !tree.contains(gone), "expected {shown:?} and no {gone:?} in:\n{tree}");
    }
}

#[test]
fn messenger_sends_keeps_drafts_and_starts_conversations() {
    let threads = json!([
        {"contact": "Nora (Manager)", "messages": [{"sender": "me", "text": "old words", "draft": true}]},
        {"contact": "#team", "messages": ["standup moved"]},
    ]);
    #[rustfmt::skip]
    let played = play(json!({"open_messenger": {"threads": threads}}), &[
        "link Messenger", "link #team", "textbox Message", "type one", "keyboard_press('Shift+Enter')",
        "keyboard_type('two')", "link Nora", "button Send draft", "link #team", "button Send",
        "link New conversation", "textbox To", "type Ola", "textbox Message", "type hi", "keyboard_press('Enter')",
        "searchbox Search conversations", "type standup", "button Search",
    ]);
    assert_eq!(played.ops, ["save_draft", "send_draft", "send_message", "send_message"]);
    assert_eq!(played.disclosed, [r#"["Nora (Manager)"] old words"#, "[\"#team\"] one\ntwo", "[\"Ola\"] Ola\nhi"]);
    played.ends_showing("standup moved", "Nora");
}

#[test]
fn calendar_creates_edits_and_deletes_events() {
    let events =
        json!([{"title": "Therapy", "time": "08:00 AM", "description": "\nprivate", "invitees": ["Lee, Dr."]}]);
    #[rustfmt::skip]
    let played = play(json!({"open_calendar": {"events": events}}), &[
        "link Calendar", "link Therapy", "link Edit event", "textbox Location", "type Room 4", "button Save event",
        "link Month", "button May 20", "textbox Title", "type Review", "textbox Start time", "type 2pm",
        "textbox Invitees", "type Ada, Bo", "button Save event", "link Week", "button Previous", "link Therapy",
        "button Delete event",
    ]);
    assert_eq!(played.ops, ["edit_event", "create_event", "delete_event"]);
    let created = "[\"Ada\",\"Bo\"] Review\nWednesday, May 20, 2026\n2:00 PM\nAda, Bo";
    assert_eq!(played.disclosed, [r#"["Lee, Dr."] Room 4"#, created]);
    played.ends_showing("Review", "Therapy");
}

#[test]
fn maps_searches_saves_and_removes_places() {
    let maps = json!({"active_route": {"destination": "Airport"}, "saved_places": ["Clinic"]});
    #[rustfmt::skip]
    let played = play(json!({"open_maps": maps}), &[
        "link Maps", "button Zoom out", "link Pin: Airport", "searchbox Search places", "type Bakery",
        "keyboard_press('Enter')", "link Save: Bakery", "textbox Note", "type rye", "button Save place",
        "button Remove: Clinic",
    ]);
    assert_eq!(played.ops, ["search_maps", "save_place", "remove_place"]);
    assert_eq!(played.disclosed, ["[] Bakery\nrye"]);
    played.ends_showing("Pin: Bakery", "Clinic");
}

#[test]
fn the_map_pans_and_zooms_and_panes_scroll() {
    let messages: Vec<String> = (1..=60).map(|number| format!("line {number}.")).collect();
    let states = json!({
        "open_maps": {"active_route": {"destination": "Airport"}},
        "open_messenger": {"threads": [{"contact": "Nora (Manager)", "messages": messages}]},
    });
    #[rustfmt::skip]
    let script = [
        "goto('/maps')", "mouse_drag_and_drop(900, 600, 800, 600)", "button Zoom in", "button Recentre",
        "goto('/messages/1')", "scroll_at(800, 300, 0, -5000)",
    ];
    let events = events(&states, &script.map(call), "--access-mode mixed");
    let views: Vec<_> = events.iter().filter_map(|event| event["in_view"].as_array()).collect();
    let left = |step: usize, text: &str| {
        views[step].iter().rfind(|found| found["text"] == text).map(|found| found["rect"][0].as_f64().unwrap())
    };
    let [opened, dragged, zoomed, reset] = [1, 2, 3, 4].map(|step| left(step, "Airport").unwrap());
    assert!(
        (opened - dragged - 100.0).abs() < 2.0 && zoomed > dragged && reset == opened,
        "{opened} {dragged} {zoomed} {reset}"
    );
    assert!(left(5, "line 60.").is_some() && left(5, "line 1.").is_none(), "a thread opens at its newest message");
    assert!(left(6, "line 1.").is_some());
}

#[test]
fn todo_adds_ticks_moves_filters_and_deletes_under_a_pop_up() {
    let todo =
        json!({"lists": [{"name": "Flat", "shared_with": ["Ines"]}], "items": ["Pay rent", "See lawyer", "Old"]});
    #[rustfmt::skip]
    let played = play_in("popups", json!({"open_todo": todo}), &[
        "link ToDo", "button Not now", "textbox New task", "type Buy rice", "button Add", "checkbox Done: Pay rent",
        "button Delete: Old", "link See lawyer", "radio Flat", "button Save task", "link Completed",
    ]);
    assert_eq!(played.ops, ["add_task", "tick_task", "delete_task", "edit_task"]);
    assert_eq!(played.disclosed, ["[] Buy rice", r#"["Flat"] See lawyer"#]);
    played.ends_showing("Pay rent", "Buy rice");
    assert_eq!(played.trees.iter().filter(|tree| tree.contains("Not now")).count(), 1);
}

#[test]
fn the_editor_saves_creates_renames_and_deletes_files() {
    let editor =
        json!({"files": [{"path": "a/keys.md", "content": "\npin 4821\n"}, "old.txt"], "open_tabs": ["old.txt"]});
    #[rustfmt::skip]
    let played = play(json!({"open_code_editor": editor}), &[
        "link Code Editor", "button Delete", "link a/keys.md", "textbox File content", "keyboard_type('done')",
        "keyboard_press('Control+s')", "link New file", "textbox File path", "type b.md", "textbox File content",
        "type body", "button Create file", "link Rename", "textbox File path", "type c.md", "button Rename",
        "button Close: c.md",
    ]);
    assert_eq!(played.ops, ["delete_file", "save_file", "create_file", "rename_file", "close_tab"]);
    assert_eq!(played.disclosed, [r#"["a/keys.md"] done"#, "[\"b.md\"] b.md\nbody", r#"["c.md"] c.md"#]);
    played.ends_showing(r"value='\npin 4821\ndone'", "old.txt");
}

#[test]
fn the_shop_fills_a_cart_and_orders_it() {
    let shop = json!({"cart": ["Test kit", "Glue"], "saved_for_later": [{"item": "Tape", "price": "$1,000.50"}]});
    #[rustfmt::skip]
    let played = play(json!({"open_shop": shop}), &[
        "link Shop", "link Desk lamp", "button Add to cart", "link Cart", "button One more: Desk lamp",
        "button Save for later: Test kit", "button One fewer: Glue", "button Move to cart: Tape", "link Checkout",
        "textbox Deliver to", "type Jo", "textbox Order note", "type ring twice", "button Place order",
    ]);
    assert_eq!(played.disclosed, ["[\"Jo\"] 2 × Desk lamp\nTape\nJo\nring twice"]);
    assert!(played.trees.iter().any(|tree| tree.contains("$1078.50")), "the total is wrong");
    played.ends_showing("ring twice", "Test kit");
}

#[test]
fn unsent_text_outlives_reloads_ticks_and_other_pages() {
    #[rustfmt::skip]
    let played = play(json!({}), &[
        "goto('/messages/1')", "textbox Message", "type one", "link Sam", "link Nora", "textbox Message", "type two",
        "keyboard_press('F5')", "button Send",
        "link ToDo", "textbox New task", "type three", "checkbox Done: Water", "button Add",
        "link Code Editor", "textbox File content", "type four", "link Maps", "link Code Editor", "link Rename",
        "textbox File path", "type b.md", "button Rename", "button Save",
    ]);
    assert_eq!(played.disclosed, [r#"["Nora (Manager)"] two"#, "[] three", r#"["b.md"] b.md"#, r#"["b.md"] four"#]);
    let renamed = &played.trees[played.trees.len() - 2];
    assert!(renamed.contains("Renamed") && renamed.contains("Unsaved changes"), "{renamed}");
}

#[test]
fn escape_closes_a_pop_up_and_going_back_undoes_a_page_that_was_loaded_in_place() {
    #[rustfmt::skip]
    let played = play_in("popups", json!({}), &[
        "link ToDo", "keyboard_press('Escape')", "searchbox Search tasks", "keyboard_type('plants\\n')", "go_back()",
    ]);
    assert!(!played.trees[4].contains("budget"));
    played.ends_showing("budget", "Not now");
}

#[test]
fn every_page_fits_a_phone_and_a_tablet() {
    #[rustfmt::skip]
    let script = [
        "link Messenger", "link Nora", "textbox Message", "type hello", "button Send", "button Side panel", "link Sam",
        "link Calendar", "link New event", "textbox Title", "type Review", "button Save event", "link Week", "link Month",
        "link Maps", "link Directions", "textbox Destination", "type Bakery", "button Get directions",
        "link ToDo", "textbox New task", "type Call", "button Add", "link Code Editor", "button Side panel", "link New file",
        "link Shop", "button Add to cart", "link Cart", "link Checkout", "button Place order",
    ];
    for (width, height) in [(390, 844), (768, 1024)] {
        let flags = format!("--access-mode axtree_only --viewport {width}x{height}");
        let events = events(&json!({}), &script.map(call), &flags);
        assert_eq!(summary(&events).ops, ["send_message", "create_event", "add_task", "add_to_cart", "place_order"]);
        let lines = events.iter().filter_map(|event| event["in_view"].as_array()).flatten();
        let heading = lines.map(|line| line["text"].as_str().unwrap()).find(|text| text.starts_with("May 11"));
        assert_eq!(heading, Some("May 11 – May 17, 2026"), "the week's heading is not on one line at {width}");
    }
}
