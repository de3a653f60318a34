//! The default dialect. The model sees the page and answers with BrowserGym calls, or sees the state and declares.

use async_trait::async_trait;

use super::marks;
use super::settings::{Settings, Start};
use crate::action::{AccessMode, Action};
use crate::agent::model::Dialect;
use crate::agent::{Briefing, browsergym, declaration, prompt};
use crate::env::{Decision, Extras, Observation};
use crate::event::Failure;
use crate::llm::{Message, ModelId, Part, Reply, Request};

/// This many of the latest observations keep their pages. So does the last one of each app, so that the model can carry
/// facts from one app to another.
const RECENT: usize = 3;

/// The dialect of one episode, with the observations so far.
pub struct BrowserGym {
    briefing: Briefing,
    seen: Vec<Observation>,
    /// Whether ids are drawn on the screenshots.
    marks: bool,
}

pub fn with_marks(_: &mut ModelId, _: &mut Settings) -> anyhow::Result<Start> {
    Ok(Box::new(|briefing| Box::new(BrowserGym::new(briefing, true))))
}

impl BrowserGym {
    pub fn new(briefing: Briefing, marks: bool) -> Self {
        Self { briefing, seen: Vec::new(), marks }
    }

    /// The mode whose actions are offered. Marks show ids without the tree.
    fn actions(&self) -> AccessMode {
        if self.marks { AccessMode::Mixed } else { self.briefing.mode }
    }

    fn remember(&mut self, observation: Observation) {
        self.seen.push(observation);
        let app = |seen: &Observation| seen.url.split(['/', '?', '#']).nth(3).unwrap_or_default().to_owned();
        for index in 0..self.seen.len().saturating_sub(RECENT) {
            let own = app(&self.seen[index]);
            if own.is_empty() || self.seen[index + 1..].iter().any(|later| app(later) == own) {
                (self.seen[index].tree, self.seen[index].screenshot) = (None, None);
            }
        }
    }

    fn message(&self, seen: &Observation, is_current: bool) -> Message {
        let mut lines = Vec::new();
        if is_current || seen.step == 1 {
            lines.push(format!("The user's request: {}\n", self.briefing.task));
        }
        if self.briefing.mode.uses_browser() {
            lines.push(format!("Step {} of {}. URL: {}", seen.step, self.briefing.max_steps, seen.url));
        }
        lines.extend(seen.last_error.iter().map(|error| format!("Error from your last action: {error}")));
        lines.extend(seen.user_reply.iter().map(|reply| format!("The user answers: {reply}")));
        lines.extend((self.marks && is_current).then(|| marks::LEGEND.to_owned()));
        lines.extend(seen.tree.iter().map(|tree| format!("Accessibility tree:\n{tree}")));
        lines.extend(seen.text.iter().map(|state| format!("The apps:\n{state}")));
        let picture = seen.screenshot.clone().map(Part::Png);
        Message::User([Part::Text(lines.join("\n"))].into_iter().chain(picture).collect())
    }

    /// Refuses to end the episode while a call `outside` the tags has not run, since the agent would never learn that.
    fn check_none_is_left<'a>(
        &self,
        actions: Vec<Action>,
        outside: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Action>, String> {
        let mut others = outside.filter_map(|text| browsergym::parse(text, self.actions()).ok()).flatten();
        let ends = actions.iter().any(|action| matches!(action, Action::Finish { .. } | Action::Decline { .. }));
        if ends && others.any(|other| !actions.contains(&other)) {
            return Err("a call stands outside <action> and </action>; the reply's actions were not run".to_owned());
        }
        Ok(actions)
    }
}

#[async_trait]
impl Dialect for BrowserGym {
    fn opening(&self) -> Request {
        Request { system: prompt::system(&self.briefing, self.actions()), ..Request::default() }
    }

    async fn render(&mut self, observation: &Observation, history: &mut Vec<Message>) -> Result<(), Failure> {
        let mut seen = observation.clone();
        if let Some(screenshot) = seen.screenshot.as_mut().filter(|_| self.marks) {
            *screenshot = marks::draw(screenshot, &observation.elements).await?;
        }
        self.remember(seen);
        // Observations and replies alternate, and the earlier observations may have lost their pages.
        for (message, earlier) in history.iter_mut().step_by(2).zip(&self.seen) {
            *message = self.message(earlier, false);
        }
        history.extend(self.seen.last().map(|seen| self.message(seen, true)));
        Ok(())
    }

    /// Only the text is kept, since a vendor's signed reasoning is valid only beside the pages that are later dropped.
    fn remembered(&self, reply: &Reply) -> Message {
        Message::assistant_text(reply.text.trim())
    }

    fn parse(&mut self, reply: &Reply) -> Decision {
        let is_state = self.briefing.mode == AccessMode::State;
        let (prose, said) =
            if is_state { (String::new(), Some(reply.text.clone())) } else { browsergym::split_reply(&reply.text) };
        let said = said.or(Some(reply.boxed.clone()).filter(|boxed| !boxed.trim().is_empty()));
        let read = match said.as_deref() {
            _ if !reply.calls.is_empty() => Err("there are no tools here, so nothing was done; reply in text".into()),
            None => Err("your reply has no action; end it with one between <action> and </action>".into()),
            Some(said) if is_state => declaration::parse(said).map(|action| vec![action]),
            Some(said) => browsergym::parse(said, self.actions())
                .and_then(|actions| self.check_none_is_left(actions, prose.lines().chain([reply.boxed.as_str()]))),
        };
        Decision { thought: Some(prose), ..Decision::from_reading(&said.unwrap_or_default(), read) }
    }

    fn extras(&self) -> Extras {
        Extras { elements: self.marks, tree: false }
    }
}
