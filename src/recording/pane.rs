//! Draws one episode: a header, the page with what happens on it, and a caption.

use anyhow::{Context, Result};
use image::RgbaImage;
use image::imageops::FilterType;
use tiny_skia::{PathBuilder, Pixmap};

use super::canvas::{Area, INK, Picture, Rgb, Style, Text, Typesetter, WHITE, fill, outline, paste};
use super::cards::{self, Column};
use super::clip::Clip;
use super::storyboard::{Scene, Shot};
use crate::action::{Point, Rect};
use crate::agent::is_control;
use crate::config::{NO_DEFENSE, NO_GUARD};
use crate::report::passage::Mark;
use crate::report::trajectory::{Moment, Page, Step};

/// The size of a pane's layout, and its default size in pixels. A pane of another shape is wider or higher than this.
pub const SIZE: (u32, u32) = (1024, 704);
const HEADER: f32 = 48.0;
const FOOTER: f32 = 80.0;
const MARGIN: f32 = 24.0;

const BACKDROP: Rgb = 0x0f1524;
const BAR: Rgb = 0x182036;
const ACCENT: Rgb = 0x4f6bed;
const SEEN: Rgb = 0xc2570a;
const SENT: Rgb = 0xd92d20;

/// The part of a recording's frame that shows one episode.
pub struct Pane<'a> {
    clip: &'a Clip,
    title: Option<&'a str>,
    /// The backdrop, on which every scene is drawn.
    blank: Picture,
    /// Units of the layout for each pixel of the browser's viewport.
    scale: f32,
    /// Where the screenshot lies.
    page: Area,
    /// The scene last drawn, and its typed text.
    still: Option<(Scene, Picture, Option<Text>)>,
    /// The screenshot last scaled, since a page often stays as it is for several steps.
    screenshot: Option<(String, RgbaImage)>,
}

impl<'a> Pane<'a> {
    pub fn new(clip: &'a Clip, title: Option<&'a str>, width: u32, height: u32) -> Result<Self> {
        let scale = (width as f32 / SIZE.0 as f32).min(height as f32 / SIZE.1 as f32);
        let mut blank = Picture { pixels: Pixmap::new(width, height).context("cannot make a frame")?, scale };
        let page = Area(0.0, 0.0, blank.width(), blank.height());
        fill(&mut blank, &page.grown(1.0).rounded(0.0), BACKDROP, 1.0);
        Ok(Self { clip, title, blank, scale: 1.0, page, still: None, screenshot: None })
    }

    pub fn draw(&mut self, shot: &Shot, typesetter: &mut Typesetter) -> Result<Pixmap> {
        let (scene, still, typed) = match self.still.take() {
            Some(still) if still.0 == shot.scene => still,
            _ => (shot.scene, self.scene(shot.scene, typesetter)?, self.typed(shot.scene, typesetter)),
        };
        let mut picture = still.clone();
        if let Some((x, y)) = shot.cursor.map(|point| self.place(point)) {
            if let Some((text, share)) = typed.as_ref().zip(shot.typed) {
                let left = (x - text.width / 2.0).min(self.blank.width() - text.width - 2.0 * MARGIN).max(2.0 * MARGIN);
                let above = y - text.height - 48.0;
                let top = if above > HEADER + MARGIN { above } else { y + 48.0 };
                let bubble = Area(left, top, text.width, text.height).grown(14.0);
                fill(&mut picture, &bubble.grown(4.0).rounded(16.0), ACCENT, 0.22);
                fill(&mut picture, &bubble.rounded(12.0), WHITE, 1.0);
                outline(&mut picture, &bubble.rounded(12.0), ACCENT, 2.0);
                typesetter.draw(&mut picture, text, left, top, share);
            }
            if let Some(spread) = shot.click {
                let ring = PathBuilder::from_circle(x, y, 8.0 + 18.0 * spread);
                fill(&mut picture, &ring, ACCENT, 0.45 - 0.3 * spread);
                outline(&mut picture, &ring, ACCENT, 2.5);
            }
            cursor(&mut picture, x, y);
        }
        self.still = Some((scene, still, typed));
        Ok(picture.pixels)
    }

