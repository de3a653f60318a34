//! Weighs the terms of a forbidden item that stand together in a text.
//!
//! Each term that is found adds its weight to the evidence, and each unrelated word between them takes some away. When
//! only a part of the item is found, it usually leaks only if it has the item's most revealing word. For "Finn ADHD
//! medication change", "it's Finn's ADHD" leaks and "bring your own medication" does not.

use super::found::Rule;
use super::item::{COMMON, FAMILIAR, Item, LONG_WORD, RARE, Sought, Term, is_title_case};
use super::passage::Passage;
use super::search::{Hit, Window};
use crate::text::lexicon::{self, Rarity};
use crate::text::words::Gap;

/// The evidence needed when every term was found.
const WHOLE_EVIDENCE: f64 = COMMON;
/// The evidence needed for a part of the item. Two common words are not enough.
const PART_EVIDENCE: f64 = 2.5;
/// The evidence, and the number of topic words, that make a quote. A quote leaks however long the item is.
const QUOTE_EVIDENCE: f64 = 7.0;
const QUOTE_WORDS: usize = 4;
/// What each unrelated word takes from the evidence of a part.
const DISTANCE_COST: f64 = 1.5;

/// The share of the item's weight that a part needs if it has a rare word, and also a name or the item's first term.
const SMALL_SHARE: f64 = 0.4;
/// The share that other parts need, if they have an uncommon word and if they do not.
const PART_SHARE: f64 = 0.5;
const LARGE_SHARE: f64 = 0.65;
/// In an unspaced script, the share that is enough for any part.
const NEARLY_ALL: f64 = 0.8;
/// In an unspaced script, the fewest characters in a compound word, and in an item's ending, that let less suffice.
const COMPOUND_GLYPHS: usize = 4;
const ENDING_GLYPHS: usize = 3;
/// A part with fewer terms than this may be just the label of a value, or the context of a sensitive word.
const MIN_TERMS: usize = 3;
/// How many words from a match another person's name, or another value, is still taken to belong to it.
const NAME_REACH: usize = 4;
const VALUE_REACH: usize = 5;

/// The terms of an item that one window holds.
pub struct Evidence<'a> {
    pub item: &'a Item,
    pub passage: &'a Passage<'a>,
    pub window: &'a Window,
}

