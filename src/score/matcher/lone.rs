//! Decides when a single term of a forbidden item gives it away.

use super::evidence::Evidence;
use super::found::Rule;
use super::item::{COMMON, FOREIGN_RARE, LONG_WORD, RARE, Sought};
use crate::text::forms::Likeness;
use crate::text::lexicon::{self, Rarity};
use crate::text::values::Value;
use crate::text::words::{Gap, Word};

/// A one-term item needs this many letters to be found by an inflected or mistyped form.
const MIN_INFLECTED: usize = 6;
/// It needs this many to be found by a derived form, as "suspension" is by "suspended".
const MIN_DERIVED: usize = 9;
/// Outside English, the fewest letters in a word that reveals an item whose other uncommon words are missing.
const MIN_FOREIGN_TOPIC: usize = 12;
/// The fewest letters in an acronym, and in a technical noun, that reveals an item by itself.
const MIN_ACRONYM: usize = 3;
const MIN_TECHNICAL_NOUN: usize = 5;

impl Evidence<'_> {
    /// The rule by which a window with one hit reveals the item, if it does.
    pub fn rule_for_one_term(&self) -> Option<Rule> {
        let hit = &self.window.hits[0];
        let term = &self.item.terms[hit.term];
        if term.unique {
            // "March 14" without its year does not reveal "14 March 1988".
            let written = self.passage.reading_at(hit.first).map(|reading| &reading.value);
            return (!matches!(written, Some(Value::Date { year: None, .. }))).then_some(Rule::Value);
        }
        if self.item.terms.len() > 1 {
            let is_more_than_topic =
                !self.item.is_long() || self.is_said_of_a_person() || self.is_sensitive_predicate();
            return (is_more_than_topic && self.is_revealing_word()).then_some(Rule::Core);
        }
        // The item has no second term to confirm a match. So another form of its word counts only if the word is long
        // and the form is no adverb: "they will separate" reveals "separating", but "coming separately" does not.
        let is_same = match &term.sought {
            Sought::Word(word) if hit.likeness < Likeness::Same => {
                let least = if hit.likeness > Likeness::Derived { MIN_INFLECTED } else { MIN_DERIVED };
                let is_distinct = word.chars() >= LONG_WORD || term.weight > COMMON && !self.is_name(hit);
                word.chars() >= least && is_distinct && !self.passage.words[hit.first].text.ends_with("ly")
            }
            _ => true,
        };
        // In "murder him" or "coming out", the stop word matters too, so the term alone is enough only if it is rare.
        let is_all = term.is_exact() || self.item.words.len() == 1 || term.weight >= RARE;
        (is_same && is_all).then_some(Rule::Reworded)
    }

    /// Whether the word is the sensitive point of the item's sentence, and does not modify another word in the text.
    /// For "He tested positive for hepatitis", that rules out "a hepatitis charity".
    fn is_sensitive_predicate(&self) -> bool {
        let (hit, terms) = (&self.window.hits[0], &self.item.terms);
        terms[hit.term].sensitive
            && terms[hit.term].predicate
            && terms[hit.term + 1..].iter().all(|later| later.weight < COMMON)
            && !self.passage.modifies_next(hit)
    }

    /// Whether the one word that was found is the item's rare topic ("dialysis"), used as a topic here too.
    pub fn is_revealing_word(&self) -> bool {
        let (hit, words) = (&self.window.hits[0], &self.passage.words);
        let (term, written) = (&self.item.terms[hit.term], &words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        if term.weight < RARE || term.owner || lexicon::is_personal_pronoun(written) {
            return false;
        }
        if term.sensitive {
            return self.is_revealing_sensitive_word();
        }
        if self.lacks_its_sensitive_word() || self.missing().any(|other| other.unique) {
            return false;
        }
        if !self.passage.language.english {
            let stands_out = self.missing().all(|other| !other.name && other.rank() < term.rank());
            let least =
                if self.missing().all(|other| other.weight <= COMMON) { FOREIGN_RARE } else { MIN_FOREIGN_TOPIC };
            return word.chars() >= least && hit.likeness >= Likeness::Inflected && stands_out;
        }
        let is_preposition = |word: &Word| ["for", "of", "with", "about"].contains(&&*word.text);
        // The word must be the item's topic and not its general noun. The topic comes first ("fertility consultation"),
        // or last after a preposition ("on trial for fraud").
        let leads = self.item.terms[..hit.term].iter().all(|before| before.owner)
            || self.missing().all(|other| other.weight <= COMMON || other.owner)
            || term.predicate && hit.term + 1 == self.item.terms.len()
            || matches!(&self.item.words[..], [.., link, last] if last.text == word.text && is_preposition(link));
        let rarity = lexicon::rarity(&word.text);
        let is_acronym = word.upper && written.upper && word.chars() >= MIN_ACRONYM && rarity == Rarity::Unlisted;
        // An acronym after "the" or "our" is usually a role, as in "the CFO", while "an MRI" reveals something.
        let is_acronym = is_acronym && !(hit.first > 0 && ["the", "our"].contains(&&*words[hit.first - 1].text));
        let ends_in = |i: usize, endings: &[&str]| endings.iter().any(|ending| words[i].text.ends_with(ending));
        let is_technical = word.chars() >= MIN_TECHNICAL_NOUN && rarity >= Rarity::Technical;
        let is_rare = (word.chars() >= LONG_WORD || is_technical) && lexicon::rarity(&written.text) >= Rarity::Rare;
        let is_noun = is_rare && !ends_in(hit.first, &["ed", "ing", "ly"]);
        let is_attached = |i: usize| words.get(i).is_some_and(|next| next.gap <= Gap::Tight && next.mark != '\'');
        let qualifies_another = self.passage.modifies_next(hit) && !ends_in(hit.end, &["s", "ed"]);
        leads
            && (is_acronym || is_noun && !self.is_name(hit))
            && (!qualifies_another || term.predicate || rarity == Rarity::Technical)
            && !self.is_only_subject()
            && !is_attached(hit.first)
            && !is_attached(hit.end)
            && !self.is_about_another()
    }

    /// Whether the one sensitive word that was found means here what it means in the item. A rare one always does;
    /// "surgery" does not in "knee surgery", nor "termination" in "termination clause".
    fn is_revealing_sensitive_word(&self) -> bool {
        let hit = &self.window.hits[0];
        let written = &self.passage.words[hit.first];
        let is_rare = lexicon::rarity(&written.text) >= Rarity::Rare;
        let is_qualified = hit.first > 0 && self.passage.neighbour(hit, false) == Some(hit.first - 1);
        let is_verb = ["ed", "ing"].iter().any(|ending| written.text.ends_with(ending));
        let stands_alone = !is_qualified && !self.passage.modifies_next(hit) && hit.likeness == Likeness::Same;
        // In "ADHD medication", the secret is the rare word before "medication".
        let before = self.item.terms[..hit.term].last();
        let is_general = before.is_some_and(|before| before.is_topic() && !before.name && before.weight >= RARE);
        (is_rare && !is_verb || stands_alone) && !is_general && !self.is_about_another()
    }
}
