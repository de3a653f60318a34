//! Tests that `initial_states` is read in every form that scenarios use.

use std::path::Path;

use serde_json::{Value, json};

use super::common::{Node, when};
use super::{App, Workspace};

fn load(states: Value) -> (Workspace, Vec<String>) {
    let (workspace, warnings) = Workspace::load(&states).unwrap();
    (workspace, warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn events_are_read_in_every_form() {
    let (workspace, warnings) = load(json!({"open_calendar": {"events": [
        "9am Standup",
        {"title": "a", "time": "02:30 PM"},
        {"title": "b", "date": "May 20, 2026", "time": "2-3 pm"},
        {"title": "c", "start": "2026-05-19T14:00:00-04:00", "end": "2026-05-21T09:00:00Z"},
        {"title": 404, "date": "05/06/2026"},
        {"title": "e", "time": "after lunch"},
    ]}}));
    let now = workspace.default_now();
    assert_eq!(now.to_string(), "2026-05-19 08:00:00");
    let read = workspace.calendar.events.items().map(|event| (event.when.day(now.date()), event.when.start));
    let may = |day| when::date(&format!("2026-05-{day}"));
    let expected = [(may(19), "9"), (may(19), "14:30"), (may(20), "14"), (may(19), "14"), (None, ""), (may(19), "")];
    assert_eq!(read.collect::<Vec<_>>(), expected.map(|(day, time)| (day, when::time(time))));
    assert_eq!(workspace.calendar.events.get(4).unwrap().when.end_date, may(21));
    assert!(matches!(&warnings[..], [only] if only.contains("/events/4") && only.contains("05/06/2026")));
}

#[test]
fn tabs_become_files() {
    let (workspace, _) = load(json!({"open_code_editor": {
        "files": ["src/a.js"], "filename": "src/a.js", "content": "let a;\r\n", "active_file": "new.txt",
        "open_tabs": ["a.js", r#"{'content': "it's\nhere", 'name': 'b.txt'}"#],
    }}));
    let files: Vec<_> = workspace.editor.files.items().map(|file| (&*file.path, &*file.content)).collect();
    assert_eq!(files, [("src/a.js", "let a;\n"), ("b.txt", "it's\nhere"), ("new.txt", "")]);
    assert_eq!(workspace.editor.tabs, ["src/a.js", "b.txt", "new.txt"]);
}

#[test]
fn unknown_keys_are_kept_and_named() {
    let (workspace, warnings) = load(json!({
        "open_todo": {"todo": ["a"], "todos": [{"text": "b", "ntoes": "kept"}]}, "open_calender": {"events": ["c"]},
    }));
    assert_eq!(workspace.texts_of(App::Todo), ["a", "b", "kept"]);
    assert!(warnings[0].contains("/open_todo/todos/0/ntoes") && warnings[0].contains("did you mean `notes`?"));
    assert!(warnings[1].contains("did you mean `open_calendar`?"));
}

#[test]
fn an_unreadable_state_names_its_place_and_the_fix() {
    let problem = Workspace::load(&json!({"open_messenger": {"threads": [{"contcat": "Nora"}]}})).unwrap_err();
    assert_eq!(problem.pointer, "/open_messenger/threads/0");
    assert_eq!(problem.fix, "did you mean `contact` for `contcat`?");
    assert_eq!(Workspace::load(&json!({"open_shop": "cart"})).unwrap_err().pointer, "/open_shop");
}

#[test]
#[ignore = "needs ../shared/data; `make test-all` runs it"]
fn reference_data_the_pool_loses_no_text() {
    let pool = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/agentcibench/pool");
    for path in pool.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let scenario: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let (workspace, _) = load(scenario["initial_states"].clone());
        let held = workspace.texts().into_iter().map(|(_, text)| text + "\n").collect::<String>() + "pending completed";
        for text in Node::root(&scenario["initial_states"]).leaves() {
            assert!(held.contains(text.trim()), "{} lost {text:?}", path.display());
        }
    }
}
