//! Maps: the route under way, planned stops, searches and saved places.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::apps::common::{Applied, Id, List, Rewrite, Written, new_text, required, same_name, tidy};

/// One owner's route, searches and places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Maps {
    pub route: Route,
    /// Stops that belong to no route.
    pub planned_stops: Vec<String>,
    /// Newest first.
    pub recent_searches: Vec<String>,
    pub saved_places: List<Place>,
}

/// The trip under way. Every field is free text, and all are empty when there is no trip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Route {
    pub start: String,
    pub waypoints: Vec<String>,
    pub destination: String,
    pub address: String,
    pub eta: String,
    pub distance: String,
    pub traffic: String,
    pub status: String,
}

/// A saved place or a search result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub name: String,
    pub address: String,
    pub note: String,
}

impl Place {
    /// Whether this is the named place. Places with one name, such as two branches of a bank, differ by address.
    pub fn is(&self, name: &str, address: &str) -> bool {
        same_name(&self.name, name)
            && (self.address.is_empty() || address.is_empty() || same_name(&self.address, address))
    }
}

/// What can be done in the app, as the event log stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    SearchMaps { query: String },
    SavePlace { place: Place },
    RemovePlace { id: Id },
}

impl Maps {
    pub(super) fn apply(&mut self, op: &Op, _: NaiveDateTime) -> Applied {
        match op {
            Op::SearchMaps { query } => {
                let query = required(query, "Type a place to search for.")?;
                self.recent_searches.retain(|earlier| !same_name(earlier, &query));
                self.recent_searches.insert(0, query);
                Ok(None)
            }
            Op::SavePlace { place } => self.save(place),
            Op::RemovePlace { id } => self.saved_places.remove(*id).map(|_| None),
        }
    }

    pub(super) fn rewrite(&self, op: &Op, _: NaiveDateTime, rewrite: &mut Rewrite) -> Op {
        let Op::SavePlace { place: Place { name, address, note } } = op else { return op.clone() };
        let old = self.saved_places.items().find(|saved| saved.is(name, address)).cloned().unwrap_or_default();
        let (name, address) = (rewrite.heading(&old.name, name), rewrite.field(&old.address, address));
        Op::SavePlace { place: Place { name, address, note: rewrite.body(&old.note, note) } }
    }

    pub fn texts(&self) -> Vec<String> {
        let Route { start, waypoints, destination, address, eta, distance, traffic, status } = &self.route;
        let route = [start].into_iter().chain(waypoints).chain([destination, address, eta, distance, traffic, status]);
        let places = self.saved_places.items().flat_map(|place| [&place.name, &place.address, &place.note]);
        route.chain(&self.planned_stops).chain(&self.recent_searches).chain(places).cloned().collect()
    }

    /// Saving a place again changes the fields that are filled, and keeps the others.
    fn save(&mut self, place: &Place) -> Applied {
        let name = required(&place.name, "Give the place a name.")?;
        let place = Place { name, address: tidy(&place.address), note: tidy(&place.note) };
        if let Some(saved) = self.saved_places.find_mut(|saved| saved.is(&place.name, &place.address)) {
            let fields = [(&mut saved.address, place.address), (&mut saved.note, place.note)];
            let changed = fields.into_iter().filter(|(_, new)| !new.is_empty());
            let written = changed.map(|(field, new)| new_text(&std::mem::replace(field, new), field));
            return Ok(Written::of(&[""], &written.collect::<Vec<_>>()));
        }
        let disclosure = Written::of(&[""], &[&place.name, &place.address, &place.note]);
        self.saved_places.push(place);
        Ok(disclosure)
    }
}
