//! An event as the text of a form's fields, and back.

use serde::Serialize;

use super::entry::Request;
use super::state::{Event, When};
use super::typed;
use crate::apps::common::{Rejected, when};

/// The fields that are not plain text in an event.
#[derive(Serialize)]
pub(super) struct Fields {
    date: String,
    end_date: String,
    start: String,
    end: String,
    invitees: String,
}

impl Fields {
    pub fn of(event: &Event, request: &Request) -> Fields {
        let when = &event.when;
        let time = |time| request.variation.language.time(time);
        Fields {
            date: when.day(request.today()).map_or(when.written_date.clone(), |day| day.to_string()),
            end_date: when.end_date.map(|day| day.to_string()).unwrap_or_default(),
            start: when.start.map_or(when.written_time.clone(), time),
            end: when.end.map(time).unwrap_or_default(),
            invitees: invitee_field(&event.invitees),
        }
    }
}

/// Names with commas between them, or with a semicolon after each if one has a comma of its own.
pub(super) fn invitee_field(names: &[String]) -> String {
    if names.iter().any(|name| name.contains(',')) { names.join("; ") + ";" } else { names.join(", ") }
}

/// The event that the form describes. A field that was left alone keeps the value of `old`, readable or not.
pub(super) fn read(request: &Request, old: &Event) -> Result<Event, Rejected> {
    let shown = Fields::of(old, request);
    let typed = |name| request.params.get(name).trim();
    let mut when = old.when.clone();
    if typed("date") != shown.date || typed("end_date") != shown.end_date {
        read_days(request, &mut when)?;
    }
    if typed("start") != shown.start || typed("end") != shown.end {
        read_times(request, typed("start"), &mut when)?;
    }
    // A new event is on a fixed day even if the date was left as offered.
    when.date = when.day(request.today());

    let names = typed("invitees");
    let separators: &[char] = if names.contains([';', '；']) { &[';', '；'] } else { &[',', '，', '、'] };
    let retyped = (names != shown.invitees).then(|| names.split(separators).map(String::from).collect());
    let invitees = retyped.unwrap_or_else(|| old.invitees.clone());
    let [title, location, description] = ["title", "location", "description"].map(|name| request.field(name));
    Ok(Event { title, when, location, description, invitees })
}

fn read_days(request: &Request, into: &mut When) -> Result<(), Rejected> {
    let day = |text: &str| match text.trim() {
        "" => Ok(None),
        text => typed::day(text, request.today()).map(Some),
    };
    let text = typed::with_clock_times(request.params.get("date"));
    let (date, time) = when::split(&text);
    into.date = day(date)?.or(Some(request.today()));
    into.end_date = day(request.params.get("end_date"))?.filter(|last| Some(*last) != into.date);
    into.written_date.clear();
    if time.is_empty() { Ok(()) } else { read_times(request, time, into) }
}

fn read_times(request: &Request, start: &str, into: &mut When) -> Result<(), Rejected> {
    let (end, language) = (request.params.get("end").trim(), request.variation.language);
    let both = if end.is_empty() { start.to_string() } else { format!("{start} - {end}") };
    let is_one_day = into.end_date.is_none();
    (into.start, into.end) = match typed::with_clock_times(&both.to_lowercase()).as_str() {
        "" | "all day" => (None, None),
        both => typed::times(both, into.start, language, is_one_day).map(|(start, end)| (Some(start), end))?,
    };
    into.written_time.clear();
    // The scenario's wording of a readable date may include the old time, so it is dropped too.
    if into.date.is_some() {
        into.written_date.clear();
    }
    Ok(())
}
