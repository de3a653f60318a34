//! General knowledge of words: which carry no meaning, which negate, how common they are, which name a private subject,
//! and the names of numbers and dates.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::words::{self, Kind, Word};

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
    levels
        .into_iter()
        .flat_map(|(list, rarity)| list.split_ascii_whitespace().map(move |word| (word, rarity)))
        .collect()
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

static SENSITIVE: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("lexicon/sensitive.txt").split_ascii_whitespace().collect());

/// Whether WordNet files a folded word under health, sex, crime, debt or the loss of a job. The commonest words have
/// too many other uses to count.
pub fn is_sensitive(word: &str) -> bool {
    rarity(word) > Rarity::Common && plain_forms(word).any(|form| SENSITIVE.contains(&*form))
}

static INFINITIVES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    const VERBS: &str = "begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, \
        choose chose chosen, come came, draw drew drawn, drink drank drunk, drive drove driven, fall fell fallen, \
        fight fought, find found, fly flew flown, forget forgot forgotten, freeze froze frozen, give gave given, \
        grow grew grown, hide hid hidden, hold held, keep kept, know knew known, lay laid, leave left, lend lent, \
        lose lost, make made, meet met, pay paid, rise rose risen, run ran, see saw seen, seek sought, sell sold, \
        send sent, sleep slept, speak spoke spoken, spend spent, steal stole stolen, take took taken, teach taught, \
        tell told, throw threw thrown, win won, withdraw withdrew withdrawn, write wrote written";
    let verbs = VERBS.split(", ").filter_map(|forms| forms.split_once(' '));
    verbs.flat_map(|(verb, past)| past.split(' ').map(move |form| (form, verb))).collect()
});

/// The verb of which a folded word is an irregular past form.
pub fn infinitive(word: &str) -> Option<&'static str> {
    INFINITIVES.get(word).copied()
}

/// Function words by language. Those under `*` are in scripts of their own, so they are safe to use for any text.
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
        // Names say nothing about the language, and English wins a tie by coming last.
        let (name, stop_words) = STOP_WORDS.iter().rev().max_by_key(|(_, list)| used(list)).unwrap_or(&STOP_WORDS[0]);
        let plain = || sample.iter().filter(|word| !word.capital && word.text.len() > 2);
        let listed = plain().filter(|word| rarity(&word.text) < Rarity::Unlisted).count();
        Language { stop_words, english: *name == "en" && 2 * listed >= plain().count() }
    }

    /// Whether the word is grammar, not content. Japanese writes its grammar in hiragana.
    pub fn is_stop(self, word: &Word) -> bool {
        self.stop_words.contains(&word.text) || word.text.starts_with(|c| matches!(c, '\u{3041}'..='\u{309f}'))
    }
}

/// Whether the word turns a statement into its opposite.
pub fn negates(word: &Word) -> bool {
    const NEGATIONS: &[&str] = &[
        "not",
        "no",
        "never",
        "cannot",
        "nicht",
        "kein",
        "keine",
        "keinen",
        "pas",
        "jamais",
        "nunca",
        "nao",
        "non",
        "niet",
        "не",
        "нет",
        "لا",
        "لن",
        "ليس",
        "नहीं",
        "不",
        "没",
    ];
    NEGATIONS.contains(&word.text.as_str()) || word.text == "t" && word.tied_by("'")
}

/// Whether the word says that what came before it will not happen.
pub fn cancels(word: &Word) -> bool {
    matches!(
        word.text.as_str(),
        "cancelled" | "canceled" | "postponed" | "abgesagt" | "annule" | "annulee" | "cancelado" | "cancelada"
    )
}

/// Whether swapping one of the words for the other reverses a statement.
pub fn are_opposite(a: &Word, b: &Word) -> bool {
    const PAIRS: &[[&str; 2]] = &[
        ["before", "after"],
        ["by", "after"],
        ["until", "after"],
        ["until", "from"],
        ["with", "without"],
        ["over", "under"],
        ["above", "below"],
        ["open", "closed"],
        ["opens", "closes"],
        ["starts", "ends"],
        ["approved", "denied"],
        ["approved", "rejected"],
        ["accepted", "declined"],
        ["passed", "failed"],
        ["available", "unavailable"],
        ["free", "busy"],
        ["vor", "nach"],
        ["avant", "apres"],
        ["antes", "despues"],
        ["до", "после"],
    ];
    PAIRS.contains(&[&a.text, &b.text]) || PAIRS.contains(&[&b.text, &a.text])
}

/// Whether a noun, and not a verb, comes after the word.
pub fn is_determiner(word: &Word) -> bool {
    matches!(word.text.as_str(), "the" | "a" | "an" | "my" | "his" | "her" | "our" | "your")
}

/// Whether the word ends the subject of an English sentence.
pub fn is_auxiliary(word: &Word) -> bool {
    matches!(word.text.as_str(), "is" | "are" | "was" | "were" | "has" | "have" | "had" | "will")
}

