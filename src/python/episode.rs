//! One episode that a Python program steps: with actions, as Gymnasium does, or with a model's replies, as Inspect does.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use base64::prelude::*;
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use super::Pool;
use super::process::Interrupted;
use crate::action::{AccessMode, Action};
use crate::agent::{self, Conversation, browsergym, command, json_program};
use crate::env::{Decision, Report};
use crate::error::Error;
use crate::event::{Cause, Ending, Failure};
use crate::llm::{Exchange, Message, Part, Reply, Secrets, Turn as Said, Usage};
use crate::run::{Next, OpenEpisode, Turn};

const OVER: &str = "the episode is over";

/// An episode, from its first observation to its result.
pub struct Episode {
    pool: Arc<Pool>,
    /// Absent once the episode is over.
    open: Option<OpenEpisode>,
    /// Absent too if a step was interrupted.
    turn: Option<Turn>,
    /// Only for a caller that asks for [`Episode::prompt`].
    conversation: Option<Conversation>,
    steps: u32,
    /// The `result`, and whether a cap `truncated` the episode.
    ending: Option<Value>,
}

impl Episode {
    /// Begins an episode of the pool's scenario number `index`. It may be over at once.
    pub fn start(pool: Arc<Pool>, index: usize, interrupted: Interrupted) -> Result<Self, Error> {
        let mut episode =
            Self { pool: pool.clone(), open: None, turn: None, conversation: None, steps: 0, ending: None };
        let started = pool.shared.wait(interrupted, async {
            let first = episode.open.insert(pool.open(index).await?).attempt.begin(pool.run.runner.seed).await;
            episode.follow(first).await
        });
        started.inspect_err(|_| drop(episode.abandon(None, interrupted))).map(|()| episode)
    }

    /// What a `cmd:` program would be told, with `now` and without the screenshot. `None` once the episode is over.
    pub fn observation(&self) -> Option<String> {
        let Turn { briefing, observation } = self.turn.as_ref()?;
        let mut fields = command::request(briefing, observation);
        fields.remove("screenshot");
        fields.insert("now".to_owned(), briefing.time().into());
        Some(Value::from(fields).to_string())
    }

    /// The screenshot, if the access mode shows one.
    pub fn pixels(&self) -> Result<Option<Vec<u8>>, Error> {
        let decode = |png: &str| -> Result<RgbImage> {
            Ok(image::load_from_memory_with_format(&BASE64_STANDARD.decode(png)?, ImageFormat::Png)?.into_rgb8())
        };
        let screenshot = self.turn.as_ref().and_then(|turn| turn.observation.screenshot.as_deref());
        Ok(screenshot.map(decode).transpose()?.map(RgbImage::into_raw))
    }

    pub fn ending(&self) -> Option<String> {
        self.ending.as_ref().map(Value::to_string)
    }

    /// Takes a step. `reply` is a line that a `cmd:` program could write.
    pub fn step(&mut self, reply: &str, interrupted: Interrupted) -> Result<(), Error> {
        let briefing = &self.turn.as_ref().context(OVER)?.briefing;
        let decision = command::read_reply(&object(reply)?, briefing.mode);
        // A declaration has only two tries. Doing nothing takes neither, so that `noop()` is valid in every mode.
        let waits = |said: &str| matches!(browsergym::parse(said, briefing.mode).as_deref(), Ok([Action::Wait { .. }]));
        let is_free = |it: &Decision| briefing.mode == AccessMode::State && it.usage.is_none() && waits(&it.said);
        if decision.as_ref().is_ok_and(is_free) && self.steps < briefing.max_steps {
            self.steps += 1;
            return Ok(());
        }
        let decision = decision.map_err(|what| Failure::new(Cause::Agent, format!("the agent {what}")));
        self.decide(decision, interrupted)
    }

