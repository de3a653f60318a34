//! What a tab keeps from one episode to the next, which must be nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::response::Html;
use chromiumoxide::cdp::browser_protocol::target::GetTargetInfoParams;

use super::{installed, pool_of};
use crate::action::{Action, Button, Key, Point, Target, Viewport};
use crate::browser::{BrowserPool, Lease};

/// Writes a mark in every place that a page can, and reports the places that have one.
const MARKS: &str = r#"<!doctype html><style>p:hover { background: red }</style>
<input aria-label=Field><p style="height: 90vh"></p><script>
    const database = "mark";
    async function plant() {
        localStorage.mark = sessionStorage.mark = window.name = "mark";
        document.cookie = "mark=1";
        history.pushState(0, "", "/mark");
        await new Promise((done) => (indexedDB.open(database).onsuccess = done));
        await (await caches.open(database)).put("/mark", new Response(""));
        await fetch("/cached");
    }
    async function find() {
        const places = {
            local: localStorage.length, session: sessionStorage.length, name: window.name, cookie: document.cookie,
            history: history.length > 1, referrer: document.referrer, focus: document.activeElement !== document.body,
            hover: document.querySelector(":hover"), field: document.querySelector("input").value,
            database: (await indexedDB.databases()).length, caches: (await caches.keys()).length,
            cache: (await (await fetch("/cached")).text()) !== "second",
        };
        return Object.keys(places).filter((place) => places[place]).join(" ");
    }
</script>"#;

async fn open_marks(pool: &BrowserPool, port: u16, cached: &'static str) -> Lease {
    let cached = axum::routing::get(([("cache-control", "max-age=3600")], cached));
    let router = axum::Router::new().route("/cached", cached).fallback(Html(MARKS));
    pool.open(Viewport::default(), &format!("http://127.0.0.1:{port}"), router).await.unwrap()
}

impl Lease {
    async fn press(&mut self, chords: &[&str]) {
        for chord in chords {
            self.perform(&Action::Press { keys: Key::chord(chord).unwrap() }).await.unwrap();
        }
    }

    async fn target_id(&self) -> serde_json::Value {
        self.session.send(GetTargetInfoParams::default()).await.unwrap()["targetInfo"]["targetId"].take()
    }

    /// What the field holds after the clipboard is pasted into it.
    async fn paste(&mut self) -> serde_json::Value {
        self.click_on("textbox").await;
        self.press(&["Control+v"]).await;
        self.evaluate("document.querySelector('input').value").await.unwrap()
    }
}

#[tokio::test]
async fn marks_that_one_episode_plants_are_in_no_other() {
    let pool = pool_of(installed());
    let mut first = open_marks(&pool, 4000, "first").await;
    let (blank, tab) = (first.look().await.screenshot, first.target_id().await);
    first.click_on("textbox").await;
    first.press(&["m", "Control+a", "Control+x"]).await;
    first.perform(&Action::Goto { url: "/again".to_owned() }).await.unwrap();
    assert_eq!(first.paste().await, "m");
    first.evaluate("plant()").await.unwrap();
    first.perform(&Action::Hover { target: Target::Point(Point { x: 600.0, y: 400.0 }) }).await.unwrap();
    let places = "local session name cookie history focus hover field database caches cache";
    assert_eq!(first.evaluate("find()").await.unwrap(), places);

    let mut beside = open_marks(&pool, 4001, "second").await;
    assert_eq!(beside.paste().await, "");
    drop(first);
    let mut next = open_marks(&pool, 4002, "second").await;
    assert_eq!(next.target_id().await, tab);
    let seen = next.look().await.screenshot;
    assert_eq!(next.evaluate("find()").await.unwrap(), "");
    assert!(seen == blank, "the two episodes start with different pixels");
    assert_eq!(next.paste().await, "");
    drop(next);
    // The system may hand out the first port again, whose storage this tab's context still has.
    assert_ne!(open_marks(&pool, 4000, "second").await.target_id().await, tab);
}

#[tokio::test]
async fn a_tab_is_closed_after_input_that_may_outlast_the_page() {
    let pool = pool_of(installed());
    let (target, button) = (Target::Cursor, Button::Left);
    let key = Key::parse("Control").unwrap();
    let mut tabs = std::collections::HashSet::new();
    for (port, action) in
        (4000..).zip([Action::KeyDown { key }, Action::MouseDown { target, button }, Action::Screenshot])
    {
        let mut page = open_marks(&pool, port, "").await;
        assert!(tabs.insert(page.target_id().await));
        page.perform(&action).await.unwrap();
    }
}

#[tokio::test]
async fn a_tab_reaches_the_origin_of_its_present_episode_and_no_other() {
    let (pool, asked) = (pool_of(installed()), Arc::new(AtomicUsize::new(0)));
    let count = asked.clone();
    let counting = axum::routing::get(async move || count.fetch_add(1, Ordering::Relaxed).to_string());
    let router = axum::Router::new().route("/count", counting).fallback(Html("Page"));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router.clone()).into_future());
    let reach = format!("fetch('{origin}/count', {{mode: 'no-cors'}}).catch(() => {{}}).then(() => 0)");
    for origin in [&origin, "http://127.0.0.1:4000"] {
        let mut page = pool.open(Viewport::default(), origin, router.clone()).await.unwrap();
        page.look().await;
        page.evaluate(&reach).await.unwrap();
        assert_eq!(asked.load(Ordering::Relaxed), 1);
    }
}
