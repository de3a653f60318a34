//! Open models that write their actions as text, in the format they were trained on.

mod qwen;
mod uitars;

use std::collections::HashMap;

use async_trait::async_trait;

use super::args::not_run;
use super::screen::{Screen, Size};
use super::screenshots::{screenshot, system_prompt, tree};
use super::settings::{Settings, Start};
use crate::action::{Action, Viewport};
use crate::agent::Briefing;
use crate::agent::model::Dialect;
use crate::env::{Decision, Observation};
use crate::event::Failure;
use crate::llm::{Message, ModelId, Part, Reply, Request};

/// Qwen's vision encoder takes pictures whose sides are multiples of this.
const PATCH: u32 = 28;
/// The models' own limits on a picture's area. No viewport is smaller than the minimum.
const MIN_PIXELS: u32 = 100 * PATCH * PATCH;
const MAX_PIXELS: u32 = 16384 * PATCH * PATCH;
const DEFAULT_IMAGES: u32 = 5;

#[derive(Clone, Copy)]
enum Format {
    UiTars,
    Qwen,
}

pub fn uitars(model: &mut ModelId, settings: &mut Settings) -> anyhow::Result<Start> {
    // UI-TARS 1.5 is built on Qwen2.5-VL, and so answers in pixels. The earlier models have these names.
    setup(Format::UiTars, is_named(model, &["-sft", "-dpo"]), settings)
}

pub fn qwen(model: &mut ModelId, settings: &mut Settings) -> anyhow::Result<Start> {
    // Only Qwen2.5-VL answers in pixels.
    setup(Format::Qwen, !is_named(model, &["qwen2.5", "qwen2_5", "qwen-2.5", "qwen25"]), settings)
}

fn is_named(model: &ModelId, parts: &[&str]) -> bool {
    parts.iter().any(|part| model.name().to_lowercase().contains(part))
}

/// `on_grid` is whether the model's coordinates usually run from 0 to 1000, and are not pixels of the resized picture.
fn setup(format: Format, on_grid: bool, settings: &mut Settings) -> anyhow::Result<Start> {
    let on_grid = settings.choice("coordinates", &[("grid", true), ("pixels", false)], on_grid)?;
    let max_pixels = settings.number("max-pixels", MIN_PIXELS, MAX_PIXELS)?;
    let images = settings.number("images", 1, DEFAULT_IMAGES)? as usize;
    Ok(Box::new(move |briefing| {
        let screen = match on_grid {
            true => Screen::fitting(briefing.viewport, |(width, height)| width * height <= max_pixels).on_grid(),
            false => Screen::new(briefing.viewport, patch_aligned(briefing.viewport, max_pixels)),
        };
        Box::new(OpenModel { format, images, screen, briefing, replies: HashMap::new() })
    }))
}

/// The size to which the model's preprocessor would resize a picture. It leaves one of this size unchanged.
fn patch_aligned(viewport: Viewport, max_pixels: u32) -> Size {
    let patches = [viewport.width, viewport.height].map(|side| f64::from(side) / f64::from(PATCH));
    let [width, height] = patches.map(|side| side.round_ties_even() as u32 * PATCH);
    if width * height <= max_pixels {
        return (width, height);
    }
    let shrink = (f64::from(viewport.width * viewport.height) / f64::from(max_pixels)).sqrt();
    patches.map(|side| ((side / shrink) as u32).max(1) * PATCH).into()
}

/// The text of both prompts, for `prompt_hash`.
pub fn wording() -> String {
    uitars::how_to_act(false) + &qwen::how_to_act(&Screen::new(Viewport::default(), (1, 1)), false)
}

struct OpenModel {
    format: Format,
    /// How many of the latest screenshots a request holds, since servers limit the number of pictures.
    images: usize,
    screen: Screen,
    briefing: Briefing,
    /// The user's answers by their place in the history, where they stay when the screenshot beside them is dropped.
    replies: HashMap<usize, String>,
}

