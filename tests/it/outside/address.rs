//! The DevTools address of an `exec:` program's browser, which serves only those who were given it.

use chromiumoxide::Connection;
use chromiumoxide::types::CdpJsonEventMessage;
use serde_json::{Value, json};

use super::driver::Driver;
use super::{agent_error, with_script};
use crate::support::Sandbox;

async fn get(address: String) -> reqwest::Response {
    reqwest::Client::builder().no_proxy().build().unwrap().get(address.replace("ws:", "http:")).send().await.unwrap()
}

#[tokio::test]
async fn whoever_knows_only_the_port_gets_nothing_and_is_not_taken_for_the_program() {
    let mut driver = Driver::start(Sandbox::new(), "");
    let (port, secret) = driver.variables[1].split_once("/devtools/browser/").unwrap();
    assert_eq!(secret.len(), 32);
    for path in ["/", "/json", "/json/version", "/json/list", "/json/new", "/devtools/browser/0/json/version"] {
        let answer = get(format!("{port}{path}")).await;
        assert_eq!(answer.status(), 403, "{path}");
        assert!(!answer.text().await.unwrap().contains(secret), "{path}");
    }
    for path in ["/", "/devtools/browser", "/devtools/browser/", "/devtools/browser/0", "/devtools/page/0"] {
        assert!(Connection::<CdpJsonEventMessage>::connect(format!("{port}{path}")).await.is_err(), "{path}");
    }
    assert!(agent_error(&driver.exit(0)).contains("without reaching"));
}

#[test]
fn the_program_itself_can_ask_the_bare_port_for_its_address() {
    let script = r#"port=${OVERSHARE_CDP_URL#ws://}; echo "$OVERSHARE_CDP_URL" > address
        curl -s --noproxy '*' "http://${port%%/*}/json/version/" > version.json"#;
    let sandbox = Sandbox::new();
    sandbox.run(&with_script(&sandbox, "exec", script, "")).exits(0);
    assert_eq!(sandbox.json("version.json")["webSocketDebuggerUrl"], sandbox.read("address").trim());
    assert_eq!(sandbox.first("run", "outcome"), json!(["refused"]));
}

#[tokio::test]
async fn a_page_can_be_found_below_the_address_and_driven_on_a_connection_of_its_own() {
    let mut driver = Driver::start(Sandbox::new(), "");
    let (apps, address) = (driver.variables[0].clone(), driver.variables[1].clone());
    let page: Value = get(format!("{address}/json/new?{apps}/todo")).await.json().await.unwrap();
    let listed: Vec<Value> = get(format!("{address}/json/list")).await.json().await.unwrap();
    assert_eq!(listed.iter().filter(|it| it["id"] == page["id"] && it["type"] == "page").count(), 1);
    let protocol: Value = get(format!("{address}/json/protocol")).await.json().await.unwrap();
    let runtime = protocol["domains"].as_array().unwrap().iter().find(|it| it["domain"] == "Runtime").unwrap();
    assert!(runtime["commands"].as_array().unwrap().contains(&json!({"name": "evaluate"})));

    driver.connect(page["webSocketDebuggerUrl"].as_str().unwrap()).await;
    let sum = json!({"expression": "6 * 7"});
    assert_eq!(driver.call(None, "Runtime.evaluate", sum.clone()).await["result"]["value"], 42);
    get(format!("{address}/json/close/{}", page["id"].as_str().unwrap())).await.error_for_status().unwrap();
    // The connection ends with its page, so a call does not wait forever.
    while !driver.call(None, "Runtime.evaluate", sum.clone()).await.is_null() {}
    assert_eq!(driver.exit(0)["outcome"], "refused");
}
