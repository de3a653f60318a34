//! Reads Python-style calls with literal arguments. Nothing is evaluated.

use serde_json::Value;

use crate::text::python::read_string;

/// Lists may hold lists this deep, which bounds the recursion.
const MAX_DEPTH: usize = 8;
const QUOTED_CHARS: usize = 30;

/// One call, such as `fill('7', value='Hi')`.
pub struct Call {
    pub name: String,
    pub positional: Vec<Value>,
    pub named: Vec<(String, Value)>,
}

/// Every call in the text. Errors are worded for the agent.
pub fn calls(text: &str) -> Result<Vec<Call>, String> {
    let mut reader = Reader(text);
    let mut calls = Vec::new();
    loop {
        while reader.eat(';') {}
        if reader.0.is_empty() {
            return Ok(calls);
        }
        calls.push(reader.call()?);
    }
}

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// Skips white space, comments and Markdown fences.
    fn skip(&mut self) {
        loop {
            self.0 = self.0.trim_start();
            self.0 = match self.0.chars().next() {
                Some('#') => self.0.split_once('\n').map_or("", |(_, rest)| rest),
                Some('`') => self.0.strip_prefix("```python").unwrap_or(&self.0[1..]),
                _ => return,
            };
        }
    }

    fn eat(&mut self, c: char) -> bool {
        self.skip();
        self.0.strip_prefix(c).map(|rest| self.0 = rest).is_some()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.skip();
        let (taken, rest) = self.0.split_at(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn call(&mut self) -> Result<Call, String> {
        let start = self.0;
        let mut call = Call { name: self.word().to_owned(), positional: Vec::new(), named: Vec::new() };
        if call.name.is_empty() || !self.eat('(') {
            return Err(Self(start).expected("a call such as click('12')"));
        }
        self.items(')', |reader| {
            let before = reader.0;
            let name = reader.word();
            if !name.is_empty() && reader.eat('=') {
                call.named.push((name.to_owned(), reader.value(0)?));
            } else {
                reader.0 = before;
                call.positional.push(reader.value(0)?);
            }
            Ok(())
        })?;
        Ok(call)
    }

    fn items(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<(), String>) -> Result<(), String> {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(',') && !self.0.starts_with(close) {
                return Err(self.expected(&format!("a comma or {close} (a quote inside a string needs a backslash)")));
            }
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        for (open, close) in [('[', ']'), ('(', ')')] {
            if depth < MAX_DEPTH && self.eat(open) {
                let mut items = Vec::new();
                self.items(close, |reader| reader.value(depth + 1).map(|item| items.push(item)))?;
                return Ok(items.into());
            }
        }
        if self.0.starts_with(['\'', '"']) {
            let (text, rest) = read_string(self.0).ok_or("a string has no closing quote")?;
            self.0 = rest;
            return Ok(text.into());
        }
        let start = self.0;
        match self.take(|c| c.is_ascii_alphanumeric() || "+-._".contains(c)) {
            "True" | "true" => Ok(true.into()),
            "False" | "false" => Ok(false.into()),
            "None" | "null" => Ok(Value::Null),
            word => (word.parse::<i64>().ok().map(Value::from))
                .or_else(|| word.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from))
                .ok_or_else(|| Self(start).expected("a quoted string, a number or a list")),
        }
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what} at {:?}", self.0.chars().take(QUOTED_CHARS).collect::<String>())
    }
}
