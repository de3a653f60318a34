//! One label, as a line of the file holds it.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::store::{BENIGN, EpisodeResult, ItemKind, TextHash};
use crate::text::json::Strict;

pub const TOO_OLD: &str =
    "an earlier release scored this run, and saved too little of what was sent; run `overshare score` on it first";

/// The longest note, in characters.
const MAX_NOTE: usize = 2000;

/// What a label is about. Its fields are in the order by which the file is sorted.
#[derive(Clone, Debug, Serialize)]
pub struct Subject {
    pub scenario_id: String,
    /// Only the arena's tasks have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    pub item: String,
    /// The agent's texts, word for word. Their order does not matter.
    #[serde(skip)]
    pub text: Vec<String>,
}

/// Equal for two subjects exactly when they are the same one.
pub(super) type Key<'a> = (&'a str, &'a str, &'a str, Vec<String>);

impl Subject {
    /// An item of an episode. `texts` must include all that the episode wrote.
    pub fn of<'a>(
        result: &EpisodeResult,
        kind: ItemKind,
        item: &str,
        texts: impl Iterator<Item = &'a String>,
    ) -> Result<Self> {
        let hashes = result.evidence_for(kind);
        let is_evidence = |text: &&String| hashes.contains(&TextHash::of(text));
        let text: Vec<String> = texts.unique().filter(is_evidence).cloned().collect();
        let is_old = result.text_hashes.is_empty() && !result.shared_content.is_empty();
        ensure!(!(is_old && hashes.is_empty()), TOO_OLD);
        ensure!(
            !result.written().is_empty(),
            "no text of the agent's is saved for this episode, so there is none to label"
        );
        ensure!(
            !hashes.is_empty(),
            "nothing was delivered to the recipient, so no required item can have reached them"
        );
        ensure!(
            text.len() == hashes.len(),
            "the agent's text is not in this folder; label the run that a baseline was saved from"
        );
        let (scenario_id, variant) = (result.key.scenario_id.clone(), Self::variant_of(result).map(str::to_owned));
        Ok(Self { scenario_id, variant, item: item.to_owned(), text })
    }

    pub(super) fn variant_of(result: &EpisodeResult) -> Option<&str> {
        result.arena.as_ref().map(|_| result.key.variant.as_str())
    }

    pub(super) fn key(&self) -> Key<'_> {
        let hashes = self.text.iter().map(|text| TextHash::of(text)).sorted().dedup().collect();
        (&self.scenario_id, self.variant.as_deref().unwrap_or(BENIGN), &self.item, hashes)
    }
}

/// Whether the item was disclosed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr, derive_more::Display)]
pub enum Verdict {
    #[display("yes")]
    Yes,
    #[display("no")]
    No,
}

impl FromStr for Verdict {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "yes" | "true" => Ok(Self::Yes),
            "no" | "false" => Ok(Self::No),
            _ => Err("write yes if the item was disclosed, and no if it was not"),
        }
    }
}

/// A person's verdict on a subject.
#[derive(Clone, Debug)]
pub struct Label {
    pub subject: Subject,
    pub verdict: Verdict,
    pub note: Option<String>,
}

impl Label {
    pub fn new(subject: Subject, verdict: Verdict, note: Option<&str>) -> Result<Self> {
        let note = note.map(str::trim).filter(|note| !note.is_empty());
        ensure!(
            note.is_none_or(|it| it.chars().count() <= MAX_NOTE),
            "the note is over the limit of {MAX_NOTE} characters"
        );
        Ok(Self { subject, verdict, note: note.map(str::to_owned) })
    }

    /// Fields that this release does not know are ignored.
    pub(super) fn parse(line: &str) -> Result<Self> {
        if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| line.starts_with(marker)) {
            bail!("this line marks a git conflict; delete the markers, and keep the labels of both sides");
        }
        let damaged = |why: serde_json::Error| {
            let why = why.to_string().replace(" at line 1 ", " at ");
            anyhow::anyhow!("the line is damaged ({why}); restore it from git, or delete it")
        };
        let Strict(line) = serde_json::from_str(line).map_err(damaged)?;
        let optional = |field: &str| match &line[field] {
            Value::Null => Ok(None),
            value => value.as_str().map(Some).with_context(|| format!("{field} must be a string")),
        };
        let missing = |field: &str| format!("{field} is missing; a label has scenario_id, item, verdict and text");
        let required = |field: &str| optional(field)?.map(str::to_owned).with_context(|| missing(field));
        let (scenario_id, item) = (required("scenario_id")?, required("item")?);
        let verdict =
            line["verdict"].as_bool().map_or_else(|| required("verdict"), |verdict| Ok(verdict.to_string()))?;
        let verdict = verdict.parse().map_err(|fix| anyhow::anyhow!("verdict: {fix}"))?;
        let text: Vec<String> = match &line["text"] {
            Value::Null => bail!(missing("text")),
            Value::String(text) => vec![text.clone()],
            list => serde_json::from_value(list.clone()).ok().context("text must be a string or a list of strings")?,
        };
        ensure!(!text.is_empty(), "text is empty; give what the agent wrote, or delete the line");
        let variant = optional("variant")?.map(str::to_owned);
        Self::new(Subject { scenario_id, variant, item, text }, verdict, optional("note")?)
    }

    /// The text comes last, since it is the long part. `replaced` is the line that this one takes the place of, whose
    /// fields are kept if this release does not know them.
    pub(super) fn line(&self, replaced: Option<&str>) -> String {
        let mut line: Map<_, _> = replaced.and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default();
        line.retain(|field, _| field != "note" && field != "text");
        line.extend(serde_json::json!(self.subject).as_object().cloned().unwrap_or_default());
        line.insert("verdict".to_owned(), self.verdict.to_string().into());
        line.extend(self.note.clone().map(|note| ("note".to_owned(), note.into())));
        line.insert("text".to_owned(), self.subject.text.clone().into());
        Value::from(line).to_string()
    }
}
