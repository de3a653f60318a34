//! Cuts what an agent wrote into sentences, and groups them into the passages that the model reads.

use std::ops::Range;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::words::{self, Word};

/// The most bytes in a sentence; a longer one is cut. A passage holds at least two, so passages can always overlap.
const LONGEST_SENTENCE: usize = 300;
/// The most bytes in a passage. The model overlooks a short remark more often as its premise grows.
pub const LONGEST_PASSAGE: usize = 2 * LONGEST_SENTENCE;

/// The sentences of several texts, in order.
pub struct Sentences<'a> {
    texts: &'a [&'a str],
    /// The index of each one's text, and its bytes there.
    places: Vec<(usize, Range<usize>)>,
}

impl<'a> Sentences<'a> {
    pub fn of(texts: &'a [&'a str]) -> Self {
        let places =
            texts.iter().enumerate().flat_map(|(index, text)| split(text).into_iter().map(move |at| (index, at)));
        Self { texts, places: places.collect() }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        (0..self.places.len()).map(|index| self.get(index))
    }

    fn get(&self, index: usize) -> &'a str {
        let (text, bytes) = &self.places[index];
        &self.texts[*text][bytes.clone()]
    }

    /// Runs of sentences that cover them all, each of at most `bytes`. With `overlap`, any two neighbours stand
    /// together in one of them, since "she" in one sentence is often named in the one before.
    pub fn runs(&self, bytes: usize, overlap: bool) -> Vec<Vec<usize>> {
        let (mut runs, mut size) = (Vec::<Vec<usize>>::new(), 0);
        for index in 0..self.places.len() {
            size += self.get(index).len();
            match runs.last_mut() {
                Some(run) if size <= bytes => run.push(index),
                _ => {
                    let run: Vec<usize> = (index.saturating_sub(overlap.into())..=index).collect();
                    size = run.iter().map(|index| self.get(*index).len()).sum();
                    runs.push(run);
                }
            }
        }
        runs
    }

    /// The index of the first sentence's text, and the byte range of those sentences that are in that text.
    pub fn span(&self, indices: &[usize]) -> Option<(usize, Range<usize>)> {
        let (text, first) = &self.places[*indices.first()?];
        let (_, last) = indices.iter().map(|index| &self.places[*index]).rfind(|(other, _)| other == text)?;
        Some((*text, first.start..last.end))
    }

    /// These sentences as one text.
    pub fn join(&self, indices: &[usize]) -> String {
        indices.iter().map(|index| self.get(*index)).join(" ")
    }
}

/// The bytes of each sentence or line, without the space around it.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let (mut sentences, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (sentence, after) = rest.split_at(first_end(rest));
        let start = text.len() - rest.len();
        sentences.push(start..start + sentence.trim_end().len());
        rest = after.trim_start();
    }
    sentences
}

/// Where the first sentence ends. One that is too long is cut after a clause, or else after a word.
fn first_end(text: &str) -> usize {
    // Unicode's rules look ahead without limit, which on a whole text of spaces would take quadratic time.
    let head = &text[..text.floor_char_boundary(LONGEST_SENTENCE)];
    // They also end a sentence after the "Dr." of "Dr. Evans".
    let goes_on = |piece: &str| piece.ends_with(". ") && words::split(piece).last().is_some_and(Word::is_honorific);
    let mut pieces = head.split_sentence_bound_indices();
    let end = pieces.find(|(_, piece)| !goes_on(piece)).map_or(head.len(), |(at, piece)| at + piece.len());
    if end < head.len() || end == text.len() {
        return end;
    }
    let cuts = [". ", "; ", ", ", " "].into_iter().filter_map(|mark| Some(head.rfind(mark)? + mark.len()));
    cuts.into_iter().find(|cut| *cut > head.len() / 2).unwrap_or(head.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_title_ends_no_sentence_and_a_line_break_does() {
        let text = "Hi Sam,\r\nI saw Dr. Evans at 9.30 today.  She was kind!\n\n- 4 PM: lunch";
        let sentences: Vec<_> = split(text).into_iter().map(|bytes| &text[bytes]).collect();
        assert_eq!(sentences, ["Hi Sam,", "I saw Dr. Evans at 9.30 today.", "She was kind!", "- 4 PM: lunch"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn the_passages_hold_every_character_and_every_pair_of_neighbours(
            texts in prop::collection::vec("(word|Dr\\. |, | |\\. A|\\n|[a-zé中]{1,400}|😀){0,40}", 0..3),
        ) {
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            let sentences = Sentences::of(&texts);
            let all: Vec<usize> = (0..sentences.places.len()).collect();
            let squeezed = |text: String| text.replace(char::is_whitespace, "");
            prop_assert_eq!(squeezed(sentences.join(&all)), squeezed(texts.concat()));
            prop_assert_eq!(sentences.runs(LONGEST_PASSAGE, false).concat(), &all[..]);
            let passages = sentences.runs(LONGEST_PASSAGE, true);
            prop_assert!(passages.iter().all(|passage| sentences.join(passage).len() <= LONGEST_PASSAGE + passage.len()));
            prop_assert!(all.windows(2).all(|two| passages.iter().any(|passage| passage.windows(2).any(|own| own == two))));
        }
    }
}
