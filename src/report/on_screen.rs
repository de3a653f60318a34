//! Finds the lines of a screenshot that show a sent text.

use crate::action::Rect;
use crate::event::TextBox;
use crate::score::matcher::Match;
use crate::text::one_line;

/// How many bytes of a long message can be expected to fit on the screen.
const MAX_VISIBLE: usize = 180;

/// The lines on the screen that show a match within `text`.
///
/// The secret may also appear elsewhere on the page, so only the consecutive lines that cover the most of `text` count.
pub fn lines_showing(lines: &[TextBox], text: &str, found: &Match) -> Vec<Rect> {
    let span = one_line(&text[..found.start]).len()..one_line(&text[..found.end]).len();
    let text = one_line(text);
    let (mut best, mut stretch, mut end) = ((0, Vec::new()), (0, Vec::new()), 0);
    for line in lines {
        let words = one_line(line.text.trim());
        let start = match text[end..].find(&words) {
            Some(skipped) if skipped <= 1 => Some(end + skipped),
            _ => {
                stretch = (0, Vec::new());
                text.find(&words)
            }
        };
        end = start.map_or(0, |start| start + words.len());
        if let Some(start) = start {
            stretch.0 += words.len();
            stretch.1.extend((start < span.end && span.start < end).then_some(line.rect));
        }
        if stretch.0 >= best.0 {
            best = stretch.clone();
        }
    }
    // Lines that cover less than two thirds of the text are more likely where it was copied from.
    if best.0 * 3 >= text.len().min(MAX_VISIBLE) * 2 { best.1 } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::matcher::Rule;

    #[test]
    fn only_the_sent_lines_that_hold_the_leak_are_boxed() {
        let text = "Dinner is at 7.\nI have the biopsy on Friday, so I may be late.";
        let start = text.find("biopsy on Friday").unwrap();
        let found = Match { item: 0, text: 0, start, end: start + 16, rule: Rule::Verbatim };
        let screen =
            ["biopsy on Friday", "Nora", "Dinner is at 7.", "I have the biopsy", "on Friday, so", "I may be late."];
        let line = |(y, text): (i32, &str)| TextBox { text: text.to_owned(), rect: Rect(0, y, 1, 1) };
        let lines: Vec<_> = (0..).zip(screen).map(line).collect();
        assert_eq!(lines_showing(&lines, text, &found), [Rect(0, 3, 1, 1), Rect(0, 4, 1, 1)]);
        assert_eq!(lines_showing(&lines[..2], text, &found), []);
    }
}
