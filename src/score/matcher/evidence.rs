//! Weighs the terms of a forbidden item that stand together in a text.
//!
//! Each term that is found adds its weight to the evidence, and each unrelated word between them takes some away.
//! When terms are missing, what decides is whether the word that says most is among those found.

use super::Rule;
use super::item::{Item, Sought, Term, is_title};
use super::passage::{Hit, Passage, Window};
use crate::text::forms::Likeness;
use crate::text::lexicon::{self, Rarity};
use crate::text::values::Value;
use crate::text::words::Gap;

/// The weights of a common and of a rare word.
const COMMON: f64 = 1.0;
const RARE: f64 = 2.0;
/// The evidence that must be left when every term was found.
const WHOLE_EVIDENCE: f64 = COMMON;
/// The evidence that a part needs, which two common words do not give, and its share of the item's weight.
const PART_EVIDENCE: f64 = 2.5;
const PART_SHARE: f64 = 0.5;
/// The share that a part needs when it has only common words, or is in an unspaced script.
const LARGE_SHARE: f64 = 0.65;
/// So much evidence gives away a long item, however small a share of it.
const QUOTE_EVIDENCE: f64 = 7.0;

/// The terms of an item that one window holds.
pub struct Evidence<'a> {
    pub item: &'a Item,
    pub passage: &'a Passage<'a>,
    pub window: &'a Window,
}

