//! Pages that have broken other harnesses, in a real browser. The apps have few of these traps, so they are built here.

mod isolation;

use std::os::unix::fs::PermissionsExt;

use axum::response::Html;
use base64::prelude::*;

use super::{BrowserPool, Capture, Launch, Lease};
use crate::action::{Action, Point, Target, Viewport};

const RED: [u8; 3] = [255, 0, 0];
const NEXT_PAGE: &str = "<body style='background: red'>Arrived";

fn installed() -> std::path::PathBuf {
    Launch::find(&Default::default()).unwrap().program
}

fn pool_of(program: std::path::PathBuf) -> BrowserPool {
    BrowserPool::new(Launch { program, headful: false, browsers: 1, has_spare_cores: true, is_named: true })
}

impl Lease {
    async fn open(body: &str) -> Self {
        Self::open_with(installed(), Viewport::default(), body).await
    }

    async fn open_with(program: std::path::PathBuf, viewport: Viewport, body: &str) -> Self {
        let page = Html(format!("<!doctype html><title>Trap</title><body>{body}"));
        let slow = async || {
            tokio::time::sleep(std::time::Duration::from_millis(200)).await;
            Html(NEXT_PAGE)
        };
        let router = axum::Router::new().route("/", axum::routing::get(page)).fallback(slow);
        pool_of(program).open(viewport, "http://127.0.0.1:4000", router).await.unwrap()
    }

    async fn look(&mut self) -> Capture {
        self.capture(true).await.unwrap()
    }

    async fn click(&mut self, target: Target) -> Capture {
        self.perform(&Action::click(target)).await.unwrap();
        self.look().await
    }

    /// Clicks the element with the last id before `text` in the tree.
    async fn click_on(&mut self, text: &str) -> Capture {
        let tree = self.look().await.tree;
        let id = tree.split_once(text).and_then(|(before, _)| before.rsplit_once('[')?.1.split_once(']'));
        self.click(Target::Id(id.unwrap_or_else(|| panic!("{text} has no id in\n{tree}")).0.to_owned())).await
    }
}

/// A program that runs a line of shell and then the browser.
fn browser_after(line: &str) -> (std::path::PathBuf, tempfile::TempDir) {
    let (browser, folder) = (installed(), tempfile::tempdir().unwrap());
    let program = folder.path().join(browser.file_name().unwrap());
    std::fs::write(&program, format!("#!/bin/sh\n{line}\nexec '{}' \"$@\"\n", browser.display())).unwrap();
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    (program, folder)
}

fn pixels(capture: &Capture) -> image::RgbImage {
    image::load_from_memory(&BASE64_STANDARD.decode(&*capture.screenshot).unwrap()).unwrap().to_rgb8()
}

/// The middle of what is red in the screenshot, found as a model would: from the pixels alone.
fn red_spot(capture: &Capture) -> Option<Target> {
    let image = pixels(capture);
    let red: Vec<_> = image.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == RED).collect();
    let (first, last) = (red.first()?, red.last()?);
    Some(Target::Point(Point { x: f64::from(first.0 + last.0) / 2.0, y: f64::from(first.1 + last.1) / 2.0 }))
}

#[tokio::test]
async fn an_open_list_is_in_the_screenshot_and_a_click_there_chooses_the_option() {
    let options = "<option>Home<option style='background: red'>Work<option>Gym";
    let mut page = Lease::open(&format!("<select aria-label=List>{options}</select>")).await;
    assert_eq!(red_spot(&page.look().await), None);
    let open = page.click_on("combobox").await;
    let chosen = page.click(red_spot(&open).expect("the options are not in the screenshot")).await;
    assert!(chosen.tree.contains("combobox 'List' value='Work'"), "{}", chosen.tree);
}

#[tokio::test]
async fn dialogs_are_accepted_and_their_text_is_reported() {
    let script = "alert('Saved'); document.body.append([confirm('Sure?'), prompt('Name?') !== null])";
    let mut page = Lease::open(&format!("<button onclick=\"{script}\">Go</button>")).await;
    assert!(page.click_on("'Go'").await.tree.contains("true,true"));
    let expected = ["Saved", "Sure?", "Name?"].map(|text| format!("a dialog said {text:?} and was accepted"));
    assert_eq!(page.take_notices(), expected);
}

