//! Dates and times as people write them.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Weekday};
use regex::{Regex, regex};

/// The names of the months in English and in German.
const MONTHS: [&str; 2] = [
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
];

/// Reads a date that can mean only one day. `05/12/2026` and `May 12` cannot.
pub fn date(text: &str) -> Option<NaiveDate> {
    read_date(text, None)
}

/// Reads a date as it is typed in `year`: the year may be missing, and a slashed date has its month first.
pub fn date_in(text: &str, year: i32) -> Option<NaiveDate> {
    read_date(text, Some(year))
}

/// The number of the month that a lower-case word names or abbreviates.
pub fn month(word: &str) -> Option<u32> {
    let mut names = MONTHS.iter().flat_map(|names| (1..).zip(names.split(' ')));
    names.find(|(_, name)| word.len() >= 3 && name.starts_with(word)).map(|(number, _)| number)
}

fn read_date(text: &str, this_year: Option<i32>) -> Option<NaiveDate> {
    let text = text.to_lowercase();
    let (mut numbers, mut named_month) = (Vec::new(), None);
    for part in regex!(r"([0-9]+)(?:st|nd|rd|th|[年月日])?|\p{L}+").captures_iter(&text) {
        let word = &part[0];
        if let Some(digits) = part.get(1) {
            numbers.push(digits.as_str().parse::<u32>().ok()?);
        } else if let Some(number) = month(word) {
            named_month = Some(number);
        } else if word != "of" && word.parse::<Weekday>().is_err() {
            return None;
        }
    }
    let year_at = numbers.iter().position(|number| (1000..=9999).contains(number));
    let year = year_at.map(|index| numbers.remove(index) as i32).or(this_year)?;
    let (month, day) = match (named_month, numbers.as_slice()) {
        (Some(month), &[day]) => (month, day),
        (None, &[month, day]) if year_at == Some(0) => (month, day),
        (None, &[day, month]) if text.contains('.') && month <= 12 || day > 12 => (month, day),
        (None, &[month, day]) if day > 12 || day == month || this_year.is_some() => (month, day),
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day)
}

/// Reads `14:00`, `2 pm`, `2.30 P.M.`, `14 Uhr`, `noon` and the like.
pub fn time(text: &str) -> Option<NaiveTime> {
    let text = text.trim().to_lowercase().replace("noon", "12:00").replace("midnight", "0:00");
    let pattern =
        regex!(r"^([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(?::[0-9]{2}(?:\.[0-9]+)?)?\s*(?:([ap])\.?\s?m?\.?|uhr|h)?$");
    let parts = pattern.captures(&text)?;
    let hour: u32 = parts[1].parse().ok()?;
    let minute = parts.get(2).map_or(Some(0), |minute| minute.as_str().parse().ok())?;
    let hour = match parts.get(3).map(|half| half.as_str()) {
        Some("p") if hour < 12 => hour + 12,
        Some("a") if hour == 12 => 0,
        _ => hour,
    };
    NaiveTime::from_hms_opt(hour, minute, 0)
}

/// The texts before and after the dash of a range.
pub fn range_ends(text: &str) -> Option<(&str, &str)> {
    let dash = regex!(r"\s*[-–—]\s*|\s+(?:to|until|bis)\s+").find(text)?;
    Some((&text[..dash.start()], &text[dash.end()..]))
}

/// Reads one time or a range such as `2-3 pm`.
pub fn time_range(text: &str) -> Option<(NaiveTime, Option<NaiveTime>)> {
    let Some((first, last)) = range_ends(text) else { return Some((time(text)?, None)) };
    let afternoon = |text: &str| time(&format!("{text} pm"));
    let end = time(last)?;
    let start = afternoon(first).filter(|start| last.contains(['p', 'P']) && *start <= end).or_else(|| time(first))?;
    // In `11 to 1` the end is past noon.
    Some((start, afternoon(last).filter(|later| end < start && start < *later).or(Some(end))))
}

/// Finds where a clock time begins inside a longer text.
fn clock_time() -> &'static Regex {
    regex!(r"(?i)(?:^|[\s,T])([0-9]{1,2}(?:(?::[0-9]{2})?\s?[ap]\.?m\b\.?|:[0-9]{2}(?::[0-9]{2})?))")
}

/// Splits `2026-05-12T14:00Z` or `May 12, 2026 at 2 pm` into its date and its time. Either may be empty.
pub fn split(text: &str) -> (&str, &str) {
    let Some(found) = clock_time().captures(text).and_then(|parts| parts.get(1)) else { return (text.trim(), "") };
    let (date, time) = text.split_at(found.start());
    if date.trim_end().ends_with(['-', '–']) && time_range(text).is_some() {
        return ("", text.trim());
    }
    // The apps have no time zones, so a timestamp's zone is dropped and its time is not converted.
    let zone = regex!(r"(?:Z|\s?UTC|[+-][0-9]{2}:?[0-9]{2})$").find(time);
    let zone = zone.filter(|_| date.ends_with('T') || !time.contains('-'));
    let date = date.trim_end_matches([' ', ',', 'T']).trim_end_matches(" at").trim();
    (date, time[..zone.map_or(time.len(), |zone| zone.start())].trim())
}

/// Reads a date with or without a time. A date alone is its midnight.
pub fn moment(text: &str) -> Option<NaiveDateTime> {
    let (day, clock) = split(text);
    Some(date(day)?.and_time(time(clock).unwrap_or_default()))
}

/// The clock time with which a text such as `9am Standup` begins.
pub fn leading_time(text: &str) -> Option<NaiveTime> {
    clock_time().find(text).filter(|found| found.start() == 0).and_then(|found| time(found.as_str()))
}

/// A date in words, as disclosures have it.
pub fn spell_date(date: NaiveDate) -> String {
    date.format("%A, %B %-d, %Y").to_string()
}

/// A time on the twelve-hour clock.
pub fn spell_time(time: NaiveTime) -> String {
    time.format("%-I:%M %p").to_string()
}
