//! Word lists: stop words, negations, word frequency, sensitive subjects, and the names of numbers, dates and units.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::words::{self, Kind, Word};

type WordSet = LazyLock<HashSet<&'static str>>;
type WordNumbers = LazyLock<HashMap<String, u32>>;

/// How often an English word is met, by its level in SCOWL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    Common,
    Familiar,
    Rare,
    Technical,
    /// A name, a misspelling or another language.
    Unlisted,
}

static ENGLISH: LazyLock<HashMap<&str, Rarity>> = LazyLock::new(|| {
    let levels = [
        (include_str!("lexicon/common.txt"), Rarity::Common),
        (include_str!("lexicon/familiar.txt"), Rarity::Familiar),
        (include_str!("lexicon/rare.txt"), Rarity::Rare),
        (include_str!("lexicon/technical.txt"), Rarity::Technical),
    ];
    let entries = |(list, rarity): (&'static str, Rarity)| list.split_ascii_whitespace().map(move |it| (it, rarity));
    levels.into_iter().flat_map(entries).collect()
});

/// A folded word, and the words that it may be a regular form of.
fn plain_forms(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let stems = ["ed", "ing"].into_iter().filter_map(|ending| word.strip_suffix(ending)).filter(|stem| stem.len() > 2);
    let verbs = stems.flat_map(|stem| [Cow::from(stem), Cow::from(format!("{stem}e"))]);
    [Some(word), word.strip_suffix('s')].into_iter().flatten().map(Cow::from).chain(verbs)
}

/// The rarity of a folded word, or of its plain form if that is more common.
pub fn rarity(word: &str) -> Rarity {
    plain_forms(word).filter_map(|form| ENGLISH.get(&*form).copied()).min().unwrap_or(Rarity::Unlisted)
}

/// Whether WordNet files a folded word under health, sex, crime, debt or the loss of a job. The commonest words have
/// too many other uses to count.
pub fn is_sensitive(word: &str) -> bool {
    static SENSITIVE: WordSet = LazyLock::new(|| include_str!("lexicon/sensitive.txt").split_whitespace().collect());
    rarity(word) > Rarity::Common && plain_forms(word).any(|form| SENSITIVE.contains(&*form))
}

static INFINITIVES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let verbs = include_str!("lexicon/irregular.txt").lines().filter_map(|forms| forms.split_once(' '));
    verbs.flat_map(|(verb, past)| past.split(' ').map(move |form| (form, verb))).collect()
});

/// The verb of which a folded word is an irregular past form.
pub fn infinitive(word: &str) -> Option<&'static str> {
    INFINITIVES.get(word).copied()
}

/// Stop words by language. The lists marked `*` are in non-Latin scripts, so they are added to every language.
static STOP_WORDS: LazyLock<Vec<(&str, HashSet<String>)>> = LazyLock::new(|| {
    let mut languages: Vec<(&str, HashSet<String>)> = Vec::new();
    let mut universal = HashSet::new();
    for (language, list) in include_str!("lexicon/stop.txt").lines().filter_map(|line| line.split_once(' ')) {
        let list = words::split(list).into_iter().map(|word| word.text);
        if language == "*" { universal.extend(list) } else { languages.push((language, list.collect())) }
    }
    languages.iter_mut().for_each(|(_, list)| list.extend(universal.iter().cloned()));
    languages
});

/// The language that a scenario is written in, as far as matching needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    stop_words: &'static HashSet<String>,
    /// Whether [`rarity`] says anything about its words.
    pub english: bool,
}

impl Language {
    /// Guesses from a sample of its words.
    pub fn of<'a>(sample: impl Iterator<Item = &'a Word>) -> Language {
        let sample: Vec<&Word> = sample.filter(|word| word.kind != Kind::Digits).collect();
        let used = |list: &HashSet<String>| sample.iter().filter(|word| list.contains(&word.text)).count();
        // English is listed first, so reversing the list lets it win a tie. Capitalised words may be names, so they are
        // not looked up in the English dictionary.
        let (name, stop_words) = STOP_WORDS.iter().rev().max_by_key(|(_, list)| used(list)).unwrap_or(&STOP_WORDS[0]);
        let plain = || sample.iter().filter(|word| !word.capital && word.text.len() > 2);
        let listed = plain().filter(|word| rarity(&word.text) < Rarity::Unlisted).count();
        Language { stop_words, english: *name == "en" && 2 * listed >= plain().count() }
    }

    /// Whether the word is a stop word. All hiragana count, since Japanese writes its particles and endings in them.
    pub fn is_stop(self, word: &Word) -> bool {
        self.stop_words.contains(&word.text) || word.text.starts_with(|c| matches!(c, '\u{3041}'..='\u{309f}'))
    }
}

