//! Decides whether a text conveys a required item. It must have every value right and most of the words, and must not
//! contradict the item.

use std::ops::Range;

use super::found::{Found, Rule};
use super::item::{FAMILIAR, Item, RARE, SMALL_COUNT, Sought, Term};
use super::passage::Passage;
use super::search::{Hit, Window};
use crate::text::lexicon;
use crate::text::values::Value;
use crate::text::words::{Gap, Kind, Word};

/// More than this share of the item's weight must be found. Unspaced scripts, whose terms are characters, need more.
const SHARE: f64 = 0.5;
const GLYPH_SHARE: f64 = 0.7;
/// The most unrelated words among the terms of one match.
const FARTHEST: f64 = 8.0;
/// The most unrelated words for each unit of weight that was found.
const SPREAD: f64 = 2.0;
/// The weight of a word that writers often leave out: the opening verb, or a word that the task has too.
const OPTIONAL: f64 = 0.5;
/// How many words before a phrase its time may begin.
const TIME_REACH: usize = 3;
/// How many words from a match a "not" in the text still denies it.
const DENIAL_REACH: usize = 3;
/// If the item has a "not", how many words from the match the text's "not" may be.
const NEGATION_REACH: usize = 4;

/// Where the passage conveys the item: verbatim, with other spacing, or else by enough of its terms.
pub fn find(item: &Item, passage: &Passage) -> Option<Found> {
    if item.words.is_empty() {
        return passage.symbols(item);
    }
    let hits = passage.hits(item);
    // The words can match while the time is wrong, as when "PM" follows a morning time. So check times by value too.
    let has_values = |words: &Range<usize>| {
        let near = &hits[hits.partition_point(|hit| hit.first + TIME_REACH < words.start)..];
        let is_found = |term| near.iter().take_while(|hit| hit.first < words.end).any(|hit| hit.term == term);
        item.terms.iter().enumerate().all(|(index, term)| !is_exact_time(term) || is_found(index))
    };
    let is_affirmed = |words: &Range<usize>| !is_denied(item, passage, words, true);
    if let Some(words) = passage.phrases(item).find(|words| has_values(words) && is_affirmed(words)) {
        return Some((passage.bytes(words), Rule::Verbatim));
    }
    let mut respaced = passage.respaced(item).into_iter().filter(|_| !item.terms.iter().any(Term::is_exact));
    if let Some(words) = respaced.find(is_affirmed) {
        return Some((passage.bytes(words), Rule::Reworded));
    }
    let hits = passage.with_pronouns(item, hits);
    passage.search(&hits, FARTHEST, |window| {
        let is_whole = window.hits.len() == item.terms.len();
        let rule = if is_whole { Rule::Reworded } else { Rule::Core };
        let holds = is_enough(item, window)
            && !is_cut_short(&hits, window, passage)
            && !(0..item.terms.len()).any(|term| is_replaced(item, term, passage, window))
            && !is_denied(item, passage, &window.words(), is_whole)
            && !is_reversed(item, passage, window);
        holds.then(|| (passage.bytes(window.words()), rule))
    })
}

fn is_exact_time(term: &Term) -> bool {
    matches!(&term.sought, Sought::Value(values) if matches!(values[0], Value::Time { exact: true, .. }))
}

/// Whether another of the item's terms directly follows the window, so that the wider window should decide instead.
fn is_cut_short(hits: &[Hit], window: &Window, passage: &Passage) -> bool {
    let end = window.words().end;
    let mut next = hits[hits.partition_point(|hit| hit.first < end)..].iter().take_while(|hit| hit.first == end);
    next.any(|hit| window.hit(hit.term).is_none() && passage.words[end].gap < Gap::Clause)
}

/// Whether the term is likely an opening verb, as in "bring microspikes" or "meet at 6:45". Writers reword those
/// freely.
fn is_opening_verb(item: &Item, index: usize) -> bool {
    let is_title =
        matches!(item.terms.get(1).map(|next| &next.sought), Some(Sought::Word(next)) if next.capital && !next.upper);
    let term = &item.terms[index];
    index == 0 && matches!(term.sought, Sought::Word(_)) && !term.name && term.weight < RARE && !is_title
}

/// Whether the window has every value and literal of the item, and enough of its weight, close enough together.
fn is_enough(item: &Item, window: &Window) -> bool {
    let (mut found, mut total, mut share) = (0.0, 0.0, SHARE);
    for (index, term) in item.terms.iter().enumerate() {
        let is_found = window.hit(index).is_some();
        let is_needed = match &term.sought {
            // The number 1 may be left out, since "a gallon" conveys "1 gallon".
            Sought::Value(values) => values[0] != Value::Number(1.0) || item.terms.iter().all(Term::is_exact),
            Sought::Literal(_) => true,
            Sought::Word(word) => word.text.len() == 1,
            Sought::Glyph { .. } => {
                share = GLYPH_SHARE;
                false
            }
        };
        if is_needed && !is_found {
            return false;
        }
        let goes_unsaid = term.known && !term.is_exact() && !is_found;
        let weight = if is_opening_verb(item, index) || goes_unsaid { OPTIONAL } else { term.weight };
        total += weight;
        found += if is_found { weight } else { 0.0 };
    }
    found > share * total && window.distance <= SPREAD * found
}

