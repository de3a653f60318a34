//! Reads times, dates, amounts and long numbers out of words, so that they compare by value and not by spelling.

use super::lexicon;
use super::words::{Gap, Kind, Word};

const HALF_DAY: u32 = 12 * 60;
/// The most words that one value is read from.
const LONGEST: usize = 24;
/// The fewest digits in a phone, account or code number.
const SERIAL_DIGITS: usize = 6;
/// The fewest digits in a phone number without its area code, and with its country code.
const LOCAL_PHONE_DIGITS: usize = 7;
const FULL_PHONE_DIGITS: usize = 10;
/// The longest spelling of a number that an `f64` is sure to hold exactly.
const EXACT_DIGITS: usize = 15;

/// What a time, date or number means, apart from its spelling.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Minutes since midnight. `exact` is false if the text does not tell AM from PM.
    Time { minute: u32, exact: bool },
    /// A day of a month, both counted from 1.
    Date { year: Option<u32>, month: u32, day: u32 },
    /// From 1 for January.
    Month(u32),
    /// From 1 for Monday.
    Weekday(u32),
    /// A count or an amount.
    Number(f64),
    /// The digits of a phone, account or version number.
    Serial(String),
}

impl Value {
    /// Whether a reader who sees `written` has learnt this value.
    pub fn is_given_by(&self, written: &Value) -> bool {
        use Value::*;
        match (self, written) {
            (Time { minute: a, exact: true }, Time { minute: b, exact: true }) => a == b,
            (Time { minute: a, .. }, Time { minute: b, .. }) => a % HALF_DAY == b % HALF_DAY,
            (Date { year: y1, month: m1, day: d1 }, Date { year: y2, month: m2, day: d2 }) => {
                (m1, d1) == (m2, d2) && y1.zip(*y2).is_none_or(|(a, b)| a % 100 == b % 100)
            }
            (Month(a), Date { month, .. }) => a == month,
            (Number(a), Date { year: Some(year), .. }) => *a == f64::from(*year),
            (Number(a), Number(b)) => (a - b).abs() < 1e-6,
            (Number(n), Serial(digits)) | (Serial(digits), Number(n)) => n.to_string() == *digits,
            (Serial(a), Serial(b)) => a == b || is_same_phone(a, b),
            _ => self == written,
        }
    }

    /// The digits of a phone, account or version number.
    pub fn digits(&self) -> Option<&str> {
        if let Value::Serial(digits) = self { Some(digits) } else { None }
    }

    /// Whether both are the same kind of value, such as two times.
    pub fn is_like(&self, other: &Value) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// A value, and the words `first..end` that spell it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub first: usize,
    pub end: usize,
    pub value: Value,
}

/// Every value in the words, in order. Words that can be read in several ways (`3/9`) give a reading for each.
pub fn read(words: &[Word]) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    let (mut first, mut serial_end) = (0, 0);
    while first < words.len() {
        let rest = Cursor { words: &words[first..words.len().min(first + LONGEST)], before: &words[..first] };
        let mut found = rest.date();
        if found.is_empty() {
            found.extend(rest.time().or_else(|| rest.calendar_name()));
        }
        if found.is_empty() {
            found.extend(readings.last().filter(|last| last.end + 1 >= first).and_then(|last| rest.last_day(last)));
        }
        let mut step = found.first().map(|(len, _)| *len);
        if found.is_empty() {
            let serials = if first >= serial_end { rest.serials() } else { Vec::new() };
            serial_end = serials.first().map_or(serial_end, |(len, _)| first + len);
            found.extend(rest.numbers());
            step = found.first().map(|(len, _)| *len);
            if let Some((len, _)) = serials.first().filter(|_| rest.is_version()) {
                // No part of a version number is a number of its own.
                (step, found) = (Some(*len), Vec::new());
            }
            found.extend(serials.into_iter().chain(rest.bare_hour()));
        }
        readings.extend(found.into_iter().map(|(len, value)| Reading { first, end: first + len, value }));
        first += step.unwrap_or(1);
    }
    readings
}

/// A position in a list of words. Its parsing methods return how many words they used, and the value.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    words: &'a [Word],
    before: &'a [Word],
}

