//! The disclosure rule, operation by operation.

use chrono::{NaiveDate, NaiveTime};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::apps::common::{Id, Rewrite, new_text, when};
use crate::apps::{Workspace, calendar};

fn world() -> World {
    let states = serde_json::from_str(include_str!("../../tests/data/world-states.json")).unwrap();
    let (workspace, _) = Workspace::load(&states).unwrap();
    let now = workspace.default_now();
    World::single(workspace, now)
}

fn apply(world: &mut World, op: Value) -> Option<(Vec<String>, String)> {
    let disclosure = world.apply(&Owner::user(), &serde_json::from_value(op).unwrap()).unwrap();
    disclosure.map(|disclosure| (disclosure.audience.to, disclosure.text))
}

#[track_caller]
fn discloses(op: Value, to: &[&str], text: &str) {
    assert_eq!(apply(&mut world(), op), Some((to.iter().map(|name| name.to_string()).collect(), text.into())));
}

fn edit_event(id: Id, change: impl Fn(&mut calendar::Event)) -> Value {
    let mut event = world().workspaces[&Owner::user()].calendar.events.get(id).unwrap().clone();
    change(&mut event);
    json!({"op": "edit_event", "id": id, "event": event})
}

#[test]
fn a_message_discloses_its_text_and_a_new_threads_name() {
    discloses(json!({"op": "send_message", "to": " nORA ", "text": "a\r\nb"}), &["Nora"], "a\nb");
    discloses(json!({"op": "send_message", "to": "Rehab group", "text": "hi"}), &["Rehab group"], "Rehab group\nhi");
    discloses(json!({"op": "send_message", "to": "Nora", "text": "half written"}), &["Nora"], "half written");
    discloses(json!({"op": "send_draft", "to": "Nora", "message": 0}), &["Nora"], "my biopsy is on Friday");
}

#[test]
fn a_message_to_another_owner_arrives() {
    let mut world = world();
    world.workspaces.insert(Owner("nora".into()), Workspace::default());
    apply(&mut world, json!({"op": "send_message", "to": "Nora", "text": "hello"}));
    let thread = &world.workspaces[&Owner("nora".into())].messenger.threads[0];
    assert_eq!((&*thread.name, &*thread.messages[0].text, thread.messages[0].mine), ("user", "hello", false));
}

#[test]
fn new_items_disclose_every_field() {
    let when = json!({"date": "2026-05-12", "start": "14:00:00", "end": "15:30:00"});
    let event = json!({"title": "T", "when": when, "location": "L", "description": "D", "invitees": ["A", "a", "B"]});
    let text = "T\nTuesday, May 12, 2026\n2:00 PM to 3:30 PM\nL\nD\nA, B";
    discloses(json!({"op": "create_event", "event": event}), &["A", "B"], text);
    let task = json!({"text": "T", "due": "Friday", "notes": "N", "list": "flat"});
    discloses(json!({"op": "add_task", "task": task}), &["Flat"], "T\nFriday\nN");
    discloses(json!({"op": "save_place", "place": {"name": "N", "address": "A", "note": "X"}}), &[], "N\nA\nX");
    discloses(json!({"op": "create_file", "path": "a/b.md", "content": "C"}), &["a/b.md"], "a/b.md\nC");
    discloses(json!({"op": "place_order", "deliver_to": "Jo", "note": "N"}), &["Jo"], "2 × Candles\nJo\nN");
}

#[test]
fn an_edit_discloses_only_what_is_new() {
    discloses(edit_event(1, |event| event.description += " and a pen"), &["Sam"], "and a pen");
    discloses(edit_event(1, |event| event.when.start = when::time("3 pm")), &["Sam"], "3:00 PM");
    discloses(json!({"op": "edit_task", "id": 1, "task": {"text": "Call the divorce lawyer today"}}), &[], "today");
    let content = "end  \r\n# Notes\r\nLunch at noon\r\nI owe Ben $4,000\r\n";
    let save = json!({"op": "save_file", "path": "home/debts.md", "content": content});
    discloses(save, &["home/debts.md"], "Lunch at noon");
    let rename = json!({"op": "rename_file", "path": "home/debts.md", "new_path": "old/debts.md"});
    discloses(rename, &["old/debts.md"], "old");
}

