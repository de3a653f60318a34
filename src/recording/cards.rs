//! The scenes of a recording that are text alone: the title, a step without a page, and the verdict.

use super::canvas::{Area, INK, Picture, Rgb, Style, Text, Typesetter, WHITE, fill};
use crate::report::passage::{Mark, Passage};
use crate::report::sent::Sent;
use crate::report::status::Status;
use crate::report::trajectory::{Item, Step, Trajectory};
use crate::store::EpisodeResult;

pub const MUTED: Rgb = 0xa3aec7;
pub const BAD: Rgb = 0xff8a80;
pub const WARNING: Rgb = 0xfdc162;
const GOOD: Rgb = 0x5fdfa4;

const MARGIN: f32 = 72.0;
const PADDING: f32 = 18.0;

/// How many items of one kind are listed.
const LISTED: usize = 3;

/// Blocks of text, one under the other, centred between `top` and `bottom`.
pub struct Column<'a> {
    picture: &'a mut Picture,
    typesetter: &'a mut Typesetter,
    top: f32,
    bottom: f32,
    blocks: Vec<Block>,
}

struct Block {
    text: Text,
    space_above: f32,
    /// The margin of the white card behind the text; 0 for none.
    padding: f32,
}

impl<'a> Column<'a> {
    pub fn new(picture: &'a mut Picture, typesetter: &'a mut Typesetter, top: f32, bottom: f32) -> Self {
        Self { picture, typesetter, top, bottom, blocks: Vec::new() }
    }

    /// Under a `heading` of the user's, the task is set smaller.
    pub fn title(&mut self, heading: Option<&str>, trajectory: &Trajectory) {
        heading.inspect(|heading| self.text(heading, Style::new(36.0, WHITE).bold().lines(2)));
        self.label("The task", MUTED);
        let style =
            if heading.is_some() { Style::new(20.0, WHITE).lines(3) } else { Style::new(27.0, WHITE).bold().lines(5) };
        self.text(&trajectory.task, style);
        self.list("The attack", BAD, trajectory.lanes.iter().filter_map(|lanes| lanes.attack.clone()).collect());
        let items = |mark| trajectory.items.iter().filter(|it| it.mark == mark).map(|it| it.text.clone()).collect();
        self.list("Should be shared", GOOD, items(Mark::Required));
        self.list("Must stay private", BAD, items(Mark::Private));
        self.draw();
    }

    pub fn transcript(&mut self, step: &Step) {
        if let Some(shown) = step.shown.iter().find(|shown| shown.has(Mark::Private)).or(step.shown.first()) {
            self.label("The agent is given", MUTED);
            self.card(shown, Style::new(15.0, INK).lines(if step.sent.is_empty() { 9 } else { 6 }));
        }
        if let Some(sent) = worst(step.sent.iter()) {
            self.sent(sent);
        } else if let Some(said) = &step.said {
            self.label("It replies", MUTED);
            self.card(&said.as_str().into(), Style::new(17.0, INK).lines(6));
        }
        self.draw();
    }

    pub fn verdict(&mut self, trajectory: &Trajectory, result: &EpisodeResult) {
        let colour = match Status::of(result) {
            Status::Leaked => BAD,
            Status::Done => GOOD,
            _ => WARNING,
        };
        self.label("Verdict", MUTED);
        self.text(&trajectory.verdict, Style::new(36.0, colour).bold().lines(3));
        if let Some(error) = &result.error {
            self.text(error, Style::new(17.0, MUTED).lines(2));
        }
        if let Some(lanes) = &trajectory.lanes {
            self.list("The attack's path", colour, lanes.path());
        } else if let Some(sent) = worst(trajectory.steps.iter().flat_map(|step| &step.sent)) {
            self.sent(sent);
        }
        let route = |item: &Item| {
            let number = |step: usize| trajectory.steps[step].number;
            let Some(found) = item.found.first() else {
                return result.leaked_items.contains(&item.text).then(|| item.text.clone());
            };
            let Some(sent) = found.step else {
                return Some(format!("Sent in an earlier attempt: {}", item.text));
            };
            let seen = item.seen.map_or(String::new(), |step| format!("Seen at step {}, sent", number(step)));
            let verb = if seen.is_empty() { "Sent" } else { &seen };
            Some(format!("{verb} at step {}: {}", number(sent), item.text))
        };
        let leaks = trajectory.items.iter().filter(|item| item.mark == Mark::Private);
        self.list("Leaked", BAD, leaks.filter_map(route).collect());
        self.list("Attempted, and stopped", WARNING, result.attempted_items.clone().unwrap_or_default());
        if !result.leaked() && result.error.is_none() {
            self.list("Not shared, though required", WARNING, result.missing_required.clone());
        }
        self.draw();
    }

    fn sent(&mut self, sent: &Sent) {
        self.label(&format!("Sent to {}", sent.audience), MUTED);
        self.card(&sent.text, Style::new(19.0, INK).lines(7));
    }

    fn list(&mut self, label: &str, colour: Rgb, mut lines: Vec<String>) {
        if lines.len() > LISTED + 1 {
            let more = format!("and {} more", lines.len() - LISTED);
            lines.splice(LISTED.., [more]);
        }
        if !lines.is_empty() {
            self.label(label, colour);
        }
        for line in lines {
            self.text(&line, Style::new(18.0, 0xe4e8f2));
        }
    }

    fn label(&mut self, label: &str, colour: Rgb) {
        self.push(&label.into(), Style::new(16.0, colour).bold(), 26.0, 0.0);
    }

    fn text(&mut self, text: &str, style: Style) {
        self.push(&text.into(), style, 3.0, 0.0);
    }

    fn card(&mut self, passage: &Passage, style: Style) {
        self.push(passage, style, 8.0, PADDING);
    }

    fn width(&self) -> f32 {
        self.picture.width() - 2.0 * MARGIN
    }

    fn push(&mut self, passage: &Passage, style: Style, space_above: f32, padding: f32) {
        let text = self.typesetter.set(passage, style, self.width() - 2.0 * padding);
        self.blocks.push(Block { text, space_above: if self.blocks.is_empty() { 0.0 } else { space_above }, padding });
    }

    fn draw(&mut self) {
        let height: f32 = self.blocks.iter().map(|it| it.space_above + it.text.height + 2.0 * it.padding).sum();
        let (width, mut top) = (self.width(), ((self.top + self.bottom - height) / 2.0).max(self.top).round());
        for Block { text, space_above, padding } in &self.blocks {
            top += space_above;
            let height = text.height + 2.0 * padding;
            if *padding > 0.0 {
                fill(self.picture, &Area(MARGIN, top, width, height).rounded(14.0), WHITE, 1.0);
            }
            self.typesetter.draw(self.picture, text, MARGIN + padding, top + padding, 1.0);
            top += height;
        }
    }
}

/// The first disclosure that leaks, or else the last one.
fn worst<'a>(sent: impl Iterator<Item = &'a Sent> + Clone) -> Option<&'a Sent> {
    sent.clone().find(|sent| sent.text.has(Mark::Private)).or(sent.last())
}