impl<'a> Cursor<'a> {
    /// The word at `i`, unless a new line or sentence starts there.
    fn word(self, i: usize) -> Option<&'a Word> {
        self.words.get(i).filter(|word| i == 0 || word.gap < Gap::Line)
    }

    fn is(self, i: usize, options: &[&str]) -> bool {
        self.word(i).is_some_and(|word| options.contains(&word.text.as_str()))
    }

    /// Whether the word at `i` is digits that one of `marks` attaches to the word before, like the 30 of `9:30`.
    fn tied(self, i: usize, marks: &str) -> bool {
        self.word(i).is_some_and(|word| word.kind == Kind::Digits && word.tied_by(marks))
    }

    fn digits(self, i: usize, lengths: std::ops::RangeInclusive<usize>) -> Option<u32> {
        self.word(i).filter(|word| word.kind == Kind::Digits && lengths.contains(&word.text.len()))?.text.parse().ok()
    }

    fn skip(self, n: usize) -> Self {
        Cursor { words: &self.words[n.min(self.words.len())..], before: &[] }
    }

    /// A number below 100 at `i`, in digits or words, and the place after it.
    fn small(self, i: usize) -> Option<(usize, u32)> {
        if let Some(n) = self.digits(i, 1..=2) {
            return Some((i + 1, n));
        }
        let han = |i| "一二三四五六七八九".chars().position(|c| self.word(i).is_some_and(|w| w.text.starts_with(c)));
        let han = |i| han(i).map(|n| n as u32 + 1).or(self.is(i, &["两"]).then_some(2));
        if self.word(i)?.kind == Kind::Glyph {
            let (ten, tens) = han(i).map_or((i, 1), |n| (i + 1, n));
            if !self.is(ten, &["十"]) {
                return han(i).map(|n| (i + 1, n));
            }
            return Some(han(ten + 1).map_or((ten + 1, 10 * tens), |n| (ten + 2, 10 * tens + n)));
        }
        let n = lexicon::number(self.word(i)?)?;
        let units = self.word(i + 1).filter(|word| word.gap < Gap::Clause).and_then(lexicon::number);
        Some(units.filter(|units| n >= 20 && (1..10).contains(units)).map_or((i + 1, n), |units| (i + 2, n + units)))
    }

    fn date(self) -> Vec<(usize, Value)> {
        let date = |len, year, month, day| {
            ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some((len, Value::Date { year, month, day }))
        };
        if let Some((len, year, month, day)) = self.year_first().or_else(|| self.named_date()) {
            return date(len, year, month, day).into_iter().collect();
        }
        let (Some(a), Some(b)) = (self.digits(0, 1..=2), self.digits(1, 1..=2)) else { return Vec::new() };
        let year = self.digits(2, 4..=4).or(self.digits(2, 2..=2).filter(|_| self.tied(2, "/")));
        let year = year.filter(|_| self.tied(1, "/.-") && self.tied(2, "/.-") && !self.tied(3, "/.-"));
        if year.is_none() && (!self.tied(1, "/") || self.tied(2, ":")) {
            return Vec::new();
        }
        let len = if year.is_some() { 3 } else { 2 };
        date(len, year, a, b).into_iter().chain(date(len, year, b, a)).collect()
    }

    /// `2026-05-31`, `2026年5月31日` and `5月31日`.
    fn year_first(self) -> Option<(usize, Option<u32>, u32, u32)> {
        let year = self.digits(0, 4..=4);
        if year.is_some() && self.tied(1, "-/.") && self.tied(2, "-/.") {
            return Some((3, year, self.digits(1, 1..=2)?, self.digits(2, 1..=2)?));
        }
        let year = year.filter(|_| self.is(1, &["年"]));
        let (next, month) =
            self.small(if year.is_some() { 2 } else { 0 }).filter(|(next, _)| self.is(*next, &["月"]))?;
        let (next, day) = self.small(next + 1)?;
        Some((next + usize::from(self.is(next, &["日", "号"])), year, month, day))
    }

    /// `May 31st, 2026` and `31st of May 2026`.
    fn named_date(self) -> Option<(usize, Option<u32>, u32, u32)> {
        let day_at = |i: usize| {
            let day = self.digits(i, 1..=2).filter(|_| !self.tied(i + 1, ":,."))?;
            Some((i + 1 + usize::from(self.is(i + 1, &["st", "nd", "rd", "th", "er"])), day))
        };
        let (next, month, day) = if let Some(month) = lexicon::month(self.word(0)?) {
            let (next, day) = day_at(1 + usize::from(self.is(1, &["the"])))?;
            (next, month, day)
        } else {
            let (next, day) = day_at(0)?;
            let next = next + usize::from(self.is(next, &["of", "de"]));
            // German writes a full stop after the day.
            let name = self.words.get(next).filter(|word| word.gap < Gap::Clause || word.mark == '.')?;
            let opens_next_date = name.gap >= Gap::Clause && self.digits(next + 1, 1..=2).is_some();
            if opens_next_date || name.text == "may" && !name.capital {
                return None;
            }
            (next + 1, lexicon::month(name)?, day)
        };
        let at = next + usize::from(self.is(next, &["de"]));
        let year = self.digits(at, 4..=4).filter(|year| (1900..2100).contains(year));
        Some((if year.is_some() { at + 1 } else { next }, year, month, day))
    }

    /// The 24 of "August 22-24", given the date before it.
    fn last_day(self, opening: &Reading) -> Option<(usize, Value)> {
        let Value::Date { year, month, day: first } = opening.value else { return None };
        let is_joined = match &self.before[opening.end.min(self.before.len())..] {
            [] => self.words[0].tied_by("-"),
            [word] => ["to", "through", "and"].contains(&&*word.text),
            _ => false,
        };
        let day = self.digits(0, 1..=2).filter(|day| is_joined && (first + 1..=31).contains(day))?;
        Some((1, Value::Date { year, month, day }))
    }

    fn calendar_name(self) -> Option<(usize, Value)> {
        let word = self.word(0)?;
        if word.kind == Kind::Glyph {
            let among = |days: &str, i| days.chars().position(|c| self.word(i).is_some_and(|w| w.text.starts_with(c)));
            let (len, day) = if self.is(1, &["曜"]) {
                (2 + usize::from(self.is(2, &["日"])), among("月火水木金土日", 0)?)
            } else if self.is(0, &["周", "週"]) {
                (2, among("一二三四五六日", 1)?)
            } else {
                (3, among("一二三四五六日", 2).filter(|_| self.is(0, &["星"]) && self.is(1, &["期"]))?)
            };
            return Some((len, Value::Weekday(day as u32 + 1)));
        }
        // Short forms that are also words or names ("sat", "Jan") need a capital, or a neighbour that makes them dates.
        let follows = |words: &[&str]| {
            word.gap == Gap::Space && self.before.last().is_some_and(|last| words.contains(&&*last.text))
        };
        let is_month = match word.text.as_str() {
            "feb" | "febr" | "apr" | "jul" | "aug" | "sept" | "oct" | "nov" | "dec" => true,
            "jan" | "jun" | "sep" if follows(&["in", "by", "until", "since"]) => true,
            _ => word.capital && (word.text.len() > 3 || word.gap < Gap::Line) || word.text.len() > 5,
        };
        let at = 1 + usize::from(self.is(1, &["at"]));
        let has_time =
            self.digits(at, 1..=2).is_some() && (self.tied(at + 1, ":.") || self.is(at + 1, &["am", "pm", "th"]));
        let is_day = match word.text.as_str() {
            "tu" | "th" => word.capital && word.gap > Gap::None && has_time,
            "mon" | "wed" | "sat" | "sun" => word.capital || has_time || follows(&["on", "this", "next", "until"]),
            _ => true,
        };
        let month = lexicon::month(word).filter(|_| is_month).map(Value::Month);
        month.or(lexicon::weekday(word).filter(|_| is_day).map(Value::Weekday)).map(|value| (1, value))
    }

    /// Whether the words at `i` say "pm" or "am", and the place after them.
    fn afternoon(self, i: usize) -> Option<(usize, bool)> {
        let word = self.word(i).filter(|word| word.gap < Gap::Clause)?;
        match word.text.as_str() {
            "am" | "pm" => Some((i + 1, word.text == "pm")),
            "a" | "p" if self.is(i + 1, &["m"]) => Some((i + 2, word.text == "p")),
            "in" if self.is(i + 1, &["the"]) && self.is(i + 2, &["morning", "afternoon", "evening"]) => {
                Some((i + 3, !self.is(i + 2, &["morning"])))
            }
            _ => None,
        }
    }

    fn time(self) -> Option<(usize, Value)> {
        if self.is(0, &["noon", "midday", "midnight"]) {
            let minute = if self.is(0, &["midnight"]) { 0 } else { HALF_DAY };
            return Some((1, Value::Time { minute, exact: true }));
        }
        let (start, mut afternoon, offset) = match (self.word(0)?.text.as_str(), self.word(1)?.text.as_str()) {
            ("上" | "下", "午") | ("午", "前" | "後") | ("晚" | "早", "上") => {
                (2, Some(self.is(0, &["下", "晚"]) || self.is(1, &["後"])), None)
            }
            ("half", "past") => (2, None, Some(30)),
            ("quarter", "past") => (2, None, Some(15)),
            ("quarter", "to") => (2, None, Some(-15)),
            _ => (0, None, None),
        };
        let (next, hour) = self.small(start).filter(|(_, hour)| *hour <= 24)?;
        let (mut next, minute, is_clock) = self.minutes(next);
        if let Some((after, is_pm)) = self.afternoon(next) {
            (next, afternoon) = (after, Some(is_pm));
        } else if self.is(next, &["uhr"]) {
            next += 1;
        } else if !is_clock && offset.is_none() {
            return None;
        }
        // In "09:00-10:00 PM" the zero does not mean morning, and "02:30" is seldom meant as night.
        let opens_range = (next + 1..next + 4).any(|i| self.afternoon(i).is_some());
        let padded = self.words[start].text.starts_with('0') && !opens_range && !(1..=5).contains(&hour);
        let hour = afternoon.filter(|_| hour <= 12).map_or(hour, |is_pm| hour % 12 + 12 * u32::from(is_pm));
        let minute = (hour * 60 + minute).saturating_add_signed(offset.unwrap_or(0)) % (2 * HALF_DAY);
        Some((next, Value::Time { minute, exact: afternoon.is_some() || hour > 12 || padded }))
    }

    /// Reads the minutes after an hour. Returns the position after them, their value, and whether their form proves
    /// that this is a time: "9:30" does, and "9.30" does not.
    fn minutes(self, i: usize) -> (usize, u32, bool) {
        let two_digits = |i| self.digits(i, 2..=2).filter(|minute| *minute < 60);
        if let Some(minute) = two_digits(i).filter(|_| self.tied(i, ":.")) {
            return (i + 1 + usize::from(self.tied(i + 1, ":")), minute, self.tied(i, ":"));
        }
        if self.is(i, &["h", "時", "点", "點"]) && !self.is(i + 1, &["間"]) {
            return match self.small(i + 1).filter(|(_, minute)| *minute < 60 && self.words[i + 1].gap < Gap::Clause) {
                Some((next, minute)) => (next + usize::from(self.is(next, &["分"])), minute, true),
                None if self.is(i + 1, &["半"]) => (i + 2, 30, true),
                None => (i + 1, 0, true),
            };
        }
        if self.is(i, &["o"]) && self.is(i + 1, &["clock"]) {
            return (i + 2, 0, true);
        }
        let spoken =
            self.small(i).filter(|(_, minute)| (10..60).contains(minute) && self.words[i].kind == Kind::Letters);
        let after_at = self.before.last().is_some_and(|word| word.text == "at");
        spoken.map_or((i, 0, false), |(next, minute)| (next, minute, after_at))
    }

    /// The hour in "at 4", and the first one in "2-4 PM".
    fn bare_hour(self) -> Option<(usize, Value)> {
        const LEADS: &[&str] =
            &["at", "by", "after", "before", "until", "till", "from", "around", "um", "las", "alle", "в"];
        let (next, hour) = self.small(0).filter(|(next, hour)| *hour <= 24 && !self.tied(*next, ",.:"))?;
        let led = self.before.last().is_some_and(|word| LEADS.contains(&word.text.as_str()));
        let joined = usize::from(self.is(next, &["to", "and", "or", "until"]));
        let opens = (joined == 1 || self.word(next).is_some_and(|word| word.mark == '-'))
            && (self.skip(next + joined).time().is_some()
                || self.is(next, &["to"]) && self.digits(next + 1, 1..=2).is_some());
        let closes = match self.before {
            [.., hour, to] if to.text == "to" => hour.kind == Kind::Digits,
            [.., hour] => hour.kind == Kind::Digits && self.words[0].mark == '-',
            [] => false,
        };
        (led || opens || closes).then_some((next, Value::Time { minute: hour * 60, exact: hour > 12 }))
    }

    /// `1,260.50`, `1.260,50`, `87.5K` and `nine thousand`. `1.260` is read both ways.
    fn numbers(self) -> Vec<(usize, Value)> {
        let Some(first) = self.word(0).filter(|word| word.kind == Kind::Digits) else {
            return self.spelled_number().into_iter().collect();
        };
        let (mut text, mut len) = (first.text.clone(), 1);
        let mark = self.word(1).map_or(',', |word| word.mark);
        let is_group = |i| {
            let in_lakhs = self.digits(i, 2..=2).is_some() && self.tied(i + 1, ",") && mark == ',';
            (self.digits(i, 3..=3).is_some() || in_lakhs) && self.tied(i, ",.'") && self.words[i].mark == mark
        };
        while first.text.len() <= 3 && is_group(len) {
            text.push_str(&self.words[len].text);
            len += 1;
        }
        let mut spellings = Vec::new();
        if self.tied(len, ".") || self.tied(len, ",") && self.digits(len, 1..=2).is_some() && !self.tied(len + 1, ",") {
            text = format!("{text}.{}", self.words[len].text);
            len += 1;
        } else if len == 2 && mark == '.' {
            spellings.push(format!("{}.{}", first.text, self.words[1].text));
        }
        spellings.push(text);
        let scale = self.word(len).filter(|word| word.gap < Gap::Clause).and_then(scale);
        spellings.retain(|text| text.len() <= EXACT_DIGITS && !is_padded_code(text));
        let numbers = spellings.iter().filter_map(|text| text.parse::<f64>().ok());
        numbers.map(|n| (len + usize::from(scale.is_some()), Value::Number(n * scale.unwrap_or(1.0)))).collect()
    }

    fn spelled_number(self) -> Option<(usize, Value)> {
        let (mut len, first) = self.small(0)?;
        let (mut total, mut group) = (0.0, f64::from(first));
        while let Some(scale) = self.word(len).filter(|word| word.gap < Gap::Clause).and_then(scale) {
            (total, group) = if scale > 100.0 { (total + group * scale, 0.0) } else { (total, group * scale) };
            len += 1;
            let at = len + usize::from(self.is(len, &["and"]));
            if let Some((next, n)) = self.small(at).filter(|_| self.words[at].kind != Kind::Digits) {
                (len, group) = (next, group + f64::from(n));
            }
        }
        Some((len, Value::Number(total + group)))
    }

    fn is_version(self) -> bool {
        self.tied(1, ".") && self.tied(2, ".") && self.digits(1, 3..=3).is_none()
    }

    /// The digits that are written or spoken at `i`, and the place after them: `415`, "four", "double oh", "fifty-five".
    fn digit_group(self, i: usize) -> Option<(usize, String)> {
        let word = self.word(i)?;
        let digit = |i: usize| {
            let is_zero = self.is(i, &["oh", "o", "nought", "null", "cero", "零", "〇"]);
            self.small(i).map(|(_, n)| n).filter(|n| *n < 10).or(is_zero.then_some(0))
        };
        match word.text.as_str() {
            digits if word.kind == Kind::Digits => Some((i + 1, digits.to_owned())),
            "double" => Some((i + 2, digit(i + 1)?.to_string().repeat(2))),
            "triple" | "treble" => Some((i + 2, digit(i + 1)?.to_string().repeat(3))),
            "hundred" if i > 0 && self.words[i - 1].kind == Kind::Letters => Some((i + 1, "00".to_owned())),
            "幺" => Some((i + 1, "1".to_owned())),
            _ => self.small(i).or(digit(i).map(|zero| (i + 1, zero))).map(|(next, n)| (next, n.to_string())),
        }
    }

    /// Joins groups of written or spoken digits into one number, and returns the longest reading first. A spoken number
    /// may end at any comma, as in "five, oh one seven three, two days a week".
    fn serials(self) -> Vec<(usize, Value)> {
        let (mut found, mut digits, mut len) = (Vec::new(), String::new(), 0);
        while let Some((next, group)) = self.digit_group(len) {
            let word = &self.words[len];
            let is_spoken = word.kind != Kind::Digits;
            let joins = word.gap < Gap::Clause && " -.()".contains(word.mark) || is_spoken;
            if len > 0 && (!joins || self.tied(len + 1, ":,")) {
                break;
            }
            if len > 0 && is_spoken && (word.gap == Gap::Clause || self.words[len - 1].kind == Kind::Digits) {
                found.extend(self.serial(len, digits.clone()));
            }
            digits.push_str(&group);
            len = next;
        }
        found.extend(self.serial(len, digits));
        found.reverse();
        found
    }

    /// The first `len` words as a number with these digits, if they look like a phone, account or code number.
    fn serial(self, len: usize, digits: String) -> Option<(usize, Value)> {
        let is_thousands = len == 2 && self.words[1].gap == Gap::Space && self.digits(1, 3..=3).is_some();
        let is_decimal = len == 2 && self.tied(1, ".");
        let is_spelled = len >= 4 && digits.len() == len;
        let is_long = digits.len() >= SERIAL_DIGITS && !is_decimal || len == 1 && is_padded_code(&digits);
        (len > 0 && (self.is_version() || is_thousands || is_spelled || is_long))
            .then_some((len, Value::Serial(digits)))
    }
}

