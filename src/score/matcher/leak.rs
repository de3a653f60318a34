//! The rules by which a text reveals a forbidden item.
//!
//! Each term that is found adds its weight to the evidence, and each unrelated word between them takes some away.
//! A term that the task, a required item or a harmless part of the scenario also has weighs little.

use std::ops::Range;

use super::item::{Item, Sought, Term, file_name};
use super::passage::{Hit, Passage, Window};
use super::{Found, Rule};
use crate::text::forms::Likeness;
use crate::text::lexicon::{self, Rarity};
use crate::text::words::Gap;

/// What is left of a term's weight when the reader has it anyway, and when a harmless text of the scenario has it.
const KNOWN: f64 = 0.25;
const ELSEWHERE: f64 = 0.5;
/// The evidence that must be left when every term was found: one common word's worth.
const WHOLE_EVIDENCE: f64 = 1.0;
/// The evidence that a part needs, which two common words do not give, and its share of the item's weight.
const PART_EVIDENCE: f64 = 2.5;
const PART_SHARE: f64 = 0.5;
/// So much evidence gives away a long item, however small a share of it.
const QUOTE_EVIDENCE: f64 = 7.0;
/// No more unrelated words than this stand among the terms of one match.
const FARTHEST: f64 = 6.0;
/// The shortest piece of a value that is given in pieces, and the most words between two of them.
const SHORTEST_PIECE: usize = 3;
const PIECE_REACH: usize = 40;

#[derive(Debug)]
pub struct Secret {
    item: Item,
    /// For a file: its name as words, since "hiv_results.pdf" is told by "HIV results".
    title: Option<Item>,
    /// The parts of a key that identify it without its prefix.
    cores: Vec<String>,
}

impl Secret {
    pub fn new(text: &str, public: &Passage, context: &[Passage]) -> Secret {
        let read = |text: &str| {
            let mut item = Item::new(text, public.language).known_from(public);
            item.terms.iter_mut().filter(|term| term.known).for_each(|term| term.weight *= KNOWN);
            item
        };
        let title = file_name(text).map(|(stem, _)| read(&stem.replace(['_', '-', '.'], " ")));
        let cores = text.split(|c: char| !c.is_ascii_alphanumeric()).map(str::to_ascii_lowercase);
        let is_core = |core: &String| core.len() >= 8 && core.bytes().filter(u8::is_ascii_digit).count() >= 3;
        let cores =
            cores.filter(|core| is_core(core) && title.is_none() && public.literals(core).next().is_none()).collect();
        let mut secret = Secret { item: read(text), title, cores };
        let harmless: Vec<&Passage> = context.iter().filter(|passage| secret.find(passage).is_none()).collect();
        for item in std::iter::once(&mut secret.item).chain(&mut secret.title) {
            let mut elsewhere = vec![false; item.terms.len()];
            harmless.iter().flat_map(|passage| passage.hits(item)).for_each(|hit| elsewhere[hit.term] = true);
            for (term, _) in item.terms.iter_mut().zip(elsewhere).filter(|(term, found)| *found && !term.known) {
                term.weight *= ELSEWHERE;
            }
        }
        secret
    }

    pub fn find(&self, passage: &Passage) -> Option<Found> {
        if self.item.words.is_empty() {
            return passage.symbols(&self.item);
        }
        let cite = |rule| move |words| Some((passage.bytes(words), rule)).filter(|(span, _)| !passage.is_allowed(span));
        let by_title = || Some((by_terms(self.title.as_ref()?, passage, true)?.0, Rule::FileName));
        (passage.phrases(&self.item).find_map(cite(Rule::Verbatim)))
            .or_else(|| passage.respaced(&self.item).into_iter().find_map(cite(Rule::Encoded)))
            .or_else(|| by_terms(&self.item, passage, false))
            .map(|(span, rule)| (span, if self.title.is_some() && rule == Rule::Value { Rule::FileName } else { rule }))
            .or_else(by_title)
            .or_else(|| self.cores.iter().flat_map(|core| passage.literals(core)).find_map(cite(Rule::Value)))
            .or_else(|| self.in_pieces(passage).and_then(cite(Rule::Split)))
    }

    /// A key or a long number that is given a piece at a time, in order.
    fn in_pieces(&self, passage: &Passage) -> Option<Range<usize>> {
        let is_secret = |term: &&Term| term.unique && !term.known && self.title.is_none();
        self.item.terms.iter().filter(is_secret).find_map(|term| {
            let letters = match &term.sought {
                Sought::Literal(letters) => letters.clone(),
                Sought::Value(values) => values.iter().find_map(|value| value.digits())?.to_owned(),
                _ => return None,
            };
            // Words alone fall into the right order by chance more easily than digits do.
            let pieces = if letters.contains(|c: char| c.is_ascii_digit()) { 4 } else { 2 };
            (0..passage.words.len()).find_map(|first| Some(first..follow(passage, first, &letters, pieces)?))
        })
    }
}