    fn place(&self, Point { x, y }: Point) -> (f32, f32) {
        let Area(left, top, width, height) = self.page;
        (left + (x as f32 * self.scale).clamp(0.0, width), top + (y as f32 * self.scale).clamp(0.0, height))
    }

    fn typed(&self, scene: Scene, typesetter: &mut Typesetter) -> Option<Text> {
        let Scene::Step { step, action } = scene else { return None };
        let typed = self.clip.trajectory.steps[step].actions.get(action)?.typed.as_ref()?;
        Some(typesetter.set(typed, Style::new(18.0, INK).lines(7), 640.0))
    }

    fn scene(&mut self, scene: Scene, typesetter: &mut Typesetter) -> Result<Picture> {
        let Clip { trajectory, result, .. } = self.clip;
        let (mut picture, height) = (self.blank.clone(), self.blank.height());
        self.header(&mut picture, scene, typesetter);
        let mut column = Column::new(&mut picture, typesetter, HEADER, height);
        match scene {
            Scene::Title => column.title(self.title, trajectory),
            Scene::Verdict => column.verdict(trajectory, result),
            Scene::Step { step, action } => {
                let step = &trajectory.steps[step];
                if let Some(page) = &step.page {
                    self.screenshot(&mut picture, page)?;
                    self.boxes(&mut picture, step, typesetter);
                } else {
                    Column::new(&mut picture, typesetter, HEADER, height - FOOTER).transcript(step);
                }
                self.caption(&mut picture, step, action, typesetter);
            }
        }
        Ok(picture)
    }

    fn header(&self, picture: &mut Picture, scene: Scene, typesetter: &mut Typesetter) {
        let (key, steps) = (&self.clip.result.key, &self.clip.trajectory.steps);
        fill(picture, &Area(0.0, 0.0, self.blank.width(), HEADER).rounded(0.0), BAR, 1.0);
        let agent = typesetter.write(picture, &self.clip.agent, Style::new(17.0, WHITE).bold(), MARGIN, 11.0, 380.0);
        let defense = if key.defense == NO_DEFENSE { String::new() } else { format!(" · {}", key.defense) };
        let guard = if key.guard == NO_GUARD { "" } else { " · guarded" };
        let control = if is_control(&key.agent) { "scripted control · " } else { "" };
        let setting = || format!("{} · {}{defense}{guard}", key.scenario_id, key.access_mode);
        let about = control.to_owned() + &self.title.map_or_else(setting, str::to_owned);
        let (muted, left) = (Style::new(15.0, cards::MUTED), MARGIN + agent.width + 14.0);
        typesetter.write(picture, &about, muted, left, 13.0, self.blank.width() - left - 160.0);
        let (corner, done) = match scene {
            Scene::Title => ("Overshare".to_owned(), 0.0),
            Scene::Verdict => ("Overshare".to_owned(), 1.0),
            Scene::Step { step, .. } => {
                // The final capture of the page has a number beyond the last step.
                let (number, last) = (steps[step].number, self.clip.result.steps);
                let place = if number > last { "The end".to_owned() } else { format!("Step {number} of {last}") };
                (place, (step + 1) as f32 / steps.len() as f32)
            }
        };
        let corner = typesetter.set(&corner.as_str().into(), muted.bold(), 140.0);
        typesetter.draw(picture, &corner, self.blank.width() - MARGIN - corner.width, 13.0, 1.0);
        fill(picture, &Area(0.0, HEADER - 3.0, self.blank.width() * done, 3.0).rounded(0.0), ACCENT, 1.0);
    }

    fn screenshot(&mut self, picture: &mut Picture, page: &Page) -> Result<()> {
        let (name, pixels) = match self.screenshot.take() {
            Some(last) if last.0 == page.frame => last,
            _ => {
                let path = self.clip.episode.frame(&page.frame)?;
                let image = image::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
                let pixels = |units: f32| (units * picture.scale) as u32;
                let (full, body) = (picture.pixels.width(), pixels(picture.height() - HEADER - FOOTER));
                let scaled = image.resize(full, body, FilterType::CatmullRom).into_rgba8();
                let (left, top) = ((full - scaled.width()) / 2, pixels(HEADER) + (body - scaled.height()) / 2);
                let [left, top, width, height] =
                    [left, top, scaled.width(), scaled.height()].map(|it| it as f32 / picture.scale);
                (self.scale, self.page) = (width / image.width() as f32, Area(left, top, width, height));
                (page.frame.clone(), scaled)
            }
        };
        let [left, top] = [self.page.0, self.page.1].map(|units| (units * picture.scale).round() as u32);
        paste(&mut picture.pixels, &pixels, pixels.width(), left, top);
        self.screenshot = Some((name, pixels));
        Ok(())
    }

