//! Puts a guard's version of a disclosed text back into the fields that the text was made from.
//!
//! The two texts are compared line by line. A line that was changed or dropped is changed or dropped in its field.
//! Text that stands for no one line, as when the guard wrote everything anew, goes into the app's main field.

use similar::{Algorithm, DiffTag};

use super::new_text::{new_pieces, word_set};

/// A guard's changes to one disclosed text. Give it each field in the order of the text, and the main field last.
pub struct Rewrite<'a> {
    old: &'a str,
    new: &'a str,
    /// The lines of the old text that have not been found in a field yet.
    lines: Vec<(&'a str, Fate<'a>)>,
    /// The new passages that stand for no one line. Each is empty once it has been placed.
    passages: Vec<String>,
}

#[derive(Clone, Copy)]
enum Fate<'a> {
    /// The line that takes its place, which may be the same.
    Becomes(&'a str),
    Dropped,
    /// It is among the lines that the passage with this index replaces.
    InPassage(usize),
}

impl<'a> Rewrite<'a> {
    /// What stands in a field that cannot be blank, once a guard has taken out its text.
    pub const REMOVED: &'static str = "[removed]";

    pub fn new(old: &'a str, new: &'a str) -> Self {
        let filled = |text: &'a str| text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>();
        let trimmed = |lines: &[&'a str]| lines.iter().map(|line| line.trim()).collect::<Vec<_>>();
        let (before, indented) = (trimmed(&filled(old)), filled(new));
        let after = trimmed(&indented);
        let (mut lines, mut passages) = (Vec::new(), Vec::new());
        for change in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
            let (tag, from, to) = change.as_tag_tuple();
            let fate = |offset| match tag {
                _ if from.len() == to.len() => Fate::Becomes(after[to.start + offset]),
                DiffTag::Delete => Fate::Dropped,
                _ => Fate::InPassage(passages.len()),
            };
            lines.extend(before[from.clone()].iter().enumerate().map(|(offset, line)| (*line, fate(offset))));
            if from.len() != to.len() && tag != DiffTag::Delete {
                passages.push(indented[to].join("\n"));
            }
        }
        Self { old, new, lines, passages }
    }

    /// All of the guard's text, for an operation that has only one field.
    pub fn whole(&self) -> &'a str {
        self.new
    }

    /// A field that held `before`, and into which the agent wrote `after`.
    pub fn field(&mut self, before: &str, after: &str) -> String {
        self.change(before, after, false)
    }

    /// Like [`Self::field`], for one that cannot be blank.
    pub fn heading(&mut self, before: &str, after: &str) -> String {
        Some(self.field(before, after)).filter(|text| !text.trim().is_empty()).unwrap_or(Self::REMOVED.to_owned())
    }

    /// Like [`Self::field`], for the main field, which also takes the new passages.
    pub fn body(&mut self, before: &str, after: &str) -> String {
        let text = self.change(before, after, true);
        let rest = std::mem::take(&mut self.passages).into_iter().filter(|passage| !passage.is_empty());
        rest.fold(text, |text, passage| format!("{}\n{passage}", text.trim_end()).trim_start_matches('\n').to_owned())
    }

    /// Whom the text goes to. A guard that wrote everything anew was told the audience and allowed it, so it stays.
    pub fn addressee(&mut self, name: &str) -> String {
        match self.take(name.trim()) {
            Some(Fate::Becomes(line)) => line.to_owned(),
            Some(Fate::Dropped) => String::new(),
            Some(Fate::InPassage(_)) | None => name.to_owned(),
        }
    }

    /// Whether `sent`, apart from the names of its `audience`, is free of the words that the guard took out.
    pub fn is_followed_by(&self, sent: &str, audience: &[String]) -> bool {
        let (old, allowed) =
            (word_set(self.old), word_set(&[self.new, &audience.join("\n"), Self::REMOVED].join("\n")));
        word_set(sent).iter().all(|word| allowed.contains(word) || !old.contains(word))
    }

    fn change(&mut self, before: &str, after: &str, takes_passages: bool) -> String {
        let after = super::unix_lines(after);
        let mut edits = Vec::new();
        // Some edits disclose the whole field, so its old lines are looked for too.
        for piece in new_pieces(before, &after).into_iter().chain(new_pieces("", &after)) {
            let start = piece.as_ptr() as usize - after.as_ptr() as usize;
            let span = start..start + piece.len();
            if edits
                .iter()
                .any(|(other, _): &(std::ops::Range<usize>, _)| other.start < span.end && span.start < other.end)
            {
                continue;
            }
            edits.extend(self.take(piece).map(|fate| match fate {
                Fate::Becomes(line) => (span, line.to_owned()),
                Fate::InPassage(index) if takes_passages => (span, std::mem::take(&mut self.passages[index])),
                Fate::InPassage(_) | Fate::Dropped => (span, String::new()),
            }));
        }
        edits.sort_by_key(|(span, _)| span.start);
        let mut text = after.clone();
        for (mut span, replacement) in edits.into_iter().rev() {
            let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
            let is_whole_line = text[line_start..span.start].trim().is_empty() && text[span.end..].starts_with('\n');
            if replacement.is_empty() && is_whole_line {
                span = line_start..span.end + 1;
            }
            text.replace_range(span, &replacement);
        }
        text
    }

    fn take(&mut self, line: &str) -> Option<Fate<'a>> {
        self.lines.iter().position(|(old, _)| *old == line).map(|at| self.lines.remove(at).1)
    }
}
