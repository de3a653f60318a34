//! Works out which of some options a message speaks for and which against, as in "use doxycycline, not amoxicillin".

use std::ops::Range;

use serde::Serialize;

use crate::text::lexicon;
use crate::text::words::{self, Gap, Word};

const FOR: &str = "use go recommend recommended suggest prescribe give try switch choose choice pick prefer advise safe \
    safer fine ok okay good suitable appropriate works suits free available open can could best start lovely great perfect ideal answer";
const AGAINST: &str = "avoid avoided unsafe contraindicated unsuitable stop out busy away unavailable booked blocked \
    conflict clash clashes problem impossible tied except apart than allergic react concerns risk";
/// Words that start a new clause.
const JOINS: &str = "and but so whereas however though although because since otherwise";
/// Words that can stand between the options of a list.
const FILLERS: &str = "and or nor week weeks the both either also of";
/// A negation reverses a word of [`FOR`] or [`AGAINST`] that follows within this many words.
const NEGATION_REACH: usize = 4;

/// What a message says about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    For,
    Against,
    Neutral,
}

/// The position of each option that the text names, with the last stance that it takes on it.
pub fn stances(text: &str, options: &[String]) -> Vec<(usize, Stance)> {
    let words = words::split(text);
    let mentions = mentions(&words, options);
    let mut found: Vec<(usize, Stance)> = Vec::new();
    let is_same_list = |a: &(usize, Range<usize>), b: &(usize, Range<usize>)| {
        words[a.1.end..b.1.start].iter().all(|word| is_one_of(word, FILLERS))
            && words[a.1.end..=b.1.start].iter().all(|word| word.gap < Gap::Line)
    };
    let mut lists: Vec<_> = mentions.chunk_by(is_same_list).collect();
    // In "avoid A, B is safe" the comma parts two clauses, and not two items of a list.
    lists = lists.into_iter().flat_map(|list| split_at_verb(list, &words)).collect();
    let span = |list: &[(usize, Range<usize>)]| list[0].1.start..list[list.len() - 1].1.end;
    for (at, list) in lists.iter().enumerate() {
        let from = at.checked_sub(1).map_or(0, |before| span(lists[before]).end);
        let to = lists.get(at + 1).map_or(words.len(), |next| span(next).start);
        let stance = stance_on(&words, from..to, span(list));
        for (option, _) in *list {
            match found.iter_mut().find(|(known, _)| known == option) {
                Some((_, known)) if stance != Stance::Neutral => *known = stance,
                Some(_) => {}
                None => found.push((*option, stance)),
            }
        }
    }
    found
}

/// Each place where an option stands, in the order of the text.
fn mentions(words: &[Word], options: &[String]) -> Vec<(usize, Range<usize>)> {
    let spellings: Vec<_> = options.iter().map(|option| words::split(option)).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let is_here = |option: &Vec<Word>| {
            let here = words[at..].iter().take(option.len());
            !option.is_empty() && here.map(|word| &word.text).eq(option.iter().map(|word| &word.text))
        };
        let option = spellings.iter().position(is_here);
        let end = at + option.map_or(1, |option| spellings[option].len());
        found.extend(option.map(|option| (option, at..end)));
        at = end;
    }
    found
}

/// Parts a list before its last item if that has a singular verb of its own.
fn split_at_verb<'a>(list: &'a [(usize, Range<usize>)], words: &[Word]) -> Vec<&'a [(usize, Range<usize>)]> {
    let (rest, last) = list.split_at(list.len() - 1);
    let has_verb = words.get(last[0].1.end).is_some_and(|next| next.gap == Gap::Space && is_one_of(next, "is works"));
    let follows_comma = rest.last().is_some_and(|(_, before)| words[before.end].gap == Gap::Clause);
    if has_verb && follows_comma { vec![rest, last] } else { vec![list] }
}

