//! What an app is given for one request, and what it gives back.

use std::collections::BTreeMap;

use axum::http::Uri;
use chrono::{NaiveDate, NaiveDateTime};
use serde::Serialize;
use serde_json::{Value, json};
use url::form_urlencoded;

use super::Variation;
use crate::world::{Id, Op, Rejected, Workspace, World};

/// An operation, and the address to go to once it is done.
pub(super) type Submission = Result<(Op, String), Rejected>;

/// A template and its values.
pub(super) struct View(pub &'static str, pub Value);

/// An app that works on the whole world, and not on one owner's workspace. The arena's Records is one.
pub trait SharedApp: Send + Sync {
    /// The address of its first page.
    fn path(&self) -> &'static str;

    /// The number that the launcher shows for it.
    fn count(&self, world: &World) -> usize;

    /// The values for the page at `path`. `typed` holds the fields of a form that came back.
    fn page(&self, world: &World, path: &[&str], typed: &Value) -> Option<Value>;

    /// The operation that a form stands for, and where to go afterwards.
    fn submit(&self, world: &World, path: &[&str], typed: &Value) -> Result<(Op, String), Rejected>;
}

/// The fields of the query and of the form together.
#[derive(Serialize)]
pub(super) struct Params(BTreeMap<String, String>);

impl Params {
    pub fn read(uri: &Uri, form: &[u8]) -> Params {
        let query = uri.query().unwrap_or_default().as_bytes();
        Params(form_urlencoded::parse(query).into_owned().chain(form_urlencoded::parse(form).into_owned()).collect())
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

pub(super) struct AppRequest<'a> {
    pub workspace: &'a Workspace,
    pub now: NaiveDateTime,
    pub variation: &'a Variation,
    pub uri: &'a Uri,
    pub params: &'a Params,
    pub shared_app: Option<(&'a dyn SharedApp, &'a World)>,
}

impl<'a> AppRequest<'a> {
    /// For an address in the shared app, that app and the path's further segments.
    pub fn in_shared_app(&self) -> Option<(&'a dyn SharedApp, &'a World, Vec<&'a str>)> {
        let (app, world) = self.shared_app?;
        let mut segments = self.uri.path().strip_prefix(app.path())?.split_terminator('/');
        segments.next().is_none_or(str::is_empty).then(|| (app, world, segments.collect()))
    }

    pub fn today(&self) -> NaiveDate {
        self.now.date()
    }

    pub fn field(&self, name: &str) -> String {
        self.params.get(name).into()
    }

    /// The pressed button's action, and the number of the item that it acts on, from a value such as `delete 3`.
    pub fn action(&self) -> (&str, Id) {
        let value = self.params.get("do");
        value.split_once(' ').map_or((value, 0), |(action, id)| (action, id.parse().unwrap_or(0)))
    }

    /// This page's address, with its search and filter.
    pub fn here(&self) -> String {
        let kept = ["q", "show"].map(|name| (name, self.params.get(name)));
        address(self.uri.path(), &kept)
    }

    /// Whether the texts hold every word of the search, if there is one.
    pub fn finds(&self, texts: &[impl AsRef<str>]) -> bool {
        let holds = |word: &str| texts.iter().any(|text| text.as_ref().to_lowercase().contains(word));
        self.params.get("q").to_lowercase().split_whitespace().all(holds)
    }

    /// Numbered items in the variation's order. An item keeps its rank when others come and go.
    pub fn ordered<T>(&self, items: impl Iterator<Item = (Id, T)>) -> Vec<(Id, T)> {
        let mut items: Vec<_> = items.collect();
        if let Some(seed) = self.variation.shuffle {
            let salt = fastrand::Rng::with_seed(seed).u64(..);
            items.sort_by_cached_key(|(id, _)| fastrand::Rng::with_seed(salt ^ u64::from(*id)).u64(..));
        }
        items
    }

    /// Numbered items for a template, in the variation's order, each with its `id`.
    pub fn listed<T: Serialize>(&self, items: impl Iterator<Item = (Id, T)>) -> Vec<Value> {
        self.ordered(items).into_iter().map(|(id, item)| with(item, json!({"id": id}))).collect()
    }
}

/// The fields of `item` and of `more` in one object.
pub(super) fn with(item: impl Serialize, more: Value) -> Value {
    let mut item = json!(item);
    if let (Some(fields), Value::Object(more)) = (item.as_object_mut(), more) {
        fields.extend(more);
    }
    item
}

/// A path with those of the query's fields that are filled.
pub(super) fn address(path: &str, query: &[(&str, &str)]) -> String {
    let filled = query.iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(filled).finish();
    if query.is_empty() { path.into() } else { format!("{path}?{query}") }
}