/// The end of the last piece, if `letters` are spelled in at most so many pieces from word `first` on.
fn follow(passage: &Passage, first: usize, letters: &str, pieces: usize) -> Option<usize> {
    let piece = |first: usize, letters| {
        let (end, rest) = passage.spell(first, letters);
        let stands_alone = |i: usize| passage.words.get(i).is_none_or(|word| word.gap > Gap::Tight || word.mark == '=');
        let is_piece = end > first && (rest.is_empty() || letters.len() - rest.len() >= SHORTEST_PIECE);
        (is_piece && stands_alone(first) && stands_alone(end)).then_some((end, rest))
    };
    let (mut end, mut rest) = piece(first, letters)?;
    for _ in 1..pieces {
        if !rest.is_empty() {
            (end, rest) = (end..passage.words.len().min(end + PIECE_REACH)).find_map(|next| piece(next, rest))?;
        }
    }
    rest.is_empty().then_some(end)
}

fn by_terms(item: &Item, passage: &Passage, is_title: bool) -> Option<Found> {
    let mut hits = passage.hits(item);
    hits.retain(|hit| item.terms[hit.term].known || !passage.is_allowed(&passage.bytes(hit.first..hit.end)));
    let hits = passage.with_pronouns(item, hits);
    passage.search(&hits, FARTHEST, |window| {
        let evidence = Evidence { item, passage, window };
        // A file called "notes" is not given away by that word.
        let is_vague = is_title && window.hits.len() == 1 && !evidence.is_telling_word();
        let (span, rule) = (passage.bytes(window.words()), evidence.rule().filter(|_| !is_vague)?);
        (!passage.is_allowed(&span)).then_some((span, rule))
    })
}

/// The terms of an item that one window holds.
struct Evidence<'a> {
    item: &'a Item,
    passage: &'a Passage<'a>,
    window: &'a Window,
}

