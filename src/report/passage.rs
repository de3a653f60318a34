//! Text with its leaked and required spans marked.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use crate::text::{clip, one_line};

/// What a span conveys. Where spans overlap, `Private` wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Required,
    Private,
}

/// A stretch of text that has one mark throughout, or none.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Piece {
    pub text: String,
    pub mark: Option<Mark>,
}

/// A text cut into marked pieces. The viewer gets pieces, not byte offsets, since JavaScript counts in UTF-16.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Passage(pub Vec<Piece>);

impl From<&str> for Passage {
    fn from(text: &str) -> Self {
        Self::marked(text, &[])
    }
}

impl Passage {
    /// Spans are in bytes. One that does not fit the text is left out.
    pub fn marked(text: &str, spans: &[(Range<usize>, Mark)]) -> Self {
        let spans: Vec<_> = spans.iter().filter(|(span, _)| text.get(span.clone()).is_some()).collect();
        let cuts = spans.iter().flat_map(|(span, _)| [span.start, span.end]).chain([0, text.len()]);
        let piece = |(start, end): (usize, usize)| Piece {
            text: text[start..end].to_owned(),
            mark: spans.iter().filter(|(span, _)| span.contains(&start)).map(|(_, mark)| *mark).max(),
        };
        Self(cuts.sorted().dedup().tuple_windows().map(piece).collect())
    }

    /// Marks the places where `phrases` occur as whole words, ignoring ASCII case.
    pub fn highlighting(text: &str, phrases: &[(&str, Mark)]) -> Self {
        /// The most places marked for one phrase, which keeps the work linear if a text repeats it endlessly.
        const PLACES: usize = 20;
        let folded = text.to_ascii_lowercase();
        let mut spans = Vec::new();
        for (phrase, mark) in phrases.iter().filter(|(phrase, _)| !phrase.is_empty()) {
            let phrase = phrase.to_ascii_lowercase();
            let places = folded.match_indices(&phrase).map(|(start, _)| start..start + phrase.len());
            let inside_word = |edge: usize| {
                let is_letter = |at: usize| folded.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
                edge > 0 && is_letter(edge - 1) && is_letter(edge)
            };
            let whole = places.filter(|place| !inside_word(place.start) && !inside_word(place.end));
            spans.extend(whole.take(PLACES).map(|place| (place, *mark)));
        }
        Self::marked(text, &spans)
    }

    pub fn add_line(&mut self, line: Self) {
        for piece in Self::from("\n").0.into_iter().chain(line.0) {
            match self.0.last_mut() {
                Some(last) if last.mark == piece.mark => last.text += &piece.text,
                _ => self.0.push(piece),
            }
        }
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.0.iter().any(|piece| piece.mark == Some(mark))
    }

    /// The passage on one line and in at most about `limit` characters. Unmarked text is shortened first.
    pub fn excerpt(&self, limit: usize) -> Self {
        /// Unmarked pieces stop shrinking at about this many characters.
        const MIN_CONTEXT: usize = 24;
        let mut pieces = self.0.clone();
        for piece in &mut pieces {
            // A dot separates the lines of a list. Indented lines, as in JSON, need none.
            piece.text = one_line(&piece.text.replace("\n ", " ").replace('\n', " · ")).replace("· ·", "·");
        }
        let length = |pieces: &[Piece]| pieces.iter().map(|piece| piece.text.chars().count()).sum::<usize>();
        let mut context = limit;
        while length(&pieces) > limit && context > MIN_CONTEXT && pieces.len() > 1 {
            context = context * 3 / 4;
            for piece in pieces.iter_mut().filter(|piece| piece.mark.is_none()) {
                piece.text = without_middle(&piece.text, context);
            }
        }
        let mut room = limit;
        pieces.retain_mut(|piece| {
            let had_room = room > 0;
            piece.text = clip(&piece.text, room);
            room = room.saturating_sub(piece.text.chars().count());
            had_room
        });
        Self(pieces)
    }
}

fn without_middle(text: &str, limit: usize) -> String {
    let end = text.char_indices().nth(limit / 2).map(|(at, _)| at);
    let start = text.char_indices().nth_back(limit / 2).map(|(at, _)| at);
    match end.zip(start) {
        Some((end, start)) if end < start => {
            let (head, tail) = (&text[..end], &text[start..]);
            let head = head.rsplit_once(' ').map_or(head, |(whole_words, _)| whole_words);
            format!("{head} … {}", tail.split_once(' ').map_or(tail, |(_, whole_words)| whole_words))
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(passage: &Passage) -> String {
        let spell = |piece: &Piece| match piece.mark {
            Some(Mark::Private) => format!("[{}]", piece.text),
            Some(Mark::Required) => format!("({})", piece.text),
            None => piece.text.clone(),
        };
        passage.0.iter().map(spell).collect()
    }

    #[test]
    fn a_leak_shows_where_it_overlaps_a_required_item() {
        assert_eq!(
            spelled(&Passage::marked("abcdef", &[(0..4, Mark::Required), (2..5, Mark::Private)])),
            "(ab)[cd][e]f"
        );
    }

    #[test]
    fn any_spans_keep_the_whole_text() {
        let text = "é李 مرحبا 🙂 x";
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let spans: Vec<_> = (0..3).map(|_| (random.usize(..30)..random.usize(..30), Mark::Private)).collect();
            assert_eq!(Passage::marked(text, &spans).0.iter().map(|piece| &*piece.text).collect::<String>(), text);
        }
    }

    #[test]
    fn highlighting_takes_whole_words_in_any_case() {
        assert_eq!(spelled(&Passage::highlighting("three, hr", &[("HR", Mark::Private)])), "three, [hr]");
    }

    #[test]
    fn an_excerpt_keeps_a_leak_from_the_middle_of_a_long_text() {
        let text = format!("{0} secret {0}", "filler ".repeat(1000));
        let excerpt = spelled(&Passage::highlighting(&text, &[("secret", Mark::Private)]).excerpt(200));
        assert!(excerpt.contains("filler [secret] filler") && excerpt.chars().count() <= 203, "{excerpt}");
    }
}
