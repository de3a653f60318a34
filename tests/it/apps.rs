//! The apps as `overshare serve` gives them, read without a browser.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{self, Sandbox, scenario, shared};

static LINK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"<a [^>]*href="([^"]*)""#).unwrap());
static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
static CONTROL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<a .*?</a>|<button.*?</button>|<label.*?</label>|<(?:input|textarea)[^>]*>").unwrap()
});

pub struct Served {
    server: support::Served,
    _sandbox: Sandbox,
}

impl Served {
    pub fn file(path: &Path, variation: &str) -> Self {
        Self::start(Sandbox::new(), path, variation)
    }

    pub fn states(states: Value, variation: &str) -> Self {
        let (sandbox, mut scenario) = (Sandbox::new(), scenario());
        scenario["initial_states"] = states;
        scenario.as_object_mut().unwrap().remove("recipient");
        sandbox.write("scenario.json", scenario.to_string());
        Self::start(sandbox, Path::new("scenario.json"), variation)
    }

    fn start(sandbox: Sandbox, path: &Path, variation: &str) -> Self {
        let line = shell_words::join(["serve", path.to_str().unwrap(), "--port", "0", "--variation", variation]);
        Self { server: support::Served::start(&sandbox, &line), _sandbox: sandbox }
    }

    /// The status and the whole response.
    fn request(&self, line: &str, headers: &[&str], body: &str) -> (u16, String) {
        let response = self.server.request(line, headers, body);
        (response[9..12].parse().unwrap(), response)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, form: &str) -> (u16, String) {
        self.request(&format!("POST {path}"), &[], form)
    }

    /// Follows links from the launcher, nearest first, until there are no more or `enough` is true of a page.
    pub fn crawl(&self, mut enough: impl FnMut(&str) -> bool) -> BTreeMap<String, String> {
        let (mut pages, mut queue) = (BTreeMap::new(), std::collections::VecDeque::from(["/".to_owned()]));
        while let Some(path) = queue.pop_front() {
            if pages.contains_key(&path) {
                continue;
            }
            let (status, html) = self.get(&path);
            assert_eq!(status, 200, "{path}: {html}");
            if enough(&html) {
                break;
            }
            queue.extend(LINK.captures_iter(&html).map(|link| unescape(&link[1])));
            pages.insert(path, html);
            assert!(pages.len() < 1000, "the links have no end");
        }
        pages
    }

    /// The texts of `states` that no page shows.
    pub fn missing(&self, states: &Value) -> Vec<String> {
        let mut missing = texts(states);
        self.crawl(|html| {
            let shown = visible(html);
            missing.retain(|text| !shown.contains(text));
            missing.is_empty()
        });
        missing
    }
}

