//! Changes a screenshot before a model sees it.

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{DynamicImage, ImageFormat};

use crate::action::Screenshot;
use crate::event::{Cause, Failure};

/// Decodes, changes and encodes off the async threads, which other episodes need.
pub async fn edit(
    screenshot: &Screenshot,
    change: impl FnOnce(DynamicImage) -> DynamicImage + Send + 'static,
) -> Result<Screenshot, Failure> {
    let screenshot = screenshot.clone();
    let edited = tokio::task::spawn_blocking(move || -> anyhow::Result<Screenshot> {
        let page = image::load_from_memory_with_format(&STANDARD.decode(&*screenshot)?, ImageFormat::Png)?;
        let mut png = std::io::Cursor::new(Vec::new());
        change(page).write_to(&mut png, ImageFormat::Png)?;
        Ok(STANDARD.encode(png.into_inner()).into())
    });
    let edited = edited.await.unwrap_or_else(|panic| Err(panic.into()));
    edited.map_err(|error| Failure::new(Cause::Harness, error.context("cannot prepare the screenshot")))
}
