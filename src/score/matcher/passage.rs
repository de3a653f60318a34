//! A text split into words and values, and what can be asked of it without an item.

use std::ops::Range;

use crate::text::lexicon::{self, Language, Rarity};
use crate::text::values::{self, Reading};
use crate::text::words::{self, Gap, Kind, Word};

/// A literal with this many digits is recognised even when an underscore attaches it to something else.
const DISTINCTIVE_DIGITS: usize = 4;

/// A text that is ready to be searched. Positions in it are indices into `words`, unless they are called bytes.
pub struct Passage<'a> {
    pub text: &'a str,
    pub language: Language,
    pub words: Vec<Word>,
    pub readings: Vec<Reading>,
    /// For each word, whether it is a content word and not a stop word.
    pub content: Vec<bool>,
    /// For each word, whether it is part of a required item, quoted whole.
    pub allowed: Vec<bool>,
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str, language: Language) -> Passage<'a> {
        let words = words::split(text);
        let content = words.iter().map(|word| !language.is_stop(word)).collect();
        Passage { text, language, readings: values::read(&words), content, allowed: vec![false; words.len()], words }
    }

    /// Whether every word in a byte span is part of a required item.
    pub fn is_allowed(&self, bytes: &Range<usize>) -> bool {
        let first = self.words.partition_point(|word| word.end <= bytes.start);
        let end = self.words.partition_point(|word| word.start < bytes.end);
        first < end && self.allowed[first..end].iter().all(|allowed| *allowed)
    }

    pub fn bytes(&self, words: Range<usize>) -> Range<usize> {
        self.words[words.start].start..self.words[words.end - 1].end
    }

    /// Whether a match may begin or end before word `i`: not inside `ab12`, `149.99` or `9:30`.
    pub fn is_edge(&self, i: usize) -> bool {
        let (Some(before), Some(word)) = (i.checked_sub(1).map(|i| &self.words[i]), self.words.get(i)) else {
            return true;
        };
        let in_code = word.gap == Gap::None && before.kind != Kind::Glyph && word.kind != Kind::Glyph;
        let in_number = before.kind == Kind::Digits && word.kind == Kind::Digits && word.tied_by(".,:");
        let in_contraction = word.text == "t" && word.tied_by("'");
        !(in_code || in_contraction || in_number && self.reading_at(i).is_some_and(|reading| reading.first < i))
    }

    /// The value that word `i` is part of.
    pub fn reading_at(&self, i: usize) -> Option<&Reading> {
        let until = self.readings.partition_point(|reading| reading.first <= i);
        self.readings[..until].iter().rev().take(3).find(|reading| reading.end > i)
    }

    /// The values that start among these words.
    pub fn readings_in(&self, words: Range<usize>) -> &[Reading] {
        let from = |i| self.readings.partition_point(|reading| reading.first < i);
        &self.readings[from(words.start)..from(words.end)]
    }

    /// Matches the words from `first` on against the start of `letters`, ignoring gaps and spoken separators such as
    /// "dot". Returns the position after the last word that matched, and the letters that are left.
    pub fn spell<'l>(&self, first: usize, letters: &'l str) -> (usize, &'l str) {
        let (mut end, mut rest) = (first, letters);
        for (i, word) in self.words.iter().enumerate().skip(first) {
            match rest.strip_prefix(word.text.as_str()) {
                Some(shorter) => (end, rest) = (i + 1, shorter),
                None if i == end && i > first && ["dot", "at", "dash", "underscore"].contains(&&*word.text) => {}
                None => break,
            }
        }
        (end, rest)
    }

    /// Every place where a literal stands by itself, and not as the end or the start of a longer one.
    pub fn literals<'s>(&'s self, letters: &'s str) -> impl Iterator<Item = Range<usize>> + 's {
        (0..self.words.len()).filter_map(move |first| {
            let (end, rest) = self.spell(first, letters);
            if !rest.is_empty() || end == first || !self.is_edge(first) || !self.is_edge(end) {
                return None;
            }
            let is_tied = |i: usize| i > 0 && self.words.get(i).is_some_and(|word| word.tied_by("_"));
            let goes_on = self.words.get(end).is_some_and(|word| word.tied_by("-") && word.kind == Kind::Digits);
            let has_digits = letters.bytes().filter(u8::is_ascii_digit).count() >= DISTINCTIVE_DIGITS;
            (!goes_on && (has_digits || !is_tied(first) && !is_tied(end))).then_some(first..end)
        })
    }

    /// Whether word `i` looks like the name of a person, place or company.
    pub fn is_name(&self, i: usize) -> bool {
        let word = &self.words[i];
        // Inside a sentence, a capitalised word is a name unless it is an everyday word, as in a heading. Where any
        // word could have a capital, as at the start of a sentence, it must be missing from the dictionary.
        let least = if word.gap < Gap::Line && word.mark == ' ' { Rarity::Technical } else { Rarity::Unlisted };
        let is_unusual = || self.language.english && lexicon::rarity(&word.text) >= least && !word.is_honorific();
        word.capital && !word.upper && self.content[i] && is_unusual() && self.reading_at(i).is_none()
    }

    /// Widens a span by up to `reach` words on each side, stopping at any gap of `limit` or stronger.
    pub fn around(&self, span: Range<usize>, reach: usize, limit: Gap) -> Range<usize> {
        let before = (1..=span.start).rev().take(reach).take_while(|i| self.words[*i].gap < limit).count();
        let after = self.words[span.end..].iter().take(reach).take_while(|word| word.gap < limit).count();
        span.start - before..span.end + after
    }
}
