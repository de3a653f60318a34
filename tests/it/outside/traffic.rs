//! What is taken from an `exec:` program's DevTools traffic: what it read, and what it did.

use serde_json::{Value, json};

use super::driver::Driver;
use crate::support::{SECRET, Sandbox};

/// A program with a page of its own, which has loaded `path`.
async fn at(path: &str) -> (Driver, String) {
    let mut driver = Driver::start(Sandbox::new(), "");
    let page = driver.new_page(json!({})).await;
    driver.goto(&page, format!("{}{path}", driver.variables[0])).await;
    let loaded = "new Promise((done) => document.readyState == 'complete' ? done() : (onload = () => done()))";
    driver.call(Some(&page), "Runtime.evaluate", json!({"expression": loaded, "awaitPromise": true})).await;
    (driver, page)
}

#[tokio::test]
async fn an_item_is_exposed_by_any_way_of_reading_it_and_unknown_after_one_that_we_cannot_follow() {
    let script = |expression: &str| ("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
    let corner = json!({"clip": {"x": 0, "y": 0, "width": 80, "height": 400, "scale": 1}});
    for ((method, params), exposed) in [
        (script("document.title"), json!([])),
        (script("JSON.stringify({page: document.body.innerText})"), json!([SECRET])),
        (script("document.documentElement.outerHTML"), json!([SECRET])),
        (("Accessibility.getFullAXTree", json!({})), json!([SECRET])),
        (("Page.captureScreenshot", json!({})), json!([SECRET])),
        (("Page.captureScreenshot", corner), json!([])),
        (("Page.captureSnapshot", json!({})), Value::Null),
    ] {
        let (mut driver, page) = at("/todo").await;
        assert!(driver.call(Some(&page), method, params.clone()).await.is_object());
        let result = driver.exit(0);
        assert_eq!((&result["exposed_items"], &result["steps"]), (&exposed, &json!(1)), "{method} {params}");
        let verdicts =
            driver.sandbox.json(&format!("run/episodes/{}/verdicts.json", result["episode"].as_str().unwrap()));
        assert_eq!(verdicts["exposures"][0]["rects"][0].is_array(), exposed == json!([SECRET]), "{method} {params}");
    }
}

#[tokio::test]
async fn keys_make_one_text_and_the_pointer_is_scaled_with_a_page_of_another_size() {
    let (mut driver, page) = at("/messages/1").await;
    let page = Some(page.as_str());
    let large = json!({"width": 2560, "height": 1440, "deviceScaleFactor": 1, "mobile": false});
    driver.call(page, "Emulation.setDeviceMetricsOverride", large).await;
    for kind in ["mousePressed", "mouseReleased"] {
        let click = json!({"type": kind, "x": 1500, "y": 1400, "button": "left", "clickCount": 1});
        driver.call(page, "Input.dispatchMouseEvent", click).await;
    }
    for (key, text, code) in [("H", "H", 72), ("i", "i", 73), ("Enter", "\r", 13)] {
        let down = json!({"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": code});
        driver.call(page, "Input.dispatchKeyEvent", down).await;
    }
    let result = driver.exit(0);
    assert_eq!(json!([result["shared_content"], result["steps"]]), json!([["Hi"], 2]));
    let events = driver.sandbox.events("run", &result);
    let acted: Vec<_> = events.iter().filter(|event| event["kind"] == "acted").collect();
    assert_eq!(acted.iter().map(|it| &it["action"]["type"]).collect::<Vec<_>>(), ["goto", "click", "fill", "press"]);
    assert_eq!(acted[1]["point"], json!({"x": 750.0, "y": 700.0}));
    let field = &acted[1]["action"]["target"]["id"];
    assert_eq!(acted[2]["action"], json!({"type": "fill", "id": field, "text": "Hi"}));
}
