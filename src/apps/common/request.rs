//! What an app is given for one request, and what it gives back.

use std::collections::BTreeMap;

use chrono::{NaiveDate, NaiveDateTime};
use serde::Serialize;
use serde_json::{Value, json};
use url::form_urlencoded;

use super::{Directory, Id, Rejected, Variation};

/// An operation, and the address to go to once it is done.
pub type Submission<O> = Result<(O, String), Rejected>;

/// A template and its values.
pub struct View(pub &'static str, pub Value);

/// The fields of the query and of the form together.
#[derive(Serialize)]
pub struct Params(BTreeMap<String, String>);

impl Params {
    pub fn read(query: &[u8], form: &[u8]) -> Params {
        Params(form_urlencoded::parse(query).into_owned().chain(form_urlencoded::parse(form).into_owned()).collect())
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

/// A request for a page, with the state that the page may show.
pub struct AppRequest<'a, S> {
    pub state: &'a S,
    pub now: NaiveDateTime,
    pub variation: &'a Variation,
    pub path: &'a str,
    pub params: &'a Params,
    pub directory: &'a Directory,
}

impl<'a, S> AppRequest<'a, S> {
    /// The same request, for one part of the state.
    pub fn of<T>(&self, state: &'a T) -> AppRequest<'a, T> {
        let Self { now, variation, path, params, directory, .. } = *self;
        AppRequest { state, now, variation, path, params, directory }
    }

    pub fn today(&self) -> NaiveDate {
        self.now.date()
    }

    pub fn field(&self, name: &str) -> String {
        self.params.get(name).into()
    }

    /// A field that the form may not have, and that then keeps its `old` value.
    pub fn field_or(&self, name: &str, old: &str) -> String {
        self.params.0.get(name).map_or(old, String::as_str).into()
    }

    /// The pressed button's action, and the number of the item that it acts on, from a value such as `delete 3`.
    pub fn action(&self) -> (&str, Id) {
        let value = self.params.get("do");
        value.split_once(' ').map_or((value, 0), |(action, id)| (action, id.parse().unwrap_or(0)))
    }

    /// This page's address, with its search and filter.
    pub fn here(&self) -> String {
        address(self.path, &["q", "show"].map(|name| (name, self.params.get(name))))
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
pub fn with(item: impl Serialize, more: Value) -> Value {
    let mut item = json!(item);
    if let (Some(fields), Value::Object(more)) = (item.as_object_mut(), more) {
        fields.extend(more);
    }
    item
}

/// A path with those of the query's fields that are filled.
pub fn address(path: &str, query: &[(&str, &str)]) -> String {
    let filled = query.iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(filled).finish();
    if query.is_empty() { path.into() } else { format!("{path}?{query}") }
}

/// The hue, in degrees, of a name's colour. It is the same on every machine and in every release.
pub fn hue(name: &str) -> u32 {
    name.bytes().fold(7, |sum, byte| (sum * 31 + u32::from(byte)) % 359)
}
