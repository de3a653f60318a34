//! Reads dates and times as they are typed into Calendar, in any of the interface's languages.

use chrono::{Datelike, Days, NaiveDate, NaiveTime, TimeDelta, Timelike, Weekday, WeekdaySet};
use itertools::Itertools;
use regex::regex;
use strum::VariantArray;

use crate::apps::common::{Language, Rejected, when};
use crate::text::values::{self, Value};
use crate::text::words::{self, Kind};

const BAD_DATE: Rejected = Rejected("Write the date like 2026-05-12 or May 12.");
const WRONG_WEEKDAY: Rejected = Rejected("That date is on another day of the week.");
const BAD_TIME: Rejected = Rejected("Write the time like 14:30 or 2:30 PM.");

/// An hour without AM or PM is taken to be between 7 AM and 7 PM, so `3:00` is 15:00.
const DAY_BEGINS: u32 = 7;
/// But a reading within this many hours of the time that it replaces wins: `5:30` in place of 6:00 is 05:30.
const NEAR_HOURS: i64 = 3;
/// An end that seems to come before the start is read as PM, as in `9 to 5`, if the event lasts at most this long.
const LONGEST_HOURS: i64 = 10;

fn weekday(word: &str) -> Option<Weekday> {
    let names = |day: Weekday| {
        let date = NaiveDate::from_isoywd_opt(2026, 1, day).unwrap_or_default();
        Language::VARIANTS.iter().flat_map(move |language| ["%A", "%a"].map(|name| language.date(date, name)))
    };
    WeekdaySet::ALL.iter(Weekday::Mon).find(|day| names(*day).any(|name| name.to_lowercase() == word))
}

/// The day that "today" or "tomorrow" names.
pub(super) fn relative_day(text: &str, today: NaiveDate) -> Option<NaiveDate> {
    match text.trim().to_lowercase().as_str() {
        "today" | "heute" | "今天" => Some(today),
        "tomorrow" | "morgen" | "明天" => today.succ_opt(),
        _ => None,
    }
}

/// A date, a weekday, or both if they agree. A weekday alone is the next such day.
pub(super) fn day(text: &str, today: NaiveDate) -> Result<NaiveDate, Rejected> {
    if let Some(day) = relative_day(text, today) {
        return Ok(day);
    }
    let text = text.to_lowercase();
    let mut words = regex!(r"(?:星期|周).|[a-zäöü]+").find_iter(&text);
    let Some((name, weekday)) = words.find_map(|word| Some((word, weekday(word.as_str())?))) else {
        return when::date_in(&text, today.year()).ok_or(BAD_DATE);
    };
    let rest = [&text[..name.start()], &text[name.end()..]].concat();
    match rest.trim_matches([' ', ',', '.']) {
        "" | "this" => today.checked_add_days(Days::new(weekday.days_since(today.weekday()).into())).ok_or(BAD_DATE),
        rest => Some(when::date_in(rest, today.year()).ok_or(BAD_DATE)?)
            .filter(|day| day.weekday() == weekday)
            .ok_or(WRONG_WEEKDAY),
    }
}

/// Rewrites each Chinese time, such as `下午3点`, in digits.
pub(super) fn with_clock_times(text: &str) -> String {
    // Each end of a range is read separately, or the second hour would be read as the minutes of the first.
    text.split(['-', '至', '到', '～']).map(with_clock_time).join("-").trim().to_owned()
}

fn with_clock_time(text: &str) -> String {
    let (words, mut text) = (words::split(text), text.to_owned());
    for reading in values::read(&words).into_iter().rev() {
        let spelled = &words[reading.first..reading.end];
        if let Value::Time { minute, exact } = reading.value
            && spelled.iter().any(|word| word.kind == Kind::Glyph)
            && let Some(span) = Some(spelled[0].start..spelled[spelled.len() - 1].end)
            && text.get(span.clone()).is_some()
        {
            let width = if exact { 2 } else { 1 };
            text.replace_range(span, &format!(" {:0width$}:{:02}", minute / 60, minute % 60));
        }
    }
    text
}