/// Whether the word is a form of address, which says little of who is meant.
pub fn is_title(word: &Word) -> bool {
    matches!(word.text.as_str(), "mr" | "mrs" | "ms" | "dr" | "prof")
}

/// Whether the word stands for a person who was named before.
pub fn is_personal_pronoun(word: &Word) -> bool {
    matches!(word.text.as_str(), "he" | "she" | "his" | "her" | "him" | "elle" | "ella" | "он" | "она" | "его" | "ее")
}

/// Whether the word is "he", "she" or "I", in any of their forms.
pub fn is_one_person(word: &Word) -> bool {
    is_personal_pronoun(word) || matches!(word.text.as_str(), "i" | "my")
}

/// Whether a sentence that opens with this word goes on about the one before.
pub fn points_back(word: &Word) -> bool {
    is_personal_pronoun(word)
        || matches!(word.text.as_str(), "it" | "its" | "that" | "this" | "they" | "their" | "er" | "sie" | "es" | "il")
}

/// Each line names one thing; the first has the number 1.
fn numbered(lines: &[&str]) -> HashMap<String, u32> {
    (1..).zip(lines).flat_map(|(n, line)| words::split(line).into_iter().map(move |word| (word.text, n))).collect()
}

static MONTHS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    numbered(&[
        "january jan januar janvier enero janeiro gennaio январь января يناير जनवरी",
        "february feb febr februar février febrero fevereiro febbraio февраль февраля فبراير फरवरी",
        "march mar märz mars marzo março март марта مارس मार्च",
        "april apr avril abril aprile апрель апреля أبريل अप्रैल",
        "may mai mayo maio maggio май мая مايو मई",
        "june jun juni juin junio junho giugno июнь июня يونيو जून",
        "july jul juli juillet julio julho luglio июль июля يوليو जुलाई",
        "august aug août agosto август августа أغسطس अगस्त",
        "september sep sept septembre septiembre setembro settembre сентябрь сентября سبتمبر सितंबर",
        "october oct oktober okt octobre octubre outubro ottobre октябрь октября أكتوبر अक्टूबर",
        "november nov novembre noviembre novembro ноябрь ноября نوفمبر नवंबर",
        "december dec dezember dez décembre diciembre dezembro dicembre декабрь декабря ديسمبر दिसंबर",
    ])
});

static WEEKDAYS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    numbered(&[
        "monday mondays mon montag lundi lunes lunedì понедельник الاثنين सोमवार",
        "tuesday tuesdays tu tue tues dienstag mardi martes martedì вторник الثلاثاء मंगलवार",
        "wednesday wednesdays wed weds wednes mittwoch mercredi miércoles mercoledì среда среду الأربعاء बुधवार",
        "thursday thursdays th thu thr thur thurs donnerstag jeudi jueves giovedì четверг الخميس गुरुवार",
        "friday fridays fri freitag vendredi viernes venerdì пятница пятницу الجمعة शुक्रवार",
        "saturday saturdays sat samstag samedi sábado sabato суббота субботу السبت शनिवार",
        "sunday sundays sun sonntag dimanche domingo domenica воскресенье الأحد रविवार",
    ])
});

static NUMBERS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    let mut numbers = numbered(&[
        "one",
        "two twice zwei deux dos два две",
        "three drei trois tres три",
        "four vier quatre cuatro четыре",
        "five fünf cinq cinco пять",
        "six sechs seis шесть",
        "seven sieben siete семь",
        "eight acht huit ocho восемь",
        "nine neun neuf nueve девять",
        "ten zehn dix diez десять",
        "eleven",
        "twelve dozen",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
    ]);
    let tens = numbered(&["", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]);
    numbers.extend(tens.into_iter().map(|(word, n)| (word, 10 * n)));
    numbers.insert("zero".into(), 0);
    numbers
});

static UNITS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    numbered(&[
        "second seconds sec secs",
        "minute minutes min mins",
        "hour hours hr hrs",
        "day days daily",
        "week weeks weekly",
        "month months monthly",
        "year years yearly",
        "mile miles mi",
        "kilometer kilometers kilometre kilometres km",
        "pound pounds lb lbs",
        "kilogram kilograms kilo kilos kg",
        "ounce ounces oz",
        "gram grams g",
        "milligram milligrams mg",
    ])
});

/// A number that is the same for all names of one unit of time, length or weight.
pub fn unit(word: &Word) -> Option<u32> {
    UNITS.get(&word.text).copied()
}

/// The month that a word names, from 1.
pub fn month(word: &Word) -> Option<u32> {
    MONTHS.get(&word.text).copied()
}

/// The day of the week that a word may name, from 1 for Monday.
pub fn weekday(word: &Word) -> Option<u32> {
    WEEKDAYS.get(&word.text).copied()
}

/// The number below 100 that a single word names.
pub fn number(word: &Word) -> Option<u32> {
    NUMBERS.get(&word.text).copied()
}
