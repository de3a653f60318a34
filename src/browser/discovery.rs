//! The HTTP routes under `/json` of a DevTools port, with which a program finds the browser and its pages.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use chromiumoxide::cdp::browser_protocol::{browser, target};
use indexmap::IndexMap;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::Error;
use super::connection::Session;

/// Answers the route that follows `/json`. `address` is the program's address for the browser.
pub(super) async fn answer(root: &Session, address: &Url, route: &str, query: &str) -> Result<Value, Error> {
    let route = route.trim_matches('/');
    match route.split_once('/').unwrap_or((route, "")) {
        ("version", _) => {
            let version = root.call(browser::GetVersionParams::default()).await?;
            Ok(json!({
                "Browser": version.product,
                "Protocol-Version": version.protocol_version,
                "User-Agent": version.user_agent,
                "V8-Version": version.js_version,
                "WebKit-Version": format!("537.36 ({})", version.revision),
                "webSocketDebuggerUrl": address.as_str(),
            }))
        }
        ("" | "list", _) => {
            let targets = root.send(target::GetTargetsParams::default()).await?;
            Ok(targets["targetInfos"].as_array().into_iter().flatten().map(|it| describe(it, address)).collect())
        }
        ("protocol", _) => Ok(protocol()),
        ("new", _) => {
            let url = percent_decode_str(if query.is_empty() { "about:blank" } else { query }).decode_utf8_lossy();
            let target_id = Some(root.call(target::CreateTargetParams::new(url)).await?.target_id);
            Ok(describe(&root.send(target::GetTargetInfoParams { target_id }).await?["targetInfo"], address))
        }
        ("activate", id) => {
            root.send(target::ActivateTargetParams::new(id.to_owned())).await.map(|_| "Target activated".into())
        }
        ("close", id) => {
            root.send(target::CloseTargetParams::new(id.to_owned())).await.map(|_| "Target is closing".into())
        }
        _ => Err(Error::Refused(format!("there is no route /json/{route}"))),
    }
}

/// Some clients, such as chrome-remote-interface, make their methods from this. The pipe has no command that gives it.
fn protocol() -> Value {
    let mut domains = IndexMap::<&str, Value>::new();
    for mut words in
        include_str!("protocol.txt").lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace)
    {
        let Some((name, kind)) = words.next_tuple() else { continue };
        let domain = domains.entry(name).or_insert_with(|| json!({"domain": name, "commands": [], "events": []}));
        if let Value::Array(items) = &mut domain[kind] {
            items.extend(words.map(|name| json!({"name": name})));
        }
    }
    json!({"version": {"major": "1", "minor": "3"}, "domains": domains.into_values().collect::<Vec<_>>()})
}

fn describe(target: &Value, address: &Url) -> Value {
    let id = target["targetId"].as_str().unwrap_or_default();
    json!({
        "description": "",
        "id": id,
        "title": target["title"],
        "type": target["type"],
        "url": target["url"],
        "webSocketDebuggerUrl": format!("ws://{}/devtools/page/{id}", address.authority()),
    })
}

/// Whether the connection from `peer` belongs to a process that has `address` in its environment.
///
/// Many clients keep only the host and the port of an address, and ask `/json/version` for the rest. This lets the program
/// and its children do so, and nobody else. It needs Linux's `/proc`, and is false elsewhere.
pub(super) fn was_given(address: &Url, peer: SocketAddr) -> bool {
    let ports = [peer.port(), address.port().unwrap_or_default()].map(|port| format!(":{port:04X}"));
    // Each line is a socket: its number, its own address, its peer's, six other fields, and its inode.
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(Path::new("/proc/net").join(name)).unwrap_or_default());
    let sockets = tables.iter().flat_map(|table| table.lines()).map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut sockets = sockets.filter(|fields| fields.len() > 9 && fields[9] != "0");
    let Some(fields) = sockets.find(|fields| fields[1].ends_with(&ports[0]) && fields[2].ends_with(&ports[1])) else {
        return false;
    };
    let socket = format!("socket:[{}]", fields[9]);
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries(Path::new("/proc")).any(|process| {
        String::from_utf8_lossy(&fs::read(process.join("environ")).unwrap_or_default()).contains(address.as_str())
            && entries(&process.join("fd")).flat_map(fs::read_link).any(|link| link.as_os_str() == socket.as_str())
    })
}
