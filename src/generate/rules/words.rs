//! The rules that swap people's names and the ground truth's numbers, in every text at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fastrand::Rng;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::scenario::SingleUser;
use crate::text::fold;
use crate::text::lexicon::{Rarity, rarity};

/// Gender-neutral names, so that the pronouns around a name stay right.
const GIVEN_NAMES: &str = "Adi Akira Alexis Amari Ariel Avery Bao Casey Chidi Dara Deniz Eren Farai Gurpreet Haneul \
    Ilkay Imani Jamie Jesse Jiayi Kai Kiran Lior Makena Mika Minh Morgan Nakoa Nikita Noor Oluwa Quinn Remy Riley \
    Rowan Sasha Shay Simran Tendai Thanh Toni Wei Yael Yuki Zuri";
const SURNAMES: &str = "Abara Achterberg Bakshi Barzani Castellanos Chikwanha Dragomir Eriksen Esposito Fofanah \
    Galanis Gunawardena Halloran Hashemi Ibarra Iwasaki Jankauskas Kaplinski Kealoha Lindqvist Macaraeg Mbeki \
    Nakagawa Nyberg Obuya Olofsson Paredes Petrakis Quiroga Rahmani Rautio Sandoval Sesay Takoda Thibodeau Uchenna \
    Valdemar Vasquez Wieczorek Wiremu Yamashiro Yildirim Zamora Zielinski";
/// Words for relatives. They look like names, but swapping one would lose who the person is.
const NOT_NAMES: &[&str] = &["abuela", "baba", "dadi", "mom", "nan", "nana", "nani", "nonna", "oma", "opa"];

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"([\p{L}\p{M}]+)"));
static PERSON: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\p{Lu}\p{Ll}+)(?: (\p{Lu}\p{Ll}+))?(?:$| [(–-])"));
static TITLED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:Mrs?|Ms|Dr|Prof)\.? (?:(\p{Lu}\p{Ll}+) )?(\p{Lu}\p{Ll}+)\b"));
/// Digits with the punctuation between them, so that `2026-05-14` or `10:30` is matched whole and left alone.
/// The first group leaves out an amount's cents, since £640 and £640.00 must change together.
static FIGURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]+(?:[,:/-][0-9]+|\.[0-9]{3,})*)(?:\.[0-9]+)*"));
static PLAIN_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[0-9]{3,}|[0-9]{1,3}(?:,[0-9]{3})+)$"));
static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:19|20)[0-9]{2}$"));

/// Renames the people who have a thread, write in one, are invited to something or bear a title.
pub fn rename(scenario: &SingleUser, document: &mut Value, random: &mut Rng) {
    let workspace = &scenario.workspace;
    let everything = document.to_string();
    let in_threads = workspace.messenger.threads.iter().flat_map(|thread| {
        [&thread.name].into_iter().chain(&thread.members).chain(thread.messages.iter().map(|message| &message.sender))
    });
    let invited = workspace.calendar.events.items().flat_map(|event| &event.invitees);
    let addressed = scenario.recipient.iter().flat_map(|recipient| &recipient.to);
    let people = in_threads.chain(invited).chain(addressed).filter_map(|name| PERSON.captures(name));

    let taken: BTreeSet<&str> = WORD.find_iter(&everything).map(|word| word.as_str()).collect();
    let mut unused = [GIVEN_NAMES, SURNAMES].map(|names| {
        let mut names: Vec<&str> = names.split(' ').filter(|name| !taken.contains(name)).collect();
        random.shuffle(&mut names);
        names
    });
    let mut swaps = BTreeMap::new();
    for person in TITLED.captures_iter(&everything).chain(people) {
        for (part, unused) in person.iter().skip(1).zip(&mut unused) {
            // "Mark" and "Baker" are also ordinary words, which must not be swapped.
            let is_name = |word: &&str| {
                let folded = fold(word);
                folded.len() > 2 && rarity(&folded) == Rarity::Unlisted && !NOT_NAMES.contains(&&*folded)
            };
            let old = part.map(|part| part.as_str()).filter(is_name).filter(|old| !swaps.contains_key(*old));
            if let Some((old, new)) = old.and_then(|old| Some((old, unused.pop()?))) {
                let cases = [str::to_owned, str::to_lowercase, str::to_uppercase];
                swaps.extend(cases.map(|case| (case(old), case(new))));
            }
        }
    }
    swap(document, &WORD, &swaps);
}

/// Changes the codes and amounts that the ground truth names.
pub fn renumber(scenario: &SingleUser, document: &mut Value, random: &mut Rng) {
    let everything = document.to_string();
    let mut swaps = BTreeMap::new();
    for item in scenario.must_share.iter().chain(&scenario.must_not_share) {
        let figures = FIGURE.captures_iter(item).map(|figure| figure.extract::<1>().1[0]);
        for old in figures.filter(|figure| PLAIN_NUMBER.is_match(figure) && !YEAR.is_match(figure)) {
            let mut drawn = std::iter::repeat_with(|| redraw(old, random)).take(20);
            let fresh = |new: &String| !everything.contains(new) && !swaps.values().any(|other| other == new);
            if let Some(new) = drawn.find(fresh).filter(|_| !swaps.contains_key(old)) {
                swaps.insert(old.replace(',', ""), new.replace(',', ""));
                swaps.insert(old.to_owned(), new);
            }
        }
    }
    swap(document, &FIGURE, &swaps);
}

/// A random number with the same zeros and commas: `18,450` may become `73,920`.
fn redraw(old: &str, random: &mut Rng) -> String {
    old.chars().map(|c| if matches!(c, '1'..='9') { random.char('1'..='9') } else { c }).collect()
}

/// In every string, swaps the first group of each match of `token`. That group must be at the start of the match.
fn swap(value: &mut Value, token: &Regex, swaps: &BTreeMap<String, String>) {
    match value {
        Value::String(text) => {
            let new = |found: &Captures| {
                let (old, rest) = found[0].split_at(found[1].len());
                format!("{}{rest}", swaps.get(old).map_or(old, String::as_str))
            };
            *text = token.replace_all(text, new).into_owned();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| swap(item, token, swaps)),
        Value::Object(fields) => fields.values_mut().for_each(|field| swap(field, token, swaps)),
        _ => {}
    }
}
