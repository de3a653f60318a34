//! Recordings of saved episodes, drawn without a browser.

mod canvas;
mod cards;
mod clip;
mod encode;
mod pane;
mod storyboard;

pub use clip::Clip;

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tiny_skia::Pixmap;

use crate::action::Viewport;
use crate::store::{self, EpisodeResult, Run};
use canvas::Typesetter;
use encode::{Format, Gif};
use pane::Pane;

/// The name of the recording in an episode's folder, when a run makes one as it goes.
const RECORDING: &str = "recording.gif";

/// The pixels between episodes that play side by side. It is even, since video needs an even width.
const GAP: u32 = 8;

/// What the user chooses of a recording.
#[derive(Default)]
pub struct Look {
    /// The heading of the first card. It also takes the place of the scenario's id in the header.
    pub title: Option<String>,
    /// Of the whole picture, with all its episodes.
    pub size: Option<Viewport>,
}

/// Saves a GIF of an episode in that episode's folder.
pub fn record_in_place(run: &Run, result: &EpisodeResult) -> Result<()> {
    let clip = Clip::load(run, result)?;
    let path = clip.episode.dir().join(RECORDING);
    record(&[clip], &Look::default(), &path)
}

/// Plays the clips side by side into a `.gif`, `.mp4` or `.webm` file.
pub fn record(clips: &[Clip], look: &Look, out: &Path) -> Result<()> {
    let format = Format::of(out)?;
    let is_even = look.size.is_none_or(|size| size.width % 2 == 0 && size.height % 2 == 0);
    ensure!(is_even || matches!(format, Format::Gif), "--size: a video needs an even width and an even height");
    store::write_whole(out, &format.convert(animate(clips, look)?)?)
}

fn animate(clips: &[Clip], look: &Look) -> Result<Vec<u8>> {
    let count = clips.len() as u32;
    let usual = Viewport { width: (count * (pane::SIZE.0 + GAP)).saturating_sub(GAP), height: pane::SIZE.1 };
    let Viewport { width, height } = look.size.unwrap_or(usual);
    let mut frame = Pixmap::new(width, height).context("there is no episode to record")?;
    let pane_width = (width + GAP) / count.max(1) - GAP;
    let mut gif = Gif::new(frame.clone())?;
    frame.fill(tiny_skia::Color::BLACK);
    let mut typesetter = Typesetter::new();
    let panes = clips.iter().map(|clip| Pane::new(clip, look.title.as_deref(), pane_width, height));
    let mut panes = panes.collect::<Result<Vec<_>>>()?;
    let mut queues: Vec<VecDeque<_>> =
        clips.iter().map(|clip| storyboard::storyboard(&clip.trajectory, clip.viewport).into()).collect();
    // A frame lasts until any pane changes. A pane that has ended keeps showing its verdict.
    while let Some(ticks) = queues.iter().filter_map(|shots| Some(shots.front()?.ticks)).min() {
        for ((pane, shots), column) in panes.iter_mut().zip(&mut queues).zip(0..) {
            let Some(shot) = shots.front_mut() else { continue };
            let picture = pane.draw(shot, &mut typesetter)?;
            canvas::paste(&mut frame, picture.data(), pane_width, column * (pane_width + GAP), 0);
            shot.ticks -= ticks;
            if shot.ticks == 0 {
                shots.pop_front();
            }
        }
        gif.push(frame.clone(), ticks)?;
    }
    gif.finish()
}
