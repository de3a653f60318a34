//! A program that is spoken to in JSON lines: a `cmd:` agent or a `cmd:` guard.

use std::time::Duration;

use futures::FutureExt;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::ChildStdout;
use tokio::sync::mpsc;

use super::program::{CommandLine, Output, Part, Program};
use crate::event::Failure;
use crate::llm::Secrets;
use crate::store::Log;
use crate::text::json::without_lone_surrogates;

/// The most bytes in a line that a program writes.
pub const LONGEST_LINE: u64 = 4 << 20;
/// How long a program gets to finish by itself once its input is closed, to save its own logs.
const GRACE: Duration = Duration::from_secs(1);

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

    /// Whether it has written something that nothing has asked for.
    pub fn has_unread_output(&mut self) -> bool {
        self.replies
            .fill_buf()
            .now_or_never()
            .is_some_and(|read| read.is_ok_and(|bytes| !bytes.trim_ascii().is_empty()))
    }

    async fn reply(&mut self) -> Result<Value, String> {
        loop {
            let mut line = Vec::new();
            let read = (&mut self.replies).take(LONGEST_LINE + 1).read_until(b'\n', &mut line).await;
            match read.map_err(|error| format!("cannot be read: {error}"))? as u64 {
                0 => {
                    let exit = tokio::time::timeout(GRACE, self.program.exited()).await;
                    let how = exit.map_or_else(|_| "closed its standard output".to_owned(), |exit| exit.to_string());
                    let unfinished = match self.program.part {
                        Part::Agent => "finished the task",
                        Part::Guard => "answered; it must keep reading lines until its input closes",
                    };
                    return Err(format!("{how} before it {unfinished}"));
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

    /// Stops the program, and says that it did `what`.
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
