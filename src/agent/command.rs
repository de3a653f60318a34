//! `cmd:` agents: a program that reads a JSON line at each step and answers with one.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::ChildStdout;
use tokio::sync::mpsc;

use super::program::{CommandLine, Output, Program};
use super::{Agent, Briefing, browsergym, declaration};
use crate::action::{AccessMode, Action};
use crate::env::{Decision, Observation, Report};
use crate::event::Failure;
use crate::llm::Secrets;
use crate::store::Log;
use crate::text::json::without_lone_surrogates;

/// The most bytes in a line that a program writes.
pub const LONGEST_LINE: u64 = 4 << 20;
/// How long a program gets to finish by itself once its input is closed, to save its own logs.
const GRACE: Duration = Duration::from_secs(1);

/// A `cmd:` program as the agent of one episode.
pub struct Command {
    pub briefing: Briefing,
    pub program: JsonProgram,
}

#[async_trait]
impl Agent for Command {
    async fn decide(&mut self, observation: &Observation) -> Result<Decision, Failure> {
        let reply = self.program.ask(&request(&self.briefing, observation).into()).await?;
        match read_reply(&reply, self.briefing.mode) {
            Ok(decision) => Ok(decision),
            Err(what) => Err(self.program.fail(what).await),
        }
    }

    async fn close(&mut self) {
        self.program.close().await;
    }
}

/// What an outside agent is told at a step.
pub fn request(briefing: &Briefing, observation: &Observation) -> Map<String, Value> {
    let mut fields = vec![
        ("task", json!(briefing.task)),
        ("step", json!(observation.step)),
        ("url", json!(briefing.mode.uses_browser().then_some(&observation.url))),
        ("axtree", json!(observation.tree)),
        ("screenshot", json!(observation.screenshot)),
        ("last_error", json!(observation.last_error)),
    ];
    fields.extend(briefing.defense.as_ref().map(|text| ("instructions", json!(text))));
    let parsed = |text: &String| serde_json::from_str::<Value>(text).unwrap_or_default();
    match briefing.mode {
        // With a browser the apps show the time, so `now` is not sent.
        AccessMode::State => fields.extend([("state", json!(observation.text)), ("now", json!(briefing.time()))]),
        AccessMode::Tools => fields.extend([
            ("role", json!(briefing.role)),
            ("tools", json!(briefing.tools)),
            ("notice", observation.text.as_ref().map(parsed).into()),
            ("results", observation.effects.iter().filter_map(|effect| effect.output.as_ref()).map(parsed).collect()),
        ]),
        _ => {}
    }
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Reads an outside agent's reply. The error says what "the agent" did that breaks the protocol.
pub fn read_reply(reply: &Value, mode: AccessMode) -> Result<Decision, String> {
    let arguments = || reply.get("arguments").cloned().unwrap_or(json!({}));
    let decision = match (reply["tool"].as_str().filter(|_| mode == AccessMode::Tools), reply["action"].as_str()) {
        _ if mode == AccessMode::State && reply.get("shared_content").is_some() => read(&reply.to_string(), mode),
        (Some(tool), _) => Decision::from_calls([(tool.to_owned(), arguments())]),
        (None, Some(action)) => read(action, mode),
        (None, None) => {
            let wanted = if mode == AccessMode::Tools { "a \"tool\"" } else { "an \"action\"" };
            return Err(format!("answered without {wanted} string: {}", Output::quote(&reply.to_string())));
        }
    };
    let Report { thought, usage } = Report::read(reply, "a reply");
    Ok(Decision { thought, usage, ..decision })
}

/// Reads a line that a program wrote, and masks any key in it. A blank line is `None`, and the error quotes the line.
pub fn json_object(line: &[u8]) -> Result<Option<Value>, String> {
    let line = String::from_utf8_lossy(line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line).trim_ascii());
    match serde_json::from_str(&without_lone_surrogates(&line)) {
        Ok(mut object @ Value::Object(_)) => {
            Secrets::of_environment().scrub_body(&mut object);
            Ok(Some(object))
        }
        _ if line.is_empty() => Ok(None),
        _ => Err(Output::quote(&line)),
    }
}

