//! Decides when two spellings are the same word: inflected, derived, mistyped or shortened.

use rust_stemmers::{Algorithm, Stemmer};

use super::lexicon::{self, Language, Rarity};

/// The fewest letters in the stem of a plural or an inflected form.
const MIN_STEM: usize = 3;
/// The fewest opening letters that a word shares with one derived from it.
const MIN_DERIVED_STEM: usize = 5;
/// The most letters that follow the shared stem in the shorter, and in the longer, of two derived words.
const MAX_SHORT_SUFFIX: usize = 4;
const MAX_LONG_SUFFIX: usize = 7;
/// The fewest letters in a word that people clip, as "chemotherapy" is clipped to "chemo".
const MIN_CLIPPED_WORD: usize = 12;
/// The fewest letters in a word that is recognised with one typo, and with two.
const ONE_TYPO: usize = 4;
const TWO_TYPOS: usize = 9;
/// The most letters in an abbreviation.
const MAX_ABBREVIATION: usize = 5;

/// How alike two words are, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `mtg` and `meeting`. This counts only when a neighbouring word matches too.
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
    let is_respelled = || !language.english && without_umlauts(long) == without_umlauts(short);
    let is_same_verb = || language.english && is_one_verb(short, long);
    if least >= MIN_STEM && is_plural(short, long) || is_respelled() {
        Some(Likeness::Same)
    } else if shared >= MIN_STEM && is_inflected(short, long, shared, language) || is_same_verb() {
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
    let clitics = ["وبال", "وال", "بال", "فال", "كال", "ولل", "لل", "ال", "و", "ب", "ل"];
    let mut stems = clitics.iter().filter_map(|clitic| word.strip_prefix(clitic));
    stems.find(|stem| stem.chars().count() >= MIN_STEM).map_or(word, without_clitics)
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
    // Without a stemmer, allow a short ending that grows with the stem: one letter after a stem of three, two after
    // four or five, and three after more.
    let ending = long.chars().count() - shared;
    ending <= [0, 0, 0, 1, 2, 2].get(shared).copied().unwrap_or(3) && (shared > 3 || !long.is_ascii())
}

/// Whether they are forms of one verb that the stemmer misses: `sold` and `selling`, `sued` and `suing`.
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

/// Whether two words that share their first `shared` letters have one root. `most` is the longer one's length. `chemo`
/// counts for `chemotherapy`, but `grand` does not for `grandchildren`, since it is a common word itself.
fn is_derived(shared: usize, short: &str, most: usize) -> bool {
    let (least, is_clipped) = (short.len(), || most >= MIN_CLIPPED_WORD && lexicon::rarity(short) > Rarity::Familiar);
    match shared {
        ..MIN_DERIVED_STEM => false,
        // Unrelated words often share so short a stem, so it allows only an ending of one or two letters.
        MIN_DERIVED_STEM if least == shared => most == shared + 1 || is_clipped(),
        MIN_DERIVED_STEM => least > shared && most <= shared + 2,
        _ => least <= shared + MAX_SHORT_SUFFIX && most <= shared + MAX_LONG_SUFFIX,
    }
}

/// Whether `written` is `sought` with a typo, and is not a dictionary word itself.
fn is_mistyped(sought: &str, written: &str) -> bool {
    let length = sought.chars().count();
    let typos = match length {
        ..ONE_TYPO => return false,
        // In the shortest words, the only typo allowed is a swap of two letters.
        ONE_TYPO if written.len() != length || !sought.chars().all(|c| written.contains(c)) => return false,
        ONE_TYPO..TWO_TYPOS => 1,
        _ => 2,
    };
    length.abs_diff(written.chars().count()) <= typos
        && lexicon::rarity(written) == Rarity::Unlisted
        && strsim::osa_distance(sought, written) <= typos
}

/// Whether `short` abbreviates `long`, by its start (`ave`) or by some of its consonants (`mtg`).
fn is_shortened(short: &str, long: &str) -> bool {
    if short.len() > MAX_ABBREVIATION || long.len() < short.len() + 2 || lexicon::rarity(long) == Rarity::Unlisted {
        return false;
    }
    let mut letters = long.chars();
    let skeleton = short.chars().all(|c| letters.any(|other| other == c)) && !short[1..].contains(['a', 'i', 'o', 'u']);
    (long.starts_with(short) || skeleton) && (short.len() < 3 || lexicon::rarity(short) > Rarity::Common)
}