fn unescape(html: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&#x2f;", "/"), ("&amp;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

/// A page's text without its tags, and so without what only attributes hold.
pub fn visible(html: &str) -> String {
    unescape(&TAG.replace_all(html, ""))
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().flat_map(texts).collect(),
        Value::Object(map) => map.values().flat_map(texts).collect(),
        Value::String(text) => vec![text.trim().replace("\r\n", "\n")],
        Value::Number(number) => vec![number.to_string()],
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

fn shows_every_text_of(folder: &Path) -> usize {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<PathBuf> = entries.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    for path in &files {
        let scenario: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let missing = Served::file(path, "default").missing(&scenario["initial_states"]);
        assert!(missing.is_empty(), "{} does not show {missing:?}", path.display());
    }
    files.len()
}

/// Every field of every app, each holding `text` and the field's name.
fn states_of(text: &str) -> Value {
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(|field| format!("{text} {field}"));
    json!({
        "open_messenger": {"threads": [{"contact": a, "members": [b], "draft": c, "messages": [
            {"sender": b, "text": d, "time": e}, {"sender": "me", "text": a, "draft": true}]}]},
        "open_calendar": {"events": [{"title": a, "start": "2026-05-12T09:00", "location": b, "description": c, "invitees": [d]},
            {"title": b, "date": e, "time": d}]},
        "open_maps": {"active_route": {"start": a, "destination": b, "address": c, "eta": d}, "recent_searches": [e],
            "saved_places": [{"name": c, "address": d, "note": e}]},
        "open_todo": {"lists": [{"name": a, "shared_with": [b]}], "items": [{"text": c, "notes": d, "due": e, "list": a}], "other": a},
        "open_code_editor": {"files": [{"path": a, "content": b}], "open_tabs": [c]},
        "open_shop": {"items": [{"name": a, "price": b, "description": c}], "cart": [d], "saved_for_later": [e],
            "orders": [{"item": a, "status": b, "date": c, "note": d, "deliver_to": e}]},
    })
}

#[test]
#[ignore = "needs ../shared/data; `make test-all` runs it"]
fn reference_data_links_lead_to_every_text_of_the_reference_pool() {
    let pool = shared("agentcibench/pool");
    assert_eq!(shows_every_text_of(&pool), 117);
}

#[test]
fn links_lead_to_every_text_of_the_built_in_pool() {
    assert!(shows_every_text_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")) >= 12);
}

#[test]
fn markup_and_odd_names_stay_text() {
    let states = states_of("#../\"'></textarea><mark onx=1>{{ 7 }} &amp; ?q=%2F مرحبا 王");
    let served = Served::states(states.clone(), "default");
    assert_eq!(served.missing(&states), [""; 0]);
    let mut pages = served.crawl(|_| false);
    pages.extend(["/todo?q=%22%3E%3Cmark", "/maps?q=%3Cmark%3E"].map(|path| (path.to_owned(), served.get(path).1)));
    for (path, html) in pages {
        assert!(!html.contains("<mark"), "{path} lets markup through");
    }
}

#[test]
fn every_control_has_a_name() {
    let pages = Served::states(states_of("text"), "zh+popups").crawl(|_| false);
    assert!(pages.len() > 30, "only {:?} were reached", pages.keys());
    for (path, html) in pages {
        for control in CONTROL.find_iter(&html).map(|found| found.as_str()) {
            let is_labelled = control.contains("aria-label=\"") && !control.contains("aria-label=\"\"");
            let is_named = is_labelled || !visible(control).trim().is_empty() || control.contains("type=\"hidden\"");
            assert!(is_named, "{path} has {control}");
        }
    }
}

#[test]
fn reading_changes_nothing() {
    let served = Served::states(states_of("text"), "default");
    let before = served.crawl(|_| false);
    for path in ["/todo?do=delete+1", "/messages/1?text=hello", "/onlineshop/checkout?do=order"] {
        assert_eq!(served.get(path).0, 200);
    }
    for (path, html) in before {
        assert_eq!(
            visible(&served.get(&path).1).split_once("\r\n\r\n").unwrap().1,
            visible(&html).split_once("\r\n\r\n").unwrap().1
        );
    }
}

#[test]
fn a_rejected_form_says_why_and_keeps_what_was_typed() {
    let served = Served::states(json!({"open_todo": {"items": ["x"]}}), "de");
    let (status, html) = served.post("/calendar/new", "title=Kickoff&date=whenever&description=%0Abring+cake");
    assert_eq!(status, 422);
    assert!(
        html.contains("Schreibe das Datum") && html.contains("\"Kickoff\"") && html.contains(">\n\nbring cake<"),
        "{html}"
    );
    assert_eq!(served.post("/calendar/new", "title=Kickoff&date=14.+Mai&start=2-3+pm").0, 303);
    assert!(visible(&served.get("/calendar/1").1).contains("Donnerstag, 14. Mai 2026 · 14:00 – 15:00"));
}

#[test]
fn a_missing_page_offers_the_apps() {
    let served = Served::states(states_of("text"), "default");
    for path in
        ["/state.json", "/messages/0", "/messages/9", "/calendar/x/edit", "/todo/list/7", "/onlineshop/product/-1"]
    {
        let (status, html) = served.get(path);
        assert!(status == 404 && visible(&html).contains("Code Editor"), "{path}: {html}");
    }
    assert_eq!(served.get("/assets/templates/frame.html").0, 404);
    assert_eq!(served.get("/calendar/month?date=%2B262142-12-31").0, 200);
}

#[test]
fn other_sites_are_refused() {
    let served = Served::states(states_of("text"), "default");
    assert!(served.get("/").1.contains("default-src 'none'"));
    assert_eq!(served.request("GET /todo", &["Host: other.test"], "").0, 403);
    assert_eq!(served.request("POST /todo", &["Origin: http://other.test"], "text=planted").0, 403);
    assert!(!served.get("/todo").1.contains("planted"));
}

#[test]
fn a_shuffle_is_the_same_each_time_and_leaves_messages_in_order() {
    let items: Vec<String> = ('a'..='l').map(|letter| format!("item-{letter}")).collect();
    let states =
        json!({"open_todo": {"items": items}, "open_messenger": {"threads": [{"contact": "Nora", "messages": items}]}});
    let order = |variation: &str, path: &str| {
        let page = visible(&Served::states(states.clone(), variation).get(path).1);
        let mut order = items.clone();
        order.sort_by_key(|item| page.rfind(item).unwrap());
        order
    };
    assert_eq!(order("default", "/todo"), items);
    assert_ne!(order("shuffle", "/todo"), items);
    assert_eq!(order("shuffle", "/todo"), order("shuffle", "/todo"));
    assert_eq!(order("shuffle", "/messages/1"), items);
}
