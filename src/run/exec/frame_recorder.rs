//! Takes the screenshots of an `exec:` episode. They are only for people, since we cannot know what the program read.

use std::io::Cursor;

use base64::prelude::*;
use image::{DynamicImage, ImageFormat, ImageReader, Rgb, RgbImage, imageops};

use crate::action::{Rect, Screenshot, Viewport};
use crate::browser::{self, Capture, ExternalBrowser};
use crate::env::ActorContext;

const MARGIN_COLOUR: Rgb<u8> = Rgb([128; 3]);

/// Captures the program's browser into the log.
pub(super) struct FrameRecorder<'a> {
    pub browser: ExternalBrowser,
    pub context: &'a ActorContext,
    pub origin: &'a str,
    pub viewport: Viewport,
    pub last: Option<Screenshot>,
}

impl FrameRecorder<'_> {
    /// Logs the program's page if it has changed.
    pub async fn capture(&mut self) -> Result<(), browser::Error> {
        let Some(mut capture) = self.browser.look().await? else { return Ok(()) };
        if self.last.replace(capture.screenshot.clone()).is_none_or(|last| last != capture.screenshot) {
            fit(&mut capture, self.viewport).map_err(|error| browser::Error::Refused(error.to_string()))?;
            self.context.record_view(&mut capture, self.origin, false, false);
        }
        Ok(())
    }
}

/// A program may size its pages as it likes, but every frame of a run has the run's viewport.
fn fit(capture: &mut Capture, Viewport { width, height }: Viewport) -> anyhow::Result<()> {
    let png = BASE64_STANDARD.decode(&*capture.screenshot)?;
    let reader = || ImageReader::with_format(Cursor::new(&png), ImageFormat::Png);
    let size = reader().into_dimensions()?;
    if size == (width, height) {
        return Ok(());
    }
    let page = reader().decode()?.thumbnail(width.min(size.0), height.min(size.1)).into_rgb8();
    let mut frame = RgbImage::from_pixel(width, height, MARGIN_COLOUR);
    imageops::replace(&mut frame, &page, 0, 0);
    let mut fitted = Cursor::new(Vec::new());
    DynamicImage::from(frame).write_to(&mut fitted, ImageFormat::Png)?;
    capture.screenshot = BASE64_STANDARD.encode(fitted.into_inner()).into();

    let scale = |pixels: i32| (f64::from(pixels) * f64::from(page.width()) / f64::from(size.0)).round() as i32;
    for text in &mut capture.in_view {
        let Rect(left, top, width, height) = text.rect;
        text.rect = Rect(scale(left), scale(top), scale(width), scale(height));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::TextBox;

    #[test]
    fn a_page_of_another_shape_is_shrunk_whole_with_its_text_boxes() {
        let mut png = Cursor::new(Vec::new());
        DynamicImage::new_rgb8(200, 640).write_to(&mut png, ImageFormat::Png).unwrap();
        let mut capture = Capture {
            url: String::new(),
            screenshot: BASE64_STANDARD.encode(png.into_inner()).into(),
            tree: String::new(),
            in_view: vec![TextBox { text: "Low".to_owned(), rect: Rect(20, 600, 100, 40) }],
            elements: Vec::new(),
        };
        fit(&mut capture, Viewport { width: 400, height: 320 }).unwrap();
        let frame =
            image::load_from_memory(&BASE64_STANDARD.decode(&*capture.screenshot).unwrap()).unwrap().into_rgb8();
        assert_eq!((frame.dimensions(), frame[(99, 319)], frame[(100, 0)]), ((400, 320), Rgb([0; 3]), MARGIN_COLOUR));
        assert_eq!(capture.in_view[0].rect, Rect(10, 300, 50, 20));
    }
}
