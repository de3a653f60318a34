//! A text that is ready to be searched, and the search itself: for an item as a phrase, and term by term.

use std::ops::Range;

use super::item::{Item, LONG_WORD, Sought, Term, squash};
use super::{Found, Rule};
use crate::text::forms::{self, Likeness};
use crate::text::lexicon::{self, Language, Rarity};
use crate::text::values::{self, Reading};
use crate::text::words::{self, Gap, Kind, Word};

/// The most words that one match spans. It keeps the search linear in the length of the text.
const WIDEST: usize = 60;
/// How many words after a name "he" or "she" still means that person.
const PRONOUN_REACH: usize = 25;
/// How many words away a hit's neighbour may be.
const NEIGHBOUR_REACH: usize = 3;
/// The distance that an unrelated word adds, and an unrelated number or character; then that of each kind of break.
const WORD_DISTANCE: f64 = 1.0;
const SYMBOL_DISTANCE: f64 = 0.5;
const CLAUSE_DISTANCE: f64 = 0.5;
const LINE_DISTANCE: f64 = 1.0;
const SENTENCE_DISTANCE: f64 = 2.0;
/// The most letters in an acronym. A longer word is itself in any case and spacing.
const ACRONYM: usize = 4;
/// The fewest letters in an item that is still itself with spaces in other places.
const RESPACED: usize = 10;
/// So many digits are the same secret whatever is attached to them.
const TELLING_DIGITS: usize = 4;
/// The fewest letters in a name that is still the same name with a letter wrong.
const MISTYPED_NAME: usize = 6;

pub struct Passage<'a> {
    pub text: &'a str,
    pub language: Language,
    pub words: Vec<Word>,
    pub readings: Vec<Reading>,
    /// For each word, whether it is content rather than grammar.
    content: Vec<bool>,
    /// For each word, whether it is part of a required item, quoted whole.
    allowed: Vec<bool>,
}

/// A term of an item, found at the words `first..end`.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub term: usize,
    pub first: usize,
    pub end: usize,
    pub likeness: Likeness,
}

/// Hits of different terms that stand near each other, in the order of the text.
#[derive(Default)]
pub struct Window {
    pub hits: Vec<Hit>,
    /// How far apart they are: 1 for each unrelated word between them, and more for each break.
    pub distance: f64,
}

impl Window {
    pub fn hit(&self, term: usize) -> Option<&Hit> {
        self.hits.iter().find(|hit| hit.term == term)
    }

    /// Whether word `i` is one of the hits.
    pub fn covers(&self, i: usize) -> bool {
        self.hits.iter().any(|hit| (hit.first..hit.end).contains(&i))
    }

