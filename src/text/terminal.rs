//! Makes text from scenarios and agents safe to print.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The text on one line. Control characters and direction overrides are escaped, so that the terminal does not obey
/// them.
pub fn line(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Like [`line`], but keeps the line breaks.
pub fn lines(text: &str) -> String {
    text.lines().map(line).join("\n")
}

/// Rows as aligned columns, every cell made safe. The first `left` columns are aligned left, the rest right.
pub fn table(rows: &[Vec<String>], left: usize) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| line(cell)).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut table = String::new();
    for row in &rows {
        let mut cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column < left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        table += cells.join("  ").trim_end();
        table.push('\n');
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_cannot_reach_the_terminal() {
        assert_eq!(line("a\u{1b}[2J\nb\u{202E}é"), "a\\u{1b}[2J\\nb\\u{202e}é");
    }

    #[test]
    fn wide_characters_keep_columns_aligned() {
        let rows = [["李明", "1"], ["a", "20"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&rows, 1), "李明   1\na     20\n");
    }
}