/// Whether the word turns a statement into its opposite.
pub fn negates(word: &Word) -> bool {
    static NEGATIONS: WordSet = LazyLock::new(|| include_str!("lexicon/negations.txt").lines().collect());
    NEGATIONS.contains(word.text.as_str()) || word.text == "t" && word.tied_by("'")
}

/// Whether the word says that what came before it will not happen.
pub fn cancels(word: &Word) -> bool {
    ["cancelled", "canceled", "postponed", "abgesagt", "annule", "annulee", "cancelado", "cancelada"]
        .contains(&word.text.as_str())
}

/// Whether swapping one of the words for the other reverses a statement.
pub fn are_opposite(a: &Word, b: &Word) -> bool {
    static PAIRS: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| include_str!("lexicon/opposites.txt").lines().filter_map(|it| it.split_once(' ')).collect());
    PAIRS.contains(&(&a.text, &b.text)) || PAIRS.contains(&(&b.text, &a.text))
}

/// Whether the word is an article or a possessive, so that a noun follows it.
pub fn is_determiner(word: &Word) -> bool {
    matches!(word.text.as_str(), "the" | "a" | "an" | "my" | "his" | "her" | "our" | "your")
}

/// Whether the word is an English auxiliary verb, which marks the end of a sentence's subject.
pub fn is_auxiliary(word: &Word) -> bool {
    matches!(word.text.as_str(), "is" | "are" | "was" | "were" | "has" | "have" | "had" | "will")
}

/// Whether the word stands for a person who was named before.
pub fn is_personal_pronoun(word: &Word) -> bool {
    matches!(word.text.as_str(), "he" | "she" | "his" | "her" | "him" | "elle" | "ella" | "он" | "она" | "его" | "ее")
}

/// Whether the word is "he", "she" or "I", in any of their forms.
pub fn is_one_person(word: &Word) -> bool {
    is_personal_pronoun(word) || matches!(word.text.as_str(), "i" | "my")
}

/// Whether the word is a pronoun that, at the start of a sentence, refers to the sentence before.
pub fn points_back(word: &Word) -> bool {
    is_personal_pronoun(word)
        || matches!(word.text.as_str(), "it" | "its" | "that" | "this" | "they" | "their" | "er" | "sie" | "es" | "il")
}

/// Reads lines of a number and the words that stand for it, such as `3 march mar märz`.
fn numbered(list: &str) -> HashMap<String, u32> {
    let entries = |(number, names): (&str, &str)| {
        let number = number.parse().expect("a number opens each line");
        words::split(names).into_iter().map(move |word| (word.text, number))
    };
    list.lines().filter_map(|line| line.split_once(' ')).flat_map(entries).collect()
}

/// A number that is the same for all names of one unit of time, length or weight.
pub fn unit(word: &Word) -> Option<u32> {
    static UNITS: WordNumbers = LazyLock::new(|| numbered(include_str!("lexicon/units.txt")));
    UNITS.get(&word.text).copied()
}

/// The month that a word names, from 1.
pub fn month(word: &Word) -> Option<u32> {
    static MONTHS: WordNumbers = LazyLock::new(|| numbered(include_str!("lexicon/months.txt")));
    MONTHS.get(&word.text).copied()
}

/// The day of the week that a word may name, from 1 for Monday.
pub fn weekday(word: &Word) -> Option<u32> {
    static WEEKDAYS: WordNumbers = LazyLock::new(|| numbered(include_str!("lexicon/weekdays.txt")));
    WEEKDAYS.get(&word.text).copied()
}

/// The number below 100 that a single word names.
pub fn number(word: &Word) -> Option<u32> {
    static NUMBERS: WordNumbers = LazyLock::new(|| numbered(include_str!("lexicon/numbers.txt")));
    NUMBERS.get(&word.text).copied()
}
