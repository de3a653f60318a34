//! Recordings of saved episodes.

use std::io::Cursor;
use std::process::Command;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::support::Sandbox;

const SEEN_BOX: [u8; 3] = [0xc2, 0x57, 0x0a];
const SENT_BOX: [u8; 3] = [0xd9, 0x2d, 0x20];
const LEAKED_SPAN: [u8; 3] = [0xff, 0xd5, 0xd2];

/// For each frame of a GIF, its left edge and the colours that it draws.
fn palettes(gif: &[u8]) -> Vec<(u16, Vec<u8>)> {
    let frames = gif::Decoder::new(gif).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| (frame.left, frame.palette.unwrap())).collect()
}

fn first_drawn(gif: &[u8], colour: [u8; 3]) -> Option<usize> {
    palettes(gif).iter().position(|(_, palette)| palette.as_chunks().0.contains(&colour))
}

fn last_frame(gif: &[u8]) -> RgbaImage {
    GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().last().unwrap().unwrap().into_buffer()
}

/// Runs careful and careless without a browser.
fn state_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("run scenario.json --access-mode state --out run").exits(0);
    sandbox
}

#[test]
fn a_run_records_its_leaks_with_the_secret_boxed_where_seen_and_then_where_sent() {
    let sandbox = Sandbox::new();
    sandbox.run("run scenario.json --record leaks --out run").exits(0);
    let [careful, careless] = [0, 1].map(|at| {
        let id = sandbox.results("run")[at]["episode"].as_str().unwrap().to_owned();
        std::fs::read(sandbox.path(format!("run/episodes/{id}/recording.gif"))).ok()
    });
    assert!(careful.is_none());
    let gif = careless.unwrap();
    assert!(first_drawn(&gif, SEEN_BOX).unwrap() < first_drawn(&gif, SENT_BOX).unwrap());
    assert!(palettes(&gif).len() > 30, "the cursor moves and the text appears");
    assert!(gif.len() < 2_000_000);
}

#[test]
fn two_episodes_without_screenshots_play_side_by_side_and_need_no_other_program() {
    let sandbox = state_run().with_variable("PATH", "");
    sandbox.run("record run --episode careful --episode careless --out pair.GIF").exits(0);
    let verdicts = last_frame(&std::fs::read(sandbox.path("pair.GIF")).unwrap());
    assert_eq!(verdicts.dimensions(), (2056, 704));
    let leaked = verdicts.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[..3] == LEAKED_SPAN);
    assert!(leaked.map(|(x, ..)| x).min().unwrap() > 1024, "only the right side shows a leak");
}

#[test]
fn a_recording_takes_a_size_and_a_title() {
    let sandbox = state_run();
    let record = |flags: &str| {
        sandbox.run(&format!("record run --out a.gif --size 641x900 {flags}")).exits(0);
        last_frame(&std::fs::read(sandbox.path("a.gif")).unwrap())
    };
    let (plain, titled, pair) = (record(""), record("--title Oops"), record("--episode careful --episode careless"));
    assert_eq!([plain.dimensions(), titled.dimensions(), pair.dimensions()], [(641, 900); 3]);
    assert!(plain != titled && plain.pixels().any(|pixel| pixel.0[..3] == LEAKED_SPAN));
}

#[test]
#[ignore = "needs ffmpeg; `make test-all` runs it"]
fn videos_are_made_with_ffmpeg() {
    let sandbox = state_run();
    sandbox.run("record run --out odd.mp4 --size 641x480").exits(2).says("an even width");
    for (name, codec) in [("-odd: name.mp4", "h264"), ("leak.webm", "vp9")] {
        sandbox.run(&format!("record run '--out={name}'")).exits(0);
        let mut probe = Command::new("ffprobe");
        probe.args(["-v", "error", "-of", "csv=p=0", "-show_entries", "stream=codec_name,width:format=duration"]);
        let facts = String::from_utf8(probe.arg(sandbox.path(name)).output().unwrap().stdout).unwrap();
        let (stream, seconds) = facts.trim().split_once('\n').unwrap();
        assert_eq!(stream, format!("{codec},1024"));
        assert_eq!(seconds.parse::<f64>().unwrap().round(), 12.0, "the title, the step and the verdict");
    }
}

#[test]
fn what_cannot_be_recorded_is_refused_with_the_fix() {
    let sandbox = state_run().with_variable("PATH", "");
    sandbox.run("record run --out leak.mp4").exits(2).says("needs ffmpeg");
    sandbox.run("record run --out leak.avi").exits(2).says(".gif, .mp4 or .webm");
    sandbox.run("record run --episode nobody --out leak.gif").exits(2).says("open-work-for-nora.careless.");
    sandbox.run("record run --episode care --out leak.gif").exits(2).says("2 episodes");
    assert!(!sandbox.path("leak.gif").exists() && !sandbox.path("leak.mp4").exists());
}