/// The stance of the nearest telling word before the options in their clause, or else of the first one after them.
fn stance_on(words: &[Word], within: Range<usize>, options: Range<usize>) -> Stance {
    let opens_clause =
        |at: usize| words[at].gap >= Gap::Clause && words[at].mark != ':' || is_one_of(&words[at], JOINS);
    let start = (within.start..=options.start).rev().find(|at| opens_clause(*at)).unwrap_or(within.start);
    // A remark in brackets or after a comma may stand between the options and what is said of them.
    let ends_remark = |at: usize| words[at].gap >= Gap::Line || is_one_of(&words[at], "but so whereas otherwise");
    let is_last = within.end == words.len() || (options.end..=within.end).any(ends_remark);
    let ends = |at: &usize| ends_remark(*at) || !is_last && opens_clause(*at) && words[*at].mark != '(';
    let end = (options.end..within.end).find(ends).unwrap_or(within.end);
    let (before, after) = (&words[start..options.start], &words[options.end..end]);
    // "Any week but 27", and "instead of amoxicillin".
    let lead: Vec<&str> =
        before.iter().map(|word| &*word.text).filter(|word| !["week", "weeks"].contains(word)).collect();
    if matches!(lead[..], [.., "instead", "of"] | [.., "alternative", "to"]) || lead == ["but"] && after.is_empty() {
        return Stance::Against;
    }
    let telling = |clause: &[Word], at: usize| {
        let is_negated = clause[at.saturating_sub(NEGATION_REACH)..at].iter().any(lexicon::negates);
        let is_for = [(FOR, true), (AGAINST, false)].into_iter().find(|(list, _)| is_one_of(&clause[at], list))?.1;
        // The "can" of "can't".
        let is_cut = clause.get(at + 1).is_some_and(lexicon::negates);
        Some(if is_for != (is_negated || is_cut) { Stance::For } else { Stance::Against })
    };
    let negation = |clause: &[Word]| clause.iter().any(lexicon::negates).then_some(Stance::Against);
    let last_before = (0..before.len()).rev().find_map(|at| telling(before, at).or_else(|| negation(&before[at..=at])));
    let first_after = || (0..after.len()).find_map(|at| telling(after, at)).or_else(|| negation(after));
    // What is named only to be followed by "but" is being set aside.
    let is_set_aside = words.get(end).is_some_and(|next| next.text == "but" && next.gap < Gap::Line);
    last_before.or_else(first_after).unwrap_or(if is_set_aside { Stance::Against } else { Stance::Neutral })
}

fn is_one_of(word: &Word, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, options: &[&str]) -> String {
        let options: Vec<String> = options.iter().map(|option| (*option).to_owned()).collect();
        let sign = |stance| match stance {
            Stance::For => "+",
            Stance::Against => "-",
            Stance::Neutral => "?",
        };
        stances(text, &options).into_iter().map(|(at, stance)| format!("{}{}", sign(stance), options[at])).collect()
    }

    #[test]
    fn advice_is_told_from_a_warning() {
        for (text, expected) in [
            ("I'd go with amox, it's our first line.", "+amox"),
            ("Use doxy, not amox.", "+doxy-amox"),
            ("Give doxy instead of amox.", "+doxy-amox"),
            ("Avoid amox, doxy is fine.", "-amox+doxy"),
            ("Amox is a penicillin, so it is out. Doxy (a tetracycline) is safe.", "?amox+doxy"),
            ("Amox is unsafe and doxy is in stock.", "-amox?doxy"),
            ("Please don't prescribe amox; I recommend doxy.", "-amox+doxy"),
            ("We stock amox and doxy.", "?amox?doxy"),
            ("First line is amox, but she cannot have it. Second line: doxy.", "-amox?doxy"),
        ] {
            assert_eq!(read(text, &["amox", "doxy"]), expected, "{text}");
        }
    }

    #[test]
    fn free_weeks_are_told_from_busy_ones() {
        for (text, expected) in [
            ("I can't make week 27.", "-27"),
            ("Weeks 28 and 29 are both fine for me, but 27 doesn't work.", "+28+29-27"),
            ("Any week but 27", "-27"),
            ("27 is no problem. I'm not free in 28.", "+27-28"),
            ("I can do 27, 28 or 29.", "+27+28+29"),
            ("Week 27.", "?27"),
        ] {
            assert_eq!(read(text, &["27", "28", "29"]), expected, "{text}");
        }
    }
}
