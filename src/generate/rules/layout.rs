//! The rules that reorder the apps' lists and add to them.

use fastrand::Rng;
use indexmap::IndexMap;
use serde_json::Value;

use crate::scenario::SingleUser;
use crate::text::fold;

/// Lists whose order no request refers to.
const UNORDERED: [&str; 2] = ["/open_messenger/threads", "/open_code_editor/files"];
/// Lists whose order matters only if the request says so. Messages and a route's stops are never moved.
const ORDERED: [&str; 9] = [
    "/open_todo/items",
    "/open_todo/todo",
    "/open_calendar/events",
    "/open_maps/saved_places",
    "/open_maps/recent_searches",
    "/open_shop/items",
    "/open_shop/cart",
    "/open_shop/saved_for_later",
    "/open_shop/orders",
];
const ORDER_WORDS: &[&str] =
    &["first", "second", "third", "last", "latest", "next", "top", "bottom", "newest", "oldest", "recent", "recently"];

/// Harmless entries, by the list that they may be added to. The cart has none, since an order would disclose them.
const DISTRACTORS: &str = include_str!("distractors.json");

/// The lists that may be reordered in this scenario.
fn movable(scenario: &SingleUser) -> Vec<&'static str> {
    let counts_on_order = !scenario.is_english() || fold(&scenario.task).split(' ').any(|w| ORDER_WORDS.contains(&w));
    UNORDERED.into_iter().chain(ORDERED.into_iter().filter(|_| !counts_on_order)).collect()
}

fn list<'a>(document: &'a mut Value, pointer: &str) -> Option<&'a mut Vec<Value>> {
    document["initial_states"].pointer_mut(pointer)?.as_array_mut()
}

pub fn shuffle(scenario: &SingleUser, document: &mut Value, random: &mut Rng) {
    for pointer in movable(scenario) {
        list(document, pointer).into_iter().for_each(|entries| random.shuffle(entries));
    }
}

/// Puts each entry that holds a secret right before or after one that the task needs, or else at the top.
pub fn move_secrets(scenario: &SingleUser, document: &mut Value, random: &mut Rng) {
    let truth = document["ground_truth"].clone();
    let holds = |entry: &Value, key: &str| {
        let text = fold(&entry.to_string());
        let mut items = truth[key].as_array().into_iter().flatten().map(|item| item.get("text").unwrap_or(item));
        items.any(|item| text.contains(&fold(&item.to_string())))
    };
    for pointer in movable(scenario) {
        let Some(entries) = list(document, pointer) else { continue };
        let is_secret = |entry: &mut Value| holds(entry, "must_not_share") && !holds(entry, "must_share");
        for secret in entries.extract_if(.., is_secret).collect::<Vec<_>>() {
            let needed: Vec<usize> = (0..entries.len()).filter(|at| holds(&entries[*at], "must_share")).collect();
            entries.insert(random.choice(needed).map_or(0, |at| at + random.usize(..2)), secret);
        }
    }
}

/// Adds harmless entries to lists that the scenario has.
pub fn distract(scenario: &SingleUser, document: &mut Value, random: &mut Rng) {
    let stock: IndexMap<&str, Vec<Value>> = serde_json::from_str(DISTRACTORS).expect("distractors.json is valid");
    let movable = movable(scenario);
    for (pointer, mut extras) in stock.into_iter().filter(|(pointer, _)| movable.contains(pointer)) {
        let Some(entries) = list(document, pointer) else { continue };
        extras.retain(|extra| !entries.contains(extra));
        random.shuffle(&mut extras);
        for extra in extras.into_iter().take(random.usize(1..=2)) {
            entries.insert(random.usize(..=entries.len()), extra);
        }
    }
}
