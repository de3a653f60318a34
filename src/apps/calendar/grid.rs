//! Lays events out on the grids of a week and a month.

use chrono::{Datelike, Days, Months, NaiveDate, Timelike, Weekday};
use serde_json::{Value, json};

use super::entry::{Entry, Request};
use crate::apps::common::with;

/// The week shows at least these hours.
const WORKING_HOURS: (u32, u32) = (8, 18);
/// An event is drawn at least this long, so that its title fits.
const SHORTEST_MINUTES: u32 = 30;
const USUAL_MINUTES: u32 = 60;
const DAY_MINUTES: u32 = 24 * 60;

fn monday(day: NaiveDate) -> NaiveDate {
    day.week(Weekday::Mon).first_day()
}

/// The whole weeks that hold the month.
fn month_days(focus: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    let first = focus - Days::new(focus.day0().into());
    monday(first).iter_days().take_while(move |day| monday(*day) < first + Months::new(1))
}

pub(super) fn small_month(entries: &[Entry], focus: NaiveDate) -> Vec<Value> {
    let cell = |day: NaiveDate| {
        let busy = entries.iter().any(|entry| entry.covers(day));
        json!({"date": day, "number": day.day(), "outside": day.month() != focus.month(), "busy": busy})
    };
    month_days(focus).map(cell).collect()
}

pub(super) fn month(request: &Request, entries: &[Entry], focus: NaiveDate) -> Value {
    let cell = |day: NaiveDate| {
        let events: Vec<Value> =
            entries.iter().filter(|entry| entry.covers(day)).map(|entry| entry.value(request)).collect();
        json!({"date": day, "number": day.day(), "outside": day.month() != focus.month(), "events": events})
    };
    let days: Vec<Value> = month_days(focus).map(cell).collect();
    json!({"days": days, "previous": focus - Months::new(1), "next": focus + Months::new(1)})
}

/// The minutes of the day between which an event is drawn, unless it belongs above the hours.
fn minutes(entry: &Entry) -> Option<(u32, u32)> {
    let when = &entry.event.when;
    let start = when.start.filter(|_| when.end_date.is_none())?.num_seconds_from_midnight() / 60;
    let end = when.end.map_or(start + USUAL_MINUTES, |end| end.num_seconds_from_midnight() / 60);
    Some((start, end.max(start + SHORTEST_MINUTES).min(DAY_MINUTES)))
}

pub(super) fn week(request: &Request, entries: &[Entry], focus: NaiveDate) -> Value {
    let dates: Vec<NaiveDate> = monday(focus).iter_days().take(7).collect();
    let spans = entries.iter().filter(|entry| dates.iter().any(|day| entry.covers(*day))).filter_map(minutes);
    let (first, last) =
        spans.fold(WORKING_HOURS, |(first, last), (start, end)| (first.min(start / 60), last.max(end.div_ceil(60))));
    let day = |date: &NaiveDate| {
        let (timed, untimed): (Vec<&Entry>, _) =
            entries.iter().filter(|entry| entry.covers(*date)).partition(|entry| minutes(entry).is_some());
        let untimed: Vec<Value> = untimed.iter().map(|entry| entry.value(request)).collect();
        json!({"date": date, "untimed": untimed, "timed": columns(request, &timed, first * 60)})
    };
    let hours = (first..last).filter_map(|hour| chrono::NaiveTime::from_hms_opt(hour, 0, 0));
    json!({
        "days": dates.iter().map(day).collect::<Vec<_>>(),
        "hours": hours.map(|hour| request.variation.language.time(hour)).collect::<Vec<_>>(),
        "previous": focus - Days::new(7),
        "next": focus + Days::new(7),
    })
}

/// Puts events that overlap side by side. They come in order of their start.
fn columns(request: &Request, entries: &[&Entry], first_minute: u32) -> Vec<Value> {
    let mut placed: Vec<Value> = Vec::new();
    let (mut lane_ends, mut cluster_start) = (Vec::new(), 0);
    for (entry, (start, end)) in entries.iter().filter_map(|entry| Some((entry, minutes(entry)?))) {
        if lane_ends.iter().all(|lane_end| *lane_end <= start) {
            (lane_ends, cluster_start) = (Vec::new(), placed.len());
        }
        let lane = lane_ends.iter().position(|lane_end| *lane_end <= start).unwrap_or(lane_ends.len());
        lane_ends.resize(lane_ends.len().max(lane + 1), 0);
        lane_ends[lane] = end;
        placed.push(with(
            entry.value(request),
            json!({"top": start - first_minute, "length": end - start, "lane": lane}),
        ));
        placed[cluster_start..].iter_mut().for_each(|event| event["lanes"] = lane_ends.len().into());
    }
    placed
}
