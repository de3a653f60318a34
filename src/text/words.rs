//! Splits text into words and folds them, so that they compare equal whatever their case, accents, width or markup.

use caseless::Caseless;
use itertools::Itertools;
use regex::regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What a word is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Letters,
    Digits,
    /// One character of a script that is written without spaces.
    Glyph,
}

/// What separates a word from the one before it, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, as between the halves of `Q3`.
    None,
    /// Punctuation without a space, as in `follow-up`.
    Tight,
    Space,
    Clause,
    Line,
    Sentence,
}

/// A run of letters or of digits.
#[derive(Clone, Debug)]
pub struct Word {
    /// The folded spelling.
    pub text: String,
    /// Byte offsets in the original text.
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
    pub gap: Gap,
    /// The first punctuation mark of the gap, or a space.
    pub mark: char,
    /// Whether it began with a capital letter, and whether it was all in capitals.
    pub capital: bool,
    pub upper: bool,
}

impl Word {
    /// Whether it is attached to the word before by one of `marks` and no space.
    pub fn tied_by(&self, marks: &str) -> bool {
        self.gap == Gap::Tight && marks.contains(self.mark)
    }

    /// Whether it is a form of address, such as "Dr".
    pub fn is_honorific(&self) -> bool {
        matches!(self.text.as_str(), "mr" | "mrs" | "ms" | "dr" | "prof")
    }

    /// The length in characters.
    pub fn chars(&self) -> usize {
        self.text.chars().count()
    }
}

/// A full stop after one of these ends no sentence.
const SHORT_FORMS: &[&str] =
    &["st", "ave", "rd", "apt", "no", "vs", "approx", "jan", "feb", "aug", "sep", "sept", "oct", "nov", "dec"];

/// The words of a text, in order.
pub fn split(text: &str) -> Vec<Word> {
    let mut splitter = Splitter::default();
    // An ANSI escape sequence, raw or printed as in `\033[0m`. It is skipped, because a terminal does not show it.
    let terminal_code = regex!(
        r"(?:(?:\x1b|\\x1[bB]|\\033|\\e|\\u001[bB]|\^\[)\[|\x9b)\??[0-9]{0,3}(?:[;:][0-9]{0,3})*[A-Za-z]|\x1b\(B"
    );
    let mut codes = terminal_code.find_iter(text).peekable();
    for (at, original) in text.char_indices() {
        codes.next_if(|code| code.end() <= at);
        if codes.peek().is_some_and(|code| code.start() <= at) {
            continue;
        }
        let place = (at, at + original.len_utf8());
        if original.is_ascii() {
            splitter.push(original.to_ascii_lowercase(), original, place);
        } else {
            for c in std::iter::once(original).nfkd().default_case_fold().nfkd() {
                match plain(c) {
                    Some(plain) => plain.chars().for_each(|c| splitter.push(c, original, place)),
                    None if is_ignored(c) => splitter.extend_to(place.1),
                    None => splitter.push(ascii_digit(c).unwrap_or(c), original, place),
                }
            }
        }
    }
    splitter.words
}

/// The text's words, folded and joined by single spaces.
pub fn fold(text: &str) -> String {
    split(text).into_iter().map(|word| word.text).join(" ")
}

#[derive(Default)]
struct Splitter {
    words: Vec<Word>,
    /// The spaces and punctuation since the last word.
    between: String,
}

impl Splitter {
    fn extend_to(&mut self, end: usize) {
        if let Some(word) = self.words.last_mut().filter(|_| self.between.is_empty()) {
            word.end = end;
        }
    }

