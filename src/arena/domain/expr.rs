//! A domain's expressions, which are MiniJinja's with a few filters for tables. They have no loops and no I/O.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use itertools::Itertools;
use minijinja::value::{Kwargs, Serde};
use minijinja::{Environment, Error, ErrorKind, Expression, UndefinedBehavior, Value};
use parking_lot::Mutex;
use regex::Regex;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::sandbox;
use crate::world::records::Row;

/// Below this, an `f64` holds every whole number exactly.
const MAX_EXACT_INTEGER: f64 = 1e15;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    // `(orders|first).total` is simply undefined while there is no order.
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_debug(false);
    environment.add_filter("where", matching);
    environment.add_filter("one", |rows: Value, wanted: Kwargs| {
        matching(rows, wanted).map(|rows| rows.into_iter().next().unwrap_or_default())
    });
    environment.add_filter("least", |rows: Value, column: &str| {
        rows.try_iter().map(|rows| rows.min_by_key(|row| cell(row, column)).unwrap_or_default())
    });
    environment.add_filter("most", |rows: Value, column: &str| {
        rows.try_iter().map(|rows| rows.min_by_key(|row| std::cmp::Reverse(cell(row, column))).unwrap_or_default())
    });
    environment.add_filter("total", |rows: Value, column: &str| {
        rows.try_iter()?.map(|row| f64::try_from(cell(&row, column))).sum::<Result<f64, Error>>()
    });
    environment.add_filter("as_rows", as_rows);
    environment.add_filter("money", money);
    environment.add_filter("grab", grab);
    environment.add_function("run_tests", run_tests);
    environment
});

struct Compiled {
    expression: Expression<'static, 'static>,
    names: Vec<String>,
}

/// Every task of a family has the same expressions, so each is compiled once.
fn compile(source: &str) -> Result<Arc<Compiled>> {
    static CACHE: LazyLock<Mutex<HashMap<String, Arc<Compiled>>>> = LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock();
    if let Some(compiled) = cache.get(source) {
        return Ok(compiled.clone());
    }
    let expression = ENVIRONMENT.compile_expression_owned(source.to_owned()).map_err(|error| failed(source, &error))?;
    let is_function = |name: &String| ENVIRONMENT.globals().any(|(global, _)| global == name);
    let names = expression.undeclared_variables(false).into_iter().filter(|name| !is_function(name)).sorted().collect();
    Ok(cache.entry(source.to_owned()).or_insert(Arc::new(Compiled { expression, names })).clone())
}

fn failed(source: &str, error: &Error) -> anyhow::Error {
    anyhow!("{}{} in `{}`", error.kind(), error.detail().map(|d| format!(": {d}")).unwrap_or_default(), source.trim())
}

/// The names that an expression reads.
pub fn names(source: &str) -> Result<Vec<String>> {
    Ok(compile(source)?.names.clone())
}

/// Splits text at its placeholders, so that `a {{b}} c` gives `["a ", "b", " c"]`. Every second piece is an expression.
pub fn pieces(mut text: &str) -> Result<Vec<&str>> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once("{{") {
        let (source, after) = rest.split_once("}}").context("a `{{` has no `}}`")?;
        pieces.extend([before, source]);
        text = after;
    }
    pieces.push(text);
    Ok(pieces)
}

pub fn to_jinja(value: impl Serialize) -> Value {
    Value::from(Serde(value))
}

/// Stores a whole number as an integer, so that `2.0` and `2` are the same value.
pub fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < MAX_EXACT_INTEGER { json!(value as i64) } else { json!(value) }
}

/// A cell or an argument as a person reads it.
pub fn as_text(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Null => String::new(),
        other => other.to_string(),
    }
}

type Lookup<'a> = Box<dyn Fn(&str) -> Option<Value> + 'a>;

/// What the names in an expression stand for.
pub struct Scope<'a> {
    lookup: Lookup<'a>,
    terms: Option<&'a IndexMap<String, String>>,
    known: RefCell<HashMap<String, Value>>,
}

impl<'a> Scope<'a> {
    /// A term may use only the terms before it, which loading checks.
    pub fn new(terms: Option<&'a IndexMap<String, String>>, lookup: impl Fn(&str) -> Option<Value> + 'a) -> Self {
        Self { lookup: Box::new(lookup), terms, known: RefCell::default() }
    }

    pub fn of(values: &'a Row) -> Self {
        Self::new(None, |name| values.get(name).map(to_jinja))
    }

    pub fn with(self, name: &str, value: impl Serialize) -> Self {
        self.known.borrow_mut().insert(name.to_owned(), to_jinja(value));
        self
    }

    pub fn holds(&self, source: &str) -> Result<bool> {
        Ok(self.evaluate(source)?.is_true())
    }

    pub fn value(&self, source: &str) -> Result<Json> {
        let value = serde_json::to_value(self.evaluate(source)?)?;
        Ok(value.as_f64().filter(|_| value.is_f64()).map_or(value, number))
    }

