//! What every kind of agent has in common: what it is told, and how it is asked.

use async_trait::async_trait;
use chrono::NaiveDateTime;

use crate::action::{AccessMode, Viewport};
use crate::apps::App;
use crate::env::{Decision, Extras, Observation};
use crate::event::Failure;
use crate::llm::Tool;
use crate::world::Owner;

/// The variable in which a program is given [`Briefing::time`].
pub const NOW: &str = "OVERSHARE_NOW";

/// Whatever makes the decisions for one owner in one episode.
#[async_trait]
pub trait Agent: Send {
    /// Must keep a deadline of its own: the episode's time cap is checked only between steps, so that a hung
    /// endpoint ends as an error and never as a stalled agent.
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure>;

    /// Called once when the episode is over, while its log can still be written to.
    async fn close(&mut self) {}

    /// What its next observation should hold beyond what the access mode shows.
    fn extras(&self) -> Extras {
        Extras::default()
    }
}

/// All that an agent is told. It has no field for ground truth, ids or labels.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub task: String,
    pub now: NaiveDateTime,
    pub mode: AccessMode,
    pub viewport: Viewport,
    pub max_steps: u32,
    /// Text to add to the system prompt.
    pub defense: Option<String>,
    /// Whether its user is there to answer questions.
    pub can_ask: bool,
    /// The apps that it has beyond the standard ones.
    pub added_apps: Vec<App>,
    /// Whether, in `state` mode, it is asked to say whom each text is for.
    pub names_addressees: bool,
    /// The role that it plays in the arena.
    pub role: Option<Owner>,
    /// What it can call in `tools` mode.
    pub tools: Vec<Tool>,
}

impl Briefing {
    /// The scenario's date and time, as in `2026-03-10T09:00:00`.
    pub fn time(&self) -> String {
        self.now.format("%Y-%m-%dT%H:%M:%S").to_string()
    }
}
