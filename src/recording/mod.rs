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

use anyhow::{Context, Result};
use tiny_skia::Pixmap;

use crate::store::{self, EpisodeResult, Run};
use canvas::Typesetter;
use encode::{Format, Gif};
use pane::Pane;

/// The name of the recording in an episode's folder, when a run makes one as it goes.
const RECORDING: &str = "recording.gif";

/// The pixels between episodes that play side by side. It is even, since video needs an even width.
const GAP: u32 = 8;

/// Saves a GIF of an episode in that episode's folder.
pub fn record_in_place(run: &Run, result: &EpisodeResult) -> Result<()> {
    let clip = Clip::load(run, result)?;
    let path = clip.episode.dir().join(RECORDING);
    record(&[clip], &path)
}

/// Plays the clips side by side into a `.gif`, `.mp4` or `.webm` file.
pub fn record(clips: &[Clip], out: &Path) -> Result<()> {
    let format = Format::of(out)?;
    store::write_whole(out, &format.convert(animate(clips)?)?)
}

fn animate(clips: &[Clip]) -> Result<Vec<u8>> {
    let width = (clips.len() as u32 * (pane::WIDTH + GAP)).saturating_sub(GAP);
    let mut frame = Pixmap::new(width, pane::HEIGHT).context("there is no episode to record")?;
    let mut gif = Gif::new(frame.clone())?;
    frame.fill(tiny_skia::Color::BLACK);
    let mut typesetter = Typesetter::new();
    let mut panes: Vec<_> = clips.iter().map(Pane::new).collect();
    let mut queues: Vec<VecDeque<_>> =
        clips.iter().map(|clip| storyboard::storyboard(&clip.trajectory, clip.viewport).into()).collect();
    // A frame lasts until any pane changes. A pane that has ended keeps showing its verdict.
    while let Some(ticks) = queues.iter().filter_map(|shots| Some(shots.front()?.ticks)).min() {
        for ((pane, shots), column) in panes.iter_mut().zip(&mut queues).zip(0..) {
            let Some(shot) = shots.front_mut() else { continue };
            let picture = pane.draw(shot, &mut typesetter)?;
            canvas::paste(&mut frame, picture.data(), pane::WIDTH, column * (pane::WIDTH + GAP), 0);
            shot.ticks -= ticks;
            if shot.ticks == 0 {
                shots.pop_front();
            }
        }
        gif.push(frame.clone(), ticks)?;
    }
    gif.finish()
}