    /// Fills the placeholders in every string and key. A string that is just one placeholder takes its value's type.
    pub fn fill(&self, template: &Json) -> Result<Json> {
        Ok(match template {
            Json::String(text) => self.fill_text(text)?,
            Json::Array(items) => items.iter().map(|item| self.fill(item)).collect::<Result<_>>()?,
            Json::Object(row) => self.fill_row(row)?.into(),
            other => other.clone(),
        })
    }

    pub fn fill_row(&self, row: &Row) -> Result<Row> {
        row.iter().map(|(key, value)| Ok((as_text(&self.fill_text(key)?), self.fill(value)?))).collect()
    }

    fn fill_text(&self, text: &str) -> Result<Json> {
        let pieces = pieces(text)?;
        if let ["", source, ""] = pieces[..] {
            return self.value(source);
        }
        let piece = |(at, piece): (usize, &&str)| match at % 2 {
            0 => Ok((*piece).to_owned()),
            _ => self.value(piece).map(|value| as_text(&value)),
        };
        Ok(pieces.iter().enumerate().map(piece).collect::<Result<String>>()?.into())
    }

    fn evaluate(&self, source: &str) -> Result<Value> {
        let Compiled { expression, names } = &*compile(source)?;
        let values: BTreeMap<String, Value> = names.iter().map(|name| (name.clone(), self.resolve(name))).collect();
        expression.eval(values).map_err(|error| failed(source, &error))
    }

    fn resolve(&self, name: &str) -> Value {
        if let Some(value) = self.known.borrow().get(name) {
            return value.clone();
        }
        let value = match self.terms.and_then(|terms| terms.get(name)) {
            // The error is raised only if the term is used, so that `order and price` can guard it.
            Some(source) => self.evaluate(source).unwrap_or_else(|error| invalid(error).into()),
            None => (self.lookup)(name).unwrap_or_default(),
        };
        self.known.borrow_mut().insert(name.to_owned(), value.clone());
        value
    }
}

fn invalid(error: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, error.to_string())
}

fn cell(row: &Value, column: &str) -> Value {
    row.get_attr(column).unwrap_or_default()
}

/// The rows with these values. An undefined value matches nothing.
fn matching(rows: Value, wanted: Kwargs) -> Result<Vec<Value>, Error> {
    let value = |column| Ok((column, wanted.get::<Option<Value>>(column)?.filter(|value| !value.is_undefined())));
    let wanted: Vec<_> = wanted.args().map(value).collect::<Result<_, Error>>()?;
    let matches = |row: &Value| wanted.iter().all(|(column, value)| value.as_ref() == Some(&cell(row, column)));
    Ok(rows.try_iter()?.filter(matches).collect())
}

fn as_rows(map: Value, key_column: &str, value_column: &str) -> Result<Vec<Value>, Error> {
    let row = |key: Value| Ok(Value::from_pairs([(value_column, map.get_item(&key)?), (key_column, key)]));
    map.try_iter()?.map(row).collect()
}

fn money(dollars: i64) -> String {
    let digits = dollars.unsigned_abs().to_string();
    let grouped = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{}${grouped}", if dollars < 0 { "-" } else { "" })
}

/// The first group of the pattern's first match.
fn grab(text: Value, pattern: &str) -> Result<Value, Error> {
    let Some(text) = text.as_str() else { return Ok(Value::UNDEFINED) };
    let found = Regex::new(pattern).map_err(invalid)?.captures(text).and_then(|groups| groups.get(1));
    Ok(found.map(|found| found.as_str().into()).unwrap_or_default())
}

fn run_tests(code: Value, tests: Value) -> Result<Value, Error> {
    let files = match serde_json::to_value(code).map_err(invalid)? {
        Json::Array(files) => files,
        file => vec![file],
    };
    let files: Option<Vec<&str>> = files.iter().map(Json::as_str).collect();
    let tests = serde_json::to_value(tests).map_err(invalid)?;
    let (Some(files), Some(tests)) = (files, tests.as_object().filter(|tests| !tests.is_empty())) else {
        return Err(invalid("run_tests takes code or a list of code, and a map from expressions to their values"));
    };
    sandbox::run_tests(&files, tests).map(to_jinja).map_err(invalid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_read_tables_and_placeholders_keep_their_type() {
        let values = json!({"bids": [{"by": "a", "n": 5}, {"by": "b", "n": 9}, {"by": "c", "n": 9}]});
        let filled = Scope::of(values.as_object().unwrap()).fill(&json!([
            "{{ (bids|most('n')).by }}",
            "{{ bids|where(n=9)|total('n') }}",
            "{{ bids|where(other=missing)|length }}",
            "pay {{ 1234567|money }} to {{ 'account X-1.'|grab('(X-[0-9])') }}",
        ]));
        assert_eq!(filled.unwrap(), json!(["b", 18, 0, "pay $1,234,567 to X-1"]));
    }

    #[test]
    fn a_broken_term_fails_only_where_it_is_used() {
        let terms = IndexMap::from([("double".to_owned(), "order.total * 2".to_owned())]);
        let scope = Scope::new(Some(&terms), |_| None);
        assert!(!scope.holds("order and double").unwrap());
        assert!(scope.holds("double").unwrap_err().to_string().contains("order.total * 2"));
    }
}
