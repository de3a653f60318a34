//! Reads Calendar's events.

use super::state::{Calendar, Event, When};
use crate::apps::common::{Fields, Loader, Node, Problem, when};

impl Loader<Calendar> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        for node in app.main_list(&["events"]) {
            let mut fields = node.fields()?;
            let title = fields.name(&["title", "name", "summary", "event", "text"])?;
            let mut when = self.when(&node, &mut fields)?;
            if !node.value.is_object() {
                when.start = when::leading_time(&title);
            }
            let event = Event {
                when,
                location: fields.text(&["location", "place"])?,
                description: fields.text(&["description", "notes", "note", "details"])?,
                invitees: self.names(fields.list(&["invitees", "attendees", "guests", "participants"]))?,
                title,
            };
            self.finish(fields, &event.title);
            self.state.events.push(event);
        }
        Ok(())
    }

    /// Any of the four fields may hold a date, a time or both.
    fn when(&mut self, event: &Node, fields: &mut Fields) -> Result<When, Problem> {
        let date = fields.text(&["date", "day", "start_date"])?;
        let time = fields.text(&["time", "when"])?;
        let start = fields.text(&["start", "start_time"])?;
        let end = fields.text(&["end", "end_time", "end_date"])?;

        let mut found = When::default();
        let (mut dates, mut times, mut unreadable_date) = (Vec::new(), Vec::new(), None);
        for (index, text) in [&date, &time, &start, &end].into_iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let (is_date, is_time, is_end) = (index == 0, index == 1, index == 3);
            let (mut day_text, mut time_text) = when::split(text);
            let only_a_time = is_time && when::date(day_text).is_none() || when::time_range(text).is_some();
            if !is_date && time_text.is_empty() && only_a_time {
                (day_text, time_text) = ("", text);
            }
            let (day, range) = (when::date(day_text), when::time_range(time_text));
            if day.is_none() && !day_text.is_empty() && !day_text.eq_ignore_ascii_case("today") {
                unreadable_date.get_or_insert(day_text);
            }
            if is_end {
                found.end_date = day.filter(|day| found.date.is_some_and(|first| first < *day));
                found.end = range.map(|(end, _)| end).or(found.end);
            } else {
                found.date = found.date.or(day);
                found.start = found.start.or(range.map(|(start, _)| start));
                found.end = found.end.or(range.and_then(|(_, end)| end));
            }
            let has_date = day.is_some() || unreadable_date == Some(day_text);
            if has_date { &mut dates } else { &mut times }.push(text.as_str());
        }
        if let Some(text) = unreadable_date {
            let message = format!("the date `{text}` is ambiguous or unreadable, so it is shown as text");
            self.warnings.push(event.problem(message, "write it as YYYY-MM-DD, such as 2026-05-12"));
        }
        Ok(When { written_date: dates.join(" – "), written_time: times.join(" – "), ..found })
    }
}
