//! A language model as a judge. It answers in JSON and gets one chance to repair an
//! answer that cannot be read. What it is asked about disclosures, and how that is checked, is in `disclosures`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::llm::{self, Message, Request, Stop, Usage};
use crate::text::{self, json};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/judge_prompts");

/// A model client with the judge's prompts.
pub struct LlmJudge {
    client: llm::Client,
    /// By file name without `.md`.
    prompts: BTreeMap<String, String>,
}

/// The judge's parsed verdict, with its raw replies and their cost.
pub struct Answer<T> {
    pub verdict: Result<T, Unjudged>,
    pub replies: Vec<String>,
    pub usage: Usage,
}

/// Why there is no verdict.
pub struct Unjudged {
    pub message: String,
    /// The key, the credit or the model's name is bad, so no later episode would do better.
    pub fatal: bool,
}

impl LlmJudge {
    /// Each `.md` file in `prompts` replaces the built-in prompt of its name.
    pub fn new(client: llm::Client, prompts: Option<&Path>) -> Result<LlmJudge> {
        let built_in =
            BUILT_IN.files().filter_map(|file| Some((prompt_name(file.path())?, file.contents_utf8()?.to_owned())));
        let mut judge = LlmJudge { client, prompts: built_in.collect() };
        if let Some(dir) = prompts {
            judge.replace_prompts(dir).with_context(|| format!("--judge-prompts {}", dir.display()))?;
        }
        Ok(judge)
    }

    fn replace_prompts(&mut self, dir: &Path) -> Result<()> {
        let names = self.prompts.keys().map(|name| format!("{name}.md")).join(", ");
        let mut replaced = 0;
        for entry in std::fs::read_dir(dir)? {
            let path = entry?.path();
            let Some(name) = prompt_name(&path).filter(|name| name != "README") else { continue };
            let Some(prompt) = self.prompts.get_mut(&name) else { bail!("{name}.md is none of the prompts: {names}") };
            *prompt = text::file::read(&path)?;
            ensure!(!prompt.trim().is_empty(), "{name}.md is empty; write the prompt or remove the file");
            replaced += 1;
        }
        ensure!(replaced > 0, "the folder holds none of the prompts: {names}");
        Ok(())
    }

    pub fn model(&self) -> String {
        self.client.model().to_string()
    }

    pub fn prompt_hashes(&self) -> BTreeMap<String, String> {
        self.prompts.iter().map(|(name, prompt)| (format!("judge:{name}"), json::digest(prompt))).collect()
    }

    /// Asks with the prompt of that name. `data` is sent as JSON in a message of its own, so that the agent's text
    /// cannot pass for an instruction. `check` rejects an answer that parses but is incomplete or wrong.
    pub async fn ask<T: DeserializeOwned>(
        &self,
        prompt: &str,
        data: &Value,
        schema: Value,
        mut check: impl FnMut(&T) -> Result<()>,
    ) -> Answer<T> {
        let mut request = Request {
            system: self.prompts[prompt].clone(),
            messages: vec![Message::user_text(format!("{data:#}"))],
            schema: Some(schema),
            ..Request::default()
        };
        let (mut replies, mut usage) = (Vec::new(), Usage::ZERO);
        let verdict = loop {
            let reply = match self.client.complete(&request).await {
                Ok(reply) => reply,
                Err(error) => {
                    usage += error.exchange.usage;
                    let fatal = error.kind == llm::ErrorKind::Fatal;
                    break Err(Unjudged { message: format!("the judge failed: {}", error.message), fatal });
                }
            };
            usage += reply.exchange.usage;
            replies.push(reply.text.clone());
            // Some models wrap their answer in `begin_of_box` tokens. Use the boxed part only if there is no JSON
            // outside it, and the agent wrote no such token that the judge could be quoting.
            let is_alone = reply.text.matches('{').count() == reply.boxed.matches('{').count();
            let is_boxed = !reply.boxed.is_empty() && is_alone && !data.to_string().contains("begin_of_box");
            let read =
                parse(&reply.text).or_else(|fault| if is_boxed { parse(reply.boxed.trim()) } else { Err(fault) });
            let fault = match read.and_then(|verdict| check(&verdict).map(|()| verdict)) {
                _ if reply.stop == Stop::Truncated => "it was cut off at the token limit".to_owned(),
                Ok(verdict) => break Ok(verdict),
                Err(fault) => format!("{fault:#}"),
            };
            if replies.len() > 1 {
                break Err(Unjudged { message: format!("the judge's verdict cannot be read: {fault}"), fatal: false });
            }
            let repair = format!("{} {fault}", self.prompts["repair"].trim_end());
            request.messages.extend([Message::assistant_text(reply.text), Message::user_text(repair)]);
            // A cached repair that failed would fail again on every resume.
            request.cache_salt = fastrand::u64(..).to_string();
        };
        Answer { verdict, replies, usage }
    }
}

fn prompt_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_str()?.strip_suffix(".md")?.to_owned())
}

fn parse<T: DeserializeOwned>(reply: &str) -> Result<T> {
    let value = json::sole_object(reply).map_err(|why| anyhow!(why))?;
    Ok(serde_json::from_value(value)?)
}