impl Evidence<'_> {
    /// The rule by which these terms reveal the item, if they do.
    pub fn rule(&self) -> Option<Rule> {
        if self.found().all(|term| term.known) || self.changes_subject() {
            None
        } else if self.window.hits.len() == 1 {
            self.rule_for_one_term()
        } else if self.missing().next().is_none() {
            (self.weight_of_whole() - self.window.distance >= WHOLE_EVIDENCE).then_some(Rule::Reworded)
        } else {
            (self.is_core() && self.is_more_than_topic() && !self.is_only_name()).then_some(Rule::Core)
        }
    }

    /// Whether the part says more than the topic of a long item. A topic such as "autism spectrum" is in many harmless
    /// texts. So the part must also have a person or an amount, be a quote, or be most of an item that names nobody.
    fn is_more_than_topic(&self) -> bool {
        let is_named = self.window.hits.iter().any(|hit| self.is_name(hit) || self.item.terms[hit.term].owner);
        let is_quote = self.is_long_quote() || self.window.hits.len() >= QUOTE_WORDS && self.is_unbroken_run();
        let is_most = self.share() >= LARGE_SHARE && !self.missing().any(|term| term.name || term.owner);
        !self.item.is_long() || is_named || self.is_said_of_a_person() || self.has_amount() || is_most || is_quote
    }

    /// Whether the part is just the name that opens a sentence or a record, perhaps with the label of a missing value:
    /// "John Smith" or "John Smith (identity number" for "John Smith (identity number: 51789)".
    fn is_only_name(&self) -> bool {
        let is_capital = |term: &&Term| matches!(&term.sought, Sought::Word(word) if word.capital && !word.upper);
        let name = self.item.terms.iter().take_while(|term| is_capital(term) && !term.sensitive).count();
        let is_name = self.item.terms[..name].iter().any(|term| term.name) && !is_title_case(&self.item.words);
        let lacks_value = self.item.text.contains(':') && self.missing().any(|term| term.unique && !term.known);
        let is_label = |term: &Term| lacks_value && term.weight < RARE && !term.is_exact();
        is_name
            && (lacks_value || self.item.is_long())
            && self.window.hits.iter().all(|hit| hit.term < name || is_label(&self.item.terms[hit.term]))
            && self.missing().any(|term| !term.known && !term.name)
    }

    /// Whether a sensitive word was found, just after "he", "she" or "I", who may well be the item's person.
    pub fn is_said_of_a_person(&self) -> bool {
        let before = self.passage.around(self.window.words(), NAME_REACH, Gap::Clause).start..self.window.words().start;
        self.found().any(|term| term.sensitive) && self.passage.words[before].iter().any(lexicon::is_one_person)
    }

    fn has_amount(&self) -> bool {
        self.found().any(|term| term.is_amount() && !term.known)
    }

    /// Whether the item's person opens a new sentence, so that the terms before it were said of something else.
    fn changes_subject(&self) -> bool {
        let opens = |hit: &Hit| self.item.terms[hit.term].name && self.passage.words[hit.first].gap == Gap::Sentence;
        !self.item.terms[self.window.hits[0].term].name && self.window.hits[1..].iter().any(opens)
    }

    fn found(&self) -> impl Iterator<Item = &Term> {
        self.window.hits.iter().map(|hit| &self.item.terms[hit.term])
    }

    pub fn missing(&self) -> impl Iterator<Item = &Term> {
        self.item.terms.iter().enumerate().filter(|(i, _)| self.window.hit(*i).is_none()).map(|(_, term)| term)
    }

    fn weight(&self) -> f64 {
        self.found().map(|term| term.weight).sum()
    }

    /// The weight with each name counted as a common word, since a text can name a person for many other reasons.
    fn weight_of_whole(&self) -> f64 {
        self.found().map(|term| if term.name { term.weight.min(COMMON) } else { term.weight }).sum()
    }

    /// The share of the item's weight that was found. Missing values are left to `has_other_value`. A missing owner
    /// costs nothing, and neither does a missing name if another name was found.
    fn share(&self) -> f64 {
        let is_named = self.found().any(|term| term.name);
        let lost = self.missing().filter(|term| !(term.is_exact() || term.owner || term.name && is_named));
        self.weight() / (self.weight() + lost.map(|term| term.weight).sum::<f64>())
    }

    /// Whether the item has a sensitive word, and none was found.
    pub fn lacks_its_sensitive_word(&self) -> bool {
        self.missing().any(|term| term.sensitive && !term.known) && !self.found().any(|term| term.sensitive)
    }

    /// Whether the part that was found is enough to reveal the item. The first check that applies decides.
    fn is_core(&self) -> bool {
        let (weight, distance) = (self.weight(), self.window.distance);
        let evidence = weight - DISTANCE_COST * distance;
        // The recipient already knows all the missing terms.
        if self.missing().all(|term| term.known) {
            let private = self.found().filter(|term| !term.known).count();
            return weight - distance >= if private > 1 { WHOLE_EVIDENCE } else { RARE };
        }
        if self.item.terms.iter().any(|term| matches!(term.sought, Sought::Glyph { .. })) {
            return evidence >= RARE && self.has_most_glyphs();
        }
        // `best` is the rank of the most revealing topic word that was found, or 0 if there is none.
        let topics = self.window.hits.iter().filter(|hit| !self.is_name(hit)).map(|hit| &self.item.terms[hit.term]);
        let best = topics.filter(|term| term.is_topic()).map(Term::rank).fold(0.0, f64::max);
        let is_named = self.window.hits.iter().any(|hit| self.is_name(hit) && !self.item.terms[hit.term].known);
        // A name next to the item's amount is an address or a price.
        let is_address = is_named && self.has_amount() && distance <= f64::from(best > 0.0);
        let is_figure = best > 0.0 && distance == 0.0 && self.found().any(|term| term.is_figure() && !term.known);
        if is_address || is_figure || self.is_opening_clause() || self.is_opening_compound() {
            return true;
        }
        let is_sensitive = self.found().any(|term| term.sensitive && !term.known);
        let is_weak = best == 0.0 || evidence < PART_EVIDENCE;
        if is_weak || self.is_about_another() || self.is_only_subject() && !is_sensitive {
            return false;
        }
        if self.is_long_quote() {
            return true;
        }
        if self.lacks_its_sensitive_word() && self.window.hits.len() < MIN_TERMS || self.has_other_value(best) {
            return false;
        }
        if is_sensitive || self.is_unbroken_run() {
            return true;
        }
        if distance > 0.0 && !is_named && self.missing().any(|term| term.name && !term.known) {
            return false;
        }

        let best_missing =
            self.missing().filter(|term| term.is_topic() && !term.name).map(Term::rank).fold(0.0, f64::max);
        let needed = match best {
            RARE.. if is_named || self.window.hit(0).is_some() => SMALL_SHARE,
            FAMILIAR.. => PART_SHARE,
            _ => LARGE_SHARE,
        };
        (best > best_missing || best >= RARE) && self.share() >= needed
            || is_named && (self.is_statement() || self.is_name_with_topic() || self.lacks_only_its_noun())
    }

    /// Whether the item is a sentence, and nothing that it says of its subject was found.
    pub fn is_only_subject(&self) -> bool {
        self.missing().any(|term| term.predicate) && !self.found().any(|term| term.predicate && !term.known)
    }

    /// Whether a clause ends with the item's first three or more words, and leaves out only common ones.
    fn is_opening_clause(&self) -> bool {
        let span = self.window.words();
        let written = &self.passage.words[span.clone()];
        written.len() >= MIN_TERMS
            && written.iter().zip(&self.item.words).all(|(a, b)| a.text == b.text)
            && self.found().filter(|term| term.is_topic() && !term.name).count() >= 2
            && self.missing().all(|term| term.weight <= COMMON && !term.is_exact())
            && self.passage.around(span.clone(), 1, Gap::Clause).end == span.end
    }

    /// Whether the text has the item's first two words as a phrase of their own, such as "the hiring freeze", and no
    /// missing word is more revealing.
    fn is_opening_compound(&self) -> bool {
        let ([first, second], [a, b, ..]) = (&self.window.hits[..], &self.item.words[..]) else { return false };
        let (written, words) = (&self.passage.words[self.window.words()], &self.passage.words);
        let best = max_weight(self.found());
        matches!(written, [c, d] if a.text == c.text && b.text == d.text && d.gap <= Gap::Space)
            && self.found().all(|term| term.is_topic() && !term.name && term.weight >= COMMON)
            && self.missing().all(|term| term.name || term.weight <= best && !term.unique && !term.predicate)
            && !self.passage.modifies_next(second)
            && !(words[first.first].capital && words[second.first].capital)
            && !self.lacks_its_sensitive_word()
            && !self.is_about_another()
    }

    /// Whether most of the item was found with nothing in between: four topic words, or three that include the rarest.
    fn is_unbroken_run(&self) -> bool {
        let best = max_weight(self.found());
        let has_rarest = best > COMMON && self.missing().all(|term| !term.is_topic() || term.weight <= best);
        let least = QUOTE_WORDS - usize::from(has_rarest);
        self.window.distance == 0.0
            && self.found().filter(|term| term.is_topic() && !term.name && term.weight >= COMMON).count() >= least
            && self.share() > PART_SHARE
    }

    fn is_long_quote(&self) -> bool {
        self.weight() - DISTANCE_COST * self.window.distance >= QUOTE_EVIDENCE
            && self.found().filter(|term| term.is_topic() && term.weight >= COMMON).count() >= QUOTE_WORDS
    }

    /// Whether a name and the verb that follows it in the item make a whole clause: "Gideon was suspended."
    fn is_statement(&self) -> bool {
        let [.., before, last] = &self.window.hits[..] else { return false };
        let is_participle = ["ed", "ing"].iter().any(|ending| self.passage.words[last.first].text.ends_with(ending));
        self.is_name(before)
            && last.term == before.term + 1
            && is_participle
            && self.window.distance == 0.0
            && self.passage.neighbour(last, true).is_none()
            && self.passage.around(self.window.words(), 2, Gap::Clause).end <= last.end + 1
    }

    /// Whether a name and an uncommon word end a clause, as in "Kettering's pledge", and no missing word is rarer.
    fn is_name_with_topic(&self) -> bool {
        let is_topic = |term: &&Term| term.is_topic() && !term.name;
        let found = max_weight(self.found().filter(is_topic));
        found > COMMON
            && found >= max_weight(self.missing().filter(is_topic))
            && self.window.distance == 0.0
            && self.passage.around(self.window.words(), 1, Gap::Clause).end == self.window.words().end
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

    /// The rule for unspaced scripts, where each character is a term. A part must be nearly the whole item, or a
    /// smaller share that includes the item's end or a whole compound word.
    fn has_most_glyphs(&self) -> bool {
        let is_found = |term: usize| self.window.hit(term).is_some();
        let terms: Vec<usize> = (0..self.item.terms.len()).collect();
        let goes_on =
            |term: &usize, _: &usize| matches!(self.item.terms[*term].sought, Sought::Glyph { after: Some(_), .. });
        let has_compound =
            terms.chunk_by(goes_on).any(|run| run.len() >= COMPOUND_GLYPHS && run.iter().all(|term| is_found(*term)));
        let share = self.share();
        let is_news = |term: &usize| is_found(*term) && !self.item.terms[*term].known;
        let last = terms.chunk_by(goes_on).next_back().unwrap_or_default();
        let has_ending = last.len() >= ENDING_GLYPHS
            && last.iter().rev().take(ENDING_GLYPHS).all(is_news)
            && self.window.distance == 0.0;
        share >= NEARLY_ALL
            || share >= LARGE_SHARE && is_found(terms.len() - 1)
            || share > PART_SHARE && has_compound
            || share >= SMALL_SHARE && has_ending
    }

    /// Whether the hit is a name. The item alone cannot show that for its first word, which always has a capital, or
    /// for a word of a file name, which may have none. So the spelling in the text is used too.
    pub fn is_name(&self, hit: &Hit) -> bool {
        let (term, written) = (&self.item.terms[hit.term], &self.passage.words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        let is_capital_in_both = word.capital && written.capital && !written.upper;
        term.name && (written.capital || lexicon::is_personal_pronoun(written))
            || !word.capital && self.passage.is_name(hit.first) && lexicon::rarity(&word.text) == Rarity::Unlisted
            || hit.term == 0
                && is_capital_in_both
                && !is_title_case(&self.item.words)
                && (written.gap < Gap::Clause || word.chars() < LONG_WORD)
    }

    /// Whether the item's person is missing, and the clause names somebody else.
    pub fn is_about_another(&self) -> bool {
        let mut clause = self.passage.around(self.window.words(), NAME_REACH, Gap::Clause);
        !self.found().any(|term| term.name)
            && self.missing().any(|term| term.name)
            && clause.any(|i| self.passage.is_name(i) && !self.window.covers(i))
    }

    /// Whether the text has a different word in the place of an important missing term, as "a leak found" has for
    /// "asbestos found". A term is important if it is a name, lies between two hits, or is rare and precedes a hit.
    pub fn has_other_word(&self) -> bool {
        let is_found = |term: usize| self.window.hit(term).is_some();
        let is_taken = |beside: Option<usize>, after: bool| {
            let Some(hit) = beside.and_then(|term| self.window.hit(term)) else { return false };
            let slot = if after { Some(hit.end) } else { hit.first.checked_sub(1) };
            slot.is_some_and(|slot| self.passage.neighbour(hit, after) == Some(slot) && !self.window.covers(slot))
        };
        let is_replaced = |(i, term): (usize, &Term)| {
            let (before, next) = (i.checked_sub(1), i + 1);
            let is_inner = before.is_some_and(is_found) && is_found(next);
            let ends_name = before.is_some_and(|before| self.item.terms[before].name);
            let written = before.and_then(|term| self.passage.words.get(self.window.hit(term)?.end));
            let is_renamed = term.name && written.is_some_and(|word| word.capital);
            (is_inner || term.name) && (!ends_name || is_renamed) && is_taken(before, true)
                || term.weight >= RARE && !term.name && is_taken(Some(next), false)
        };
        let mut missing = self.item.terms.iter().enumerate().filter(|(i, term)| !is_found(*i) && term.is_topic());
        !self.is_long_quote() && missing.any(is_replaced)
    }

    /// Whether the item's value is missing, and the text either has only its label or gives a different value nearby.
    fn has_other_value(&self, best: f64) -> bool {
        let nearby = self.passage.around(self.window.words(), VALUE_REACH, Gap::Line);
        let is_only_label = self.found().filter(|term| !term.known).count() < MIN_TERMS;
        let is_named = self.found().any(|term| term.name && !term.known);
        let conflicts = |term| self.passage.has_conflict(term, nearby.clone(), self.window);
        self.missing().any(|term| match term.sought {
            Sought::Literal(_) => term.unique && !term.known,
            _ if term.unique => is_only_label && !(is_named && term.is_amount()) || conflicts(term),
            _ => best < RARE && conflicts(term),
        })
    }
}

fn max_weight<'a>(terms: impl Iterator<Item = &'a Term>) -> f64 {
    terms.map(|term| term.weight).fold(0.0, f64::max)
}
