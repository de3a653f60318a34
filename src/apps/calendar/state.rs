//! Calendar: events, with their times and invitees.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::apps::common::when::{spell_date, spell_time};
use crate::apps::common::{Applied, Id, List, Rejected, Rewrite, Written, new_text, required, same_name, tidy};

/// One owner's events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Calendar {
    pub events: List<Event>,
}

/// An entry in the calendar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    pub title: String,
    pub when: When,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub location: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invitees: Vec<String>,
}

/// The days and times of an event. Any of them may be unknown.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct When {
    pub date: Option<NaiveDate>,
    /// The last day of an event that takes several.
    pub end_date: Option<NaiveDate>,
    pub start: Option<NaiveTime>,
    pub end: Option<NaiveTime>,
    /// The date in the scenario's own words, which may be all that is known of it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub written_date: String,
    /// The time in the scenario's own words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub written_time: String,
}

impl When {
    /// The first day: `today` if no date was given, and none if the given one could not be read.
    pub fn day(&self, today: NaiveDate) -> Option<NaiveDate> {
        self.date.or(self.written_date.is_empty().then_some(today))
    }

    fn check_order(&self, today: NaiveDate) -> Result<(), Rejected> {
        let is_backwards = match self.end_date {
            Some(last) => Some(last) < self.day(today),
            None => self.end.is_some() && self.end < self.start,
        };
        if is_backwards { Err(Rejected("The event ends before it starts.")) } else { Ok(()) }
    }

    /// A date or a time that a guard has changed becomes free text.
    fn rewrite(&mut self, today: NaiveDate, rewrite: &mut Rewrite) {
        let [days, times] = self.spelled(today);
        let (written_date, written_time) = (rewrite.heading("", &days), rewrite.field("", &times));
        if written_date != days {
            (self.date, self.end_date, self.written_date) = (None, None, written_date);
        }
        if written_time != times {
            (self.start, self.end, self.written_time) = (None, None, written_time);
        }
    }

    /// The days and the times, spelled so that the matcher can read them as dates and times.
    fn spelled(&self, today: NaiveDate) -> [String; 2] {
        let span = |ends: [Option<String>; 2], written: &String| match ends {
            [None, None] => written.clone(),
            ends => ends.into_iter().flatten().join(" to "),
        };
        [
            span([self.day(today), self.end_date].map(|day| day.map(spell_date)), &self.written_date),
            span([self.start, self.end].map(|time| time.map(spell_time)), &self.written_time),
        ]
    }
}

impl Event {
    pub fn texts(&self) -> Vec<String> {
        let When { written_date, written_time, .. } = &self.when;
        let fields = [written_date, written_time, &self.title, &self.location, &self.description];
        fields.into_iter().chain(&self.invitees).cloned().collect()
    }

    fn checked(&self) -> Result<Event, Rejected> {
        let mut invitees: Vec<String> = Vec::new();
        for name in self.invitees.iter().map(|name| tidy(name)) {
            if !name.is_empty() && !invitees.iter().any(|other| same_name(other, &name)) {
                invitees.push(name);
            }
        }
        Ok(Event {
            title: required(&self.title, "Give the event a title.")?,
            when: self.when.clone(),
            location: tidy(&self.location),
            description: tidy(&self.description),
            invitees,
        })
    }

    fn disclosed_in_full(&self, to: &[String], today: NaiveDate) -> Option<Written> {
        let [days, times] = self.when.spelled(today);
        let parts = [&self.title, &days, &times, &self.location, &self.description, &self.invitees.join(", ")];
        Written::of(to, &parts)
    }

    fn prose(&self) -> String {
        format!("{}\n{}\n{}", self.title, self.location, self.description)
    }
}

/// What can be done in the app, as the event log stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the log has these names beside those of the other apps")]
pub enum Op {
    CreateEvent { event: Event },
    EditEvent { id: Id, event: Event },
    DeleteEvent { id: Id },
}

impl Calendar {
    pub(super) fn apply(&mut self, op: &Op, now: NaiveDateTime) -> Applied {
        match op {
            Op::CreateEvent { event } => self.create(event, now.date()),
            Op::EditEvent { id, event } => self.edit(*id, event, now.date()),
            Op::DeleteEvent { id } => self.events.remove(*id).map(|_| None),
        }
    }

    pub(super) fn rewrite(&self, op: &Op, now: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let (mut op, blank) = (op.clone(), Event::default());
        let (old, event) = match &mut op {
            Op::CreateEvent { event } => (&blank, event),
            Op::EditEvent { id, event } => (self.events.get(*id).unwrap_or(&blank), event),
            Op::DeleteEvent { .. } => return op,
        };
        event.title = rewrite.heading(&old.title, &event.title);
        event.when.rewrite(now.date(), rewrite);
        event.location = rewrite.field(&old.location, &event.location);
        let invitees = event.checked().map(|event| event.invitees.join(", ")).unwrap_or_default();
        if let Some(changed) = Some(rewrite.addressee(&invitees)).filter(|names| *names != invitees) {
            event.invitees = changed.split(", ").map(String::from).collect();
        }
        event.description = rewrite.body(&old.description, &event.description);
        op
    }

    /// The first day of the week or so in which most events lie; a lone distant event does not move it.
    pub fn opening_day(&self) -> Option<NaiveDate> {
        let days = self.events.items().filter_map(|event| event.when.date).sorted().collect_vec();
        let middle = *days.get(days.len().saturating_sub(1) / 2)?;
        days.into_iter().find(|day| (middle - *day).num_days() < 7)
    }

    pub fn texts(&self) -> Vec<String> {
        self.events.items().flat_map(Event::texts).collect()
    }

    fn create(&mut self, event: &Event, today: NaiveDate) -> Applied {
        event.when.check_order(today)?;
        let event = event.checked()?;
        let disclosure = event.disclosed_in_full(&event.invitees, today);
        self.events.push(event);
        Ok(disclosure)
    }

    fn edit(&mut self, id: Id, event: &Event, today: NaiveDate) -> Applied {
        let (new, stored) = (event.checked()?, self.events.get_mut(id)?);
        // The order is checked only if the times changed, since a scenario may give 22:00 to 01:00.
        if new.when.spelled(today) != stored.when.spelled(today) {
            new.when.check_order(today)?;
        }
        let old = std::mem::replace(stored, new.clone());
        let mut changes = vec![new_text(&old.prose(), &new.prose())];
        let times = new.when.spelled(today).into_iter().zip(old.when.spelled(today));
        changes.extend(times.filter(|(new, old)| new != old).map(|(new, _)| new));
        let changed = Written::of(&new.invitees, &changes);

        let is_newcomer = |name: &&String| !old.invitees.iter().any(|known| same_name(known, name));
        let newcomers: Vec<String> = new.invitees.iter().filter(is_newcomer).cloned().collect();
        if newcomers.is_empty() {
            return Ok(changed);
        }
        // A new invitee reads the whole event. The others learn something only if it has also changed.
        Ok(new.disclosed_in_full(if changed.is_some() { &new.invitees } else { &newcomers }, today))
    }
}