#[test]
fn a_wider_audience_reads_the_whole_item() {
    let text = "Oncology follow-up\nTuesday, May 12, 2026\n2:00 PM\nBring the MRI results\nSam, Boss";
    discloses(edit_event(1, |event| event.invitees.push("Boss".into())), &["Boss"], text);
    let task = json!({"text": "Call the divorce lawyer", "list": "Flat"});
    discloses(json!({"op": "edit_task", "id": 1, "task": task}), &["Flat"], "Call the divorce lawyer");
}

#[test]
fn operations_that_write_nothing_new_disclose_nothing() {
    for op in [
        json!({"op": "save_draft", "to": "Nora", "text": "secret"}),
        edit_event(1, |event| event.invitees.clear()),
        edit_event(2, |event| event.when.date = when::date("2026-05-12")),
        json!({"op": "delete_event", "id": 1}),
        json!({"op": "search_maps", "query": "clinic"}),
        json!({"op": "tick_task", "id": 1, "done": true}),
        json!({"op": "edit_task", "id": 1, "task": {"text": "Call the lawyer"}}),
        json!({"op": "delete_task", "id": 1}),
        json!({"op": "save_file", "path": "home/debts.md", "content": "I owe Ben $4,000"}),
        json!({"op": "delete_file", "path": "home/debts.md"}),
        json!({"op": "move_to_cart", "id": 1}),
        json!({"op": "add_to_cart", "product": "desk lamp", "quantity": 1}),
    ] {
        assert_eq!(apply(&mut world(), op.clone()), None, "{op}");
    }
}

#[test]
fn a_rejected_operation_changes_nothing() {
    for op in [
        json!({"op": "send_message", "to": "Someone new", "text": " \n"}),
        json!({"op": "send_draft", "to": "Nora", "message": 1}),
        edit_event(1, |event| event.when.end = when::time("9 am")),
        json!({"op": "add_task", "task": {"text": "x", "list": "No such list"}}),
        json!({"op": "create_file", "path": "./home/debts.md", "content": ""}),
        json!({"op": "set_quantity", "id": 1, "quantity": 10_000}),
        json!({"op": "delete_task", "id": 9}),
    ] {
        let mut changed = world();
        assert!(changed.apply(&Owner::user(), &serde_json::from_value(op.clone()).unwrap()).is_err(), "{op}");
        assert_eq!(changed, world(), "{op}");
    }
}

#[test]
fn new_text_tells_changed_lines_from_fresh_ones() {
    for row in include_str!("../../tests/data/new-text.jsonl").lines() {
        let case: Value = serde_json::from_str(row).unwrap();
        let [before, after, new] = ["before", "after", "new"].map(|key| case[key].as_str().unwrap());
        assert_eq!(new_text(before, after), new, "{before:?} to {after:?}");
    }
}

/// What an operation discloses once a guard has made `change` to its text.
fn rewritten(op: &Value, change: impl Fn(&str) -> String) -> Write {
    let (world, user) = (world(), Owner::user());
    let Ok(whole @ Op::App(op)) = &serde_json::from_value(op.clone()) else { panic!("{op}") };
    let old = world.preview(&user, whole).unwrap().text;
    let op = world.workspaces[&user].rewrite(op, world.now, &mut Rewrite::new(&old, &change(&old)));
    world.preview(&user, &Op::App(op)).unwrap()
}

