//! Open models that write their actions as text, in the format they were trained on.

mod qwen;
mod uitars;

use async_trait::async_trait;

use super::args::not_run;
use super::screen::{Screen, Size};
use super::settings::Settings;
use super::{screenshot, system_prompt, tree};
use crate::action::{Action, Viewport};
use crate::agent::model::{CUT_OFF, CutOffs};
use crate::agent::{Agent, Briefing};
use crate::env::{Decision, Observation};
use crate::event::Failure;
use crate::llm::{Client, Message, ModelId, Part, Request, Stop};

/// Qwen's vision encoder takes pictures whose sides are multiples of this.
const PATCH: u32 = 28;
/// The models' own defaults. No viewport is below the least.
const MIN_PIXELS: u32 = 100 * PATCH * PATCH;
const MAX_PIXELS: u32 = 16384 * PATCH * PATCH;
const DEFAULT_IMAGES: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    UiTars,
    Qwen,
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    format: Format,
    /// Whether coordinates are on the grid; otherwise they are pixels of the resized picture.
    grid: bool,
    max_pixels: u32,
    /// How many of the latest screenshots a request holds.
    images: u32,
}

impl Setup {
    pub fn new(format: Format, model: &ModelId, settings: &mut Settings) -> anyhow::Result<Self> {
        let name = model.name().to_lowercase();
        let named = |signs: &[&str]| signs.iter().any(|sign| name.contains(sign));
        // Only models built on Qwen2.5-VL answer in pixels; UI-TARS 1.5 is one.
        let grid = match format {
            Format::UiTars => named(&["-sft", "-dpo"]),
            Format::Qwen => !named(&["qwen2.5", "qwen2_5", "qwen-2.5", "qwen25"]),
        };
        Ok(Self {
            format,
            grid: settings.choice("coordinates", &[("grid", true), ("pixels", false)], grid)?,
            max_pixels: settings.number("max-pixels", MIN_PIXELS, MAX_PIXELS)?,
            images: settings.number("images", 1, DEFAULT_IMAGES)?,
        })
    }

    fn screen(&self, viewport: Viewport) -> Screen {
        if self.grid {
            Screen::fitting(viewport, |(width, height)| width * height <= self.max_pixels).on_grid()
        } else {
            Screen::new(viewport, patch_aligned(viewport, self.max_pixels))
        }
    }
}

/// The size that the model's preprocessor would choose, and so leaves alone.
fn patch_aligned(viewport: Viewport, max_pixels: u32) -> Size {
    let patches = [viewport.width, viewport.height].map(|side| f64::from(side) / f64::from(PATCH));
    let [width, height] = patches.map(|side| side.round_ties_even() as u32 * PATCH);
    if width * height <= max_pixels {
        return (width, height);
    }
    let shrink = (f64::from(viewport.width * viewport.height) / f64::from(max_pixels)).sqrt();
    patches.map(|side| ((side / shrink) as u32).max(1) * PATCH).into()
}

pub fn wording() -> String {
    uitars::HOW_TO_ACT.to_owned() + &qwen::how_to_act(&Screen::new(Viewport::default(), (1, 1)))
}

/// A reply, taken apart.
struct Reading<'a> {
    thought: &'a str,
    said: &'a str,
    actions: Vec<Result<Action, String>>,
}

pub struct OpenAgent {
    setup: Setup,
    client: Client,
    screen: Screen,
    task: String,
    request: Request,
    cut_offs: CutOffs,
}

impl OpenAgent {
    pub fn new(setup: Setup, client: Client, briefing: &Briefing, cache_salt: String) -> Self {
        let screen = setup.screen(briefing.viewport);
        let how_to_act = match setup.format {
            Format::UiTars => uitars::HOW_TO_ACT.to_owned(),
            Format::Qwen => qwen::how_to_act(&screen),
        };
        let request = Request { system: system_prompt(briefing, &how_to_act), cache_salt, ..Request::default() };
        Self { setup, client, screen, task: briefing.task.clone(), request, cut_offs: CutOffs::default() }
    }

    /// Servers limit the pictures in a request. Screenshots and replies alternate, and the replies stay.
    fn forget_oldest_screenshot(&mut self) {
        let Some(index) = self.request.messages.len().checked_sub(2 * self.setup.images as usize + 1) else { return };
        let task = if index == 0 { format!("Task: {}\n", self.task) } else { String::new() };
        self.request.messages[index] = Message::user_text(task + "(an earlier screenshot)");
    }
}

#[async_trait]
impl Agent for OpenAgent {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let task = (observation.step == 1).then(|| format!("Task: {}", self.task));
        let error = observation.last_error.as_ref().map(|error| format!("Error: {error}"));
        let page = Part::Png(self.screen.show(screenshot(observation)?).await?);
        self.request.messages.push(Message::User(
            task.into_iter().chain(error).map(Part::Text).chain(tree(observation)).chain([page]).collect(),
        ));
        self.forget_oldest_screenshot();

        let reply = match self.client.complete(&self.request).await {
            Ok(reply) => reply,
            Err(error) => return Ok(error.into()),
        };
        // A server with a tool parser takes the calls out of the text.
        let text = reply.calls.iter().fold(reply.text, |text, call| format!("{text}\n{}", qwen::as_text(call)));
        self.request.messages.push(Message::assistant_text(&text));

        let reading = match (reply.stop, self.setup.format) {
            (Stop::Done | Stop::Commentary, Format::UiTars) => uitars::read(&text, &self.screen),
            (Stop::Done | Stop::Commentary, Format::Qwen) => qwen::read(&text, &self.screen),
            (Stop::Truncated, _) => Reading { thought: "", said: &text, actions: vec![Err(CUT_OFF.to_owned())] },
            (Stop::Refusal, _) => {
                Reading { thought: "", said: &text, actions: vec![Ok(Action::Decline { reason: text.clone() })] }
            }
        };
        Ok(Decision {
            invalid: reading.actions.iter().find_map(|action| action.clone().err()).map(not_run),
            actions: reading.actions.into_iter().map_while(Result::ok).collect(),
            said: reading.said.trim().to_owned(),
            thought: Some(reading.thought.trim().to_owned()).filter(|thought| !thought.is_empty()).or(reply.reasoning),
            exchanges: vec![reply.exchange],
            failure: self.cut_offs.check(reply.stop).err(),
            ..Decision::default()
        })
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
        let pieces: Vec<_> =
            "Action:|Thought:|click|type|scroll|drag|(|)|'|\"|\\|=|,|point|content|1e999|-4|12|é|\n|\n\n|\
             <tool_call>|</tool_call>|{|}|[|]|:|\"arguments\"|<parameter=action>|</parameter>|<function=| "
                .split('|')
                .collect();
        let screen = Screen::new(Viewport::default(), (1288, 728));
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let reply: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(!uitars::read(&reply, &screen).actions.is_empty(), "{reply:?}");
            assert!(!qwen::read(&reply, &screen).actions.is_empty(), "{reply:?}");
        }
    }
}
