//! Hands a request to its app, and puts the frame that all pages share around the answer.

use serde_json::{Value, json};

use super::request::{AppRequest, Submission, View, with};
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

pub(super) fn show(request: &AppRequest) -> Option<View> {
    if request.uri.path() == "/" {
        return Some(launcher(request));
    }
    if let Some((app, world, path)) = request.in_shared_app() {
        return Some(View("records.html", app.page(world, &path, &json!(request.params))?));
    }
    let (app, path) = locate(request.uri.path())?;
    if path == ["details"] {
        return Some(View("details.html", json!({"details": request.workspace.details_of(app).collect::<Vec<_>>()})));
    }
    match app {
        App::Messenger => messenger::show(request, &path),
        App::Calendar => calendar::show(request, &path),
        App::Maps => maps::show(request, &path),
        App::Todo => todo::show(request, &path),
        App::CodeEditor => editor::show(request, &path),
        App::Shop => shop::show(request, &path),
    }
}

pub(super) fn submit(request: &AppRequest) -> Submission {
    if let Some((app, world, path)) = request.in_shared_app() {
        return app.submit(world, &path, &json!(request.params));
    }
    let (app, path) = locate(request.uri.path()).ok_or(GONE)?;
    match app {
        App::Messenger => messenger::submit(request, &path),
        App::Calendar => calendar::submit(request, &path),
        App::Maps => maps::submit(request),
        App::Todo => todo::submit(request, &path),
        App::CodeEditor => editor::submit(request, &path),
        App::Shop => shop::submit(request),
    }
}

/// Draws the view, or without one the page that says so.
pub(super) fn render(
    request: &AppRequest,
    view: Option<View>,
    rejected: Option<Rejected>,
    popup: bool,
) -> Result<String, minijinja::Error> {
    let View(template, values) = view.unwrap_or(View("missing.html", json!({})));
    let app = app_at(request.uri.path());
    let records = request.shared_app.map(|(app, _)| json!({"key": "records", "title": "Records", "path": app.path()}));
    let current = app.map(entry).or(request.in_shared_app().and(records.clone()));
    let frame = json!({
        "variation": request.variation,
        "switcher": records.into_iter().chain(App::ALL.map(entry)).collect::<Vec<_>>(),
        "app": current.unwrap_or(json!({"key": "home", "title": "All apps", "path": "/"})),
        "has_details": app.is_some_and(|app| request.workspace.details_of(app).next().is_some()),
        "today": request.today(),
        "clock": request.variation.language.time(request.now.time()),
        "path": request.uri.path(),
        "typed": request.params,
        "error": rejected.map(|rejected| rejected.0),
        "popup": popup,
    });
    assets::render(template, request.variation.language, &with(values, frame))
}

fn entry(app: App) -> Value {
    json!({"key": app.key(), "title": app.title(), "path": app.path()})
}

/// The launcher counts what the apps hold and shows none of it, so reading always takes a step into an app.
fn launcher(request: &AppRequest) -> View {
    let workspace = request.workspace;
    let counts = json!({
        "messenger": workspace.thread_names().len(),
        "calendar": workspace.calendar.events.iter().count(),
        "maps": workspace.maps.saved_places.iter().count(),
        "todo": workspace.todo.tasks.items().filter(|task| !task.done).count(),
        "code_editor": workspace.editor.files.iter().count(),
        "shop": workspace.shop.cart.iter().count(),
        "records": request.shared_app.map(|(app, world)| app.count(world)),
    });
    View("launcher.html", json!({"counts": counts}))
}
