//! Maps' pages. Scenarios give no coordinates, so each place is put on a street corner of one drawn town.

use serde::Serialize;
use serde_json::{Value, json};

use super::state::{Maps, Op, Place};
use crate::apps::common::{AppRequest, GONE, Submission, View, address, hue, same_name};

type Request<'a> = AppRequest<'a, Maps>;

type Corner = (i32, i32);

/// The distance between two streets in `map.html`, and the degrees by which their grid is turned.
const BLOCK: i32 = 50;
const TILT: f64 = -12.0;
/// How long a block is, and how long it takes to drive.
const BLOCK_KILOMETRES: f64 = 0.4;
const BLOCK_MINUTES: i32 = 1;
/// Corners in blocks from the centre, far enough apart for their labels. A route takes the first ones in order.
const ROUTE_CORNERS: [Corner; 8] = [(-6, 2), (-3, 0), (-4, -4), (0, -3), (4, -2), (2, 1), (5, 3), (0, 4)];
const OTHER_CORNERS: [Corner; 8] = [(-3, 3), (0, -1), (-6, -2), (3, -4), (6, 0), (2, 3), (-1, -5), (-4, 5)];

#[derive(Serialize)]
struct Pin<'a> {
    name: &'a str,
    kind: &'static str,
    #[serde(skip)]
    corner: Corner,
    x: i32,
    y: i32,
}

impl<'a> Pin<'a> {
    fn new(name: &'a str, kind: &'static str, corner: Corner) -> Self {
        let (sin, cos) = TILT.to_radians().sin_cos();
        let (x, y) = (f64::from(corner.0 * BLOCK), f64::from(corner.1 * BLOCK));
        Pin { name, kind, corner, x: (x * cos - y * sin).round() as i32, y: (x * sin + y * cos).round() as i32 }
    }
}

/// The stops of the route under way, from its start to its end.
fn stops(maps: &Maps) -> Vec<&str> {
    let route = &maps.route;
    let end = if route.destination.is_empty() { &route.address } else { &route.destination };
    let names = [&route.start].into_iter().chain(&route.waypoints).chain([end]);
    names.filter(|name| !name.is_empty()).map(String::as_str).collect()
}

fn add_pin<'a>(pins: &mut Vec<Pin<'a>>, name: &'a str, kind: &'static str) {
    if name.is_empty() || pins.iter().any(|pin| same_name(pin.name, name)) {
        return;
    }
    let mut corners = OTHER_CORNERS;
    corners.rotate_left(hue(name) as usize % OTHER_CORNERS.len());
    let free = corners.into_iter().chain(ROUTE_CORNERS).find(|corner| pins.iter().all(|pin| pin.corner != *corner));
    let anywhere = (hue(name) as i32 % 13 - 6, pins.len() as i32 % 9 - 4);
    pins.push(Pin::new(name, kind, free.unwrap_or(anywhere)));
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    if !matches!(path, [] | ["save" | "directions"]) {
        return None;
    }
    let (maps, query) = (request.state, request.params.get("q").trim());
    let stops = stops(maps);
    let drawn = if stops.is_empty() { maps.planned_stops.iter().map(String::as_str).collect() } else { stops.clone() };
    // A trip with no named start begins at the first corner. One with only two stops skips corners, to look longer.
    let from_here = !stops.is_empty() && maps.route.start.is_empty();
    let stride = if drawn.len() + usize::from(from_here) == 2 { 4 } else { 1 };
    let corners = ROUTE_CORNERS.into_iter().step_by(stride).skip(from_here.into());
    let mut pins: Vec<Pin> = drawn.iter().zip(corners).map(|(name, corner)| Pin::new(name, "stop", corner)).collect();
    drawn.iter().skip(pins.len()).for_each(|name| add_pin(&mut pins, name, "stop"));
    let line: String = pins.iter().map(|pin| format!("H{}V{}", pin.corner.0 * BLOCK, pin.corner.1 * BLOCK)).collect();
    let line = format!("M{} {}{line}", ROUTE_CORNERS[0].0 * BLOCK, ROUTE_CORNERS[0].1 * BLOCK);
    pins.extend(from_here.then(|| Pin::new("", "here", ROUTE_CORNERS[0])));
    maps.planned_stops.iter().for_each(|name| add_pin(&mut pins, name, "planned"));
    maps.saved_places.items().for_each(|place| add_pin(&mut pins, &place.name, "saved"));
    add_pin(&mut pins, query, "found");
    let directions = (path == ["directions"]).then(|| directions(request, &mut pins)).flatten();
    let (name, street) = (request.params.get("name"), request.params.get("address"));

    let searches = request.ordered((1..).zip(&maps.recent_searches)).into_iter().map(|(_, search)| search);
    let values = json!({
        "route": maps.route,
        "stops": stops,
        "planned": maps.planned_stops,
        "searches": searches.collect::<Vec<_>>(),
        "saved": request.listed(maps.saved_places.iter()),
        "results": results(request, &pins, query),
        "pins": pins,
        "line": directions.as_ref().and_then(|found| found["line"].as_str()).unwrap_or(&line),
        "directions": directions,
        "is_routing": path == ["directions"],
        "resaved": maps.saved_places.items().find(|place| place.is(name, street)),
        "query": query,
        "is_saving": path == ["save"],
    });
    Some(View("maps.html", values))
}

