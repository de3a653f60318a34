//! Reads Maps' route, searches and places.

use super::state::{Maps, Place, Route};
use crate::apps::common::{Fields, Loader, Node, Problem};

impl Loader<Maps> {
    pub(super) fn read(&mut self, app: &mut Fields) -> Result<(), Problem> {
        if let Some(node) = app.take(&["active_route", "route"]) {
            self.state.route = self.route(&node)?;
        }
        self.map_lists(app)?;
        if let Some(node) = app.take(&["sidebar"]) {
            let mut sidebar = node.fields_or_list()?;
            self.map_lists(&mut sidebar)?;
            self.finish(sidebar, "");
        }
        Ok(())
    }

    fn map_lists(&mut self, fields: &mut Fields) -> Result<(), Problem> {
        let stops = self.names(fields.list(&["waypoints", "stops"]))?;
        self.state.planned_stops.extend(stops);
        let searches = self.names(fields.list(&["recent_searches", "searches", "search_history"]))?;
        self.state.recent_searches.extend(searches);
        for node in fields.main_list(&["saved_places", "places", "favorites"]) {
            let mut fields = node.fields()?;
            let place = Place {
                name: fields.name(&["name", "title", "label", "address"])?,
                address: fields.text(&["address"])?,
                note: fields.text(&["note", "notes", "description"])?,
            };
            self.finish(fields, &place.name);
            self.state.saved_places.push(place);
        }
        Ok(())
    }

    fn route(&mut self, node: &Node) -> Result<Route, Problem> {
        if node.value.is_array() {
            return Ok(Route { waypoints: self.names(node.elements())?, ..Route::default() });
        }
        let mut fields = node.fields()?;
        let route = Route {
            start: fields.text(&["start", "origin", "from"])?,
            waypoints: self.names(fields.list(&["waypoints", "stops"]))?,
            destination: fields.main_text(&["destination", "to"])?,
            address: fields.text(&["address"])?,
            eta: fields.text(&["eta", "total_eta", "duration"])?,
            distance: fields.text(&["total_distance", "distance"])?,
            traffic: fields.text(&["traffic"])?,
            status: fields.text(&["status"])?,
        };
        self.finish(fields, "");
        Ok(route)
    }
}
