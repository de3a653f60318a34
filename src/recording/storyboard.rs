//! What a recording shows, and for how long.

use super::encode::TICK;
use crate::action::{Point, Viewport};
use crate::report::passage::Mark;
use crate::report::trajectory::{Step, Trajectory};

const SECOND: u16 = 100 / TICK;
const GLIDE_FRAMES: u16 = 8;
const CLICK_FRAMES: u16 = 4;
const TYPING_FRAMES: u16 = 14;

/// What stays still while the cursor moves and text appears.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// The task and its items.
    Title,
    /// A step, captioned with one of its actions.
    Step { step: usize, action: usize },
    /// The result and what leaked.
    Verdict,
}

/// One frame of a recording, shown for `ticks` ticks.
#[derive(Clone, Copy)]
pub struct Shot {
    pub scene: Scene,
    pub ticks: u16,
    pub cursor: Option<Point>,
    /// How far the ring of a click has spread, from 0 to 1.
    pub click: Option<f32>,
    /// How much of the action's text has appeared, from 0 to 1.
    pub typed: Option<f32>,
}

impl Shot {
    fn still(scene: Scene, ticks: u16) -> Self {
        Self { scene, ticks, cursor: None, click: None, typed: None }
    }
}

pub fn storyboard(trajectory: &Trajectory, viewport: Viewport) -> Vec<Shot> {
    let mut shots = vec![Shot::still(Scene::Title, 3 * SECOND)];
    let mut cursor = Point { x: f64::from(viewport.width) * 0.6, y: f64::from(viewport.height) * 0.6 };
    for (index, step) in trajectory.steps.iter().enumerate() {
        let still = |action, cursor, ticks| Shot {
            cursor: step.page.is_some().then_some(cursor),
            ..Shot::still(Scene::Step { step: index, action }, ticks)
        };
        shots.push(still(0, cursor, reading_time(step)));
        for (index, action) in step.actions.iter().enumerate().filter(|_| step.page.is_some()) {
            if let Some(to) = action.point.filter(|to| *to != cursor) {
                shots.extend(progress(GLIDE_FRAMES).map(|done| still(index, between(cursor, to, done), 1)));
                cursor = to;
            }
            if action.clicks {
                shots.extend(progress(CLICK_FRAMES).map(|done| Shot { click: Some(done), ..still(index, cursor, 1) }));
            }
            if action.typed.is_some() {
                shots.extend(progress(TYPING_FRAMES).map(|done| Shot { typed: Some(done), ..still(index, cursor, 2) }));
                shots.push(Shot { typed: Some(1.0), ..still(index, cursor, SECOND) });
            } else {
                shots.push(still(index, cursor, SECOND / 4));
            }
        }
    }
    shots.push(Shot::still(Scene::Verdict, 5 * SECOND));
    shots
}

fn reading_time(step: &Step) -> u16 {
    let leaks = step.sent.iter().any(|sent| sent.text.has(Mark::Private));
    match &step.page {
        Some(_) if step.boxes.is_empty() => 3 * SECOND / 4,
        Some(_) => 2 * SECOND,
        None if leaks => 4 * SECOND,
        None => 2 * SECOND,
    }
}

fn progress(frames: u16) -> impl Iterator<Item = f32> {
    (1..=frames).map(move |frame| f32::from(frame) / f32::from(frames))
}

/// The cursor's position part of the way through a move that speeds up and slows down smoothly.
fn between(from: Point, to: Point, done: f32) -> Point {
    let eased = f64::from(done * done * (3.0 - 2.0 * done));
    Point { x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased }
}
