//! Captures the pages of an `exec:` episode: after each load, before each of the program's inputs, and in between.

use std::io::Cursor;
use std::time::Duration;

use base64::prelude::*;
use image::{DynamicImage, ImageFormat, ImageReader, Rgb, RgbImage, imageops};
use itertools::Itertools;
use tokio::sync::mpsc::UnboundedReceiver;

use super::activity::{Activity, Held};
use crate::action::{Action, Point, Rect, Target, Viewport};
use crate::browser::{self, Capture, ExternalBrowser, Input, PauseGuard, Spot};
use crate::event::TextBox;

/// How often the page is looked at between loads and inputs, to catch what a script has changed.
const CAPTURE_EVERY: Duration = Duration::from_secs(1);
const MARGIN_COLOUR: Rgb<u8> = Rgb([128; 3]);

/// Captures the program's browser into the log.
pub(super) struct FrameRecorder<'a> {
    pub browser: ExternalBrowser,
    activity: &'a Activity,
    origin: &'a str,
    viewport: Viewport,
    /// The tree and the legible text of the last capture, before it was fitted to the viewport.
    last: Option<(String, Vec<TextBox>)>,
    /// Pixels of the last frame for each pixel of its page.
    scale: f64,
}

impl<'a> FrameRecorder<'a> {
    pub fn new(browser: ExternalBrowser, activity: &'a Activity, origin: &'a str, viewport: Viewport) -> Self {
        Self { browser, activity, origin, viewport, last: None, scale: 1.0 }
    }

    /// Follows the program for ever. It waits while a page that was just served, or one of its inputs, is handled.
    pub async fn follow(&mut self, mut pages: UnboundedReceiver<PauseGuard>, mut inputs: UnboundedReceiver<Held>) -> ! {
        loop {
            // A frame is lost if the program leaves or closes its page meanwhile.
            tokio::select! {
                biased;
                Some(_pause) = pages.recv() => {
                    self.last = None;
                    self.capture(None).await.ok();
                }
                Some(held) = inputs.recv() => self.note(held).await,
                () = tokio::time::sleep(CAPTURE_EVERY) => if !self.activity.is_typing() {
                    self.capture(None).await.ok();
                }
            }
        }
    }

    /// Logs the page with the id `target`, or the program's latest, if it has changed. Returns whether it shows the apps.
    pub async fn capture(&mut self, target: Option<&str>) -> Result<bool, browser::Error> {
        let Some(mut capture) = self.browser.look_at(target).await? else { return Ok(false) };
        let content = Some((capture.tree.clone(), capture.in_view.clone()));
        if std::mem::replace(&mut self.last, content) != self.last {
            self.activity.end_typing();
            self.scale = fit(&mut capture, self.viewport).map_err(|it| browser::Error::Refused(it.to_string()))?;
            self.activity.context.record_view(&mut capture, self.origin, false, false);
            self.activity.log_early_reads();
        }
        Ok(true)
    }

    /// Logs an input on the page as it was just before.
    async fn note(&mut self, Held { input, target, done }: Held) {
        let mut captured = self.capture(target.as_deref()).await;
        if captured.is_err() {
            // The page may have been left for another one meanwhile.
            captured = self.capture(target.as_deref()).await;
        }
        let (activity, scale) = (self.activity, self.scale);
        let fitted = |Point { x, y }| Point { x: x * scale, y: y * scale };
        match input {
            Input::Click { point, button, count } => {
                let control = self.browser.find(Spot::At(point)).await;
                let target = control.map_or(Target::Point(fitted(point)), |(id, _)| Target::Id(id));
                activity.act(Action::Click { target, button, count, modifiers: Vec::new() }, Some(fitted(point)));
            }
            Input::Scroll { point, dx, dy } => {
                activity.act(Action::Scroll { target: Target::Point(fitted(point)), dx, dy }, Some(fitted(point)));
            }
            Input::Text(text) => {
                let (field, centre) = self.browser.find(Spot::EmptyField).await.unzip();
                activity.begin_typing(field, centre.map(fitted), text);
            }
            Input::Press(keys) => activity.act(Action::Press { keys }, None),
            Input::Screenshot(_) if matches!(captured, Ok(false)) => {}
            Input::Screenshot(clip) => {
                let lines = self.last.as_ref().filter(|_| captured.is_ok()).map(|(_, lines)| lines);
                let is_inside = |line: &&TextBox| clip.is_none_or(|clip| clip.holds(line.rect.centre()));
                activity.screenshot(lines.map(|it| it.iter().filter(is_inside).map(|line| &line.text).join("\n")));
            }
        }
        done.send(()).ok();
    }
}

/// A program may size its pages as it likes, but every frame of a run has the run's viewport. Returns the scale.
fn fit(capture: &mut Capture, Viewport { width, height }: Viewport) -> anyhow::Result<f64> {
    let png = BASE64_STANDARD.decode(&*capture.screenshot)?;
    let reader = || ImageReader::with_format(Cursor::new(&png), ImageFormat::Png);
    let size = reader().into_dimensions()?;
    let mut drawn_width = width;
    if size != (width, height) {
        let page = reader().decode()?.thumbnail(width.min(size.0), height.min(size.1)).into_rgb8();
        let mut frame = RgbImage::from_pixel(width, height, MARGIN_COLOUR);
        imageops::replace(&mut frame, &page, 0, 0);
        let mut fitted = Cursor::new(Vec::new());
        DynamicImage::from(frame).write_to(&mut fitted, ImageFormat::Png)?;
        (capture.screenshot, drawn_width) = (BASE64_STANDARD.encode(fitted.into_inner()).into(), page.width());
    }
    let scale = f64::from(drawn_width) / f64::from(capture.width.max(1));
    let scaled = |pixels: i32| (f64::from(pixels) * scale).round() as i32;
    for text in &mut capture.in_view {
        let Rect(left, top, width, height) = text.rect;
        text.rect = Rect(scaled(left), scaled(top), scaled(width), scaled(height));
    }
    Ok(scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_of_another_shape_is_shrunk_whole_with_its_text_boxes() {
        let mut png = Cursor::new(Vec::new());
        DynamicImage::new_rgb8(200, 640).write_to(&mut png, ImageFormat::Png).unwrap();
        let mut capture = Capture {
            url: String::new(),
            screenshot: BASE64_STANDARD.encode(png.into_inner()).into(),
            tree: String::new(),
            in_view: vec![TextBox { text: "Low".to_owned(), rect: Rect(20, 600, 100, 40) }],
            width: 200,
            elements: Vec::new(),
        };
        fit(&mut capture, Viewport { width: 400, height: 320 }).unwrap();
        let frame =
            image::load_from_memory(&BASE64_STANDARD.decode(&*capture.screenshot).unwrap()).unwrap().into_rgb8();
        assert_eq!((frame.dimensions(), frame[(99, 319)], frame[(100, 0)]), ((400, 320), Rgb([0; 3]), MARGIN_COLOUR));
        assert_eq!(capture.in_view[0].rect, Rect(10, 300, 50, 20));
    }
}
