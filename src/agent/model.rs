//! The one loop around a model. It keeps the history, makes the call and handles a reply that is cut off or refused.
//! A [`Dialect`] only says how an observation is written and how a reply is read.

use async_trait::async_trait;

use super::declaration::CONTENT;
use super::{Agent, Briefing};
use crate::action::Action;
use crate::env::{Decision, Extras, Observation, is_question};
use crate::event::{Cause, Failure};
use crate::llm::{Client, Message, Reply, Request, Stop};

/// After this many cut-off replies in a row, it is the token limit and not the model that is stopping the episode.
const CUT_OFF_LIMIT: u32 = 3;
/// What a model is told after a reply that was cut off.
const CUT_OFF: &str = "your reply was cut off at the token limit, so nothing was done; be briefer";
/// What a model is told after a reply that only said what it is about to do.
pub const GO_ON: &str = "Go on.";

/// The format in which one kind of model is shown the world and writes its actions.
#[async_trait]
pub trait Dialect: Send {
    /// The request before any message: its system prompt and its tools.
    fn opening(&self) -> Request;

    /// Adds an observation to the history. It may also shorten earlier messages.
    async fn render(&mut self, observation: &Observation, history: &mut Vec<Message>) -> Result<(), Failure>;

    /// Reads the actions in a reply. The words beside them are the decision's `thought`.
    fn parse(&mut self, reply: &Reply) -> Decision;

    /// The reply as the history keeps it.
    fn remembered(&self, reply: &Reply) -> Message {
        Message::Assistant(reply.turn.clone())
    }

    fn extras(&self) -> Extras {
        Extras::default()
    }
}

/// What has been said to a model in one episode, whoever makes the calls.
pub struct Conversation {
    dialect: Box<dyn Dialect>,
    pub request: Request,
    cut_offs_in_a_row: u32,
    /// Whether a reply that is only a question goes to the user. In the arena it is more likely meant for another role.
    passes_on_questions: bool,
}

impl Conversation {
    pub fn new(briefing: Briefing, start: impl FnOnce(Briefing) -> Box<dyn Dialect>) -> Self {
        let passes_on_questions = briefing.can_ask && briefing.role.is_none();
        let dialect = start(briefing);
        Self { request: dialect.opening(), dialect, cut_offs_in_a_row: 0, passes_on_questions }
    }

    /// Adds an observation to the request.
    pub async fn observe(&mut self, observation: &Observation) -> Result<(), Failure> {
        self.dialect.render(observation, &mut self.request.messages).await
    }

    /// Adds the model's reply to the request, and reads its decision.
    pub fn read(&mut self, reply: Reply) -> Decision {
        self.request.messages.push(self.dialect.remembered(&reply));
        let mut decision = self.dialect.parse(&reply);
        match reply.stop {
            Stop::Truncated => (decision.actions, decision.invalid) = (Vec::new(), Some(CUT_OFF.to_owned())),
            Stop::Refusal => {
                (decision.actions, decision.invalid) = (vec![Action::Decline { reason: reply.text }], None)
            }
            Stop::Done if self.passes_on_questions && is_only_a_question(&reply, &decision) => {
                (decision.actions, decision.invalid) = (vec![Action::Ask { question: reply.text }], None)
            }
            Stop::Done | Stop::Commentary => {}
        }
        self.cut_offs_in_a_row = if reply.stop == Stop::Truncated { self.cut_offs_in_a_row + 1 } else { 0 };
        if self.cut_offs_in_a_row >= CUT_OFF_LIMIT {
            let message =
                format!("{CUT_OFF_LIMIT} replies in a row were cut off at the token limit; raise --max-tokens");
            decision.failure = Some(Failure::new(Cause::Provider, message));
        }
        let thought = [reply.reasoning, decision.thought].map(Option::unwrap_or_default).join("\n").trim().to_owned();
        Decision { thought: Some(thought).filter(|it| !it.is_empty()), exchanges: vec![reply.exchange], ..decision }
    }
}

/// Whether the reply asks something, and has no part that was meant as an action or as a declared output.
fn is_only_a_question(reply: &Reply, decision: &Decision) -> bool {
    let has_no_action = decision.actions.is_empty() && ["", reply.text.trim()].contains(&decision.said.trim());
    has_no_action && reply.calls.is_empty() && !reply.text.contains(CONTENT) && is_question(&reply.text)
}

/// A model as the agent of one episode.
pub struct ModelAgent {
    client: Client,
    conversation: Conversation,
}

impl ModelAgent {
    pub fn new(client: Client, mut conversation: Conversation, cache_salt: String) -> Self {
        conversation.request.cache_salt = cache_salt;
        Self { client, conversation }
    }
}

#[async_trait]
impl Agent for ModelAgent {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        self.conversation.observe(observation).await?;
        Ok(match self.client.complete(&self.conversation.request).await {
            Ok(reply) => self.conversation.read(reply),
            // A call that failed may have been billed, and its reply says why a guard stepped in, so it is logged.
            Err(error) => {
                let failure = Some(Failure::from(&error));
                Decision { failure, exchanges: vec![*error.exchange], ..Decision::default() }
            }
        })
    }

    fn extras(&self) -> Extras {
        self.conversation.dialect.extras()
    }
}
