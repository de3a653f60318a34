//! Calendar's pages: the agenda, week and month, an event's details, and its form.

use chrono::{Datelike, NaiveDate};
use serde_json::{Value, json};

use super::entry::{Entry, Request, entries};
use super::state::{Calendar, Event, Op};
use super::{form, grid};
use crate::apps::common::{Form, GONE, HEADING, Page, Submission, View, address, with};

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let entries = entries(request);
    let asked = request.params.get("date").parse().ok().filter(|day: &NaiveDate| (1..=9999).contains(&day.year()));
    let mut focus = asked.unwrap_or(request.today());
    let (template, values) = match path {
        [] | ["agenda"] => ("calendar/agenda.html", agenda(request, &entries, focus)),
        ["week"] => ("calendar/week.html", grid::week(request, &entries, focus)),
        ["month"] => ("calendar/month.html", grid::month(request, &entries, focus)),
        ["new"] => ("calendar/form.html", json!({"form": form::Fields::of(&Event::default(), request)})),
        [id] | [id, "edit"] => {
            let entry = entries.iter().find(|entry| id.parse() == Ok(entry.id))?;
            focus = entry.day.unwrap_or(focus);
            let template = if path.len() == 1 { "calendar/event.html" } else { "calendar/form.html" };
            (template, json!({"event": entry.value(request), "form": form::Fields::of(entry.event, request)}))
        }
        _ => return None,
    };
    Some(View(template, with(values, json!({"focus": focus, "small_month": grid::small_month(&entries, focus)}))))
}

/// All events that the search finds, by day. The page opens at the first day that is not before `focus`.
fn agenda(request: &Request, entries: &[Entry], focus: NaiveDate) -> Value {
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

pub(super) fn submit(request: &Request, path: &[&str]) -> Submission<Op> {
    let edited = match (path, request.action()) {
        (_, ("delete", id)) => return Ok((Op::DeleteEvent { id }, "/calendar?notice=deleted".into())),
        (["new"], _) => None,
        ([id, "edit"], _) => Some(id.parse().map_err(|_| GONE)?),
        _ => return Err(GONE),
    };
    let old = edited.map(|id| request.state.events.get(id).ok_or(GONE)).transpose()?;
    let event = form::read(request, old.unwrap_or(&Event::default()))?;
    let day = event.when.day(request.today()).unwrap_or(request.today());
    let next = address("/calendar", &[("date", &day.to_string()), ("notice", "saved")]);
    Ok((if let Some(id) = edited { Op::EditEvent { id, event } } else { Op::CreateEvent { event } }, next))
}

pub(super) fn all(calendar: &Calendar) -> Vec<Page> {
    // The agenda reformats a readable date, so the scenario's wording of it is not on the page.
    let texts = calendar.events.items().flat_map(|event| {
        event.texts().into_iter().filter(|text| event.when.date.is_none() || *text != event.when.written_date)
    });
    vec![Page::overview("/calendar", texts.collect())]
}

pub(super) fn form(_: &Calendar, to: Option<&str>, text: &str) -> Form {
    let invitee = to.map(|name| form::invitee_field(&[name.into()]));
    let mut fields = vec![("Title", HEADING), ("Description", text)];
    fields.extend(invitee.as_deref().map(|name| ("Invitees", name)));
    Form::new("/calendar/new", &fields, "Save event")
}