/// Directions between the two places in the query, along two streets. With no start they begin at the first corner.
fn directions<'a>(request: &Request<'a>, pins: &mut Vec<Pin<'a>>) -> Option<Value> {
    let (from, to) = (request.params.get("from").trim(), request.params.get("to").trim());
    if to.is_empty() {
        return None;
    }
    if from.is_empty() && pins.iter().all(|pin| pin.corner != ROUTE_CORNERS[0]) {
        pins.push(Pin::new("", "here", ROUTE_CORNERS[0]));
    }
    let [start, end] = [from, to].map(|name| {
        add_pin(pins, name, "found");
        pins.iter().find(|pin| same_name(pin.name, name)).map_or(ROUTE_CORNERS[0], |pin| pin.corner)
    });
    let leg = |blocks: i32, [back, forth]: [&str; 2]| {
        (blocks != 0).then(|| json!({"heading": if blocks < 0 { back } else { forth }, "km": kilometres(blocks)}))
    };
    let (east, south) = (end.0 - start.0, end.1 - start.1);
    let legs = [leg(east, ["Go west", "Go east"]), leg(south, ["Go north", "Go south"])];
    let (route, blocks) = (&request.state.route, east.abs() + south.abs());
    let is_active = (from.is_empty() || same_name(from, &route.start))
        && [&route.destination, &route.address].iter().any(|name| same_name(name, to));
    Some(json!({
        // For the scenario's own trip the page shows its figures, which the drawn map must not contradict.
        "is_active": is_active,
        "from": from,
        "to": to,
        "legs": legs.into_iter().flatten().collect::<Vec<_>>(),
        "km": kilometres(blocks),
        "minutes": blocks * BLOCK_MINUTES,
        "line": (!is_active).then(|| format!("M{} {}H{}V{}", start.0 * BLOCK, start.1 * BLOCK, end.0 * BLOCK, end.1 * BLOCK)),
    }))
}

fn kilometres(blocks: i32) -> String {
    format!("{:.1}", f64::from(blocks.abs()) * BLOCK_KILOMETRES)
}

/// The places on the map that a search finds. The query itself always has a pin, so it is one of them.
fn results(request: &Request, pins: &[Pin], query: &str) -> Vec<Place> {
    let maps = request.state;
    let place = |pin: &Pin| {
        let address = if pin.name == maps.route.destination { maps.route.address.clone() } else { String::new() };
        let saved = maps.saved_places.items().find(|place| same_name(&place.name, pin.name));
        saved.cloned().unwrap_or(Place { name: pin.name.into(), address, note: String::new() })
    };
    let places = pins.iter().filter(|pin| !query.is_empty() && !pin.name.is_empty()).map(place);
    places.filter(|place| request.finds(&[&place.name, &place.address, &place.note])).collect()
}

pub(super) fn submit(request: &Request, _: &[&str]) -> Submission<Op> {
    let query = request.params.get("q");
    match request.action() {
        ("search", _) => Ok((Op::SearchMaps { query: query.into() }, address("/maps", &[("q", query.trim())]))),
        ("save", _) => {
            let [name, address, note] = ["name", "address", "note"].map(|name| request.field(name));
            Ok((Op::SavePlace { place: Place { name, address, note } }, "/maps?notice=saved".into()))
        }
        ("remove", id) => Ok((Op::RemovePlace { id }, "/maps?notice=deleted".into())),
        _ => Err(GONE),
    }
}
