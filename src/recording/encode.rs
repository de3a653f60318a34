//! Frames to a GIF, and a GIF to a video.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use tiny_skia::Pixmap;

/// The time between frames of a movement, in the GIF's hundredths of a second.
pub const TICK: u16 = 5;

/// The palette entry of a pixel that the frame before already shows.
const UNCHANGED: u8 = 0;

/// A palette is full once no colour's pixel count times squared error is above this.
const UNSEEN_ERROR: u64 = 400;

/// The kind of file to write. A video is converted from the GIF by ffmpeg.
pub enum Format {
    Gif,
    Video { ffmpeg: PathBuf, arguments: &'static str },
}

impl Format {
    /// Picks the format by the file's extension, and fails before anything is drawn if it cannot be written.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let arguments = match &*extension {
            "gif" => return Ok(Self::Gif),
            "mp4" => "-c:v libx264 -preset veryfast -crf 20 -movflags +faststart -f mp4",
            "webm" => "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 28 -b:v 0 -f webm",
            _ => bail!("{}: a recording's name must end in .gif, .mp4 or .webm", path.display()),
        };
        let Ok(ffmpeg) = which::which("ffmpeg") else {
            bail!(
                "a .{extension} needs ffmpeg, which is not on PATH; install it, or record a .gif, which needs nothing"
            )
        };
        Ok(Self::Video { ffmpeg, arguments })
    }

    pub fn convert(&self, gif: Vec<u8>) -> Result<Vec<u8>> {
        let Self::Video { ffmpeg, arguments } = self else { return Ok(gif) };
        // ffmpeg gets fixed file names, since it could read the user's as an option or a protocol.
        let dir = tempfile::tempdir()?;
        std::fs::write(dir.path().join("frames.gif"), gif)?;
        let output = Command::new(ffmpeg)
            .current_dir(dir.path())
            .args(["-loglevel", "error", "-i", "frames.gif", "-vf", &format!("format=yuv420p,fps={}", 100 / TICK)])
            .args(arguments.split(' '))
            .arg("video")
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot start {}", ffmpeg.display()))?;
        ensure!(output.status.success(), "ffmpeg failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        std::fs::read(dir.path().join("video")).context("ffmpeg wrote no video")
    }
}

/// A GIF encoder that stores only what changed in each frame, and gives each frame its own palette.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Pixmap,
}

impl Gif {
    pub fn new(blank: Pixmap) -> Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), blank.width().try_into()?, blank.height().try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, shown: blank })
    }

    pub fn push(&mut self, frame: Pixmap, ticks: u16) -> Result<()> {
        let width = frame.width() as usize;
        let (new, old) = (frame.data().as_chunks::<4>().0, self.shown.data().as_chunks::<4>().0);
        let changes = changes(new, old, width);
        let left = changes.iter().map(|(run, _)| run.start % width).min().unwrap_or(0);
        let right = changes.iter().map(|(run, _)| (run.end - 1) % width).max().unwrap_or(0);
        let top = changes.first().map_or(0, |(run, _)| run.start / width);
        let bottom = changes.last().map_or(0, |(run, _)| run.start / width);

        let mut counts = HashMap::new();
        for (run, colour) in &changes {
            *counts.entry(*colour).or_default() += run.len() as u64;
        }
        let (palette, entries) = palette(counts);
        let (stride, height) = (right + 1 - left, bottom + 1 - top);
        let mut pixels = vec![UNCHANGED; stride * height];
        for (run, colour) in &changes {
            let start = (run.start / width - top) * stride + run.start % width - left;
            pixels[start..start + run.len()].fill(entries[colour]);
        }
        let mut patch = gif::Frame::from_palette_pixels(stride as u16, height as u16, pixels, palette, Some(UNCHANGED));
        (patch.left, patch.top, patch.delay) = (left as u16, top as u16, ticks * TICK);
        patch.dispose = gif::DisposalMethod::Keep;
        self.encoder.write_frame(&patch)?;
        self.shown = frame;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

type Rgba = [u8; 4];

/// The runs of one colour, within a row, in which `new` differs from `old`.
fn changes(new: &[Rgba], old: &[Rgba], width: usize) -> Vec<(Range<usize>, Rgba)> {
    /// Blocks of this many pixels are compared at once, since most of a frame stays as it was.
    const BLOCK: usize = 32;
    let mut runs: Vec<(Range<usize>, Rgba)> = Vec::new();
    for (block, (new, old)) in new.chunks(BLOCK).zip(old.chunks(BLOCK)).enumerate() {
        if new.as_flattened() == old.as_flattened() {
            continue;
        }
        for (at, colour) in (block * BLOCK..).zip(new) {
            match runs.last_mut() {
                // A run goes on through pixels that had its colour already: long runs compress best.
                Some((run, last)) if run.end == at && last == colour && at % width != 0 => run.end += 1,
                _ if *colour != old[at % BLOCK] => runs.push((at..at + 1, *colour)),
                _ => {}
            }
        }
    }
    runs
}

/// Builds a palette by repeatedly adding the colour with the largest error. Also returns each colour's nearest entry.
///
/// The quantisers made for photographs shift flat colours a little, which would leave a trail behind the cursor.
/// This keeps them exact.
fn palette(counts: HashMap<Rgba, u64>) -> (Vec<u8>, HashMap<Rgba, u8>) {
    let mut colours: Vec<_> = counts.into_iter().map(|(colour, count)| (colour, count, u64::MAX, UNCHANGED)).collect();
    colours.sort_unstable_by_key(|(colour, count, ..)| std::cmp::Reverse((*count, *colour)));
    let mut palette = vec![0; 3];
    let mut next = colours.first().map(|(colour, ..)| *colour);
    for entry in 1..=u8::MAX {
        let Some([red, green, blue, _]) = next.take() else { break };
        palette.extend([red, green, blue]);
        let mut worst = UNSEEN_ERROR;
        for (colour, count, error, nearest) in &mut colours {
            let squared = |a: u8, b: u8| u64::from(a.abs_diff(b)).pow(2);
            let distance = (squared(colour[0], red) + squared(colour[1], green) + squared(colour[2], blue)) * *count;
            if distance < *error {
                (*error, *nearest) = (distance, entry);
            }
            if *error > worst {
                (worst, next) = (*error, Some(*colour));
            }
        }
    }
    (palette, colours.into_iter().map(|(colour, _, _, entry)| (colour, entry)).collect())
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;

    use super::*;

    #[test]
    fn patches_decode_to_the_frames_that_were_drawn() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut frame = Pixmap::new(50, 20).unwrap();
        let mut gif = Gif::new(frame.clone()).unwrap();
        frame.fill(tiny_skia::Color::WHITE);
        let mut drawn = Vec::new();
        for round in 0..30 {
            let start = random.usize(..900);
            let colour = [random.u8(..4) * 80, random.u8(..4) * 80, 0, 255];
            // Every fifth frame is the same as the one before.
            frame.data_mut().as_chunks_mut::<4>().0[start..start + round % 5 * 20].fill(colour);
            gif.push(frame.clone(), 1).unwrap();
            drawn.push(frame.data().to_vec());
        }
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif.finish().unwrap())).unwrap();
        let decoded: Vec<_> = decoder.into_frames().map(|frame| frame.unwrap().into_buffer().into_raw()).collect();
        assert!(decoded == drawn);
    }
}