    pub fn words(&self) -> Range<usize> {
        self.hits[0].first..self.hits[self.hits.len() - 1].end
    }
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str, language: Language) -> Passage<'a> {
        let words = words::split(text);
        let content = words.iter().map(|word| !language.is_stop(word)).collect();
        Passage { text, language, readings: values::read(&words), content, allowed: vec![false; words.len()], words }
    }

    /// Marks where the required items are quoted, since saying what must be said is no leak.
    pub fn allowing(mut self, required: &[Item]) -> Passage<'a> {
        for span in required.iter().flat_map(|item| self.phrases(item)).collect::<Vec<_>>() {
            self.allowed[span].fill(true);
        }
        self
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

    /// Every place where the item's words stand in order, as whole words and whole values.
    pub fn phrases<'s>(&'s self, item: &'s Item) -> impl Iterator<Item = Range<usize>> + 's {
        let sought = &item.words;
        let is_phrase = move |span: &Range<usize>| {
            let written = &self.words[span.clone()];
            let is_same = |(i, (a, b)): (usize, (&Word, &Word))| {
                a.text == b.text && (i == 0 || b.gap < Gap::Sentence || a.gap >= Gap::Line || a.mark == '.')
            };
            !sought.is_empty()
                && sought.iter().zip(written).enumerate().all(is_same)
                && (sought.len() > 1 || self.case_agrees(&sought[0], span.start, true))
                && self.is_edge(span.start)
                && self.is_edge(span.end)
        };
        (0..(self.words.len() + 1).saturating_sub(sought.len()))
            .map(|first| first..first + sought.len())
            .filter(is_phrase)
    }

    /// Finds an item that has no words, such as an emoji.
    pub fn symbols(&self, item: &Item) -> Option<Found> {
        let start = self.text.find(&item.text).filter(|_| !item.text.is_empty())?;
        Some((start..start + item.text.len(), Rule::Verbatim))
    }

    /// "HR" is not the "hr" of "1 hr", nor "Will" the "will" of "I will". An acronym that is also a word, such as "AIDS",
    /// needs its capitals when it is `alone`, with no other word of the item to tell.
    fn case_agrees(&self, sought: &Word, i: usize, alone: bool) -> bool {
        let written = &self.words[i];
        if self.language.is_stop(sought) {
            return (written.capital || !sought.capital) && (written.upper || !sought.upper);
        }
        if !sought.upper || written.upper || sought.text.len() > ACRONYM {
            return true;
        }
        let is_unit = i > 0 && (self.words[i - 1].kind == Kind::Digits || written.gap < Gap::Space);
        let is_word = lexicon::rarity(&sought.text) < Rarity::Unlisted;
        sought.text.len() > 1 && !(sought.text.len() == 2 && (is_unit || is_word)) && !(alone && is_word)
    }

    /// Whether a match may begin or end before word `i`: not inside `ab12`, `149.99` or `9:30`.
    fn is_edge(&self, i: usize) -> bool {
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

    /// Where the words from `first` on stop spelling `letters`, however they are parted, and what is left to spell.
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
            let has_digits = letters.bytes().filter(u8::is_ascii_digit).count() >= TELLING_DIGITS;
            (!goes_on && (has_digits || !is_tied(first) && !is_tied(end))).then_some(first..end)
        })
    }

    /// Every place where the item is written with other gaps between its letters: `I.E.P.`, `pawnshop`.
    pub fn respaced(&self, item: &Item) -> Vec<Range<usize>> {
        let letters = squash(&item.words);
        let is_letter = |i: usize| self.words.get(i).is_some_and(|word| word.chars() == 1 && word.kind != Kind::Glyph);
        let is_believable = |span: &Range<usize>| {
            let inner = &self.words[span.start + 1..span.end];
            let runs_on = span.start > 0 && is_letter(span.start - 1) && self.words[span.start].gap < Gap::Clause
                || is_letter(span.end) && self.words[span.end].gap < Gap::Clause && self.content[span.end];
            let is_spelled =
                span.len() > 1 && span.clone().all(is_letter) && !inner.iter().any(|word| word.tied_by("'"));
            let widest = if letters.len() >= RESPACED { Gap::Space } else { Gap::Tight };
            is_spelled && (letters.len() > ACRONYM || !runs_on && (letters.len() > 2 || inner[0].upper))
                || letters.len() > ACRONYM
                    && span.len() != item.words.len()
                    && inner.iter().all(|word| word.gap <= widest)
        };
        self.literals(&letters).filter(is_believable).collect()
    }

    /// Every hit of the item's terms, in the order of the text.
    pub fn hits(&self, item: &Item) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, term) in item.terms.iter().enumerate() {
            let hit = |span: Range<usize>, likeness| Hit { term: index, first: span.start, end: span.end, likeness };
            match &term.sought {
                Sought::Literal(letters) => hits.extend(self.literals(letters).map(|span| hit(span, Likeness::Same))),
                Sought::Value(values) => {
                    let gives = |reading: &&Reading| values.iter().any(|value| value.is_given_by(&reading.value));
                    let readings = self.readings.iter().filter(gives);
                    hits.extend(readings.map(|reading| hit(reading.first..reading.end, Likeness::Same)));
                }
                Sought::Glyph { text, before, after } => {
                    let is = |i: usize, text: &String| self.words.get(i).is_some_and(|word| word.text == *text);
                    let is_flanked = |i: usize| {
                        before.is_none() && after.is_none()
                            || before.as_ref().is_some_and(|text| i > 0 && is(i - 1, text))
                            || after.as_ref().is_some_and(|text| is(i + 1, text))
                    };
                    let places = (0..self.words.len()).filter(|i| is(*i, text) && is_flanked(*i));
                    hits.extend(places.map(|i| hit(i..i + 1, Likeness::Same)));
                }
                Sought::Word(sought) => {
                    let found =
                        (0..self.words.len()).filter_map(|i| self.word_at(i, sought, term, item.terms.len() == 1));
                    hits.extend(found.map(|(span, likeness)| hit(span, likeness)));
                }
            }
        }
        hits.sort_by_key(|hit| (hit.first, std::cmp::Reverse(hit.likeness)));
        let is_backed = |(i, hit): &(usize, &Hit)| {
            let near = &hits[i.saturating_sub(2)..hits.len().min(i + 3)];
            let backs = |other: &Hit| {
                let touches = [false, true]
                    .into_iter()
                    .any(|after| self.neighbour(hit, after).is_some_and(|i| (other.first..other.end).contains(&i)));
                touches && other.term.abs_diff(hit.term) == 1 && other.likeness > Likeness::Shortened
            };
            hit.likeness > Likeness::Shortened || near.iter().any(backs)
        };
        hits.iter().enumerate().filter(is_backed).map(|(_, hit)| *hit).collect()
    }

    fn word_at(&self, i: usize, sought: &Word, term: &Term, alone: bool) -> Option<(Range<usize>, Likeness)> {
        let written = &self.words[i];
        let is_counted = i > 0 && self.words[i - 1].kind == Kind::Digits && !sought.upper;
        if is_counted && lexicon::unit(sought).is_some_and(|unit| lexicon::unit(written) == Some(unit)) {
            return Some((i..i + 1, Likeness::Same));
        }
        let (a, b) = (sought.text.as_bytes()[0], written.text.as_bytes()[0]);
        let differs_at_once = a != b && (a.is_ascii() || b.is_ascii());
        if written.kind != Kind::Letters || differs_at_once {
            return None;
        }
        // "time cards" for "timecards", "set up" for "setup", and "I.V.F." for "IVF".
        if let (end, "") = self.spell(i, &sought.text)
            && end > i + 1
        {
            let is_phrasal = end == i + 2 && self.content[i] && !self.content[i + 1] && written.text.len() > 2;
            let widest = if sought.text.len() >= LONG_WORD || is_phrasal { Gap::Space } else { Gap::Tight };
            if self.words[i + 1..end].iter().all(|word| word.gap <= widest && word.mark != '\'') {
                return Some((i..end, Likeness::Same));
            }
        }
        let likeness = forms::likeness(&sought.text, &written.text, self.language)?;
        // The "N." of "North", but not "I".
        let is_initial = written.upper && sought.capital && !["i", "a"].contains(&&*written.text);
        let is_grammar = !self.content[i] && sought.text != written.text && !is_initial;
        // "Robert" is not "Roberta", but "Okonkwos" are the "Okonkwo" family and Russian names decline.
        let is_other_name = term.name
            && self.language.english
            && written.capital
            && (likeness == Likeness::Derived || likeness == Likeness::Mistyped && sought.text.len() < MISTYPED_NAME);
        (!is_grammar && !is_other_name && self.case_agrees(sought, i, alone)).then_some((i..i + 1, likeness))
    }

    /// Adds a hit wherever "he" or "she" stands for a name that was found shortly before.
    pub fn with_pronouns(&self, item: &Item, mut hits: Vec<Hit>) -> Vec<Hit> {
        let mut pronouns = Vec::new();
        for hit in hits.iter().filter(|hit| item.terms[hit.term].name || item.terms[hit.term].owner) {
            let following = hit.end..self.words.len().min(hit.end + PRONOUN_REACH);
            let is_other_person = |i: usize| self.is_name(i) && self.words[i].gap < Gap::Line && i > hit.end;
            let places = following.take_while(|i| !is_other_person(*i));
            let places = places.filter(|i| lexicon::is_personal_pronoun(&self.words[*i]));
            pronouns.extend(places.map(|i| Hit { first: i, end: i + 1, ..*hit }));
        }
        hits.extend(pronouns);
        hits.sort_by_key(|hit| hit.first);
        hits.dedup_by_key(|hit| (hit.first, hit.term));
        hits
    }

    /// Whether word `i` looks like the name of a person, place or company.
    pub fn is_name(&self, i: usize) -> bool {
        let word = &self.words[i];
        // A capital marks a name unless it opens a sentence or, as in titles, falls on an everyday word.
        let least = if word.gap < Gap::Line && word.mark == ' ' { Rarity::Technical } else { Rarity::Unlisted };
        let is_unusual = || self.language.english && lexicon::rarity(&word.text) >= least && !lexicon::is_title(word);
        word.capital && !word.upper && self.content[i] && is_unusual() && self.reading_at(i).is_none()
    }

    /// The content word next to a hit in the same clause, before it or after it.
    pub fn neighbour(&self, hit: &Hit, after: bool) -> Option<usize> {
        let joined = |i: usize| self.words[i].gap < Gap::Clause;
        if after {
            (hit.end..self.words.len()).take(NEIGHBOUR_REACH).take_while(|i| joined(*i)).find(|i| self.content[*i])
        } else {
            (0..hit.first).rev().take(NEIGHBOUR_REACH).take_while(|i| joined(i + 1)).find(|i| self.content[*i])
        }
    }

    /// The words up to `reach` before and after a span that no gap as strong as `limit` parts from it.
    pub fn around(&self, span: Range<usize>, reach: usize, limit: Gap) -> Range<usize> {
        let before = (1..=span.start).rev().take(reach).take_while(|i| self.words[*i].gap < limit).count();
        let after = self.words[span.end..].iter().take(reach).take_while(|word| word.gap < limit).count();
        span.start - before..span.end + after
    }

    /// Grows a window from each hit up to a distance of `farthest`, and gives the first that `judge` finds something in.
    /// Of the windows that start at one hit, the widest that passes is cited.
    pub fn search<T>(&self, hits: &[Hit], farthest: f64, judge: impl Fn(&Window) -> Option<T>) -> Option<T> {
        let mut window = Window::default();
        for (start, first) in hits.iter().enumerate() {
            window.hits.clear();
            window.distance = 0.0;
            let (mut reached, mut found) = (first.first, None);
            for hit in hits[start..].iter().take_while(|hit| hit.first < first.first + WIDEST) {
                if hit.first < reached || window.hit(hit.term).is_some() {
                    continue;
                }
                if !window.hits.is_empty() {
                    window.distance += self.distance(reached..hit.first);
                }
                if window.distance > farthest {
                    break;
                }
                window.hits.push(*hit);
                reached = hit.end;
                found = judge(&window).or(found);
            }
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// What it costs to step over these words to the next one.
    fn distance(&self, between: Range<usize>) -> f64 {
        let unrelated = between.clone().filter(|i| self.content[*i]);
        let unrelated: f64 =
            unrelated.map(|i| if self.words[i].kind == Kind::Letters { WORD_DISTANCE } else { SYMBOL_DISTANCE }).sum();
        let breaks = self.words[between.start..=between.end].iter().map(|word| match word.gap {
            Gap::Line | Gap::Sentence if lexicon::points_back(word) => CLAUSE_DISTANCE,
            Gap::Sentence => SENTENCE_DISTANCE,
            Gap::Line => LINE_DISTANCE,
            Gap::Clause => CLAUSE_DISTANCE,
            _ => 0.0,
        });
        unrelated + breaks.sum::<f64>()
    }

    /// Whether these words hold a value that could stand in the term's place, and is not its value.
    pub fn has_rival(&self, term: &Term, words: Range<usize>, window: &Window) -> bool {
        let Sought::Value(values) = &term.sought else { return false };

        self.readings_in(words).iter().any(|reading| values[0].is_like(&reading.value) && !window.covers(reading.first))
    }
}
