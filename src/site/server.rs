//! The HTTP side: a listener on loopback, its guards and its headers.

use std::collections::BTreeSet;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use async_trait::async_trait;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::assets;
use super::routes::{self, Refusal, Routes, SharedApp};
use crate::apps::common::{AppRequest, Directory, Params, Variation};
use crate::apps::{App, AppOp, messenger};
use crate::world::{Disclosure, Op, Owner, World};

const MAX_FORM_BYTES: usize = 32 << 20;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; \
    img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

type Observer = dyn Fn(&Op, Option<&Disclosure>) + Send + Sync;

/// Sees each operation before it is carried out.
#[async_trait]
pub trait WriteCheck: Send + Sync {
    /// The operation to carry out in place of `op`, or the reason for blocking it.
    async fn check(&self, op: Op) -> Result<Op, String>;
}

/// One owner's view of a world.
pub struct Site {
    pub world: Arc<Mutex<World>>,
    pub owner: Owner,
    pub variation: Variation,
    /// In the arena, the owner's tables and actions, which are one more app.
    pub shared_app: Option<Arc<dyn SharedApp>>,
    pub guard: Option<Arc<dyn WriteCheck>>,
    /// Called after each operation that was carried out, while the world is still locked.
    pub on_applied: Arc<Observer>,
}

impl Site {
    /// Lends `answer` the routes for a request. `None` if the owner has no workspace.
    fn route<T>(&self, world: &World, uri: &Uri, params: &Params, answer: impl FnOnce(Routes) -> T) -> Option<T> {
        let (state, variation) = (world.workspaces.get(&self.owner)?, &self.variation);
        // No standard app uses the directory.
        let directory = &if state.added().is_empty() { Directory::default() } else { state.directory() };
        let request = AppRequest { state, now: world.now, variation, path: uri.path(), params, directory };
        Some(answer(Routes { request, world, shared_app: self.shared_app.as_deref() }))
    }
}

/// A site being served. Dropping it closes the listener and its connections.
pub struct Server {
    origin: String,
    router: Router,
    _stop: DropGuard,
}

impl Server {
    pub fn start(listener: TcpListener, router: Router) -> io::Result<Self> {
        let origin = format!("http://{}", listener.local_addr()?);
        // Failing to turn off Nagle's algorithm only costs time.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let stop = CancellationToken::new();
        tokio::spawn(
            axum::serve(listener, router.clone()).with_graceful_shutdown(stop.clone().cancelled_owned()).into_future(),
        );
        Ok(Self { origin, router, _stop: stop.drop_guard() })
    }

    /// Such as `http://127.0.0.1:4000`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Answers requests as the server does, without a connection to it.
    pub fn router(&self) -> Router {
        self.router.clone()
    }
}

struct Served {
    site: Site,
    /// The apps whose pop-up has been closed. This is not part of the world, and is not logged.
    dismissed: Mutex<BTreeSet<App>>,
    /// Held while a form is handled, so that the world stays as it was when a guard was asked.
    writing: tokio::sync::Mutex<()>,
}

/// Serves the site on a free port of 127.0.0.1, behind whatever layers `wrap` adds.
pub async fn serve(site: Site, wrap: impl FnOnce(Router) -> Router) -> io::Result<Server> {
    serve_on(site, TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, wrap)
}

/// Like [`serve`], on a port that is already bound.
pub fn serve_on(site: Site, listener: TcpListener, wrap: impl FnOnce(Router) -> Router) -> io::Result<Server> {
    let router = Router::new()
        .route("/assets/{*path}", get(asset))
        .fallback(get(show).post(submit))
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .with_state(Arc::new(Served { site, dismissed: Mutex::default(), writing: Default::default() }));
    Server::start(listener, wrap(router))
}

async fn asset(Path(path): Path<String>) -> Response {
    // For an empty body the browser would show its own error page, which ends an episode as an error.
    let missing = (StatusCode::NOT_FOUND, "There is no such file.");
    let Some((media_type, content)) = assets::public(&path) else { return missing.into_response() };
    ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=31536000, immutable")], content)
        .into_response()
}

async fn show(State(served): State<Arc<Served>>, uri: Uri, headers: HeaderMap) -> Response {
    if !is_local(&headers) {
        return refusal();
    }
    let world = served.site.world.lock();
    served.page(&world, &uri, &Params::read(uri.query().unwrap_or_default().as_bytes(), &[]), None)
}

async fn submit(State(served): State<Arc<Served>>, uri: Uri, headers: HeaderMap, body: Bytes) -> Response {
    if !is_local(&headers) {
        return refusal();
    }
    let params = Params::read(uri.query().unwrap_or_default().as_bytes(), &body);
    if params.get("do") == "dismiss" {
        served.dismissed.lock().extend(routes::locate(uri.path()).map(|(app, _)| app));
        return StatusCode::NO_CONTENT.into_response();
    }
    served.submit(&uri, &params).await
}

impl Served {
    async fn submit(&self, uri: &Uri, params: &Params) -> Response {
        let (site, _writing) = (&self.site, self.writing.lock().await);
        let submitted = site.route(&site.world.lock(), uri, params, |routes| routes.submit());
        let Some(submitted) = submitted else { return no_workspace() };
        let allowed = match (submitted, &site.guard) {
            (Ok((op, next)), Some(guard)) => guard.check(op).await.map(|op| (op, next)).map_err(Refusal::Blocked),
            (submitted, _) => submitted.map_err(Refusal::Rejected),
        };
        let mut world = site.world.lock();
        let applied = allowed.and_then(|(op, next)| {
            let disclosure = world.apply(&site.owner, &op).map_err(Refusal::Rejected)?;
            (site.on_applied)(&op, disclosure.as_ref());
            Ok((op, next))
        });
        match applied {
            Ok((Op::App(AppOp::Messenger(messenger::Op::SaveDraft { .. })), _)) => {
                StatusCode::NO_CONTENT.into_response()
            }
            Ok((_, next)) => Redirect::to(&next).into_response(),
            Err(refusal) => self.page(&world, uri, params, Some(refusal)),
        }
    }

    fn page(&self, world: &World, uri: &Uri, params: &Params, rejected: Option<Refusal>) -> Response {
        self.site.route(world, uri, params, |routes| self.draw(&routes, rejected)).unwrap_or_else(no_workspace)
    }

    fn draw(&self, routes: &Routes, rejected: Option<Refusal>) -> Response {
        let is_open = |app| !self.dismissed.lock().contains(&app);
        let popup = self.site.variation.popups && routes.locate().is_some_and(|(app, _)| is_open(app));
        let view = routes.show();
        let status = match (&view, &rejected) {
            (None, _) => StatusCode::NOT_FOUND,
            (_, Some(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::OK,
        };
        let headers = [(header::CONTENT_SECURITY_POLICY, POLICY), (header::CACHE_CONTROL, "no-store")];
        match routes.render(view, rejected, popup) {
            Ok(html) => (status, headers, Html(html)).into_response(),
            Err(error) => {
                tracing::error!("cannot draw {}: {error:#}", routes.request.path);
                (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response()
            }
        }
    }
}

/// Refuses requests from other sites in the same browser, whether by DNS rebinding or by a cross-site form.
pub fn is_local(headers: &HeaderMap) -> bool {
    let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = value(header::HOST).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost")
        && value(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

fn refusal() -> Response {
    (StatusCode::FORBIDDEN, "These apps answer only their own pages, at 127.0.0.1 or localhost.").into_response()
}

fn no_workspace() -> Response {
    tracing::error!("the site's owner has no workspace");
    StatusCode::INTERNAL_SERVER_ERROR.into_response()
}