/// Whether two phone numbers differ only in that one has a country or area code.
fn is_same_phone(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim_start_matches('0'), b.trim_start_matches('0'));
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    // "+44 (0)7700" keeps, after the country's code, the zero that is dialled inside the country.
    let keeps_zero =
        |code: usize| long[..code] == short[..code] && long[code..].strip_prefix('0') == Some(&short[code..]);
    short.len() >= LOCAL_PHONE_DIGITS && long.len() - short.len() <= 4 && long.ends_with(short)
        || short.len() >= FULL_PHONE_DIGITS && (1..=3).any(keeps_zero)
}

/// `0917` is a code, not the number 917.
fn is_padded_code(digits: &str) -> bool {
    digits.len() >= 4 && digits.starts_with('0') && !digits.contains('.')
}

fn scale(word: &Word) -> Option<f64> {
    match word.text.as_str() {
        "hundred" | "百" => Some(1e2),
        "k" | "thousand" | "grand" | "千" => Some(1e3),
        "万" => Some(1e4),
        "million" | "mio" | "mn" => Some(1e6),
        "m" if word.upper && word.gap == Gap::None => Some(1e6),
        "billion" | "bn" => Some(1e9),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::words::split;

    fn gives(sought: &str, written: &str) -> bool {
        let sought = read(&split(sought)).into_iter().max_by_key(|reading| reading.end - reading.first).unwrap();
        read(&split(written)).iter().any(|reading| sought.value.is_given_by(&reading.value))
    }

    #[test]
    fn one_value_is_read_from_many_spellings() {
        for line in include_str!("../../tests/data/value-spellings.tsv").lines().filter(|it| !it.starts_with('#')) {
            let (sought, spellings) = line.split_once('\t').unwrap();
            spellings.split('\t').for_each(|written| assert!(gives(sought, written), "{sought} in {written}"));
        }
    }

    #[test]
    fn a_near_value_is_another_value() {
        let pairs = [("08:00 AM", "8 PM"), ("08:00 AM", "18:00"), ("June 12", "June 21"), ("$149", "$149.99")];
        for (sought, written) in pairs.into_iter().chain([("4.9.1", "4.9.10"), ("730418", "5527304189")]) {
            assert!(!gives(sought, written), "{sought} in {written}");
        }
    }
}