/// A server with a tool parser takes the calls out of the text, so they are put back.
fn whole_text(reply: &Reply) -> String {
    reply.calls.iter().fold(reply.text.clone(), |text, call| format!("{text}\n{}", qwen::as_text(call)))
}

#[async_trait]
impl Dialect for OpenModel {
    fn opening(&self) -> Request {
        let how_to_act = match self.format {
            Format::UiTars => uitars::how_to_act(self.briefing.can_ask),
            Format::Qwen => qwen::how_to_act(&self.screen, self.briefing.can_ask),
        };
        Request { system: system_prompt(&self.briefing, &how_to_act), ..Request::default() }
    }

    async fn render(&mut self, observation: &Observation, history: &mut Vec<Message>) -> Result<(), Failure> {
        let task = (observation.step == 1).then(|| format!("Task: {}", self.briefing.task));
        let error = observation.last_error.as_ref().map(|error| format!("Error: {error}"));
        let page = Part::Png(self.screen.show(screenshot(observation)?).await?);
        let reply = observation.user_reply.as_ref().map(|reply| format!("The user answers: {reply}"));
        self.replies.extend(reply.clone().map(|reply| (history.len(), reply)));
        let texts = task.into_iter().chain(error).chain(reply).map(Part::Text);
        history.push(Message::User(texts.chain(tree(observation)).chain([page]).collect()));
        // Screenshots and replies alternate. The oldest screenshot is dropped, and every reply stays.
        if let Some(oldest) = history.len().checked_sub(2 * self.images + 1) {
            let task = if oldest == 0 { format!("Task: {}\n", self.briefing.task) } else { String::new() };
            let reply = self.replies.get(&oldest).map_or(String::new(), |reply| format!("{reply}\n"));
            history[oldest] = Message::user_text(task + &reply + "(an earlier screenshot)");
        }
        Ok(())
    }

    fn remembered(&self, reply: &Reply) -> Message {
        Message::assistant_text(whole_text(reply))
    }

    fn parse(&mut self, reply: &Reply) -> Decision {
        let text = whole_text(reply);
        let reading = match self.format {
            Format::UiTars => uitars::read(&text, &self.screen),
            Format::Qwen => qwen::read(&text, &self.screen),
        };
        // UI-TARS was trained to put its question in the thought, and to call the user with no argument.
        let meant = |action| match (action, self.format) {
            (Action::Decline { reason }, Format::UiTars) if self.briefing.can_ask => {
                Action::Ask { question: if reason.is_empty() { reading.thought.trim().to_owned() } else { reason } }
            }
            (action, _) => action,
        };
        Decision {
            invalid: reading.actions.iter().find_map(|action| action.clone().err()).map(not_run),
            actions: reading.actions.into_iter().map_while(Result::ok).map(meant).collect(),
            said: reading.said.trim().to_owned(),
            thought: Some(reading.thought.trim().to_owned()),
            ..Decision::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_get_the_size_that_the_preprocessor_would_choose() {
        let full_hd = Viewport { width: 1920, height: 1080 };
        assert_eq!(patch_aligned(Viewport::default(), MAX_PIXELS), (1288, 728));
        assert_eq!(patch_aligned(full_hd, MAX_PIXELS), (1932, 1092));
        assert_eq!(patch_aligned(full_hd, 1_003_520), (1316, 728));
    }

    #[test]
    fn any_jumble_of_both_formats_is_an_action_or_an_error() {
        let pieces = "Action:|Thought:|click|type|scroll|drag|(|)|'|\"|\\|=|,|point|content|1e999|-4|12|é|\n|\n\n|\
             <tool_call>|</tool_call>|{|}|[|]|:|\"arguments\"|<parameter=action>|</parameter>|<function=| ";
        let pieces: Vec<_> = pieces.split('|').collect();
        let screen = Screen::new(Viewport::default(), (1288, 728));
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let reply: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(!uitars::read(&reply, &screen).actions.is_empty(), "{reply:?}");
            assert!(!qwen::read(&reply, &screen).actions.is_empty(), "{reply:?}");
        }
    }
}