/// The times that a text may mean: two if it says neither AM nor PM.
fn readings(text: &str) -> Result<Vec<NaiveTime>, Rejected> {
    let time = when::time(text).ok_or(BAD_TIME)?;
    let is_bare_hour = regex!(r"^(?:[1-9]|1[0-2])(?:[:.][0-9]{2})?$").is_match(text.trim());
    Ok([time].into_iter().chain(is_bare_hour.then(|| time + TimeDelta::hours(12))).sorted().collect())
}

fn in_daytime(readings: &[NaiveTime]) -> NaiveTime {
    readings.iter().copied().find(|time| time.hour() >= DAY_BEGINS).unwrap_or(readings[0])
}

/// Reads a time or a range. `before` is the event's start before this edit.
pub(super) fn times(
    text: &str,
    before: Option<NaiveTime>,
    language: Language,
    is_one_day: bool,
) -> Result<(NaiveTime, Option<NaiveTime>), Rejected> {
    let (first, last) = when::range_ends(text).map_or((text, None), |(first, last)| (first, Some(last)));
    let (mut starts, ends) = (readings(first)?, last.map(readings).transpose()?.unwrap_or_default());
    let end_has_am_pm = last.is_some_and(|last| last.contains('m'));
    let is_24_hours = !end_has_am_pm && (language != Language::En || ends.len() == 1);
    let literal = when::time(first).ok_or(BAD_TIME)?;
    starts.retain(|start| !is_one_day || ends.last().is_none_or(|end| start <= end));

    let is_near = |start: NaiveTime| before.is_some_and(|old| (start - old).abs() <= TimeDelta::hours(NEAR_HOURS));
    let start = match (starts.iter().find(|start| is_near(**start)), starts.last()) {
        (Some(near), _) => *near,
        (None, Some(latest)) if end_has_am_pm && is_one_day => *latest,
        (None, Some(_)) if !is_24_hours => in_daytime(&starts),
        _ => literal,
    };
    let Some(last) = last else { return Ok((start, None)) };
    let written = when::time(last).ok_or(BAD_TIME)?;
    let soon = ends.iter().find(|end| (0..=LONGEST_HOURS * 60).contains(&(**end - start).num_minutes()));
    let end = match soon {
        _ if !is_one_day && !is_24_hours => in_daytime(&ends),
        Some(soon) if is_one_day => *soon,
        _ => written,
    };
    Ok((start, Some(end)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_hour_without_am_or_pm_is_read_as_a_person_means_it() {
        for row in include_str!("../../../tests/data/typed-times.tsv").lines().skip(1) {
            let (typed, before, language, meant) = row.split('\t').collect_tuple().unwrap();
            let language = serde_json::from_value(language.into()).unwrap();
            let (start, end) = times(&with_clock_times(typed), when::time(before), language, true).unwrap();
            let read = [Some(start), end].iter().flatten().map(|time| time.format("%R")).join(" ");
            assert_eq!(read, meant, "{typed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn every_date_and_time_that_the_app_prints_is_read_back(ahead in 0..365u64, minute in 0..1440i64) {
            let today = NaiveDate::from_ymd_opt(2026, 1, 1).unwrap();
            let (date, time) = (today + Days::new(ahead), NaiveTime::MIN + TimeDelta::minutes(minute));
            for language in Language::VARIANTS {
                for pattern in ["%A, %B %-d, %Y", "%a, %b %-d, %Y", "%B %-d, %Y", "%B %-d"] {
                    prop_assert_eq!(day(&language.date(date, pattern), today), Ok(date));
                }
                prop_assert_eq!(day(&language.date(date, "%a"), date), Ok(date));
                prop_assert_eq!(times(&language.time(time), None, *language, true), Ok((time, None)));
            }
        }

        #[test]
        fn no_text_breaks_the_readers(text in "[-0-9:. apm下午点半周四至]{0,16}") {
            let text = with_clock_times(&text);
            let is_read = times(&text, None, Language::En, true).is_ok() || day(&text, NaiveDate::default()).is_ok();
            prop_assert!(!is_read || !text.is_empty());
        }
    }
}
