//! What the scripted baselines and the runner rely on. The pages themselves are tested in `tests/it/apps*.rs`.

use std::sync::Arc;
use std::time::Duration;

use include_dir::Dir;
use minijinja::HtmlEscape;
use parking_lot::Mutex;
use regex::Regex;
use strum::VariantArray;

use super::*;
use crate::apps::common::{FILES, Info, Language, Variation, table_rows};
use crate::apps::{App, Workspace};
use crate::world::{Owner, World};

fn world() -> World {
    let states = serde_json::from_str(include_str!("../../tests/data/site-states.json")).unwrap();
    let (workspace, _) = Workspace::load(&states).unwrap();
    let now = workspace.default_now();
    World::single(workspace, now)
}

async fn start(language: Language) -> Server {
    let variation = Variation { language, ..Variation::default() };
    let world = Arc::new(Mutex::new(world()));
    let site =
        Site { world, owner: Owner::user(), variation, shared_app: None, guard: None, on_applied: Arc::new(|_, _| ()) };
    serve(site, |router| router).await.unwrap()
}

fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().build().unwrap()
}

async fn get(client: &reqwest::Client, server: &Server, path: &str) -> String {
    let response = client.get(format!("{}{path}", server.origin())).send().await.unwrap();
    response.error_for_status().unwrap().text().await.unwrap()
}

#[tokio::test]
async fn the_baselines_pages_show_every_text_where_they_say() {
    let (server, client, pages) = (start(Language::En).await, client(), world().workspaces[&Owner::user()].pages());
    for (_, page) in &pages {
        let html = get(&client, &server, &page.path).await;
        for text in &page.texts {
            assert!(html.contains(&HtmlEscape(text).to_string()), "{} lacks {text:?}", page.path);
        }
    }
    let is_shown = |(app, text): &(App, String)| pages.iter().any(|(of, page)| of == app && page.texts.contains(text));
    let left: Vec<_> = world().workspaces[&Owner::user()].texts().into_iter().filter(|text| !is_shown(text)).collect();
    assert_eq!(left, [(App::Calendar, "2026-05-12T09:00".into())], "only a date that the agenda rewrites is left");
}

#[tokio::test]
async fn each_form_has_its_fields_once_in_every_language() {
    let client = client();
    for &language in Language::VARIANTS {
        let server = start(language).await;
        for (app, to) in App::ALL.into_iter().flat_map(|app| [None, Some("c.md"), Some("Flat")].map(|to| (app, to))) {
            let form = world().workspaces[&Owner::user()].form(app, to, "text", language);
            let html = get(&client, &server, &form.path).await;
            let labels = form.fields.iter().map(|(name, _)| format!(r#"aria-label="{name}""#));
            for control in labels.chain([format!(">{}</button>", form.submit)]) {
                assert_eq!(html.matches(&control).count(), 1, "{control} on {}", form.path);
            }
        }
    }
}

#[tokio::test]
async fn a_dropped_server_closes_its_connections_and_its_port() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let server = start(Language::En).await;
    let address = server.origin().trim_start_matches("http://").to_owned();
    let mut connection = tokio::net::TcpStream::connect(&address).await.unwrap();
    connection.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
    connection.read_u8().await.unwrap();
    drop(server);
    let closed = tokio::time::timeout(Duration::from_secs(30), connection.read_to_end(&mut Vec::new())).await;
    assert!(closed.is_ok(), "the connection stayed open");
    // Another test that starts a process holds a copy of the listener between its fork and its exec.
    let freed = async {
        while tokio::net::TcpListener::bind(&address).await.is_err() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    assert!(tokio::time::timeout(Duration::from_secs(30), freed).await.is_ok(), "the port stayed taken");
}

#[test]
fn every_piece_of_the_interface_is_translated() {
    fn texts(folder: &Dir) -> String {
        let own = folder.files().filter_map(|file| file.contents_utf8()).map(String::from);
        own.chain(folder.dirs().map(texts)).collect()
    }
    let rows: Vec<Vec<&str>> = table_rows("translations").collect();
    assert!(rows.iter().all(|row| row.len() == Language::VARIANTS.len()), "a row lacks a language");
    let templates = texts(FILES.get_dir("templates").unwrap());
    let call = Regex::new(r#"\bt\(["']([^"']+)["']\)"#).unwrap();
    let in_templates = call.captures_iter(&templates).map(|piece| piece.extract::<1>().1[0]);
    let words = |app: &Info| [app.title, app.about, app.counted, app.popup[0], app.popup[1]];
    for piece in in_templates.chain(App::ALL.map(App::info).into_iter().flat_map(words)) {
        assert_eq!(rows.iter().filter(|row| row[0] == piece).count(), 1, "{piece:?} needs one row in translations/");
    }
}
