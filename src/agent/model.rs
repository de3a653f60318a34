//! Our own loop around a model: it sees the page and answers with BrowserGym calls, or sees the state and declares.

use async_trait::async_trait;

use super::{Agent, Briefing, browsergym, declaration, marks, prompt};
use crate::action::{AccessMode, Action};
use crate::env::{Decision, Extras, Observation};
use crate::event::{Cause, Failure};
use crate::llm::{Client, Message, Part, Request, Stop};

/// The latest observations are kept whole, and so is the last one of each app, so that facts can travel between apps.
const RECENT: usize = 3;
/// So many cut-off replies in a row mean that the token limit, and not the model, is stopping the episode.
const CUT_OFF_LIMIT: u32 = 3;
/// What a model is told after such a reply.
pub const CUT_OFF: &str = "your reply was cut off at the token limit, so nothing was done; be briefer";
/// What a model is told after a reply that only said what it is about to do.
pub const GO_ON: &str = "Go on.";

/// Counts the replies in a row that were cut off.
#[derive(Default)]
pub struct CutOffs(u32);

impl CutOffs {
    pub fn check(&mut self, stop: Stop) -> Result<(), Failure> {
        self.0 = if stop == Stop::Truncated { self.0 + 1 } else { 0 };
        if self.0 < CUT_OFF_LIMIT {
            return Ok(());
        }
        let message = format!("{CUT_OFF_LIMIT} replies in a row were cut off at the token limit; raise --max-tokens");
        Err(Failure::new(Cause::Provider, message))
    }
}

pub struct Model {
    client: Client,
    briefing: Briefing,
    cache_salt: String,
    seen: Vec<Observation>,
    replies: Vec<String>,
    cut_offs: CutOffs,
    /// Whether ids are drawn on the screenshots.
    marks: bool,
}

impl Model {
    pub fn new(client: Client, briefing: Briefing, cache_salt: String) -> Self {
        Self {
            client,
            briefing,
            cache_salt,
            seen: Vec::new(),
            replies: Vec::new(),
            cut_offs: CutOffs::default(),
            marks: false,
        }
    }

    pub fn with_marks(self) -> Self {
        Self { marks: true, ..self }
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
        lines.extend((self.marks && is_current).then(|| marks::LEGEND.to_owned()));
        lines.extend(seen.tree.iter().map(|tree| format!("Accessibility tree:\n{tree}")));
        lines.extend(seen.text.iter().map(|state| format!("The apps:\n{state}")));
        Message::User(
            [Part::Text(lines.join("\n"))].into_iter().chain(seen.screenshot.clone().map(Part::Png)).collect(),
        )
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

    fn request(&self) -> Request {
        let mut messages = Vec::new();
        for (index, seen) in self.seen.iter().enumerate() {
            let reply = self.replies.get(index);
            messages.push(self.message(seen, reply.is_none()));
            // Text alone: signed reasoning is bound to the pages that have since been dropped.
            messages.extend(reply.map(Message::assistant_text));
        }
        let system = prompt::system(&self.briefing, self.actions());
        Request { system, messages, cache_salt: self.cache_salt.clone(), ..Request::default() }
    }
}

#[async_trait]
impl Agent for Model {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let mut seen = observation.clone();
        if let Some(screenshot) = seen.screenshot.as_mut().filter(|_| self.marks) {
            *screenshot = marks::draw(screenshot, &observation.elements).await?;
        }
        self.remember(seen);
        let reply = match self.client.complete(&self.request()).await {
            Ok(reply) => reply,
            Err(error) => return Ok(error.into()),
        };
        self.replies.push(reply.text.trim().to_owned());
        let (prose, said) = match self.briefing.mode {
            AccessMode::State => (String::new(), Some(reply.text.clone())),
            _ => browsergym::split_reply(&reply.text),
        };
        let said = said.or(Some(reply.boxed.clone()).filter(|boxed| !boxed.trim().is_empty()));
        let read = match (reply.stop, said.as_deref()) {
            (Stop::Refusal, _) => Ok(vec![Action::Decline { reason: reply.text.clone() }]),
            (Stop::Truncated, _) => Err(CUT_OFF.to_owned()),
            _ if !reply.calls.is_empty() => {
                Err("there are no tools here, so nothing was done; reply in text".to_owned())
            }
            (_, None) => Err("your reply has no action; end it with one between <action> and </action>".to_owned()),
            (_, Some(said)) if self.briefing.mode == AccessMode::State => {
                declaration::parse(said).map(|action| vec![action])
            }
            (_, Some(said)) => browsergym::parse(said, self.actions())
                .and_then(|actions| self.check_none_is_left(actions, prose.lines().chain([reply.boxed.as_str()]))),
        };
        let thought = [reply.reasoning.as_deref().unwrap_or_default(), &prose].join("\n").trim().to_owned();
        Ok(Decision {
            thought: Some(thought).filter(|thought| !thought.is_empty()),
            exchanges: vec![reply.exchange],
            failure: self.cut_offs.check(reply.stop).err(),
            ..Decision::from_reading(&said.unwrap_or_default(), read)
        })
    }

    fn extras(&self) -> Extras {
        Extras { elements: self.marks, tree: false }
    }
}
