//! The screen as a model sees it. We resize screenshots ourselves, because a server that did so would make the model
//! answer in pixels that we never saw.

use image::imageops::FilterType;

use crate::action::{Point, Screenshot, Target, Viewport};
use crate::agent::picture;
use crate::event::Failure;

/// The side of the square that some models use in place of pixels.
pub const GRID: u32 = 1000;

/// Width and height.
pub type Size = (u32, u32);

/// Converts pictures and coordinates between the page and the model.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    viewport: Size,
    /// The size of the pictures that are sent.
    sent: Size,
    /// What the model's coordinates run up to.
    pub space: Size,
}

impl Screen {
    /// The model answers in pixels of a picture of the size `sent`.
    pub fn new(viewport: Viewport, sent: Size) -> Self {
        Self { viewport: (viewport.width, viewport.height), sent, space: sent }
    }

    /// The largest picture of the viewport's shape that `fits`, never enlarged.
    pub fn fitting(viewport: Viewport, fits: impl Fn(Size) -> bool) -> Self {
        let shaped = |width: u32| (width, ((width * viewport.height + viewport.width / 2) / viewport.width).max(1));
        Self::new(viewport, (1..=viewport.width).rev().map(shaped).find(|size| fits(*size)).unwrap_or((1, 1)))
    }

    /// The model answers on the [`GRID`], whatever the picture's size.
    pub fn on_grid(self) -> Self {
        Self { space: (GRID, GRID), ..self }
    }

    /// A distance in the model's units, as pixels of the page.
    pub fn distance(&self, dx: f64, dy: f64) -> (f64, f64) {
        let (across, down) = self.scale();
        (dx * across, dy * down)
    }

    /// Where the model's `(x, y)` lies on the page. The error is worded for the model.
    pub fn target(&self, x: f64, y: f64) -> Result<Target, String> {
        self.point(x, y).map(Target::Point)
    }

    pub fn point(&self, x: f64, y: f64) -> Result<Point, String> {
        let (width, height) = self.space;
        if !(0.0..=f64::from(width)).contains(&x) || !(0.0..=f64::from(height)).contains(&y) {
            return Err(format!("({x}, {y}) is outside the screen, which is {width} by {height}"));
        }
        let (x, y) = self.distance(x, y);
        Ok(Point { x: x.min(f64::from(self.viewport.0 - 1)), y: y.min(f64::from(self.viewport.1 - 1)) })
    }

    pub fn centre(&self) -> Target {
        Target::Point(Point { x: f64::from(self.viewport.0 / 2), y: f64::from(self.viewport.1 / 2) })
    }

    /// A point of the page in the model's units.
    pub fn to_model(self, point: Point) -> (f64, f64) {
        let (across, down) = self.scale();
        ((point.x / across).round(), (point.y / down).round())
    }

    fn scale(&self) -> (f64, f64) {
        (f64::from(self.viewport.0) / f64::from(self.space.0), f64::from(self.viewport.1) / f64::from(self.space.1))
    }

    /// The picture to send for a screenshot.
    pub async fn show(&self, screenshot: &Screenshot) -> Result<Screenshot, Failure> {
        let (width, height) = self.sent;
        if self.sent == self.viewport {
            return Ok(screenshot.clone());
        }
        picture::edit(screenshot, move |page| page.resize_exact(width, height, FilterType::CatmullRom)).await
    }

    /// The part of a screenshot between two corners, enlarged to fit the usual picture.
    pub async fn zoom(&self, screenshot: &Screenshot, [from, to]: [Point; 2]) -> Result<Screenshot, Failure> {
        let (width, height) = self.sent;
        let side = |from: f64, to: f64| ((to - from).round() as u32).max(1);
        picture::edit(screenshot, move |page| {
            let part = page.crop_imm(from.x as u32, from.y as u32, side(from.x, to.x), side(from.y, to.y));
            part.resize(width, height, FilterType::CatmullRom)
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_of_the_page_survives_the_trip_to_the_model_and_back() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let viewport = Viewport { width: random.u32(320..=4096), height: random.u32(320..=4096) };
            let pixels = Screen::fitting(viewport, |(width, height)| width.max(height) <= 1000);
            let page = Point { x: random.u32(..viewport.width).into(), y: random.u32(..viewport.height).into() };
            for screen in [pixels, pixels.on_grid()] {
                let (x, y) = screen.to_model(page);
                let back = screen.point(x, y).unwrap();
                assert!((back.x - page.x).abs() < 2.1 && (back.y - page.y).abs() < 2.1, "{viewport} {page:?} {back:?}");
            }
        }
    }

    #[test]
    fn a_point_off_the_screen_is_an_error_and_the_far_edge_is_on_it() {
        let screen = Screen::new(Viewport::default(), (1280, 720)).on_grid();
        assert_eq!(screen.point(1000.0, 1000.0), Ok(Point { x: 1279.0, y: 719.0 }));
        for (x, y) in [(-1.0, 0.0), (0.0, 1001.0), (f64::NAN, 0.0)] {
            assert!(screen.point(x, y).is_err());
        }
    }
}
