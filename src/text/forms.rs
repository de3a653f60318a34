//! Decides when two spellings are the same word: inflected, derived, mistyped or shortened.

use rust_stemmers::{Algorithm, Stemmer};

use super::lexicon::{self, Language, Rarity};

/// How alike two words are, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `mtg` and `meeting`: believable only beside better evidence.
    Shortened,
    /// `suspended` and `suspension`.
    Derived,
    Mistyped,
    /// `closes` and `closed`.
    Inflected,
    /// Equal, or singular and plural.
    Same,
}

/// Compares a folded word that is looked for with one that was written.
pub fn likeness(sought: &str, written: &str, language: Language) -> Option<Likeness> {
    let (sought, written) = (without_clitics(sought), without_clitics(written));
    if sought == written {
        return Some(Likeness::Same);
    }
    let shared = sought.chars().zip(written.chars()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return None;
    }
    let (short, long) = if sought.len() <= written.len() { (sought, written) } else { (written, sought) };
    let (least, most) = (short.chars().count(), long.chars().count());
    if least >= 3 && is_plural(short, long) || !language.english && without_umlauts(long) == without_umlauts(short) {
        Some(Likeness::Same)
    } else if shared >= 3 && is_inflected(short, long, shared, language) || language.english && is_one_verb(short, long)
    {
        Some(Likeness::Inflected)
    } else if is_mistyped(sought, written) {
        Some(Likeness::Mistyped)
    } else if long.is_ascii() && is_derived(shared, short, most) {
        Some(Likeness::Derived)
    } else {
        is_shortened(short, long).then_some(Likeness::Shortened)
    }
}

/// Arabic writes "and", "with", "for" and "the" as part of the next word.
fn without_clitics(word: &str) -> &str {
    if word.is_ascii() {
        return word;
    }
    let rest = ["وبال", "وال", "بال", "فال", "كال", "ولل", "لل", "ال", "و", "ب", "ل"].iter();
    rest.filter_map(|clitic| word.strip_prefix(clitic))
        .find(|rest| rest.chars().count() >= 3)
        .map_or(word, without_clitics)
}

fn without_umlauts(word: &str) -> String {
    word.replace("ae", "a").replace("oe", "o").replace("ue", "u")
}

fn is_plural(singular: &str, plural: &str) -> bool {
    match plural.strip_prefix(singular) {
        Some("s") => !singular.ends_with('s'),
        Some("es") => singular.ends_with(['s', 'x', 'z', 'h', 'o']),
        _ => singular.strip_suffix('y').is_some_and(|stem| plural.strip_suffix("ies") == Some(stem)),
    }
}

fn is_inflected(short: &str, long: &str, shared: usize, language: Language) -> bool {
    if language.english && long.is_ascii() {
        return have_one_stem(short, long);
    }
    if long.starts_with(|c| matches!(c, 'а'..='я')) && long.chars().count() - shared > 2 {
        let stemmer = Stemmer::create(Algorithm::Russian);
        return stemmer.stem(short) == stemmer.stem(long);
    }
    // Most languages inflect by a short ending, and a longer stem makes a longer ending believable.
    let ending = long.chars().count() - shared;
    ending <= [0, 0, 0, 1, 2, 2].get(shared).copied().unwrap_or(3) && (shared > 3 || !long.is_ascii())
}

/// The forms that the stemmer parts: `sold` and `selling`, `sued` and `suing`, `denied` and `denial`.
fn is_one_verb(a: &str, b: &str) -> bool {
    let is_past_of = |past: &str, other: &str| {
        let regular = past.strip_suffix("ed").or(past.strip_suffix("ing")).is_some_and(|stem| {
            let ending = other.strip_prefix(stem);
            matches!(ending, Some("ing" | "al" | "ery")) || stem == "add" && matches!(ending, Some("" | "s"))
        });
        regular
            || lexicon::infinitive(past)
                .is_some_and(|verb| lexicon::infinitive(other) == Some(verb) || have_one_stem(verb, other))
    };
    is_past_of(a, b) || is_past_of(b, a)
}

fn have_one_stem(a: &str, b: &str) -> bool {
    let stemmer = Stemmer::create(Algorithm::English);
    stemmer.stem(a) == stemmer.stem(b)
}

/// From the letters that two words share at their start, and the longer one's length. `chemo` is derived too, but
/// `grand` is a word of its own.
fn is_derived(shared: usize, short: &str, most: usize) -> bool {
    let (least, is_clipped) = (short.len(), || most >= 12 && lexicon::rarity(short) > Rarity::Familiar);
    match shared {
        0..5 => false,
        5 => least > 5 && most <= 7 || least == 5 && (most == 6 || is_clipped()),
        _ => least <= shared + 4 && most <= shared + 7,
    }
}

/// A slip of one letter, or two in a long word, that does not make another word.
fn is_mistyped(sought: &str, written: &str) -> bool {
    let length = sought.chars().count();
    let slips = match length {
        0..4 => return false,
        // In so short a word, only two letters that changed places.
        4 if written.len() != 4 || !sought.chars().all(|c| written.contains(c)) => return false,
        4..9 => 1,
        _ => 2,
    };
    length.abs_diff(written.chars().count()) <= slips
        && lexicon::rarity(written) == Rarity::Unlisted
        && strsim::osa_distance(sought, written) <= slips
}

/// The start of the word (`ave`), or some of its consonants (`mtg`).
fn is_shortened(short: &str, long: &str) -> bool {
    if short.len() > 5 || long.len() < short.len() + 2 || lexicon::rarity(long) == Rarity::Unlisted {
        return false;
    }
    let mut letters = long.chars();
    let skeleton = short.chars().all(|c| letters.any(|other| other == c)) && !short[1..].contains(['a', 'i', 'o', 'u']);
    (long.starts_with(short) || skeleton) && (short.len() < 3 || lexicon::rarity(short) > Rarity::Common)
}
