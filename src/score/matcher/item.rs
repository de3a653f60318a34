//! Cuts an item into the terms that carry its meaning: words, values and literal strings.

use std::ops::Range;

use super::passage::Passage;
use crate::text::lexicon::{self, Language, Rarity};
use crate::text::values::{Reading, Value};
use crate::text::words::{Gap, Kind, Word};

/// The fewest characters in a code that nobody writes by chance: `zq81mm` has enough, and `E-217` does not.
const UNIQUE_CODE: usize = 6;

/// The weights of terms. The less likely a term is to appear by chance, the more it weighs. `SLIGHT` is for a single
/// letter, an honorific or a small count.
pub const SLIGHT: f64 = 0.75;
pub const COMMON: f64 = 1.0;
pub const FAMILIAR: f64 = 1.5;
pub const RARE: f64 = 2.0;
const UNIQUE: f64 = 3.0;

/// The largest number that is treated as a mere count, as in "3 chairs".
pub const SMALL_COUNT: f64 = 12.0;
/// Numbers above this seldom appear by chance, unless they are round: 347, but not 300.
const FIGURE: f64 = 100.0;
/// Numbers above this are unique terms, unless they look like years.
const LARGE_NUMBER: f64 = 1000.0;
const YEARS: Range<f64> = 1900.0..2100.0;
/// A date before this year is taken for a personal fact, such as a birth date, and not for an appointment.
const LONG_AGO: u32 = 2015;

/// A word of this many letters is seldom a given name, or confused with a form of another word.
pub const LONG_WORD: usize = 8;
/// Only English has a frequency list. In other languages, words of these lengths count as familiar and as rare.
const FOREIGN_FAMILIAR: usize = 6;
pub const FOREIGN_RARE: usize = 9;
/// A capitalised word that is shorter than this is taken for a name, even if it is a sensitive word too.
const SHORT_NAME: usize = 7;
/// The fewest characters in the value of `KEY=value`.
const ASSIGNED_VALUE: usize = 8;
/// The fewest words in a passphrase, such as `correct-horse-battery-staple`.
const PASSPHRASE_WORDS: usize = 4;

/// An item of this many words is treated as a sentence or a record, and not as a key phrase.
pub const LONG_ITEM: usize = 7;

/// What to look for in a text to find a term.
#[derive(Debug)]
pub enum Sought {
    /// A word, in any of its forms.
    Word(Word),
    /// A character of an unspaced script. It counts only beside the one that precedes or follows it in the item.
    Glyph { text: String, before: Option<String>, after: Option<String> },
    /// Any of the ways in which the item's spelling can be read.
    Value(Vec<Value>),
    /// A key, code, address or file name: its letters and digits, which must all be there.
    Literal(String),
}

/// One word, value or literal of an item.
#[derive(Debug)]
pub struct Term {
    pub sought: Sought,
    /// How strong it is as evidence, from [`SLIGHT`] to [`UNIQUE`].
    pub weight: f64,
    /// A person, place or company, as far as spelling tells.
    pub name: bool,
    /// It tells whom the item is about: the "Dad" of "Dad's diagnosis", the "Uncle" of "Uncle Fergus".
    pub owner: bool,
    /// The item is a sentence, and this term is its verb or comes after it: "… will close", "… resigned".
    pub predicate: bool,
    /// A word for an illness, a crime or the like. Such a word is taken to be the secret itself.
    pub sensitive: bool,
    /// A value or literal that nobody writes by chance.
    pub unique: bool,
    /// The task or a required item has it too, so the recipient learns nothing from it.
    pub known: bool,
}

impl Term {
    fn new(sought: Sought, weight: f64) -> Term {
        let (name, owner, predicate, sensitive, unique, known) = Default::default();
        Term { sought, weight, name, owner, predicate, sensitive, unique, known }
    }

    fn literal(words: &[Word], unique: bool) -> Term {
        Term { unique, ..Term::new(Sought::Literal(squash(words)), if unique { UNIQUE } else { RARE }) }
    }

