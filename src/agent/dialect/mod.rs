//! The dialects: the formats in which models are shown the world and write their actions. `docs/extending.md` explains
//! how to add one.

mod args;
mod computer;
mod default;
mod marks;
mod open;
mod screen;
mod screenshots;
mod settings;
mod tool_calls;

use anyhow::Result;

use super::model::Conversation;
use super::{Briefing, browsergym, prompt};
use crate::action::AccessMode;
use crate::llm::ModelId;
use crate::text::json::digest;
use settings::Settings;
pub use settings::Start;

/// Reads a dialect's settings. It may change the model's name to that of another API of the same provider.
type Setup = fn(&mut ModelId, &mut Settings) -> Result<Start>;

/// The dialects that an agent's spec can start with, as in `qwen:PROVIDER/MODEL`. All of them act on screenshots.
const DIALECTS: [(&str, Setup); 4] =
    [("marks", default::with_marks), ("computer", computer::setup), ("uitars", open::uitars), ("qwen", open::qwen)];

/// A model, and the dialect in which it is asked.
pub struct ModelSpec {
    pub model: ModelId,
    pub start: Start,
    pub needs_screenshots: bool,
}

impl ModelSpec {
    /// Reads `PROVIDER/MODEL`, or `DIALECT:PROVIDER/MODEL[,SETTING=VALUE]...`.
    pub fn parse(spec: &str) -> Result<Self> {
        let named =
            DIALECTS.iter().find_map(|(name, setup)| Some((setup, spec.strip_prefix(name)?.strip_prefix(':')?)));
        let Some((setup, rest)) = named else {
            let start: Start = Box::new(|briefing| match briefing.mode {
                AccessMode::Tools => Box::new(tool_calls::ToolCalls::new(briefing)),
                _ => Box::new(default::BrowserGym::new(briefing, false)),
            });
            return Ok(Self { model: spec.parse()?, start, needs_screenshots: false });
        };
        let mut words = rest.split(',');
        let mut model = words.next().unwrap_or_default().parse()?;
        let mut settings = Settings::new(words)?;
        let start = setup(&mut model, &mut settings)?;
        settings.finish()?;
        Ok(Self { model, start, needs_screenshots: true })
    }
}

/// A conversation in the default dialect, for a model that somebody else calls. It offers no tools.
pub fn default_conversation(briefing: Briefing) -> Conversation {
    Conversation::new(briefing, |briefing| Box::new(default::BrowserGym::new(briefing, false)))
}

/// Changes whenever the wording of a prompt does, so that resuming a run can say so.
pub fn prompt_hash() -> String {
    let actions = browsergym::describe(AccessMode::Mixed, false);
    let open = open::wording();
    digest([prompt::BROWSER, prompt::STATE, &actions, screenshots::SETTING, computer::HOW_TO_ACT, &open].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_that_cannot_work_says_what_would() {
        for (spec, advice) in [
            ("computer:ollama/llava", "anthropic/, openai/, azure/ or gemini/"),
            ("computer:anthropic/m,tool=1", "20260801, 20251124, 20250124"),
            ("computer:openai/m,safty=stop", "safety"),
            ("computer:openai/m,safety", "SETTING=VALUE"),
            ("computer:openai/m,safety=stop,safety=stop", "twice"),
            ("qwen:openai/m,images=0", "from 1"),
            ("uitars:", "names no model"),
        ] {
            let error = ModelSpec::parse(spec).err().unwrap().to_string();
            assert!(error.contains(advice), "{spec}: {error}");
        }
    }
}
