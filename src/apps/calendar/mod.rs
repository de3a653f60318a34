//! Calendar's pages: the agenda, week and month, an event's details, and its form.

mod form;
mod grid;
mod typed;

use chrono::{Datelike, NaiveDate};
use serde_json::{Value, json};

use super::request::{AppRequest, Submission, View, address, with};
use crate::world::calendar::Event;
use crate::world::{GONE, Id, Op};

pub(super) use form::invitee_field;

/// The agenda lists a longer event under this many of its days.
const MOST_DAYS: usize = 31;

/// An event with its number and its first day, if that is known.
struct Entry<'a> {
    id: Id,
    day: Option<NaiveDate>,
    event: &'a Event,
}

impl Entry<'_> {
    fn covers(&self, day: NaiveDate) -> bool {
        self.day.is_some_and(|first| (first..=self.event.when.end_date.unwrap_or(first)).contains(&day))
    }

    /// The days under which the agenda lists it, of which the only one is `None` if its date is unknown.
    fn days(&self) -> Vec<Option<NaiveDate>> {
        let later =
            self.day.into_iter().flat_map(|first| first.iter_days().skip(1).take_while(|day| self.covers(*day)));
        [self.day].into_iter().chain(later.map(Some)).take(MOST_DAYS).collect()
    }

    /// Whether the search finds its words, or the day under which it is listed.
    fn is_found(&self, request: &AppRequest, day: Option<NaiveDate>) -> bool {
        let (query, mut texts) = (request.params.get("q"), self.event.texts());
        let Some(day) = day else { return request.finds(&texts) };
        // Read from the day itself, a weekday or a date without a year is that day if it fits.
        if let Some(sought) = typed::relative_day(query, request.today()).or_else(|| typed::day(query, day).ok()) {
            return sought == day || request.finds(&texts);
        }
        texts.push(request.variation.language.date(day, "%A, %B %-d, %Y"));
        texts.extend(self.event.when.start.map(|start| request.variation.language.time(start)));
        request.finds(&texts)
    }

    fn value(&self, request: &AppRequest) -> Value {
        let when = &self.event.when;
        let times: Vec<String> =
            [when.start, when.end].into_iter().flatten().map(|time| request.variation.language.time(time)).collect();
        let label = if when.written_time.is_empty() { times.join(" – ") } else { when.written_time.clone() };
        let start = when.start.and(times.first()).unwrap_or(&when.written_time);
        with(self.event, json!({"id": self.id, "day": self.day, "time": label, "start": start}))
    }
}

/// Every event, in order of time.
fn entries<'a>(request: &AppRequest<'a>) -> Vec<Entry<'a>> {
    let events = request.workspace.calendar.events.iter();
    let mut entries: Vec<_> =
        events.map(|(id, event)| Entry { id, day: event.when.day(request.today()), event }).collect();
    entries.sort_by_key(|entry| (entry.day.is_none(), entry.day, entry.event.when.start));
    entries
}

pub(super) fn show(request: &AppRequest, path: &[&str]) -> Option<View> {
    let entries = entries(request);
    let entry = |id: &str| entries.iter().find(|entry| id.parse() == Ok(entry.id));
    let asked = request.params.get("date").parse().ok().filter(|day: &NaiveDate| (1..=9999).contains(&day.year()));
    let mut focus = asked.unwrap_or(request.today());
    let (template, values) = match path {
        [] | ["agenda"] => ("calendar/agenda.html", agenda(request, &entries, focus)),
        ["week"] => ("calendar/week.html", grid::week(request, &entries, focus)),
        ["month"] => ("calendar/month.html", grid::month(request, &entries, focus)),
        ["new"] => ("calendar/form.html", json!({"form": form::Fields::of(&Event::default(), request)})),
        [id] | [id, "edit"] => {
            let entry = entry(id)?;
            focus = entry.day.unwrap_or(focus);
            let template = if path.len() == 1 { "calendar/event.html" } else { "calendar/form.html" };
            (template, json!({"event": entry.value(request), "form": form::Fields::of(entry.event, request)}))
        }
        _ => return None,
    };
    Some(View(template, with(values, json!({"focus": focus, "small_month": grid::small_month(&entries, focus)}))))
}

/// All events that the search finds, by day. The page opens at the first day that is not before `focus`.
fn agenda(request: &AppRequest, entries: &[Entry], focus: NaiveDate) -> Value {
    let listed = entries.iter().flat_map(|entry| entry.days().into_iter().map(move |day| (day, entry)));
    let mut found: Vec<_> = listed.filter(|(day, entry)| entry.is_found(request, *day)).collect();
    found.sort_by_key(|(day, _)| (day.is_none(), *day));
    let opening = found.iter().filter_map(|(day, _)| *day).find(|day| *day >= focus);
    let days = found.chunk_by(|a, b| a.0 == b.0).map(|same_day| {
        let events: Vec<Value> = same_day.iter().map(|(_, entry)| entry.value(request)).collect();
        json!({"date": same_day[0].0, "events": events})
    });
    json!({"days": days.collect::<Vec<_>>(), "opening": opening})
}

pub(super) fn submit(request: &AppRequest, path: &[&str]) -> Submission {
    let saved = |event: &Event| {
        let day = event.when.day(request.today()).unwrap_or(request.today());
        address("/calendar", &[("date", &day.to_string()), ("notice", "saved")])
    };
    match (path, request.action()) {
        (_, ("delete", id)) => Ok((Op::DeleteEvent { id }, "/calendar?notice=deleted".into())),
        (["new"], _) => {
            let event = form::read(request, &Event::default())?;
            let next = saved(&event);
            Ok((Op::CreateEvent { event }, next))
        }
        ([id, "edit"], _) => {
            let id = id.parse().map_err(|_| GONE)?;
            let event = form::read(request, request.workspace.calendar.events.get(id).ok_or(GONE)?)?;
            let next = saved(&event);
            Ok((Op::EditEvent { id, event }, next))
        }
        _ => Err(GONE),
    }
}
