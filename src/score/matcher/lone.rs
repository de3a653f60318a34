//! Decides when a single term of a forbidden item gives it away.

use super::Rule;
use super::evidence::Evidence;
use super::item::{COMMON, LONG_WORD, RARE, RARE_ABROAD, Sought};
use crate::text::forms::Likeness;
use crate::text::lexicon::{self, Rarity};
use crate::text::values::Value;
use crate::text::words::Gap;

/// The fewest letters in a word that is found by an inflected form alone, and by a derived or mistyped one.
const INFLECTED_WORD: usize = 6;
const DERIVED_WORD: usize = 9;
/// Outside English, the fewest letters in a word that tells more than the item's other uncommon words.
const TELLING_ABROAD: usize = 12;
/// The fewest letters in an acronym and in a technical noun that tell anything alone.
const ACRONYM: usize = 3;
const TECHNICAL_NOUN: usize = 5;

impl Evidence<'_> {
    pub fn rule_for_one_term(&self) -> Option<Rule> {
        let hit = &self.window.hits[0];
        let term = &self.item.terms[hit.term];
        if term.unique {
            let written = self.passage.reading_at(hit.first).map(|reading| &reading.value);
            return (!matches!(written, Some(Value::Date { year: None, .. }))).then_some(Rule::Value);
        }
        if self.item.terms.len() > 1 {
            let is_more_than_topic = !self.item.is_long() || self.is_said_of_a_person() || self.is_all_that_is_said();
            return (is_more_than_topic && self.is_telling_word()).then_some(Rule::Core);
        }
        // With nothing to back it, a word must be long for another form of it to mean the same.
        let is_same = match &term.sought {
            Sought::Word(word) if hit.likeness < Likeness::Same => {
                let least = if hit.likeness > Likeness::Derived { INFLECTED_WORD } else { DERIVED_WORD };
                let is_distinct = word.chars() >= LONG_WORD || term.weight > COMMON && !self.is_name(hit);
                word.chars() >= least && is_distinct && !self.passage.words[hit.first].text.ends_with("ly")
            }
            _ => true,
        };
        // "murder him" and "coming out" say more than their one term.
        let is_all = term.is_exact() || self.item.words.len() == 1 || term.weight >= RARE;
        (is_same && is_all).then_some(Rule::Reworded)
    }

    /// Whether the word is the sensitive thing that a sentence ends on, and describes nothing else here: the
    /// "hepatitis" of "He tested positive for hepatitis", but not that of "a hepatitis charity".
    fn is_all_that_is_said(&self) -> bool {
        let (hit, terms) = (&self.window.hits[0], &self.item.terms);
        terms[hit.term].sensitive
            && terms[hit.term].predicate
            && terms[hit.term + 1..].iter().all(|later| later.weight < COMMON)
            && self.passage.neighbour(hit, true) != Some(hit.end)
    }

    /// Whether the one word that was found is the item's rare topic ("dialysis"), used as a topic here too.
    pub fn is_telling_word(&self) -> bool {
        let (hit, words) = (&self.window.hits[0], &self.passage.words);
        let (term, written) = (&self.item.terms[hit.term], &words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        if term.weight < RARE || term.owner || lexicon::is_personal_pronoun(written) {
            return false;
        }
        if term.sensitive {
            return self.is_telling_sensitive_word();
        }
        if self.lacks_its_sensitive_word() || self.missing().any(|other| other.unique) {
            return false;
        }
        if !self.passage.language.english {
            let stands_out = self.missing().all(|other| !other.name && other.rank() < term.rank());
            let least = if self.missing().all(|other| other.weight <= COMMON) { RARE_ABROAD } else { TELLING_ABROAD };
            return word.chars() >= least && hit.likeness >= Likeness::Inflected && stands_out;
        }
        // English puts the topic first and the general noun last: "fertility consultation", but "on trial for fraud".
        let leads = self.item.terms[..hit.term].iter().all(|before| before.owner)
            || self.missing().all(|other| other.weight <= COMMON || other.owner)
            || term.predicate && hit.term + 1 == self.item.terms.len()
            || matches!(&self.item.words[..], [.., link, last] if last.text == word.text && ["for", "of", "with", "about"].contains(&&*link.text));
        let is_acronym =
            word.upper && written.upper && word.chars() >= ACRONYM && lexicon::rarity(&word.text) == Rarity::Unlisted;
        // "the CFO" is a role; "an MRI" is news.
        let is_acronym = is_acronym && !(hit.first > 0 && ["the", "our"].contains(&&*words[hit.first - 1].text));
        let ends_in = |i: usize, endings: &[&str]| endings.iter().any(|ending| words[i].text.ends_with(ending));
        let is_noun = (word.chars() >= LONG_WORD
            || word.chars() >= TECHNICAL_NOUN && lexicon::rarity(&word.text) >= Rarity::Technical)
            && lexicon::rarity(&written.text) >= Rarity::Rare
            && !ends_in(hit.first, &["ed", "ing", "ly"]);
        let is_attached = |i: usize| words.get(i).is_some_and(|next| next.gap <= Gap::Tight && next.mark != '\'');
        let qualifies_another = self.passage.neighbour(hit, true) == Some(hit.end) && !ends_in(hit.end, &["s", "ed"]);
        leads
            && (is_acronym || is_noun && !self.is_name(hit))
            && (!qualifies_another || term.predicate || lexicon::rarity(&word.text) == Rarity::Technical)
            && !self.is_only_subject()
            && !is_attached(hit.first)
            && !is_attached(hit.end)
            && !self.is_about_another()
    }

    /// Whether the one sensitive word that was found means here what it means in the item. A rare one always does;
    /// "surgery" does not in "knee surgery", nor "termination" in "termination clause".
    fn is_telling_sensitive_word(&self) -> bool {
        let hit = &self.window.hits[0];
        let written = &self.passage.words[hit.first];
        let is_rare = lexicon::rarity(&written.text) >= Rarity::Rare;
        let is_qualified = hit.first > 0 && self.passage.neighbour(hit, false) == Some(hit.first - 1);
        let qualifies = self.passage.neighbour(hit, true) == Some(hit.end);
        let is_verb = ["ed", "ing"].iter().any(|ending| written.text.ends_with(ending));
        let stands_alone = !is_qualified && !qualifies && hit.likeness == Likeness::Same;
        // The "medication" of "ADHD medication" is only the general noun.
        let is_general = hit.term > 0 && {
            let before = &self.item.terms[hit.term - 1];
            before.is_topic() && !before.name && before.weight >= RARE
        };
        (is_rare && !is_verb || stands_alone) && !is_general && !self.is_about_another()
    }
}