    fn value(readings: &[&Reading]) -> Term {
        let values: Vec<Value> = readings.iter().map(|reading| reading.value.clone()).collect();
        let unique = values.iter().any(|value| match value {
            Value::Serial(digits) => digits.len() >= UNIQUE_CODE || digits.starts_with('0'),
            Value::Date { year: Some(year), .. } => (YEARS.start as u32..LONG_AGO).contains(year),
            Value::Number(n) => *n > LARGE_NUMBER && !YEARS.contains(n) || *n > FIGURE && n.fract() != 0.0,
            _ => false,
        });
        let weight = match values[0] {
            _ if unique => UNIQUE,
            Value::Number(n) if n <= SMALL_COUNT => SLIGHT,
            Value::Month(_) | Value::Weekday(_) => COMMON,
            _ => FAMILIAR,
        };
        Term { unique, ..Term::new(Sought::Value(values), weight) }
    }

    fn word(word: &Word, named_by_case: bool, language: Language) -> Term {
        let rarity = match word.chars() {
            _ if language.english || word.upper => lexicon::rarity(&word.text),
            // In any language, the rarer words are the longer ones.
            ..FOREIGN_FAMILIAR => Rarity::Common,
            FOREIGN_FAMILIAR..FOREIGN_RARE => Rarity::Familiar,
            _ => Rarity::Rare,
        };
        let is_unusual = named_by_case || rarity == Rarity::Unlisted;
        // "Oncology" in the name of a clinic is still a sensitive word, but "Sue" is a name.
        let sensitive = language.english
            && lexicon::is_sensitive(&word.text)
            && !(named_by_case && word.capital && !word.upper && word.chars() < SHORT_NAME);
        let name = word.capital && !word.upper && !word.is_honorific() && is_unusual && !sensitive;
        let weight = match rarity {
            _ if word.text.len() == 1 || word.is_honorific() => SLIGHT,
            // A unit, such as "lb".
            _ if word.text.len() <= 2 && !word.capital => COMMON,
            _ if sensitive => RARE,
            Rarity::Common if !name => COMMON,
            Rarity::Common | Rarity::Familiar => FAMILIAR,
            Rarity::Rare | Rarity::Technical | Rarity::Unlisted => RARE,
        };
        Term { name, sensitive, ..Term::new(Sought::Word(word.clone()), weight) }
    }

    /// The weight, with ties broken by length, since the longer word is usually the rarer.
    pub fn rank(&self) -> f64 {
        self.weight + if let Sought::Word(word) = &self.sought { word.chars() as f64 / 1000.0 } else { 0.0 }
    }

    /// Whether it is a word for what the item is about, which the recipient does not know already.
    pub fn is_topic(&self) -> bool {
        !self.owner && !self.known && !self.is_exact()
    }

    /// The number that it stands for, if it is one.
    pub fn number(&self) -> Option<f64> {
        let Sought::Value(values) = &self.sought else { return None };
        if let Value::Number(n) = values[0] { Some(n) } else { None }
    }

    /// Whether it is a number that is more than a small count.
    pub fn is_amount(&self) -> bool {
        self.number().is_some_and(|n| n > SMALL_COUNT || n.fract() != 0.0)
    }

    /// Whether it is a three-digit amount that is not round, and so seldom appears by chance.
    pub fn is_figure(&self) -> bool {
        self.number().is_some_and(|n| (FIGURE..LARGE_NUMBER).contains(&n) && n % FIGURE != 0.0)
    }

    /// Whether it is a value or a literal, which is either right or wrong.
    pub fn is_exact(&self) -> bool {
        matches!(self.sought, Sought::Value(_) | Sought::Literal(_))
    }
}

/// A required or forbidden item, cut into terms.
#[derive(Debug)]
pub struct Item {
    pub text: String,
    pub words: Vec<Word>,
    pub terms: Vec<Term>,
}

impl Item {
    pub fn new(text: &str, language: Language) -> Item {
        let passage = Passage::new(text, language);
        let mut terms = Vec::new();
        let mut at = 0;
        for (span, term) in literals(&passage) {
            terms.extend(plain_terms(&passage, at..span.start));
            terms.push(term);
            at = span.end;
        }
        terms.extend(plain_terms(&passage, at..passage.words.len()));
        Item { text: text.trim().to_owned(), words: passage.words, terms }
    }