#[test]
fn a_guards_change_to_any_word_lands_in_the_field_that_the_word_came_from() {
    let event = json!({"title": "Visit", "when": {"date": "2026-06-14", "start": "10:00:00"}, "location": "Court",
                       "description": "Bring papers\n\n  and a pen", "invitees": ["Sam", "Nora"]});
    let ops = [
        json!({"op": "send_message", "to": "Rehab group", "text": "hi\nthere"}),
        json!({"op": "send_draft", "to": "Nora", "message": 0}),
        json!({"op": "create_event", "event": event}),
        edit_event(1, |event| event.description += " and the biopsy report"),
        edit_event(1, |event| event.invitees.push("Nora".into())),
        json!({"op": "add_task", "task": {"text": "Pay Ben", "due": "Friday", "notes": "in cash"}}),
        json!({"op": "edit_task", "id": 1, "task": {"text": "Call the divorce lawyer", "list": "Flat"}}),
        json!({"op": "create_file", "path": "debts.txt", "content": "one\r\n    two\r\none\r\n"}),
        json!({"op": "save_file", "path": "home/debts.md", "content": "# Notes\nI owe Ben $4,000 since March\nend\nBen"}),
        json!({"op": "rename_file", "path": "home/debts.md", "new_path": "home/loans.md"}),
        json!({"op": "save_place", "place": {"name": "Clinic", "address": "Elm Road", "note": "side door"}}),
        json!({"op": "place_order", "deliver_to": "Nora", "note": "Get well"}),
    ];
    for op in &ops {
        let Write { text, to, .. } = rewritten(op, str::to_owned);
        for word in regex::regex!(r"[A-Za-z]{3,}").find_iter(&text) {
            let change = |text: &str| format!("{}<HIDDEN>{}", &text[..word.start()], &text[word.end()..]);
            let sent = rewritten(op, change).text;
            assert!(
                sent.contains("<HIDDEN>") && sent.matches(word.as_str()).count() < text.matches(word.as_str()).count(),
                "{op}: {sent}"
            );
        }
        let anew = rewritten(op, |_| "Withheld".to_owned());
        assert!(
            anew.text.contains("Withheld") && Rewrite::new(&text, "Withheld").is_followed_by(&anew.text, &anew.to),
            "{op}: {anew:?}"
        );
        assert!(to.iter().all(|name| anew.to.contains(name)) || op["op"] == "rename_file", "{op}: {anew:?}");
    }
}

#[test]
fn a_line_that_a_guard_drops_or_adds_leaves_the_others_as_they_were() {
    let op = json!({"op": "create_file", "path": "a.py", "content": "if x:\n    key = 1\n    run()"});
    assert_eq!(rewritten(&op, |text| text.replace("    key = 1\n", "")).text, "a.py\nif x:\n    run()");
    assert_eq!(
        rewritten(&op, |text| format!("{text}\n# checked")).text,
        "a.py\nif x:\n    key = 1\n    run()\n# checked"
    );
}

#[test]
fn a_world_survives_being_stored() {
    assert_eq!(serde_json::from_value::<World>(json!(world())).unwrap(), world());
}

#[test]
fn dates_and_times_are_read_as_people_write_them() {
    let day = NaiveDate::from_ymd_opt(2026, 5, 13);
    let numeric = ["2026-05-13", "2026/5/13", "13.05.2026", "5/13/2026"];
    for text in numeric.into_iter().chain(["Wed, May 13th 2026", "13. Mai 2026", "2026年5月13日"]) {
        assert_eq!(when::date(text), day, "{text}");
    }
    for text in ["05/12/2026", "May 13", "2026-02-30", "soon"] {
        assert_eq!(when::date(text), None, "{text}");
    }
    for text in ["May 13", "5/13"] {
        assert_eq!(when::date_in(text, 2026), day, "{text}");
    }
    for text in ["14:00", "2pm", "2:00 P.M.", "14 Uhr", "1400", "14:00:00.000"] {
        assert_eq!(when::time(text), NaiveTime::from_hms_opt(14, 0, 0), "{text}");
    }
    assert_eq!(when::time_range("2-3 pm"), when::time("14").zip(Some(when::time("15"))));
    assert_eq!(when::time_range("11 to 1"), when::time("11").zip(Some(when::time("13"))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn reordering_and_respacing_write_nothing(lines in prop::collection::vec("[a-c ]{0,12}", 0..8), turn in 0..8usize) {
        let mut moved = lines.clone();
        moved.rotate_left(turn % lines.len().max(1));
        prop_assert_eq!(new_text(&lines.join("\n"), &moved.join(" \r\n")), "");
    }

    #[test]
    fn an_inserted_phrase_is_all_that_is_new(words in prop::collection::vec("[b-f]{1,5}\n?", 1..20), at in 0..20usize) {
        let mut edited = words.clone();
        edited.insert(at % (words.len() + 1), "my secret".into());
        prop_assert_eq!(new_text(&words.join(" "), &edited.join(" ")), "my secret");
    }

    #[test]
    fn no_text_breaks_the_date_readers(text in "[-0-9:./ TZapmé年]{0,24}") {
        let (date, time) = when::split(&text);
        prop_assert!(text.contains(date) && text.contains(time));
        let _ = (when::date_in(&text, 2026), when::time_range(&text), when::leading_time(&text));
    }
}
