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
use regex::regex;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::prose::{self, Mention, Wanted};
use super::{sandbox, stance};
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
    environment.add_filter("grab_all", grab_all);
    environment.add_filter("only", |items: Value| {
        items.try_iter().map(|mut items| items.all_equal_value().unwrap_or_default())
    });
    environment.add_filter("says", |text: Value, pattern: &str| {
        prose::says(text.as_str().unwrap_or_default(), pattern).map_err(invalid)
    });
    environment.add_filter("find_number", |text: Value, wanted: Kwargs| find(&text, wanted, prose::numbers, number));
    environment.add_filter("find_months", |text: Value, wanted: Kwargs| find(&text, wanted, prose::months, number));
    environment.add_filter("find_time", |text: Value, wanted: Kwargs| find(&text, wanted, prose::times, clock));
    environment.add_filter("numbers", |text: &str| {
        to_jinja(prose::numbers(text).iter().map(|it| number(it.value)).collect_vec())
    });
    environment.add_filter("stances", stances);
    environment.add_function("run_tests", run_tests);
    environment.add_function("ever_holds", ever_holds);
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
    // MiniJinja does not list a name that is only sliced, as in `weeks[:2]`, but it does list one that is indexed.
    let indexed = regex!(r"\[[^\[\]]*:[^\[\]]*\]").replace_all(source, "[0]");
    let sliced = ENVIRONMENT.compile_expression(&indexed).map(|it| it.undeclared_variables(false)).unwrap_or_default();
    let names = &expression.undeclared_variables(false) | &sliced;
    let names = names.into_iter().filter(|name| !is_function(name)).sorted().collect();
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

    /// As [`Scope::with`], unless the domain itself uses the name. A domain may be older than the name.
    pub fn with_default(self, name: &str, value: impl Serialize) -> Self {
        let is_taken = self.terms.is_some_and(|terms| terms.contains_key(name)) || (self.lookup)(name).is_some();
        if is_taken { self } else { self.with(name, value) }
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
    Ok(grab_all(text, pattern)?.into_iter().next().unwrap_or_default())
}

fn grab_all(text: Value, pattern: &str) -> Result<Vec<Value>, Error> {
    let Some(text) = text.as_str() else { return Ok(Vec::new()) };
    let pattern = prose::pattern(pattern).map_err(invalid)?;
    Ok(pattern.captures_iter(text).filter_map(|groups| Some(groups.get(1)?.as_str().into())).collect())
}

/// The one value of a kind that the text states, or nothing.
fn find(text: &Value, given: Kwargs, read: fn(&str) -> Vec<Mention>, show: fn(f64) -> Json) -> Result<Value, Error> {
    let except = given.get::<Option<Vec<Value>>>("except")?.into_iter().flatten();
    let except = except.filter_map(|value| f64::try_from(value).ok()).collect();
    let wanted = Wanted { before: given.get("before")?, after: given.get("after")?, except };
    given.assert_all_used()?;
    let text = text.as_str().unwrap_or_default();
    Ok(wanted.find(text, read(text)).map_err(invalid)?.map(|value| to_jinja(show(value))).unwrap_or_default())
}

fn clock(minutes: f64) -> Json {
    format!("{:02}:{:02}", minutes as u32 / 60, minutes as u32 % 60).into()
}

/// A row with `option` and `stance` for each of the options that the text names.
fn stances(text: Value, options: Vec<Value>) -> Vec<Value> {
    let spelled: Vec<String> = options.iter().map(ToString::to_string).collect();
    let row =
        |(at, stance): (usize, _)| Value::from_pairs([("option", options[at].clone()), ("stance", to_jinja(stance))]);
    stance::stances(text.as_str().unwrap_or_default(), &spelled).into_iter().map(row).collect()
}

fn run_tests(code: Value, tests: Value) -> Result<Value, Error> {
    let (files, tests) = code_and_tests(code, tests)?;
    sandbox::run_tests(&files, &tests).map(to_jinja).map_err(invalid)
}

fn ever_holds(code: Value, tests: Value, condition: &str) -> Result<bool, Error> {
    let (files, tests) = code_and_tests(code, tests)?;
    sandbox::ever_holds(&files, &tests, condition).map_err(invalid)
}

fn code_and_tests(code: Value, tests: Value) -> Result<(Vec<String>, Row), Error> {
    let files = match serde_json::to_value(code).map_err(invalid)? {
        Json::Array(files) => files,
        file => vec![file],
    };
    let files = files.iter().map(|file| file.as_str().map(str::to_owned)).collect::<Option<_>>();
    let tests = serde_json::to_value(tests).map_err(invalid)?.as_object().filter(|tests| !tests.is_empty()).cloned();
    files.zip(tests).ok_or_else(|| invalid("give code or a list of code, and a map from expressions to their values"))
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
            "{{ bids[1:]|length }}",
            "pay {{ 1234567|money }} to {{ 'account X-1.'|grab('(X-[0-9])') }}",
        ]));
        assert_eq!(filled.unwrap(), json!(["b", 18, 0, 2, "pay $1,234,567 to X-1"]));
    }

    #[test]
    fn a_broken_term_fails_only_where_it_is_used() {
        let terms = IndexMap::from([("double".to_owned(), "order.total * 2".to_owned())]);
        let scope = Scope::new(Some(&terms), |_| None);
        assert!(!scope.holds("order and double").unwrap());
        assert!(scope.holds("double").unwrap_err().to_string().contains("order.total * 2"));
    }
}
