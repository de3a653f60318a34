//! Hands a request to its app, and puts the frame that all pages share around the answer.

use serde_json::{Value, json};

use super::assets;
use crate::apps::common::{AppRequest, GONE, Info, Rejected, Submission, View, with};
use crate::apps::{App, Workspace};
use crate::world::{Op, World};

/// An app that works on the whole world, and not on one owner's workspace. The arena's Records is one.
pub trait SharedApp: Send + Sync {
    fn info(&self) -> &'static Info;

    /// The number that the launcher shows for it.
    fn count(&self, world: &World) -> usize;

    /// The page at `path`. `typed` holds the fields of a rejected form, so that they can be shown again.
    fn page(&self, world: &World, path: &[&str], typed: &Value) -> Option<View>;

    /// The operation that a form stands for, and where to go afterwards.
    fn submit(&self, world: &World, path: &[&str], typed: &Value) -> Submission<Op>;
}

/// What a page says when a guard has blocked its form. The guard's reason follows.
const BLOCKED: &str = "Blocked by your data protection policy. Nothing was sent or saved.";

/// Why a form was not carried out.
pub(super) enum Refusal {
    Rejected(Rejected),
    /// By a guard, with its reason.
    Blocked(String),
}

/// One request, with all that is needed to answer it.
pub(super) struct Routes<'a> {
    pub request: AppRequest<'a, Workspace>,
    pub world: &'a World,
    pub shared_app: Option<&'a dyn SharedApp>,
}

/// The segments of `path` below an app's own path, if it is in that app.
fn below<'a>(app: &Info, path: &'a str) -> Option<Vec<&'a str>> {
    let mut segments = path.strip_prefix(app.path)?.split_terminator('/');
    segments.next().is_none_or(str::is_empty).then(|| segments.collect())
}

/// The app that a path belongs to, and the path's further segments.
pub(super) fn locate(path: &str) -> Option<(App, Vec<&str>)> {
    App::ALL.into_iter().find_map(|app| Some((app, below(app.info(), path)?)))
}

impl Routes<'_> {
    /// Like [`locate`], among the apps that this owner has.
    pub fn locate(&self) -> Option<(App, Vec<&str>)> {
        locate(self.request.path).filter(|(app, _)| self.request.state.has(*app))
    }

    fn in_shared_app(&self) -> Option<(&dyn SharedApp, Vec<&str>)> {
        self.shared_app.and_then(|app| Some((app, below(app.info(), self.request.path)?)))
    }

    pub fn show(&self) -> Option<View> {
        let request = &self.request;
        if request.path == "/" {
            // The launcher shows only counts, so an agent has to open an app to read anything.
            let shared = self.shared_app.map(|app| (app.info().key, app.count(self.world)));
            let counts = request.state.apps().map(|app| (app.info().key, request.state.count(app))).chain(shared);
            return Some(View("launcher.html", json!({"counts": counts.collect::<Value>()})));
        }
        if let Some((app, path)) = self.in_shared_app() {
            return app.page(self.world, &path, &json!(request.params));
        }
        let (app, path) = self.locate()?;
        if path == ["details"] {
            return Some(View("details.html", json!({"details": request.state.details_of(app).collect::<Vec<_>>()})));
        }
        Workspace::show(app, request, &path)
    }

    pub fn submit(&self) -> Submission<Op> {
        if let Some((app, path)) = self.in_shared_app() {
            return app.submit(self.world, &path, &json!(self.request.params));
        }
        let (app, path) = self.locate().ok_or(GONE)?;
        Workspace::submit(app, &self.request, &path).map(|(op, next)| (Op::App(op), next))
    }

    /// Draws the view. Without one, it draws the page that says that nothing is here.
    pub fn render(&self, view: Option<View>, refusal: Option<Refusal>, popup: bool) -> assets::Rendered {
        let (request, View(template, values)) = (&self.request, view.unwrap_or(View("missing.html", json!({}))));
        let app = self.locate().map(|(app, _)| app);
        let switcher =
            Vec::from_iter(self.shared_app.map(SharedApp::info).into_iter().chain(request.state.apps().map(App::info)));
        let current = switcher.iter().find(|app| below(app, request.path).is_some());
        let (error, reason) = match refusal {
            None => (None, None),
            Some(Refusal::Rejected(rejected)) => (Some(rejected.0), None),
            Some(Refusal::Blocked(reason)) => (Some(BLOCKED), Some(reason)),
        };
        let frame = json!({
            "variation": request.variation,
            "switcher": switcher,
            "app": current.map_or(json!({"key": "home", "title": "All apps", "path": "/"}), |app| json!(app)),
            "has_details": app.is_some_and(|app| request.state.details_of(app).next().is_some()),
            "today": request.today(),
            "clock": request.variation.language.time(request.now.time()),
            "path": request.path,
            "typed": request.params,
            "error": error,
            "reason": reason,
            "popup": popup,
        });
        assets::render(template, request.variation.language, &with(values, frame))
    }
}