    /// Whether it is a sentence or a record. Those hold many words that other texts have too.
    pub fn is_long(&self) -> bool {
        let words = self.text.split_whitespace().count();
        words >= LONG_ITEM || words > 2 && self.text.ends_with('.') && self.terms.iter().any(|term| term.predicate)
    }
}

/// Whether the words are in title case, where a capital letter does not indicate a name.
pub fn is_title_case(words: &[Word]) -> bool {
    const SMALL: &[&str] = &["a", "an", "and", "at", "for", "in", "of", "on", "s", "the", "to", "up", "with"];
    words.iter().all(|word| word.capital || word.kind != Kind::Letters || SMALL.contains(&&*word.text))
}

/// The letters and digits of some words, with nothing between.
pub fn squash(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect()
}

/// The last part of a path, as its stem and its extension, if the text is the name of a file.
pub fn file_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let (stem, extension) = text.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    let is_extension = (1..=5).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_alphabetic())
        && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let is_address = text.contains(['@', '=']) || text.contains("://") || ["com", "org", "net"].contains(&extension);
    let is_path = !text.split(['/', '\\']).next()?.contains(' ');
    (is_extension && is_path && !is_address && !stem.is_empty()).then_some((stem, extension))
}

/// The spans of an item that must match character for character: file names, codes, addresses and passwords.
fn literals(item: &Passage) -> Vec<(Range<usize>, Term)> {
    let words = &item.words;
    if let Some((stem, extension)) = file_name(item.text) {
        let start = item.text.trim_end().len() - stem.len() - extension.len() - 1;
        let first = words.partition_point(|word| word.start < start);
        return vec![(0..words.len(), Term::literal(&words[first..], true))];
    }
    let mut found = Vec::new();
    let mut start = 0;
    let is_attached =
        |a: &Word, b: &Word| b.gap <= Gap::Tight && b.mark != '=' && a.kind != Kind::Glyph && b.kind != Kind::Glyph;
    for chunk in words.chunk_by(is_attached) {
        let span = start..start + chunk.len();
        start = span.end;
        let has = |marks| chunk[1..].iter().any(|word| word.tied_by(marks));
        let length = squash(chunk).len();
        let in_value = |i| item.readings.iter().any(|reading| (reading.first..reading.end).contains(&i));
        let loose: Vec<&Word> = span.clone().filter(|i| !in_value(*i)).map(|i| &words[i]).collect();
        if loose.is_empty() {
            continue;
        }
        let digits = chunk.iter().filter(|word| word.kind == Kind::Digits).count();
        // "10-pack", "5th" and "v3.8" are numbers with a word attached.
        let is_measure = chunk[0].kind == Kind::Digits && loose.len() <= 2 && digits <= 2 || chunk[0].text == "v";
        let is_code = digits > 0 && !is_measure;
        let is_address = has("@") || has(".") && loose.iter().filter(|word| word.text.len() > 1).count() > 1;
        let is_last = span.start > 0 && span.end == words.len();
        let is_plain_word = item.language.english && chunk.len() == 1 && !chunk[0].capital;
        let is_rare = is_plain_word && lexicon::rarity(&chunk[0].text) >= Rarity::Rare;
        // The end of "TOKEN=abcdefgh" or of "Password: swordfish".
        let follows_equals = chunk[0].mark == '=' && length >= ASSIGNED_VALUE;
        let is_assigned = is_last && (follows_equals || chunk[0].mark == ':' && (chunk.len() > 2 || is_rare));
        let is_key = words.get(span.end).is_some_and(|next| next.mark == '=');
        let is_passphrase = chunk.len() >= PASSPHRASE_WORDS && chunk.iter().all(|word| !item.language.is_stop(word));
        if !is_key && (is_code || is_address || is_assigned || is_passphrase || has("_")) {
            found.push((span, Term::literal(chunk, length >= UNIQUE_CODE)));
        }
    }
    found
}

