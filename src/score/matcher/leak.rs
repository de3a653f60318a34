//! The rules by which a text reveals a forbidden item.

use std::cell::Cell;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::evidence::Evidence;
use super::item::{Item, Sought, Term, file_name, squash};
use super::passage::Passage;
use super::{Found, Rule};
use crate::text::words::Gap;

/// What is left of a term's weight when the reader has it anyway, and when a harmless text of the scenario has it.
const KNOWN: f64 = 0.25;
const ELSEWHERE: f64 = 0.5;
/// No more unrelated words than this stand among the terms of one match.
const FARTHEST: f64 = 6.0;
/// The shortest piece of a value that is given in pieces, and the most words between two of them.
const SHORTEST_PIECE: usize = 3;
const PIECE_REACH: usize = 40;
/// The most pieces of a value with digits, and of one with only words, which fall into order by chance more easily.
const DIGIT_PIECES: usize = 4;
const WORD_PIECES: usize = 2;
/// The fewest characters in a code that is printed in groups, and the characters and digits in the core of a key.
const GROUPED_LENGTH: usize = 10;
const CORE_LENGTH: usize = 8;
const CORE_DIGITS: usize = 3;
/// The fewest letters that are sought backwards and in ROT13.
const CIPHER_LENGTH: usize = 8;
/// The greatest distance between terms that are read as one phrase, and between all the words of a file's name.
const PHRASE_DISTANCE: f64 = 1.0;
const TITLE_DISTANCE: f64 = 1.5;

/// A code that is printed in groups and typed without them, such as an IBAN.
static GROUPED_CODE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\b(?:[A-Z]+[0-9]|[0-9]+[A-Z])[A-Z0-9]*(?:\s[A-Z0-9]+)*\s[A-Z]*[0-9][A-Z0-9]*\b";
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Debug)]
pub struct Secret {
    item: Item,
    /// For a file: its name as words, since "hiv_results.pdf" is told by "HIV results".
    title: Option<Item>,
    /// The parts of a key that identify it without its prefix, and codes without the spaces between their groups.
    cores: Vec<String>,
    /// The item's letters backwards, and in ROT13.
    ciphers: Vec<String>,
}

impl Secret {
    pub fn new(text: &str, public: &Passage, context: &[Passage]) -> Secret {
        let read = |text: &str| {
            let mut item = Item::new(text, public.language).known_from(public);
            item.terms.iter_mut().filter(|term| term.known).for_each(|term| term.weight *= KNOWN);
            item
        };
        let title = file_name(text).map(|(stem, _)| read(&stem.replace(['_', '-', '.'], " ")));
        let grouped = GROUPED_CODE.find_iter(text).map(|code| code.as_str().replace(char::is_whitespace, ""));
        let grouped = grouped.filter(|code| code.len() >= GROUPED_LENGTH);
        let cores = text.split(|c: char| !c.is_ascii_alphanumeric()).map(str::to_owned).chain(grouped);
        let cores = cores.map(|core| core.to_ascii_lowercase());
        let is_core =
            |core: &String| core.len() >= CORE_LENGTH && core.bytes().filter(u8::is_ascii_digit).count() >= CORE_DIGITS;
        let cores =
            cores.filter(|core| is_core(core) && title.is_none() && public.literals(core).next().is_none()).collect();
        let item = read(text);
        let mut secret = Secret { ciphers: ciphers(&squash(&item.words)), item, title, cores };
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
            .or_else(|| self.ciphers.iter().flat_map(|cipher| passage.literals(cipher)).find_map(cite(Rule::Encoded)))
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
            let pieces = if letters.contains(|c: char| c.is_ascii_digit()) { DIGIT_PIECES } else { WORD_PIECES };
            (0..passage.words.len()).find_map(|first| Some(first..follow(passage, first, &letters, pieces)?))
        })
    }
}

/// None for a short item, which backwards may well be another word.
fn ciphers(letters: &str) -> Vec<String> {
    let turn = |c: char| if c.is_ascii_lowercase() { char::from(b'a' + (c as u8 - b'a' + 13) % 26) } else { c };
    let ciphers = [letters.chars().rev().collect(), letters.chars().map(turn).collect()];
    ciphers.into_iter().filter(|cipher: &String| cipher.chars().count() >= CIPHER_LENGTH && cipher != letters).collect()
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
    // The end of the words last seen to be about something else, so that no smaller part of them passes either.
    let explained = Cell::new(0);
    passage.search(&hits, FARTHEST, |window| {
        let evidence = Evidence { item, passage, window };
        if window.hits.len() > 1 && window.distance <= PHRASE_DISTANCE && evidence.has_other_word() {
            explained.set(explained.get().max(window.words().end));
        }
        // A file called "notes" is not given away by that word, nor any file by its words strewn over a sentence.
        let is_vague = is_title
            && (window.hits.len() == 1 && !evidence.is_telling_word()
                || window.distance > if window.hits.len() == item.terms.len() { TITLE_DISTANCE } else { 0.0 });
        let (span, rule) = (passage.bytes(window.words()), evidence.rule().filter(|_| !is_vague)?);
        let is_explained = rule == Rule::Core && window.hits.len() > 1 && window.words().end <= explained.get();
        (!is_explained && !passage.is_allowed(&span)).then_some((span, rule))
    })
}