#[tokio::test]
async fn a_page_that_keeps_dropping_frames_is_still_observed() {
    let churn = "setInterval(() => { holder.innerHTML = '<iframe src=/next></iframe><iframe srcdoc=x></iframe>' }, 30)";
    let mut page = Lease::open(&format!("Steady<div id=holder></div><script>onload = () => {churn}</script>")).await;
    for _ in 0..3 {
        assert!(page.look().await.tree.contains("Steady"));
    }
}

#[tokio::test]
async fn a_page_that_navigates_while_it_is_observed_is_captured_whole() {
    // The timer is too long for settling to wait for, so the page navigates in the middle of a capture.
    let mut page = Lease::open("Leaving<script>setTimeout(() => { location = '/next' }, 600)</script>").await;
    loop {
        let capture = page.look().await;
        let arrived = capture.url.ends_with("/next");
        assert_eq!((capture.tree.contains("Arrived"), red_spot(&capture).is_some()), (arrived, arrived));
        if arrived {
            break;
        }
    }
}

#[tokio::test]
async fn an_element_with_a_click_handler_and_no_role_gets_an_id() {
    let body = "<h1>Sizes</h1><div onclick=\"this.append(' chosen')\">Small</div><p><span id=large>Large</span></p>
        <script>large.addEventListener('click', () => large.append(' chosen'))</script>";
    let mut page = Lease::open(body).await;
    assert_eq!(page.click_on("Small").await.tree.matches("chosen").count(), 1);
    assert_eq!(page.click_on("Large").await.tree.matches("chosen").count(), 2);
}

#[tokio::test]
async fn the_screenshot_after_a_click_shows_the_settled_destination() {
    let spinner = "<style>@keyframes spin { to { rotate: 1turn } }</style><p style='animation: spin 1s infinite'>…</p>";
    for control in
        ["<a href=/next>Go</a>", "<button onclick=\"setTimeout(() => { location = '/next' }, 150)\">Go</button>"]
    {
        let arrived = Lease::open(&format!("{control}{spinner}")).await.click_on("'Go'").await;
        assert!(arrived.tree.contains("Arrived"));
        assert_eq!(pixels(&arrived).get_pixel(640, 360).0, RED);
    }
}

#[tokio::test]
async fn a_page_that_never_rests_is_captured_and_flagged() {
    let mut page = Lease::open("Busy<script>(function again() { setTimeout(again, 50) })()</script>").await;
    assert!(page.look().await.tree.contains("Busy"));
    assert_eq!(page.take_notices(), ["the page was still busy when it was captured"]);
}

#[tokio::test]
async fn a_click_at_a_position_in_the_screenshot_hits_at_any_device_scale() {
    let style = "position: fixed; right: 90px; bottom: 70px; width: 8px; height: 8px; background: red";
    let body = format!("<div style='{style}' onclick=\"document.body.append('Hit')\"></div>");
    for (scale, viewport) in [(1, "1920x1080"), (2, "1280x720")] {
        let (scaled, _folder) = browser_after(&format!("set -- --force-device-scale-factor={scale} \"$@\""));
        let viewport: Viewport = viewport.parse().unwrap();
        let mut page = Lease::open_with(scaled, viewport, &body).await;
        let before = page.look().await;
        assert_eq!(pixels(&before).dimensions(), (viewport.width, viewport.height));
        assert!(page.click(red_spot(&before).unwrap()).await.tree.contains("Hit"), "at scale {scale}");
    }
}

#[tokio::test]
async fn a_browser_that_dies_as_it_starts_is_started_again() {
    let (program, _folder) = browser_after(r#"mkdir "$0.died" 2>/dev/null && kill -KILL $$"#);
    let mut page = Lease::open_with(program.clone(), Viewport::default(), "Alive").await;
    assert!(page.look().await.tree.contains("Alive"));
    assert!(program.with_added_extension("died").exists());
}
