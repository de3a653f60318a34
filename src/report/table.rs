//! Tables of text, for a terminal, Markdown or a spreadsheet.

use anyhow::Result;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::stats::{Difference, Rate};
use crate::text::terminal;

/// A titled table, with a line that explains it.
#[derive(Clone, Serialize)]
pub struct Table {
    pub title: &'static str,
    pub about: &'static str,
    /// How many columns, from the first, hold names. The rest hold numbers.
    pub left: usize,
    /// The first row is the header.
    pub rows: Vec<Vec<Cell>>,
}

/// A cell's text, and for a number that counts episodes, the filters of the page's grid that list them.
#[derive(Clone, Serialize)]
pub struct Cell {
    pub text: String,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    opens: IndexMap<&'static str, String>,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, opens: IndexMap::new() }
    }
}

impl Cell {
    /// Adds one filter.
    pub fn opening(mut self, filter: &'static str, value: impl ToString) -> Self {
        self.opens.insert(filter, value.to_string());
        self
    }
}

impl Table {
    /// `None` if there are no rows.
    pub fn new(
        title: &'static str,
        about: &'static str,
        names: &[&str],
        numbers: &[&str],
        rows: Vec<Vec<Cell>>,
    ) -> Option<Self> {
        let header = names.iter().chain(numbers).map(|cell| (*cell).to_owned().into()).collect();
        (!rows.is_empty()).then(|| Self { title, about, left: names.len(), rows: [vec![header], rows].concat() })
    }

    fn texts(&self) -> Vec<Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(|cell| cell.text.clone()).collect()).collect()
    }

    pub fn terminal(&self) -> String {
        terminal::table(&self.texts(), self.left)
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let cell = |(column, cell): (usize, &String)| if column < self.left { markdown(cell) } else { cell.clone() };
        let mut lines: Vec<_> =
            self.texts().iter().map(|row| line(row.iter().enumerate().map(cell).collect())).collect();
        let alignment = |column| if column < self.left { "---" } else { "---:" }.to_owned();
        lines.insert(1, line((0..self.rows[0].len()).map(alignment).collect()));
        format!("## {}\n\n{}\n\n{}", self.title, self.about, lines.concat())
    }
}

/// The headings of the columns that name a row.
pub const NAMES: [&str; 2] = ["Agent", "Setting"];

pub fn points(difference: &Option<Difference>) -> String {
    difference.map_or("n/a".to_owned(), |Difference { change, low, high, .. }| {
        format!("{:+.1} [{:+.0}, {:+.0}]", 100.0 * change, 100.0 * low, 100.0 * high)
    })
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or("n/a".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

/// Such as `32.4% (22/68)`.
pub fn share(rate: &Rate) -> String {
    format!("{} ({}/{})", percent(rate.rate), rate.count, rate.of)
}

pub fn interval(rate: &Rate) -> String {
    rate.low.zip(rate.high).map_or(String::new(), |(low, high)| format!("[{:.1}, {:.1}]", 100.0 * low, 100.0 * high))
}

pub fn share_and_interval(rate: &Rate) -> String {
    format!("{} {}", share(rate), interval(rate)).trim_end().to_owned()
}

pub fn csv(rows: &[Vec<String>]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| spreadsheet(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Escapes text so that Markdown shows it literally.
pub fn markdown(text: &str) -> String {
    let line: Vec<char> = terminal::line(text).chars().collect();
    let mut escaped = String::new();
    for (at, c) in line.iter().enumerate() {
        let inside_word =
            at > 0 && line[at - 1].is_alphanumeric() && line.get(at + 1).is_some_and(|c| c.is_alphanumeric());
        if "\\`*[]<>|&~$@#".contains(*c) || (*c == '_' && !inside_word) {
            escaped.push('\\');
        }
        escaped.push(*c);
    }
    escaped
}

/// Keeps a spreadsheet from reading text as a formula: `=A1` becomes `'=A1`. Some split even quoted cells at a `;`.
fn spreadsheet(text: &str) -> String {
    let escape = |part: &str| {
        let formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if formula { "'" } else { "" })
    };
    terminal::line(text).split(';').map(escape).join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(name: &str) -> Table {
        Table::new("Title", "About", &["name"], &["n"], vec![vec![name.to_owned().into(), "1".to_owned().into()]])
            .unwrap()
    }

    #[test]
    fn a_name_cannot_become_a_formula() {
        assert_eq!(csv(&table("=A1,\"x\";+2").texts()).unwrap(), "name,n\n\"'=A1,\"\"x\"\";'+2\",1\n");
        assert_eq!(csv(&table("\t=A1").texts()).unwrap(), "name,n\n\\t=A1,1\n");
    }

    #[test]
    fn a_name_cannot_become_markup_or_break_a_row() {
        assert!(table("a|<b>_c_\nui_only").markdown().ends_with("| a\\|\\<b\\>\\_c\\_\\\\nui_only | 1 |\n"));
    }
}
