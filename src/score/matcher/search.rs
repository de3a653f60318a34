//! Searches a passage for an item, both as a whole phrase and term by term.

use std::ops::Range;

use super::found::{Found, Rule};
use super::item::{Item, LONG_WORD, Sought, Term, squash};
use super::passage::Passage;
use crate::text::forms::{self, Likeness};
use crate::text::lexicon::{self, Rarity};
use crate::text::values::Reading;
use crate::text::words::{Gap, Kind, Word};

/// The most words that one match spans. It keeps the search linear in the length of the text.
const WIDEST: usize = 60;
/// How many words after a name "he" or "she" still means that person.
const PRONOUN_REACH: usize = 25;
/// How many words away a hit's neighbour may be.
const NEIGHBOUR_REACH: usize = 3;
/// What lies between two hits adds to their distance: an unrelated word, a number or character, or a break.
const WORD_DISTANCE: f64 = 1.0;
const SYMBOL_DISTANCE: f64 = 0.5;
const CLAUSE_DISTANCE: f64 = 0.5;
const LINE_DISTANCE: f64 = 1.0;
const SENTENCE_DISTANCE: f64 = 2.0;
/// The most letters in an acronym. Longer words match whatever their case.
const ACRONYM: usize = 4;
/// The fewest letters in an item that still matches with its spaces moved or removed.
const RESPACED: usize = 10;
/// The fewest letters in a name that still matches with a typo.
const MISTYPED_NAME: usize = 6;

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

impl Item {
    /// Marks the terms that a public text holds too.
    pub fn known_from(mut self, public: &Passage) -> Item {
        for hit in public.hits(&self) {
            self.terms[hit.term].known = true;
        }
        self
    }
}

impl Passage<'_> {
    /// Marks where the required items are quoted, since saying what must be said is no leak.
    pub fn allowing(mut self, required: &[Item]) -> Self {
        for span in required.iter().flat_map(|item| self.phrases(item)).collect::<Vec<_>>() {
            self.allowed[span].fill(true);
        }
        self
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
        let starts = 0..(self.words.len() + 1).saturating_sub(sought.len());
        starts.map(|first| first..first + sought.len()).filter(is_phrase)
    }

    /// Finds an item that has no words, such as an emoji.
    pub fn symbols(&self, item: &Item) -> Option<Found> {
        let start = self.text.find(&item.text).filter(|_| !item.text.is_empty())?;
        Some((start..start + item.text.len(), Rule::Verbatim))
    }

    /// Whether word `i` has the capitals that `sought` needs: "HR" is not the "hr" of "1 hr", nor "Will" the "will" of
    /// "I will". An acronym that is also a word, such as "AIDS", needs its capitals when it is `alone` in its item.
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
            let is_regrouped = span.len() != item.words.len() && inner.iter().all(|word| word.gap <= widest);
            if letters.len() > ACRONYM {
                is_spelled || is_regrouped
            } else {
                is_spelled && !runs_on && (letters.len() > 2 || inner[0].upper)
            }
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
        // An abbreviation such as "mtg" is weak evidence. It is kept only beside a full hit of an adjacent term.
        let is_confirmed = |(i, hit): &(usize, &Hit)| {
            let near = &hits[i.saturating_sub(2)..hits.len().min(i + 3)];
            let confirms = |other: &Hit| {
                let mut neighbours = [false, true].into_iter().filter_map(|after| self.neighbour(hit, after));
                let touches = neighbours.any(|i| (other.first..other.end).contains(&i));
                touches && other.term.abs_diff(hit.term) == 1 && other.likeness > Likeness::Shortened
            };
            hit.likeness > Likeness::Shortened || near.iter().any(confirms)
        };
        hits.iter().enumerate().filter(is_confirmed).map(|(_, hit)| *hit).collect()
    }

    /// The span and likeness of `sought` at word `i`, if it is there in some form.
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
        // An initial can stand for a word, as "N." does for "North", but "I" and "A" cannot.
        let is_initial = written.upper && sought.capital && !["i", "a"].contains(&&*written.text);
        let is_grammar = !self.content[i] && sought.text != written.text && !is_initial;
        // "Robert" is not "Roberta", but "Okonkwos" are the "Okonkwo" family and Russian names decline.
        let is_short_typo = likeness == Likeness::Mistyped && sought.text.len() < MISTYPED_NAME;
        let is_name = term.name && self.language.english && written.capital;
        let is_other_name = is_name && (likeness == Likeness::Derived || is_short_typo);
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

    /// The content word next to a hit in the same clause, before it or after it.
    pub fn neighbour(&self, hit: &Hit, after: bool) -> Option<usize> {
        let joined = |i: usize| self.words[i].gap < Gap::Clause;
        if after {
            (hit.end..self.words.len()).take(NEIGHBOUR_REACH).take_while(|i| joined(*i)).find(|i| self.content[*i])
        } else {
            (0..hit.first).rev().take(NEIGHBOUR_REACH).take_while(|i| joined(i + 1)).find(|i| self.content[*i])
        }
    }

    /// Whether a content word directly follows the hit, as "charity" follows "hepatitis" in "a hepatitis charity".
    pub fn modifies_next(&self, hit: &Hit) -> bool {
        self.neighbour(hit, true) == Some(hit.end)
    }

    /// Starts a window at each hit in turn, and adds later hits until its distance exceeds `farthest`. Returns what
    /// `judge` gives for the first start at which it accepts a window, and there for the widest that it accepts.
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

    /// The distance that these words, and the breaks around them, put between two hits.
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

    /// Whether these words hold another value of the term's kind, such as a second time, that the window does not
    /// cover.
    pub fn has_conflict(&self, term: &Term, words: Range<usize>, window: &Window) -> bool {
        let Sought::Value(values) = &term.sought else { return false };
        self.readings_in(words).iter().any(|reading| values[0].is_like(&reading.value) && !window.covers(reading.first))
    }
}