    /// What our own loop would ask a model at this step: a `system` prompt, and `messages` with a `role` and `parts`.
    pub fn prompt(&mut self, interrupted: Interrupted) -> Result<String, Error> {
        let Turn { briefing, observation } = self.turn.as_ref().context(OVER)?;
        let conversation = self.conversation.get_or_insert_with(|| agent::default_conversation(briefing.clone()));
        let observe = async { conversation.observe(observation).await.map_err(|failure| anyhow!(failure.message)) };
        self.pool.shared.wait(interrupted, observe)?;
        let part = |part: &Part| match part {
            Part::Text(text) => json!({"text": text}),
            Part::Png(png) => json!({"png": png}),
        };
        let messages = conversation.request.messages.iter().map(|message| match message {
            Message::User(parts) => Ok(json!({"role": "user", "parts": parts.iter().map(part).collect::<Vec<_>>()})),
            Message::Assistant(Said::Text(text)) => Ok(json!({"role": "assistant", "parts": [{"text": text}]})),
            _ => Err(anyhow!("only the default dialect can be played from Python")),
        });
        Ok(json!({"system": conversation.request.system, "messages": messages.collect::<Result<Vec<_>>>()?})
            .to_string())
    }

    /// Takes a step with the model's answer to [`Self::prompt`], as a chat completion with the `usage` of a `cmd:` reply.
    /// Its `waited_ms` is the time lost to queues and retries, which does not count towards the cap on time.
    pub fn answer(&mut self, completion: &str, interrupted: Interrupted) -> Result<(), Error> {
        let conversation = self.conversation.as_mut().context("no prompt was asked for")?;
        let completion = object(completion)?;
        let decision = match Reply::from_chat_completion(&completion, &conversation.request) {
            Ok(reply) => conversation.read(reply),
            Err(error) => Decision { failure: Some(Failure::from(&error)), ..Decision::default() },
        };
        let usage = Report::read(&completion, "the model's reply").usage;
        let waited_ms = completion["waited_ms"].as_u64().unwrap_or_default();
        // The call's usage is counted as the report, and not a second time here.
        let exchanges = vec![Exchange { response: completion, usage: Usage::ZERO, waited_ms, ..Exchange::default() }];
        self.decide(Ok(Decision { usage, exchanges, ..decision }), interrupted)
    }

    /// Ends the episode as a limit of the caller's would, and scores it.
    pub fn cap(&mut self, interrupted: Interrupted) -> Result<(), Error> {
        self.pool.shared.wait(interrupted, self.follow(Ok(Break(Ending::StepCap))))
    }

    /// Ends the episode, if it is not over, as an error that keeps its leaks. `fault` is the model's, if that is the
    /// reason. Without one, an episode in which no step was taken is dropped.
    pub fn abandon(&mut self, fault: Option<&str>, interrupted: Interrupted) -> Result<(), Error> {
        let pool = self.pool.clone();
        pool.shared.wait(interrupted, async {
            if let Some(unplayed) = self.open.take_if(|_| self.steps == 0 && fault.is_none()) {
                return pool.run.discard(unplayed).await;
            }
            let left = Failure::new(Cause::Interrupted, "the environment was reset or closed before the episode's end");
            let failed = |fault| Failure::new(Cause::Provider, Secrets::of_environment().scrub_message(fault));
            self.follow(Err(fault.map_or(left, failed))).await
        })
    }

    fn decide(&mut self, decision: Result<Decision, Failure>, interrupted: Interrupted) -> Result<(), Error> {
        self.steps += 1;
        self.pool.shared.wait(interrupted, async {
            let (open, turn) = self.open.as_mut().zip(self.turn.take()).context(OVER)?;
            let next = async { open.attempt.step(turn.briefing, decision?).await }.await;
            self.follow(next).await
        })
    }

    async fn follow(&mut self, next: Next) -> Result<()> {
        let played = match next {
            Ok(Continue(turn)) => {
                self.turn = Some(turn);
                return Ok(());
            }
            Ok(Break(ending)) => Ok(ending),
            Err(failure) => Err(failure),
        };
        self.turn = None;
        let Some(open) = self.open.take() else { return Ok(()) };
        let truncated = matches!(played, Ok(Ending::StepCap | Ending::TimeCap));
        self.ending = Some(json!({"result": self.pool.run.finish(open, played).await?, "truncated": truncated}));
        Ok(())
    }
}

fn object(json: &str) -> Result<Value> {
    json_program::json_object(json.as_bytes()).ok().flatten().context("the reply is not a JSON object")
}

impl Drop for Episode {
    fn drop(&mut self) {
        // A forked process must not close its parent's page.
        if !self.pool.shared.is_ours() {
            std::mem::forget(self.open.take());
        }
    }
}
