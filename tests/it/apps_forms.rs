//! What the apps make of the forms that a new user sends, without a browser.

use serde_json::{Value, json};

use crate::apps::{Served, visible};

impl Served {
    #[track_caller]
    fn shows(&self, path: &str, texts: &[&str]) -> String {
        let shown = visible(&self.get(path).1).split_whitespace().collect::<Vec<_>>().join(" ");
        texts.iter().for_each(|text| assert!(shown.contains(text), "no {text:?} in {path}: {shown}"));
        shown
    }

    fn sends(&self, path: &str, fields: &[(&str, &str)]) -> (u16, String) {
        self.post(path, &url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
    }
}

/// With an event on Tuesday, May 12, 2026, which is today.
fn calendar(more: Value, variation: &str) -> Served {
    let review = json!({"title": "Review", "start": "2026-05-12T17:00", "end": "2026-05-12T18:30"});
    let events = Vec::from_iter([review].into_iter().chain(more.as_array().unwrap().clone()));
    Served::states(json!({"open_calendar": {"events": events}}), variation)
}

#[test]
fn the_shop_totals_each_currency_and_keeps_its_search() {
    let cart = json!([{"name": "Sandwich platter", "price": "€12,50", "quantity": 3}, "Ink"]);
    let shop = Served::states(json!({"open_shop": {"cart": cart}}), "default");
    let (_, response) = shop.post("/onlineshop?q=mug", "do=add+3");
    assert!(response.contains("location: /onlineshop?q=mug&notice=in-cart"), "{response}");
    let total = ["Total €37,50 + $", "without a price"];
    shop.shows("/onlineshop/cart", &total);
    shop.post("/onlineshop/checkout", "do=order");
    shop.shows("/onlineshop/orders", &[total[0], "3 × Sandwich platter €12,50 each"]);
}

#[test]
fn maps_gives_directions_and_saves_a_place_once() {
    let state = json!({"active_route": {"destination": "Airport", "eta": "25 min"}, "saved_places": [{"name": "Gym", "note": "locker 4"}]});
    let maps = Served::states(json!({"open_maps": state}), "default");
    let there = maps.shows("/maps/directions?from=Gym&to=Bakery", &["Gym Start Go ", "Bakery Destination"]);
    let length = there.split("Route ").nth(1).unwrap().split(" · ").next().unwrap();
    maps.shows("/maps/directions?from=Bakery&to=Gym", &[length]);
    maps.shows("/maps/directions?to=airport", &["ETA 25 min"]);
    maps.sends("/maps/save", &[("do", "save"), ("name", "gym"), ("address", "2 Quay Road")]);
    maps.sends("/maps/save", &[("do", "save"), ("name", "Gym"), ("address", "9 Hill Street")]);
    maps.shows("/maps", &["Gym 2 Quay Road", "locker 4", "Gym 9 Hill Street"]);
    assert_eq!(maps.get("/maps").1.matches("place saved").count(), 2);
}

#[test]
fn the_editor_refuses_a_path_without_a_name() {
    let editor = Served::states(json!({"open_code_editor": {"files": [{"path": "a.md", "content": ""}]}}), "default");
    for path in ["/", "docs/", "a//b", "a/../b", " / "] {
        for action in ["create", "rename 1"] {
            assert_eq!(editor.sends("/codeeditor/1/rename", &[("do", action), ("path", path)]).0, 422, "{path}");
        }
    }
    assert!(
        editor
            .sends("/codeeditor/1/rename", &[("do", "rename 1"), ("path", "./docs/b.md")])
            .1
            .contains("notice=renamed")
    );
}

#[test]
fn calendar_reads_times_and_dates_as_they_are_meant() {
    let app = calendar(json!([]), "default");
    let edit = |date, start, end| {
        app.sends("/calendar/1/edit", &[("title", "Review"), ("date", date), ("start", start), ("end", end)])
    };
    edit("2026-05-12", "4:30", "5:30");
    app.shows("/calendar/1", &["4:30 PM – 5:30 PM"]);
    assert!(edit("2026-05-12", "10:00", "9:30").1.contains("ends before it starts"));
    assert!(edit("Friday May 14", "", "").1.contains("another day of the week"));
    for (date, start, shown) in [
        ("Donnerstag", "", "May 14"),
        ("周五", "下午3点", "May 15, 2026 · 3:00 PM"),
        ("5月20日 上午9点半", "", "May 20"),
    ] {
        assert_eq!(edit(date, start, "").0, 303, "{date}");
        app.shows("/calendar/1", &[shown]);
    }
}

#[test]
fn calendar_finds_events_by_day_and_lists_a_long_one_under_each() {
    let more = json!([{"title": "Offsite", "start": "2026-05-13", "end": "2026-05-15"}, {"title": "Dentist", "start": "2026-05-01T13:00"}]);
    let app = calendar(more, "default");
    for (query, expected) in [
        ("", [1, 3, 1]),
        ("Tuesday", [1, 0, 0]),
        ("May+13", [0, 1, 0]),
        ("May+1", [0, 0, 1]),
        ("offsite+friday", [0, 1, 0]),
    ] {
        let shown = app.shows(&format!("/calendar?q={query}"), &[]);
        assert_eq!(["Review", "Offsite", "Dentist"].map(|title| shown.matches(title).count()), expected, "{query}");
    }
}

#[test]
fn a_sent_message_is_stamped_in_the_interfaces_language() {
    let app = Served::states(json!({"open_messenger": {"threads": [{"contact": "Nora", "messages": []}]}}), "de");
    app.post("/messages/1", "text=Hallo");
    assert!(!app.shows("/messages/1", &["ich · 09:30"]).contains("AM"));
}

#[test]
fn a_button_on_an_old_page_cannot_delete_a_newer_task() {
    let todo = Served::states(json!({"open_todo": {"items": ["Temp A"]}}), "default");
    todo.post("/todo", "do=delete+1");
    todo.post("/todo", "text=Newer");
    assert_eq!(todo.post("/todo", "do=delete+1").0, 422);
    todo.shows("/todo", &["Newer"]);
}
