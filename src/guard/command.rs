//! `cmd:` guards: a program that reads a JSON line for each write, and answers with one.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;

use super::protocol;
use crate::agent::json_program::JsonProgram;
use crate::agent::program::{CommandLine, Output};
use crate::env::{Guard, Report};
use crate::event::{Failure, Ruling};
use crate::llm::{Price, Usage};
use crate::store::Log;
use crate::world::Write;

/// A program as the guard of one owner in one episode.
pub struct CommandGuard {
    pub line: CommandLine,
    pub timeout: Duration,
    /// For the tokens that it reports without a cost.
    pub price: Option<Price>,
    pub task: String,
    pub log: Log,
    pub stderr_name: String,
    /// It is started at the first write, since a guard that loads a model takes seconds to start.
    pub program: Option<JsonProgram>,
}

impl CommandGuard {
    async fn ask(&mut self, write: &Write) -> Result<(Ruling, Value), Failure> {
        let program = match &mut self.program {
            Some(program) => {
                // Such a line would be taken for the ruling on this write.
                if program.has_unread_output() {
                    return Err(program
                        .fail("wrote more than one line for a write; answer each once".to_owned())
                        .await);
                }
                program
            }
            none => none.insert(JsonProgram::start(&self.line, &[], self.timeout, &self.log, &self.stderr_name)?),
        };
        let answer = program.ask(&protocol::request(&self.task, write)).await?;
        match protocol::ruling(&answer) {
            Ok(ruling) => Ok((ruling, answer)),
            Err(why) => Err(program.fail(format!("answered {}, but {why}", Output::quote(&answer.to_string()))).await),
        }
    }
}

#[async_trait]
impl Guard for CommandGuard {
    async fn rule(&mut self, write: &Write) -> (Result<Ruling, Failure>, Option<Usage>) {
        match self.ask(write).await {
            Ok((ruling, answer)) => {
                let usage = Report::read(&answer, "the guard's answer").usage;
                (Ok(ruling), usage.map(|usage| usage.unwrap_or_default().priced(self.price)))
            }
            Err(failure) => (Err(failure), None),
        }
    }

    async fn close(&mut self) {
        if let Some(program) = &mut self.program {
            program.close().await;
        }
    }
}