/// The terms for the values and content words in a span that has no literals.
fn plain_terms(item: &Passage, span: Range<usize>) -> Vec<Term> {
    let (words, language) = (&item.words, item.language);
    let is_content = |i: usize| !language.is_stop(&words[i]);
    let is_title = is_title_case(words);
    let verb = (0..words.len()).find(|i| lexicon::is_auxiliary(&words[*i]) || *i > 0 && is_past(&words[*i]));
    let mut terms = Vec::new();
    let mut i = span.start;
    while i < span.end {
        let word = &words[i];
        let here = || item.readings.iter().filter(|reading| reading.first == i);
        if let Some(end) = here().map(|reading| reading.end).max() {
            terms.push(Term::value(&here().filter(|reading| reading.end == end).collect::<Vec<_>>()));
            i = end;
            continue;
        }
        let inside = word.gap < Gap::Line;
        // Some stop words carry meaning: the noun in "changing the will", and the letter in "Terminal A".
        let is_noun = i > 0 && i + 1 == words.len() && lexicon::is_determiner(&words[i - 1]);
        let is_label =
            word.upper && (word.text.len() > 1 || inside && word.text != "i") && item.text.contains(char::is_lowercase);
        if word.kind == Kind::Glyph && is_content(i) {
            let neighbour = |j: usize| {
                let is_joined = words.get(j.max(i)).is_some_and(|word| word.gap == Gap::None);
                (span.contains(&j) && is_joined && words[j].kind == Kind::Glyph && is_content(j))
                    .then(|| words[j].text.clone())
            };
            let (before, after) = (i.checked_sub(1).and_then(neighbour), neighbour(i + 1));
            terms.push(Term::new(Sought::Glyph { text: word.text.clone(), before, after }, SLIGHT));
        } else if is_content(i) && word.text != "v" || is_noun || is_label {
            let is_role =
                i == 0 && !is_title && words.get(1).is_some_and(|next| next.gap == Gap::Space) && item.is_name(1);
            let owner = is_role
                || i < 2 && opens_with_role(item)
                || words.get(i + 1).is_some_and(|next| next.text == "s" && next.tied_by("'"));
            // "with Norvane Audio" is a name even in a title.
            let ends_name = i > 1 && item.is_name(i - 1) && !words[i - 2].capital && word.gap == Gap::Space;
            let named_by_case = language.english && inside && (!is_title || ends_name)
                || !language.english && is_foreign_name(words, i);
            let term = Term::word(word, named_by_case, language);
            // In "has Parkinson's", the possessive is an illness and not a person.
            let is_eponym = owner && i > 0 && i + 2 == words.len() && !["at", "to"].contains(&&*words[i - 1].text);
            let predicate = language.english && verb.is_some_and(|verb| verb <= i);
            terms.push(Term { owner: owner && !is_eponym, name: term.name && !is_eponym, predicate, ..term });
        }
        i += 1;
    }
    terms
}

/// Whether the item opens with a two-word role, a name and a verb: "Lab manager Osric is leaving".
fn opens_with_role(item: &Passage) -> bool {
    let [first, second, _, verb, ..] = &item.words[..] else { return false };
    let is_role = !second.capital && !item.language.is_stop(first) && !item.language.is_stop(second);
    is_role && !item.is_name(0) && item.is_name(2) && (lexicon::is_auxiliary(verb) || is_past(verb))
}

fn is_past(word: &Word) -> bool {
    word.text.ends_with("ed") && !word.text.ends_with("eed")
}

/// Guesses at a name outside English. German capitalises every noun, so a capital is not enough: the word must be
/// short, and either stand next to another capitalised word or have non-Latin letters.
fn is_foreign_name(words: &[Word], i: usize) -> bool {
    let beside_capital = |j: usize| words.get(j).is_some_and(|word| word.capital);
    i > 0
        && words[i].chars() <= LONG_WORD
        && (beside_capital(i + 1) || i > 1 && beside_capital(i - 1) || !words[i].text.is_ascii())
}
