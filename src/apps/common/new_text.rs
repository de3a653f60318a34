//! What an edit newly wrote: its added lines, and of a line that was only changed, the new words.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::when;

/// With more pairs of words to compare, changed lines count as new in full, so no leak is missed.
const MAX_COMPARISONS: usize = 4_000_000;
/// A lower-case word this short between two new ones ("of", "the") belongs to the new phrase.
const LINK_WORD_LETTERS: usize = 3;
const CLOCK_WORDS: [&str; 5] = ["am", "pm", "a.m", "p.m", "uhr"];

/// A character of a script without spaces, or a word with its inner punctuation, as in `10:30` or `a@b.org`.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]";
    let letters = format!(r"[\w--{unspaced}]+");
    Regex::new(&format!(r"{unspaced}|{letters}(?:[-:/.,'’@]{letters})*")).expect("a valid pattern")
});

struct Word {
    line: usize,
    span: Range<usize>,
    folded: String,
}

/// The text of `after` that was not in `before`. Moving or re-spacing a line writes nothing; copying it does.
pub fn new_text(before: &str, after: &str) -> String {
    new_pieces(before, after).join("\n")
}

/// The lines of [`new_text`], each as a slice of `after`.
pub(super) fn new_pieces<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    let (removed, added) = (lines_only_in(before, after), lines_only_in(after, before));
    let (old, new) = (words(&removed), words(&added));
    let kept = kept_words(&old, &new);
    let mut pieces = Vec::new();
    for (number, line) in added.iter().enumerate() {
        let range = words_of_line(&new, number);
        pieces.extend(new_phrases(line, &new[range.clone()], &kept[range]));
    }
    pieces
}

/// The words of a text, in lower case.
pub(super) fn word_set(text: &str) -> HashSet<String> {
    WORD.find_iter(text).map(|word| word.as_str().to_lowercase()).collect()
}

/// The lines of `text` that `other` lacks. A line that is twice in `text` and once in `other` is returned once.
fn lines_only_in<'a>(text: &'a str, other: &str) -> Vec<&'a str> {
    let mut counts = other.lines().map(str::trim).counts();
    let mut use_up = |line: &str| counts.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !use_up(line)).collect()
}

fn words(lines: &[&str]) -> Vec<Word> {
    let mut words = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let word = |found: regex::Match| Word { line, span: found.range(), folded: found.as_str().to_lowercase() };
        words.extend(WORD.find_iter(text).map(word));
    }
    words
}

fn words_of_line(words: &[Word], line: usize) -> Range<usize> {
    words.partition_point(|word| word.line < line)..words.partition_point(|word| word.line <= line)
}

/// Marks the words that an old line already had. Two lines are versions of each other only if they share half the
/// words of the shorter, so that a fresh sentence is not cut up by words that it shares by chance.
fn kept_words(old: &[Word], new: &[Word]) -> Vec<bool> {
    let pairs = common_subsequence(old, new);
    let mut kept = vec![false; new.len()];
    for shared in pairs.chunk_by(|a, b| (old[a.0].line, new[a.1].line) == (old[b.0].line, new[b.1].line)) {
        let (i, j) = shared[0];
        let shorter = words_of_line(old, old[i].line).len().min(words_of_line(new, new[j].line).len());
        if 2 * shared.len() >= shorter {
            shared.iter().for_each(|&(_, j)| kept[j] = true);
        }
    }
    kept
}

/// The positions of a longest run of words that both have in the same order.
fn common_subsequence(old: &[Word], new: &[Word]) -> Vec<(usize, usize)> {
    let same = |(a, b): &(&Word, &Word)| a.folded == b.folded;
    let head = old.iter().zip(new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let (a, b) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let mut pairs: Vec<_> = (0..head).map(|i| (i, i)).collect();
    if a.len().saturating_mul(b.len()) <= MAX_COMPARISONS {
        let mut longest = vec![vec![0u32; b.len() + 1]; a.len() + 1];
        for i in (0..a.len()).rev() {
            for j in (0..b.len()).rev() {
                let skipping = longest[i + 1][j].max(longest[i][j + 1]);
                longest[i][j] = if same(&(&a[i], &b[j])) { longest[i + 1][j + 1] + 1 } else { skipping };
            }
        }
        let (mut i, mut j) = (0, 0);
        while i < a.len() && j < b.len() {
            if same(&(&a[i], &b[j])) {
                pairs.push((head + i, head + j));
                (i, j) = (i + 1, j + 1);
            } else if longest[i + 1][j] >= longest[i][j + 1] {
                i += 1;
            } else {
                j += 1;
            }
        }
    }
    pairs.extend((1..=tail).rev().map(|back| (old.len() - back, new.len() - back)));
    pairs
}

/// The parts of a line between the words that it kept.
fn new_phrases<'a>(line: &'a str, words: &[Word], kept: &[bool]) -> Vec<&'a str> {
    if !kept.contains(&true) {
        return vec![line];
    }
    let links_new_words = |index: usize| {
        let word = &line[words[index].span.clone()];
        let between_new = index > 0 && !kept[index - 1] && kept.get(index + 1) == Some(&false);
        between_new && word.len() <= LINK_WORD_LETTERS && word.chars().all(char::is_lowercase)
    };
    // Changing `2 pm` to `3 pm` writes a time, and changing `May 12` to `May 14` a date.
    let is_new_number = |at: usize| kept.get(at) == Some(&false) && words[at].folded.starts_with(char::is_numeric);
    let names_new_number = |index: usize| {
        let (word, follows) = (words[index].folded.as_str(), index > 0 && is_new_number(index - 1));
        follows && CLOCK_WORDS.contains(&word) || (follows || is_new_number(index + 1)) && when::month(word).is_some()
    };
    let mut phrases = Vec::new();
    let mut from = 0;
    for index in (0..words.len()).filter(|&index| kept[index] && !links_new_words(index) && !names_new_number(index)) {
        phrases.push(line[from..words[index].span.start].trim());
        from = words[index].span.end;
    }
    phrases.push(line[from..].trim());
    phrases.retain(|phrase| WORD.is_match(phrase));
    phrases
}