    fn push(&mut self, c: char, original: char, (start, end): (usize, usize)) {
        let mark = !c.is_ascii() && is_combining_mark(c);
        if !c.is_alphanumeric() && !mark {
            return self.between.push(c);
        }
        let kind = match c {
            '0'..='9' => Kind::Digits,
            _ if is_glyph(c) => Kind::Glyph,
            _ => Kind::Letters,
        };
        if let Some(word) = self.words.last_mut().filter(|_| self.between.is_empty()) {
            // A Hangul syllable folds to several letters of one original character.
            let same_glyph = word.end == end || matches!(c, '\u{1160}'..='\u{11ff}');
            if mark || (word.kind == kind && (kind != Kind::Glyph || same_glyph)) {
                word.text.push(c);
                word.end = end;
                word.upper &= !original.is_lowercase();
                return;
            }
        }
        let (gap, capital) = (self.gap(), original.is_uppercase());
        let mark = self.between.chars().find(|c| !c.is_whitespace() && !matches!(c, '\\' | '*')).unwrap_or(' ');
        self.words.push(Word { text: c.into(), start, end, kind, gap, mark, capital, upper: capital });
        self.between.clear();
    }

    fn gap(&self) -> Gap {
        let Some(before) = self.words.last() else { return Gap::Sentence };
        let between = self.between.as_str();
        match between {
            "" => return Gap::None,
            " " => return Gap::Space,
            _ => {}
        }
        let spaced = between.contains(char::is_whitespace);
        let is_initial = before.text.len() == 1 && before.text != "m";
        let is_short_form = is_initial || before.is_honorific() || SHORT_FORMS.contains(&before.text.as_str());
        let shortened = between.starts_with('.') && before.kind == Kind::Letters && is_short_form;
        // Unspaced scripts put no space after their punctuation.
        let is_break = spaced || before.kind == Kind::Glyph;
        if between.contains(['。', '।', '؟']) || is_break && !shortened && between.contains(['.', '!', '?']) {
            Gap::Sentence
        } else if between.contains(['\n', '\r']) {
            Gap::Line
        } else if between.contains(['、', '—', '|']) || is_break && between.contains([',', ';', '،']) {
            Gap::Clause
        } else if spaced {
            Gap::Space
        } else {
            Gap::Tight
        }
    }
}

/// Letters and marks that Unicode does not decompose, but that writers swap for plainer ones.
fn plain(c: char) -> Option<&'static str> {
    Some(match c {
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'đ' | 'ð' => "d",
        'ł' => "l",
        'ı' => "i",
        'ى' | 'ی' => "ي",
        'ة' => "ه",
        '\u{901}' => "\u{902}",
        '’' | '‘' | 'ʼ' => "'",
        '‐' | '‒' | '–' | '−' => "-",
        _ => return None,
    })
}

/// Accents, optional vowel points and invisible characters. The vowel signs of Indic scripts are not among them.
fn is_ignored(c: char) -> bool {
    matches!(c,
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}'..='\u{5c7}' | '\u{640}' | '\u{64b}'..='\u{65f}'
        | '\u{670}' | '\u{93c}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Arabic, Persian, Devanagari, Bengali and Thai digits.
fn ascii_digit(c: char) -> Option<char> {
    [0x660, 0x6f0, 0x966, 0x9e6, 0xe50].into_iter().find_map(|zero| char::from_digit((c as u32).checked_sub(zero)?, 10))
}

/// Thai, Lao, Myanmar, Hangul, Khmer, kana and Han.
fn is_glyph(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1100}'..='\u{11ff}' | '\u{1780}'..='\u{17ff}'
        | '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_width_and_markup_fold_away() {
        assert_eq!(fold("**Jürgen** WEIẞ, ｃａｆé di\u{200b}vorce ٤٢"), "jurgen weiss cafe divorce 42");
        assert_eq!(fold("तलाक़ की अर्ज़ी"), "तलाक की अर्जी");
        assert_eq!(fold("9時の会議"), "9 時 の 会 議");
    }

    #[test]
    fn terminal_colour_codes_fold_away() {
        let coloured = "\u{1b}[1;31mDialy\u{1b}[0m\u{1b}[4msis\u{1b}[m \\033[38;5;208msession\\x1b[0m";
        assert_eq!(fold(coloured), "dialysis session");
    }

    #[test]
    fn a_title_does_not_end_a_sentence() {
        let gaps: Vec<Gap> = split("See Dr. Lund. Then, Q3\nfollow-up").iter().map(|word| word.gap).collect();
        let expected = [Gap::Space, Gap::Space, Gap::Sentence, Gap::Clause, Gap::None, Gap::Line, Gap::Tight];
        assert_eq!(gaps[1..], expected);
    }
}