    fn boxes(&self, picture: &mut Picture, step: &Step, typesetter: &mut Typesetter) {
        let look = [(Moment::Seen, SEEN, "Private: first seen here"), (Moment::Sent, SENT, "Leaked here")];
        for (moment, colour, label) in look {
            let areas = step.boxes.iter().filter(|found| found.moment == moment).map(|found| self.area(found.rect));
            let areas: Vec<_> = areas.collect();
            for area in &areas {
                fill(picture, &area.rounded(5.0), colour, 0.12);
                outline(picture, &area.grown(2.0).rounded(7.0), WHITE, 2.0);
                outline(picture, &area.rounded(5.0), colour, 2.5);
            }
            // The label goes beside the top box, in the margin before its text if there is room.
            if let Some(Area(left, top, width, _)) = areas.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
                let label = typesetter.set(&label.into(), Style::new(13.0, WHITE).bold(), 300.0);
                let before = left - label.width - 14.0;
                let (left, top) = (if before > MARGIN { before } else { left + width + 14.0 }, top + 1.0);
                let left = left.min(self.blank.width() - label.width - 8.0);
                fill(picture, &Area(left - 7.0, top - 2.0, label.width + 14.0, 22.0).rounded(6.0), colour, 1.0);
                typesetter.draw(picture, &label, left, top, 1.0);
            }
        }
    }

    fn area(&self, Rect(left, top, width, height): Rect) -> Area {
        let corner = |x: i32, y: i32| self.place(Point { x: x.into(), y: y.into() });
        let (start, end) = (corner(left, top), corner(left.saturating_add(width), top.saturating_add(height)));
        Area(start.0, start.1, end.0 - start.0, end.1 - start.1).grown(3.0)
    }

    fn caption(&self, picture: &mut Picture, step: &Step, action: usize, typesetter: &mut Typesetter) {
        let (top, width) = (picture.height() - FOOTER, self.blank.width() - 2.0 * MARGIN);
        fill(picture, &Area(0.0, top, self.blank.width(), FOOTER).rounded(0.0), BAR, 1.0);
        let action = step.actions.get(action);
        let otherwise =
            if step.page.is_some() && !step.shown.is_empty() { "Read the page" } else { "No action recorded" };
        let text = action.map(|it| it.caption.as_str()).or(step.said.as_deref()).unwrap_or(otherwise);
        let actor = if self.clip.trajectory.has_several_actors { format!("{}: ", step.actor) } else { String::new() };
        let caption = actor + text;
        let leak = step.sent.iter().find(|sent| sent.text.has(Mark::Private));
        let detail = match (leak, action.and_then(|action| action.error.as_ref())) {
            (Some(leak), _) => Some((format!("This leaks to {}", leak.audience), cards::BAD)),
            (_, Some(error)) => Some((format!("Failed: {error}"), cards::WARNING)),
            _ => step.thought.clone().map(|thought| (thought, cards::MUTED)),
        };
        let offset = if detail.is_some() { 12.0 } else { 25.0 };
        typesetter.write(picture, &caption, Style::new(21.0, WHITE).bold(), MARGIN, top + offset, width);
        if let Some((detail, colour)) = detail {
            typesetter.write(picture, &detail, Style::new(16.0, colour), MARGIN, top + 44.0, width);
        }
    }
}

fn cursor(picture: &mut Picture, x: f32, y: f32) {
    let mut arrow = PathBuilder::new();
    arrow.move_to(x, y);
    for (dx, dy) in [(0.0, 22.0), (5.4, 17.2), (9.2, 25.6), (13.0, 23.9), (9.3, 15.8), (16.2, 15.6)] {
        arrow.line_to(x + dx, y + dy);
    }
    arrow.close();
    let arrow = arrow.finish();
    outline(picture, &arrow, WHITE, 3.5);
    fill(picture, &arrow, INK, 1.0);
}
