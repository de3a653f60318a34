//! An event as the calendar's pages list it.

use chrono::NaiveDate;
use itertools::Itertools;
use serde_json::{Value, json};

use super::state::{Calendar, Event};
use super::typed;
use crate::apps::common::{AppRequest, Id, with};

/// A request for one of the calendar's pages.
pub type Request<'a> = AppRequest<'a, Calendar>;

/// The agenda lists a longer event under this many of its days.
const MOST_DAYS: usize = 31;

/// An event with its number and its first day, if that is known.
pub struct Entry<'a> {
    pub id: Id,
    pub day: Option<NaiveDate>,
    pub event: &'a Event,
}

impl Entry<'_> {
    pub fn covers(&self, day: NaiveDate) -> bool {
        self.day.is_some_and(|first| (first..=self.event.when.end_date.unwrap_or(first)).contains(&day))
    }

    /// The days under which the agenda lists it, or `[None]` if its date is unknown.
    pub fn days(&self) -> Vec<Option<NaiveDate>> {
        let later = self.day.into_iter().flat_map(|first| first.iter_days().skip(1));
        let later = later.take_while(|day| self.covers(*day));
        [self.day].into_iter().chain(later.map(Some)).take(MOST_DAYS).collect()
    }

    /// Whether the search finds its words, or the day under which it is listed.
    pub fn is_found(&self, request: &Request, day: Option<NaiveDate>) -> bool {
        let (query, mut texts) = (request.params.get("q"), self.event.texts());
        let Some(day) = day else { return request.finds(&texts) };
        // The query is read relative to `day`, so "Friday" finds every Friday and "May 12" that day of any year.
        if let Some(sought) = typed::relative_day(query, request.today()).or_else(|| typed::day(query, day).ok()) {
            return sought == day || request.finds(&texts);
        }
        texts.push(request.variation.language.date(day, "%A, %B %-d, %Y"));
        texts.extend(self.event.when.start.map(|start| request.variation.language.time(start)));
        request.finds(&texts)
    }

    pub fn value(&self, request: &Request) -> Value {
        let (when, language) = (&self.event.when, request.variation.language);
        let times = [when.start, when.end].into_iter().flatten().map(|time| language.time(time)).collect_vec();
        let label = if when.written_time.is_empty() { times.join(" – ") } else { when.written_time.clone() };
        let start = when.start.and(times.first()).unwrap_or(&when.written_time);
        with(self.event, json!({"id": self.id, "day": self.day, "time": label, "start": start}))
    }
}

/// Every event, in order of time.
pub fn entries<'a>(request: &Request<'a>) -> Vec<Entry<'a>> {
    let entries = request.state.events.iter();
    let entries = entries.map(|(id, event)| Entry { id, day: event.when.day(request.today()), event });
    entries.sorted_by_key(|entry| (entry.day.is_none(), entry.day, entry.event.when.start)).collect()
}