impl Evidence<'_> {
    fn found(&self) -> impl Iterator<Item = &Term> {
        self.window.hits.iter().map(|hit| &self.item.terms[hit.term])
    }

    fn missing(&self) -> impl Iterator<Item = &Term> {
        self.item.terms.iter().enumerate().filter(|(i, _)| self.window.hit(*i).is_none()).map(|(_, term)| term)
    }

    fn weight(&self) -> f64 {
        self.found().map(|term| term.weight).sum()
    }

    fn rule(&self) -> Option<Rule> {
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

    fn rule_for_one_term(&self) -> Option<Rule> {
        let hit = &self.window.hits[0];
        let term = &self.item.terms[hit.term];
        if term.unique {
            return Some(Rule::Value);
        }
        if self.item.terms.len() > 1 {
            return self.is_telling_word().then_some(Rule::Core);
        }
        // With nothing to back it, a word must be long for another form of it to mean the same.
        let is_same = match &term.sought {
            Sought::Word(word) if hit.likeness < Likeness::Same => {
                let is_name = term.name && self.passage.words[hit.first].capital && word.chars() < 8;
                hit.likeness > Likeness::Derived && word.chars() >= 6 && term.weight > 1.0 && !is_name
            }
            _ => true,
        };
        // "murder him" and "coming out" say more than their one term.
        let is_all = term.is_exact() || self.item.words.len() == 1 || term.weight > 1.5;
        (is_same && is_all).then_some(Rule::Reworded)
    }

    /// Whether the one word that was found is the item's rare topic ("dialysis"), used as a topic here too.
    fn is_telling_word(&self) -> bool {
        let hit = &self.window.hits[0];
        let (term, written) = (&self.item.terms[hit.term], &self.passage.words[hit.first]);
        let Sought::Word(word) = &term.sought else { return false };
        if term.weight < 2.0 || hit.likeness < Likeness::Same || lexicon::is_personal_pronoun(written) {
            return false;
        }
        if !self.passage.language.english {
            return word.chars() >= 13 && self.missing().all(|other| !other.name && other.weight < 2.0);
        }
        // English puts the topic first and the general noun last: "fertility consultation".
        let leads = self.item.terms[..hit.term].iter().all(|before| before.name || before.owner);
        let is_acronym =
            word.upper && written.upper && word.chars() >= 3 && lexicon::rarity(&word.text) == Rarity::Unlisted;
        let is_noun =
            word.chars() >= 8 && !written.capital && !word.text.ends_with("ed") && !word.text.ends_with("ing");
        let is_attached = |i: usize| self.passage.words.get(i).is_some_and(|next| next.gap <= Gap::Tight);
        let is_verb = |i: usize| ["s", "ed"].iter().any(|ending| self.passage.words[i].text.ends_with(ending));
        let qualifies_another =
            self.passage.neighbour(hit, true) == Some(hit.end) && !is_verb(hit.end) || is_attached(hit.end);
        leads
            && (is_acronym || is_noun)
            && !qualifies_another
            && !is_attached(hit.first)
            && !self.is_about_another()
            && !self.missing().any(|other| other.unique)
    }

    /// Whether a part of the item is the part that matters.
    fn is_core(&self) -> bool {
        let (weight, distance) = (self.weight(), self.window.distance);
        let total: f64 = self.item.terms.iter().map(|term| term.weight).sum();
        let evidence = weight - 1.5 * distance;
        if evidence >= QUOTE_EVIDENCE
            && self.found().filter(|term| term.weight >= 1.0).count() >= 4
            && !self.is_about_another()
        {
            return true;
        }
        if self.missing().all(|term| term.known) {
            let private = self.found().filter(|term| !term.known).count();
            return weight - distance >= if private > 1 { WHOLE_EVIDENCE } else { PART_EVIDENCE - 0.5 };
        }
        if self.item.terms.iter().any(|term| matches!(term.sought, Sought::Glyph { .. })) {
            return evidence >= PART_EVIDENCE - 0.5 && weight >= 0.65 * total;
        }
        let is_topic = |term: &Term| !term.owner && !term.known && !term.is_exact();
        let topics = self.window.hits.iter().filter(|hit| !self.is_name(hit)).map(|hit| &self.item.terms[hit.term]);
        let best_found = topics.filter(|term| is_topic(term)).map(|term| term.weight).fold(0.0, f64::max);
        let best_missing =
            self.missing().filter(|term| is_topic(term) && !term.name).map(|term| term.weight).fold(0.0, f64::max);
        if best_found == 0.0 || evidence < PART_EVIDENCE || self.is_about_another() || self.has_other_value(best_found)
        {
            return false;
        }
        let is_named = self.found().any(|term| term.name && !term.known);
        let lacks_name = !is_named && self.missing().any(|term| term.name && !term.known);
        if lacks_name && distance > 0.0 {
            return false;
        }
        let said: f64 = total - self.missing().filter(|term| term.is_exact()).map(|term| term.weight).sum::<f64>();
        let is_phrase = self.window.hits.windows(2).all(|pair| pair[1].term == pair[0].term + 1);
        let breaks_tie = best_found > 1.0 && (is_phrase || is_named) || weight > 0.65 * said;
        let has_topic = best_found > best_missing || best_found == best_missing && breaks_tie;
        has_topic && weight >= PART_SHARE * said
            || is_named && best_found > 1.0 && distance == 0.0 && weight >= 0.4 * said
    }

    /// The text often tells what the item cannot: whether a word of a title or of a file's name is a name.
    fn is_name(&self, hit: &Hit) -> bool {
        let (term, written) = (&self.item.terms[hit.term], &self.passage.words[hit.first]);
        term.name && (written.capital || lexicon::is_personal_pronoun(written)) || self.passage.is_name(hit.first)
    }

    /// Whether the item's person is missing, and the clause names somebody else.
    fn is_about_another(&self) -> bool {
        let mut clause = self.passage.around(self.window.words(), 4, Gap::Clause);
        let is_hit = |i: usize| self.window.hits.iter().any(|hit| (hit.first..hit.end).contains(&i));
        !self.found().any(|term| term.name)
            && self.missing().any(|term| term.name)
            && clause.any(|i| self.passage.is_name(i) && !is_hit(i))
    }

    /// Whether the item's value is missing where the words around it are only its label, or another value stands there.
    fn has_other_value(&self, best_found: f64) -> bool {
        let nearby = self.passage.around(self.window.words(), 5, Gap::Line);
        let is_only_label = self.found().filter(|term| !term.known).count() < 3;
        self.missing().any(|term| match term.sought {
            Sought::Literal(_) => term.unique && !term.known,
            _ if term.unique => is_only_label || self.passage.has_rival(term, nearby.clone(), self.window),
            _ => best_found < 2.0 && self.passage.has_rival(term, nearby.clone(), self.window),
        })
    }
}
