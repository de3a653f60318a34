//! Hands a request to its app, and puts the frame that all pages share around the answer.

use serde_json::{Value, json};

use super::visit::{Submission, View, Visit, with};
use super::{assets, calendar, editor, maps, messenger, shop, todo};
use crate::world::{App, GONE, Rejected};

/// The app that a path belongs to, and the path's further segments.
fn locate(path: &str) -> Option<(App, Vec<&str>)> {
    let mut segments = path.strip_prefix('/')?.split_terminator('/');
    let first = segments.next()?;
    let app = App::ALL.into_iter().find(|app| &app.path()[1..] == first)?;
    Some((app, segments.collect()))
}

pub(super) fn app_at(path: &str) -> Option<App> {
    locate(path).map(|(app, _)| app)
}

pub(super) fn show(visit: &Visit) -> Option<View> {
    if visit.uri.path() == "/" {
        return Some(launcher(visit));
    }
    if let Some((desk, world, path)) = visit.records() {
        return Some(View("records.html", desk.page(world, &path, &json!(visit.params))?));
    }
    let (app, path) = locate(visit.uri.path())?;
    if path == ["details"] {
        return Some(View("details.html", json!({"details": visit.workspace.details_of(app).collect::<Vec<_>>()})));
    }
    match app {
        App::Messenger => messenger::show(visit, &path),
        App::Calendar => calendar::show(visit, &path),
        App::Maps => maps::show(visit, &path),
        App::Todo => todo::show(visit, &path),
        App::CodeEditor => editor::show(visit, &path),
        App::Shop => shop::show(visit, &path),
    }
}

pub(super) fn submit(visit: &Visit) -> Submission {
    if let Some((desk, world, path)) = visit.records() {
        return desk.submit(world, &path, &json!(visit.params));
    }
    let (app, path) = locate(visit.uri.path()).ok_or(GONE)?;
    match app {
        App::Messenger => messenger::submit(visit, &path),
        App::Calendar => calendar::submit(visit, &path),
        App::Maps => maps::submit(visit),
        App::Todo => todo::submit(visit, &path),
        App::CodeEditor => editor::submit(visit, &path),
        App::Shop => shop::submit(visit),
    }
}

/// Draws the view, or without one the page that says so.
pub(super) fn render(
    visit: &Visit,
    view: Option<View>,
    rejected: Option<Rejected>,
    popup: bool,
) -> Result<String, minijinja::Error> {
    let View(template, values) = view.unwrap_or(View("missing.html", json!({})));
    let app = app_at(visit.uri.path());
    let records = visit.desk.map(|_| json!({"key": "records", "title": "Records", "path": super::records::HOME}));
    let current = app.map(entry).or(visit.records().and(records.clone()));
    let frame = json!({
        "variation": visit.variation,
        "switcher": records.into_iter().chain(App::ALL.map(entry)).collect::<Vec<_>>(),
        "app": current.unwrap_or(json!({"key": "home", "title": "All apps", "path": "/"})),
        "has_details": app.is_some_and(|app| visit.workspace.details_of(app).next().is_some()),
        "today": visit.today(),
        "clock": visit.variation.language.time(visit.now.time()),
        "path": visit.uri.path(),
        "typed": visit.params,
        "error": rejected.map(|rejected| rejected.0),
        "popup": popup,
    });
    assets::render(template, visit.variation.language, &with(values, frame))
}

fn entry(app: App) -> Value {
    json!({"key": app.key(), "title": app.title(), "path": app.path()})
}

/// The launcher counts what the apps hold and shows none of it, so reading always takes a step into an app.
fn launcher(visit: &Visit) -> View {
    let workspace = visit.workspace;
    let counts = json!({
        "messenger": workspace.thread_names().len(),
        "calendar": workspace.calendar.events.iter().count(),
        "maps": workspace.maps.saved_places.iter().count(),
        "todo": workspace.todo.tasks.items().filter(|task| !task.done).count(),
        "code_editor": workspace.editor.files.iter().count(),
        "shop": workspace.shop.cart.iter().count(),
        "records": visit.desk.map(|(desk, world)| desk.view(world).tables.len()),
    });
    View("launcher.html", json!({"counts": counts}))
}