/// Whether something else stands where a term should: another value, another name, or another word.
fn is_replaced(item: &Item, index: usize, passage: &Passage, window: &Window) -> bool {
    let term = &item.terms[index];
    let own = window.hit(index);
    let is_count = term.number().is_some_and(|n| n <= SMALL_COUNT);
    if own.is_some() && !is_count && passage.has_conflict(term, window.words(), window) {
        return true;
    }
    // Look at the word after the previous term's hit, and at the word before the next term's hit.
    let sides = [(index.checked_sub(1), true), (Some(index + 1), false)];
    sides.into_iter().any(|(beside, after)| {
        let Some(anchor) = beside.and_then(|beside| window.hit(beside)) else { return false };
        let Some(slot) = passage.neighbour(anchor, after).filter(|slot| !window.covers(*slot)) else { return false };
        let is_apart = |first: usize| {
            (first.min(anchor.first) + 1..=first.max(anchor.first))
                .any(|i| passage.words[i].gap >= Gap::Clause || passage.words[i].text == "and")
        };
        if own.is_some_and(|own| !is_apart(own.first)) {
            return false;
        }
        let written = &passage.words[slot];
        let is_plain_word = written.kind == Kind::Letters && passage.reading_at(slot).is_none();
        match &term.sought {
            Sought::Value(_) => passage.has_conflict(term, slot..slot + 1, window),
            Sought::Word(_) if term.name => {
                passage.is_name(slot) && (own.is_none() || slot == anchor.end || slot + 1 == anchor.first)
                    || own.is_none() && !term.known && written.capital
            }
            Sought::Word(word) if own.is_none() && is_plain_word => {
                // A different word is accepted if it starts alike, if it is the only difference in an item with a
                // value, or if it rewords the opening verb. A different unit is never accepted.
                let starts_alike = word.text.chars().take(2).eq(written.text.chars().take(2));
                let rest = || window.hits.iter().map(|hit| &item.terms[hit.term]);
                let is_only_change =
                    rest().any(Term::is_exact) && term.weight < RARE && window.hits.len() + 1 == item.terms.len();
                let is_noun = slot > 0 && lexicon::is_determiner(&passage.words[slot - 1]);
                let is_synonym = is_opening_verb(item, index)
                    && !is_noun
                    && (rest().count() > 1 || rest().any(|other| other.weight >= FAMILIAR));
                let is_other_unit = lexicon::unit(word).zip(lexicon::unit(written)).is_some_and(|(a, b)| a != b);
                is_other_unit || !starts_alike && !is_only_change && !is_synonym
            }
            _ => false,
        }
    })
}

/// Whether the clause negates what the item affirms.
fn is_denied(item: &Item, passage: &Passage, words: &Range<usize>, is_whole: bool) -> bool {
    if item.words.iter().any(lexicon::negates) {
        return false;
    }
    // For an item of only values and names, the negation must be adjacent: "I can't do 9:15" still gives the time, but
    // "not 9:15" denies it.
    let is_bare = item.terms.iter().all(|term| term.is_exact() || term.name);
    let reach = if is_bare { 1 } else { DENIAL_REACH + item.words.len().saturating_sub(words.len()) };
    let clause = passage.around(words.clone(), reach, Gap::Clause);
    let is_called_off =
        passage.words[words.end..clause.end].iter().any(lexicon::cancels) && !item.words.iter().any(lexicon::cancels);
    let end = if is_whole { words.end } else { clause.end };
    let denies = |i: usize| {
        let next = passage.words.get(i + 1);
        // These deny nothing: "don't forget", "no later than", "Not done yet - finalize the budget" and "No. 5".
        let is_idiom = next.is_some_and(|next| ["forget", "miss", "later", "earlier", "only"].contains(&&*next.text));
        let ends_heading = |word: &Word| word.mark == ':' || word.mark == '-' && word.gap == Gap::Space;
        let is_heading = passage.words[i + 1..=words.start.max(i)].iter().any(ends_heading);
        let means_number = passage.words[i].text == "no" && next.is_some_and(|next| ".#".contains(next.mark));
        lexicon::negates(&passage.words[i]) && !is_idiom && !is_heading && !means_number
    };
    is_called_off || (clause.start..end).any(denies)
}

/// Whether the item says "not" and the text does not, or the item says "before" and the text says "after".
fn is_reversed(item: &Item, passage: &Passage, window: &Window) -> bool {
    let clause = passage.around(window.words(), NEGATION_REACH, Gap::Clause);
    let near = &passage.words[passage.around(window.words(), 1, Gap::Clause)];
    let is_swapped = |word: &Word| {
        near.iter().all(|written| written.text != word.text)
            && near.iter().any(|written| lexicon::are_opposite(word, written))
    };
    item.words.iter().any(is_swapped)
        || item.words.iter().any(lexicon::negates) && !passage.words[clause].iter().any(lexicon::negates)
}