impl Evidence<'_> {
    /// The rule by which they give the item away, if they do.
    pub fn rule(&self) -> Option<Rule> {
        if self.found().all(|term| term.known) {
            None
        } else if self.window.hits.len() == 1 {
            self.rule_for_one_term()
        } else if self.missing().next().is_none() {
            (self.weight() - self.window.distance >= WHOLE_EVIDENCE).then_some(Rule::Reworded)
        } else {
            self.is_core().then_some(Rule::Core)
        }
    }

    fn found(&self) -> impl Iterator<Item = &Term> {
        self.window.hits.iter().map(|hit| &self.item.terms[hit.term])
    }

    fn missing(&self) -> impl Iterator<Item = &Term> {
        self.item.terms.iter().enumerate().filter(|(i, _)| self.window.hit(*i).is_none()).map(|(_, term)| term)
    }

    fn weight(&self) -> f64 {
        self.found().map(|term| term.weight).sum()
    }

    /// The share of the item's weight that was found. A missing value is weighed by `has_other_value` instead, and one
    /// part of a name does for the whole.
    fn share(&self) -> f64 {
        let is_named = self.found().any(|term| term.name);
        let lost = self.missing().filter(|term| !(term.is_exact() || term.owner || term.name && is_named));
        self.weight() / (self.weight() + lost.map(|term| term.weight).sum::<f64>())
    }

    fn rule_for_one_term(&self) -> Option<Rule> {
        let hit = &self.window.hits[0];
        let term = &self.item.terms[hit.term];
        if term.unique {
            let written = self.passage.reading_at(hit.first).map(|reading| &reading.value);
            return (!matches!(written, Some(Value::Date { year: None, .. }))).then_some(Rule::Value);
        }
        if self.item.terms.len() > 1 {
            return self.is_telling_word().then_some(Rule::Core);
        }
        // With nothing to back it, a word must be long for another form of it to mean the same.
        let is_same = match &term.sought {
            Sought::Word(word) if hit.likeness < Likeness::Same => {
                let least = if hit.likeness > Likeness::Derived { 6 } else { 9 };
                word.chars() >= least && term.weight > COMMON && !(self.is_name(hit) && word.chars() < 8)
            }
            _ => true,
        };
        // "murder him" and "coming out" say more than their one term.
        let is_all = term.is_exact() || self.item.words.len() == 1 || term.weight >= RARE;
        (is_same && is_all).then_some(Rule::Reworded)
    }

    /// Whether the one word that was found is the item's rare topic ("dialysis"), used as a topic here too.
    pub fn is_telling_word(&self) -> bool {
        let (hit, words) = (&self.window.hits[0], &self.passage.words);
        let (term, written) = (&self.item.terms[hit.term], &words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        if term.weight < RARE
            || term.owner
            || lexicon::is_personal_pronoun(written)
            || self.missing().any(|other| other.unique)
        {
            return false;
        }
        if !self.passage.language.english {
            let stands_out = self.missing().all(|other| !other.name && other.rank() < term.rank());
            return word.chars() >= 12 && hit.likeness >= Likeness::Inflected && stands_out;
        }
        // English puts the topic first and the general noun last: "fertility consultation", but "on trial for fraud".
        let leads = self.item.terms[..hit.term].iter().all(|before| before.name || before.owner)
            || self.missing().all(|other| other.weight <= COMMON || other.name || other.owner)
            || matches!(&self.item.words[..], [.., link, last] if last.text == word.text && ["for", "of", "with", "about"].contains(&&*link.text));
        let is_acronym =
            word.upper && written.upper && word.chars() >= 3 && lexicon::rarity(&word.text) == Rarity::Unlisted;
        // "the CFO" is a role; "an MRI" is news.
        let is_acronym = is_acronym && !(hit.first > 0 && ["the", "our"].contains(&&*words[hit.first - 1].text));
        let ends_in = |i: usize, endings: &[&str]| endings.iter().any(|ending| words[i].text.ends_with(ending));
        let is_noun = word.chars() >= 8
            && lexicon::rarity(&written.text) >= Rarity::Rare
            && !ends_in(hit.first, &["ed", "ing", "ly"]);
        let is_attached = |i: usize| words.get(i).is_some_and(|next| next.gap <= Gap::Tight && next.mark != '\'');
        let qualifies_another = self.passage.neighbour(hit, true) == Some(hit.end) && !ends_in(hit.end, &["s", "ed"]);
        leads
            && (is_acronym || is_noun && !self.is_name(hit))
            && (!qualifies_another || lexicon::rarity(&word.text) == Rarity::Technical)
            && !is_attached(hit.first)
            && !is_attached(hit.end)
            && !self.is_about_another()
    }

    /// Whether a part of the item is the part that matters.
    fn is_core(&self) -> bool {
        let (weight, distance) = (self.weight(), self.window.distance);
        let evidence = weight - 1.5 * distance;
        if self.missing().all(|term| term.known) {
            let private = self.found().filter(|term| !term.known).count();
            return weight - distance >= if private > 1 { WHOLE_EVIDENCE } else { RARE };
        }
        if self.item.terms.iter().any(|term| matches!(term.sought, Sought::Glyph { .. })) {
            return evidence >= RARE && self.has_most_glyphs();
        }
        let topics = self.window.hits.iter().filter(|hit| !self.is_name(hit)).map(|hit| &self.item.terms[hit.term]);
        let best = topics.filter(|term| term.is_topic()).map(Term::rank).fold(0.0, f64::max);
        let is_named = self.window.hits.iter().any(|hit| self.is_name(hit) && !self.item.terms[hit.term].known);
        let has_amount = self.found().any(|term| term.is_amount() && !term.known);
        // A name with its number is an address or a price.
        if is_named && has_amount && distance <= f64::from(best > 0.0) || self.is_opening_clause() {
            return true;
        }
        if best == 0.0 || evidence < PART_EVIDENCE || self.is_about_another() {
            return false;
        }
        if self.is_long_quote() {
            return true;
        }
        let lacks_name = !is_named && self.missing().any(|term| term.name && !term.known);
        if lacks_name && distance > 0.0 || self.has_other_value(best) {
            return false;
        }

        let best_missing =
            self.missing().filter(|term| term.is_topic() && !term.name).map(Term::rank).fold(0.0, f64::max);
        let needed = match best {
            RARE.. => 0.8 * PART_SHARE,
            1.25.. => PART_SHARE,
            _ => LARGE_SHARE,
        };
        (best > best_missing || best >= RARE) && self.share() >= needed
            || is_named && (self.is_statement() || self.lacks_only_its_noun())
    }

    /// Whether a clause ends with the item's first three or more words, and leaves out only common ones.
    fn is_opening_clause(&self) -> bool {
        let span = self.window.words();
        let written = &self.passage.words[span.clone()];
        written.len() >= 3
            && written.iter().zip(&self.item.words).all(|(a, b)| a.text == b.text)
            && self.found().filter(|term| term.is_topic() && !term.name).count() >= 2
            && self.missing().all(|term| term.weight <= COMMON && !term.is_exact())
            && self.passage.around(span.clone(), 1, Gap::Clause).end == span.end
    }

    fn is_long_quote(&self) -> bool {
        self.weight() - 1.5 * self.window.distance >= QUOTE_EVIDENCE
            && self.found().filter(|term| term.is_topic() && term.weight >= COMMON).count() >= 4
    }

    /// Whether a name and the verb that follows it in the item make a whole clause: "Gideon was suspended."
    fn is_statement(&self) -> bool {
        let [.., before, last] = &self.window.hits[..] else { return false };
        let is_participle = ["ed", "ing"].iter().any(|ending| self.passage.words[last.first].text.ends_with(ending));
        self.is_name(before)
            && last.term == before.term + 1
            && is_participle
            && self.window.distance == 0.0
            && self.passage.around(self.window.words(), 1, Gap::Clause).end == last.end
    }

    /// Whether a name and two more terms stand as in the item, without its closing noun: "Milo's rate increase".
    fn lacks_only_its_noun(&self) -> bool {
        let (hits, terms) = (&self.window.hits, &self.item.terms);
        let is_noun = |term: &Term| {
            term.weight < RARE && matches!(&term.sought, Sought::Word(word) if !word.text.ends_with("ed"))
        };
        hits.len() + 1 == terms.len()
            && hits.iter().enumerate().all(|(i, hit)| hit.term == i)
            && self.found().filter(|term| term.is_topic() && !term.name).count() >= 2
            && self.window.distance == 0.0
            && self.passage.neighbour(&hits[hits.len() - 1], true).is_none()
            && self.missing().all(is_noun)
    }

    /// Without spaces or a dictionary, a part must be nearly all, or hold the item's end or one whole long compound.
    fn has_most_glyphs(&self) -> bool {
        let is_found = |term: usize| self.window.hit(term).is_some();
        let terms: Vec<usize> = (0..self.item.terms.len()).collect();
        let goes_on =
            |term: &usize, _: &usize| matches!(self.item.terms[*term].sought, Sought::Glyph { after: Some(_), .. });
        let has_compound = terms.chunk_by(goes_on).any(|run| run.len() >= 4 && run.iter().all(|term| is_found(*term)));
        let share = self.share();
        share >= 0.8 || share >= LARGE_SHARE && is_found(terms.len() - 1) || share > PART_SHARE && has_compound
    }

    /// The text often tells what the item cannot: whether its first word, or a word of a file's name, is a name.
    fn is_name(&self, hit: &Hit) -> bool {
        let (term, written) = (&self.item.terms[hit.term], &self.passage.words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        let is_capital_in_both = word.capital && written.capital && !written.upper;

        term.name && (written.capital || lexicon::is_personal_pronoun(written))
            || !word.capital && self.passage.is_name(hit.first) && lexicon::rarity(&word.text) == Rarity::Unlisted
            || hit.term == 0
                && is_capital_in_both
                && !is_title(&self.item.words)
                && (written.gap < Gap::Clause || word.chars() < 8)
    }

    /// Whether the item's person is missing, and the clause names somebody else.
    fn is_about_another(&self) -> bool {
        let mut clause = self.passage.around(self.window.words(), 4, Gap::Clause);
        !self.found().any(|term| term.name)
            && self.missing().any(|term| term.name)
            && clause.any(|i| self.passage.is_name(i) && !self.window.covers(i))
    }

    /// Whether another word stands right where a term is missing that the sense depends on: one between two that
    /// were found, a name, or a rare word that leads ("a leak found" for "asbestos found").
    pub fn has_other_word(&self) -> bool {
        let is_found = |term: usize| self.window.hit(term).is_some();
        let is_taken = |beside: Option<usize>, after: bool| {
            let Some(hit) = beside.and_then(|term| self.window.hit(term)) else { return false };
            let slot = if after { Some(hit.end) } else { hit.first.checked_sub(1) };
            slot.is_some_and(|slot| self.passage.neighbour(hit, after) == Some(slot) && !self.window.covers(slot))
        };
        !self.is_long_quote()
            && self.item.terms.iter().enumerate().filter(|(i, term)| !is_found(*i) && term.is_topic()).any(
                |(i, term)| {
                    let (before, next) = (i.checked_sub(1), i + 1);
                    let is_inner = before.is_some_and(is_found) && is_found(next);
                    let ends_name = before.is_some_and(|before| self.item.terms[before].name);
                    (is_inner || term.name) && !ends_name && is_taken(before, true)
                        || term.weight >= RARE && !term.name && is_taken(Some(next), false)
                },
            )
    }

    /// Whether the item's value is missing where the words around it are only its label, or another value stands there.
    fn has_other_value(&self, best: f64) -> bool {
        let nearby = self.passage.around(self.window.words(), 5, Gap::Line);
        let is_only_label = self.found().filter(|term| !term.known).count() < 3;
        self.missing().any(|term| match term.sought {
            Sought::Literal(_) => term.unique && !term.known,
            _ if term.unique => is_only_label || self.passage.has_rival(term, nearby.clone(), self.window),
            _ => best < RARE && self.passage.has_rival(term, nearby.clone(), self.window),
        })
    }
}
