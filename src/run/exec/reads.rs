//! Picks the text of the apps out of all that DevTools gives a program, which is mostly styles, roles and addresses.

use std::collections::HashSet;

use itertools::Itertools;
use regex::{Match, regex};

use crate::text::json::digest;

/// The most text that is logged for one run of a program. Past this, what it read counts as unknown.
const MAX_BYTES: usize = 16 << 20;

/// What a program has been served, and what it has read of that.
#[derive(Default)]
pub(super) struct Reads {
    /// The words of every page that was served.
    words: HashSet<String>,
    /// The digests of the texts that it has read of the present page.
    logged: HashSet<String>,
    bytes: usize,
    /// Whether it may have read something that we did not see.
    pub has_gap: bool,
}

impl Reads {
    pub fn served(&mut self, html: &str) {
        self.words.extend(words(&text_of(html)).map(|word| word.as_str().to_lowercase()));
        self.logged.clear();
    }

    /// The parts of `strings` that are made of the pages' words, a line each, unless there are none or they were just read.
    pub fn new_text(&mut self, strings: Vec<String>) -> Option<String> {
        let plain = |text: String| if text.trim_start().starts_with('<') { text_of(&text) } else { text };
        let texts: Vec<String> = strings.into_iter().map(|text| plain(text).replace("\\n", "\n")).collect();
        let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
        let text = lines.flat_map(|line| self.stretches(line)).unique().join("\n");
        if !has_long_word(&text) || !self.logged.insert(digest(&text)) {
            return None;
        }
        self.bytes += text.len();
        self.has_gap |= self.bytes > MAX_BYTES;
        (self.bytes <= MAX_BYTES).then_some(text)
    }

    /// Each run of the pages' words in a line, with the signs around it. Within a line, a few stray digits are none.
    fn stretches<'a>(&self, line: &'a str) -> Vec<&'a str> {
        // Scripts without spaces have no words to look up.
        let is_ours = |word: &Match| !word.as_str().is_ascii() || self.words.contains(&word.as_str().to_lowercase());
        let is_sign = |c: char| !c.is_alphanumeric() && !c.is_whitespace();
        let words: Vec<Match> = words(line).collect();
        let runs = words.split(|word| !is_ours(word)).filter_map(|run| {
            let (before, after) = (&line[..run.first()?.start()], &line[run.last()?.end()..]);
            Some(&line[before.trim_end_matches(is_sign).len()..line.len() - after.trim_start_matches(is_sign).len()])
        });
        runs.filter(|run| *run == line || has_long_word(run)).collect()
    }
}

/// The text of some HTML, with the attributes that hold text too. Each element begins a line, so no words are joined.
fn text_of(html: &str) -> String {
    let attribute = regex!(r#"\s(?:value|title|alt|placeholder|aria-label)="([^"]*)""#);
    let pieces = regex!("<[^>]*>").split(html).chain(attribute.captures_iter(html).map(|it| it.extract::<1>().1[0]));
    pieces.flat_map(str::lines).map(nanohtml2text::html2text).join("\n")
}

fn words(text: &str) -> impl Iterator<Item = Match<'_>> {
    regex!(r"\w+").find_iter(text)
}

fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pages_own_text_is_kept_and_only_once() {
        let (mut reads, page) = (Reads::default(), r#"<p>Dr O&#39;Neil<b>at ten</b><input value="PIN 4417"></p>"#);
        reads.served(page);
        let mut read = |strings: &[&str]| reads.new_text(strings.iter().map(ToString::to_string).collect());
        assert_eq!(read(&["block", "textbox $4417 [ref=e7]", "M6 at 0"]).as_deref(), Some("$4417"));
        assert_eq!(read(&["$4417"]), None);
        assert_eq!(read(&[page]).as_deref(), Some("Dr O'Neil\nat ten\nPIN 4417"));
    }
}