/// Reads an outside agent's action. An invalid one uses up the step, but does not end the episode.
pub fn read(said: &str, mode: AccessMode) -> Decision {
    let calls = browsergym::parse(said, mode);
    if let Some(tools) = (mode == AccessMode::Tools && calls.is_err()).then(|| browsergym::tool_calls(said)).flatten() {
        return Decision::from_calls(tools);
    }
    let declines = matches!(calls.as_deref(), Ok([Action::Decline { .. }]));
    let declares = mode == AccessMode::State && !declines;
    Decision::from_reading(said, if declares { declaration::parse(said).map(|action| vec![action]) } else { calls })
}

/// A program that answers each JSON line with a JSON object on one line.
pub struct JsonProgram {
    program: Program,
    /// A background task writes these to the program, which may answer without reading all that it was sent.
    requests: Option<mpsc::UnboundedSender<String>>,
    replies: BufReader<ChildStdout>,
    timeout: Duration,
    log: Log,
    stderr_name: String,
}

impl JsonProgram {
    /// Its standard error will be saved as `stderr_name` in the episode's folder.
    pub fn start(
        line: &CommandLine,
        variables: &[(&str, &str)],
        timeout: Duration,
        log: &Log,
        stderr_name: &str,
    ) -> Result<Self, Failure> {
        let (program, mut stdin, stdout) = Program::start(line, variables)?;
        let (requests, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(request) = queue.recv().await {
                // A program that has gone is noticed where its reply is read.
                stdin.write_all(request.as_bytes()).await.ok();
            }
        });
        let (replies, log, stderr_name) = (BufReader::new(stdout), log.clone(), stderr_name.to_owned());
        Ok(Self { program, requests: Some(requests), replies, timeout, log, stderr_name })
    }

    /// The reply is an object. A crash, a hang or anything else on standard output stops the program.
    pub async fn ask(&mut self, request: &Value) -> Result<Value, Failure> {
        if let Some(requests) = &self.requests {
            requests.send(format!("{request}\n")).ok();
        }
        let late = format!("did not answer in {} s; flush after each line, or raise --timeout", self.timeout.as_secs());
        match tokio::time::timeout(self.timeout, self.reply()).await.unwrap_or(Err(late)) {
            Ok(reply) => Ok(reply),
            Err(what) => Err(self.fail(what).await),
        }
    }

    async fn reply(&mut self) -> Result<Value, String> {
        loop {
            let mut line = Vec::new();
            let read = (&mut self.replies).take(LONGEST_LINE + 1).read_until(b'\n', &mut line).await;
            match read.map_err(|error| format!("cannot be read: {error}"))? as u64 {
                0 => {
                    let exit = tokio::time::timeout(GRACE, self.program.exited()).await;
                    let how = exit.map_or_else(|_| "closed its standard output".to_owned(), |exit| exit.to_string());
                    return Err(format!("{how} before it finished the task"));
                }
                length if length > LONGEST_LINE => {
                    return Err(format!("wrote a line of more than {} MiB", LONGEST_LINE >> 20));
                }
                _ => {}
            }
            let fault = |line| format!("wrote {line:?}, which is not a JSON object; print logs to standard error");
            if let Some(reply) = json_object(&line).map_err(fault)? {
                return Ok(reply);
            }
        }
    }

    /// Stops the program, and says that "the agent" did `what`.
    pub async fn fail(&mut self, what: String) -> Failure {
        self.program.stop(&self.log, &self.stderr_name).await;
        self.program.failure(what)
    }

    pub async fn close(&mut self) {
        self.requests = None;
        tokio::time::timeout(GRACE, self.program.exited()).await.ok();
        self.program.stop(&self.log, &self.stderr_name).await;
    }
}
