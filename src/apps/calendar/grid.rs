//! Lays events out on the grids of a week and a month.

use chrono::{Datelike, Days, Months, NaiveDate, Timelike, Weekday};
use itertools::Itertools;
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

/// A cell for each day of the whole weeks that hold the month, with the fields that `more` gives for the day.
fn month_cells(focus: NaiveDate, more: impl Fn(NaiveDate) -> Value) -> Vec<Value> {
    let first = focus - Days::new(focus.day0().into());
    let days = monday(first).iter_days().take_while(|day| monday(*day) < first + Months::new(1));
    let cell = |day: NaiveDate| json!({"date": day, "number": day.day(), "outside": day.month() != focus.month()});
    days.map(|day| with(cell(day), more(day))).collect()
}

pub(super) fn small_month(entries: &[Entry], focus: NaiveDate) -> Vec<Value> {
    month_cells(focus, |day| json!({"busy": entries.iter().any(|entry| entry.covers(day))}))
}

pub(super) fn month(request: &Request, entries: &[Entry], focus: NaiveDate) -> Value {
    let events = |day| entries.iter().filter(|entry| entry.covers(day)).map(|entry| entry.value(request)).collect_vec();
    let days = month_cells(focus, |day| json!({"events": events(day)}));
    json!({"days": days, "previous": focus - Months::new(1), "next": focus + Months::new(1)})
}

/// The minutes of the day between which an event is drawn. An untimed or multi-day event has none.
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
        let that_day = entries.iter().filter(|entry| entry.covers(*date));
        let (timed, untimed): (Vec<&Entry>, _) = that_day.partition(|entry| minutes(entry).is_some());
        let untimed: Vec<Value> = untimed.iter().map(|entry| entry.value(request)).collect();
        json!({"date": date, "untimed": untimed, "timed": columns(request, &timed, first * 60)})
    };
    let hours = (first..last).filter_map(|hour| chrono::NaiveTime::from_hms_opt(hour, 0, 0));
    json!({
        "days": dates.iter().map(day).collect_vec(),
        "hours": hours.map(|hour| request.variation.language.time(hour)).collect_vec(),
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
        let position = json!({"top": start - first_minute, "length": end - start, "lane": lane});
        placed.push(with(entry.value(request), position));
        placed[cluster_start..].iter_mut().for_each(|event| event["lanes"] = lane_ends.len().into());
    }
    placed
}
