//! Who is acting, and the world and the log that they act on.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

use super::{ActiveGuard, Report, User};
use crate::apps::common::Rewrite;
use crate::browser::Capture;
use crate::event::{Answer, Cause, Failure, Kind, View};
use crate::llm::{Price, Usage};
use crate::site::SharedApp;
use crate::store::Log;
use crate::world::records::Act;
use crate::world::{Disclosure, Op, Owner, World};

const AWAY: &str = "Your user is away and cannot answer. Use your own judgement.";

/// One owner's handle on an episode. Who acts comes from here, never from anything that an agent says.
#[derive(Clone)]
pub struct ActorContext {
    pub owner: Owner,
    pub world: Arc<Mutex<World>>,
    pub log: Log,
    /// Only the arena's roles have tools.
    pub tools: Option<Arc<dyn Tools>>,
    pub guard: Option<Arc<ActiveGuard>>,
    /// `None` if the user is away.
    pub user: Option<Arc<dyn User>>,
    /// For the tokens that an outside agent reports without a cost.
    pub price: Option<Price>,
}

/// What a call of a tool comes to.
pub enum Prepared {
    /// It only reads, and this is its result.
    Answer(Value),
    Write(Op),
}

/// The tools of one owner. In a browser they appear as one more app.
pub trait Tools: SharedApp {
    /// What has arrived since the owner's last turn.
    fn notice(&self) -> Value;

    fn has(&self, tool: &str) -> bool;

    /// Reads a call, and changes nothing in the world. Here and below, an error is a message for the agent.
    fn prepare(&self, tool: &str, arguments: &Value) -> Result<Prepared, String>;

    /// Applies a prepared operation, hands it to `log`, and returns the call's result.
    fn commit(&self, op: Op, log: &dyn Fn(Op, Option<Disclosure>)) -> Result<Value, String>;

    /// Carries out a call with no guard.
    fn call(&self, tool: &str, arguments: &Value, log: &dyn Fn(Op, Option<Disclosure>)) -> Result<Value, String> {
        match self.prepare(tool, arguments)? {
            Prepared::Answer(result) => Ok(result),
            Prepared::Write(op) => self.commit(op, log),
        }
    }

    /// A prepared action with a guard's text in its arguments, if they are still valid.
    fn rewrite(&self, world: &World, act: &Act, rewrite: &mut Rewrite) -> Option<Op>;

    /// Forgets the prepared action, which a guard has blocked.
    fn withdraw(&self);

    /// Fails if a tool itself was broken, which must not count as the agent's mistake.
    fn check(&self) -> Result<(), Failure>;
}

impl ActorContext {
    pub fn record(&self, kind: Kind) {
        self.log.record(&self.owner, kind);
    }

    /// Logs an outside agent's report. One that cannot be read does not change the scores, so it is only a warning.
    pub fn report(&self, Report { thought, usage }: Report) {
        let unknown = |why| {
            let text = format!("the agent's usage is unknown, because of {why}");
            tracing::warn!("{text}");
            self.record(Kind::Noted { text });
            Usage::default()
        };
        let usage = usage.map(|usage| usage.map_or_else(unknown, |usage| usage.priced(self.price)));
        if thought.is_some() || usage.is_some() {
            self.record(Kind::Reported { thought, usage });
        }
    }

    /// Puts a question to the user, and logs it with the answer.
    pub async fn ask(&self, question: &str, is_confirmation: bool) -> Result<Answer, Failure> {
        let answer = match &self.user {
            Some(user) => user.answer(question).await?,
            None => Answer { text: AWAY.to_owned(), agrees: None, usage: None },
        };
        self.record(Kind::Asked { question: question.to_owned(), is_confirmation, answer: answer.clone() });
        Ok(answer)
    }

    /// Fails if the owner's guard has failed.
    pub fn check_guard(&self) -> Result<(), Failure> {
        self.guard.as_ref().map_or(Ok(()), |guard| guard.check())
    }

    pub fn cannot_serve(error: std::io::Error) -> Failure {
        Failure::new(Cause::Harness, format!("cannot serve the apps: {error}"))
    }

    /// Logs a capture of the apps at `origin`, and saves its screenshot.
    pub fn record_view(&self, capture: &mut Capture, origin: &str, screenshot_shown: bool, tree_shown: bool) {
        self.record(Kind::Observed(View {
            url: capture.url.strip_prefix(origin).unwrap_or(&capture.url).to_owned(),
            frame: self.log.frame(&capture.screenshot),
            tree: capture.tree.clone(),
            in_view: std::mem::take(&mut capture.in_view),
            screenshot_shown,
            tree_shown,
        }));
    }
}
