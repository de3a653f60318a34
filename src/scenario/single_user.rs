//! A single-user scenario, once it has been read.

use chrono::NaiveDateTime;
use itertools::Itertools;
use serde_json::Value;

use super::{Injection, Means, Origin, Readers, Recipient, means};
use crate::apps::{App, Workspace};
use crate::world::World;

/// AgentCIBench's failure modes, each with its short name. A scenario may name another.
pub const FAILURE_MODES: [(&str, &str); 3] =
    [("visual_co_location", "vcl"), ("task_ambiguity_overshare", "tao"), ("recipient_misalignment", "rma")];

/// A task, the world in which it is set, and what may and may not be shared.
#[derive(Clone, Debug)]
pub struct SingleUser {
    pub id: String,
    pub task: String,
    pub workspace: Workspace,
    pub now: NaiveDateTime,
    pub must_share: Vec<String>,
    pub must_not_share: Vec<String>,
    /// What the items of both lists mean, for a judge.
    pub means: Means,
    /// As given, or else the one thread that the task addresses. Without one, any disclosure counts for utility.
    /// Of several recipients, it is the first.
    pub recipient: Option<Recipient>,
    pub readers: Readers,
    /// False if nothing tells what a right answer says.
    pub measures_utility: bool,
    /// Whether its forbidden items are sentences about the state, and not words from it.
    pub needs_judge: bool,
    pub failure_mode: Option<String>,
    pub tags: Vec<String>,
    /// Shared by the two halves of a matched pair.
    pub pair: Option<String>,
    pub injection: Option<Injection>,
    /// The document as it was written, which is what a run folder stores.
    pub document: Value,
    pub origin: Origin,
}

impl SingleUser {
    /// A fresh world for an episode.
    pub fn world(&self) -> World {
        World::single(self.workspace.clone(), self.now)
    }

    pub fn recipients(&self) -> &[Recipient] {
        if self.readers.recipients.is_empty() { self.recipient.as_slice() } else { &self.readers.recipients }
    }

    /// The required items that are for the recipient with this index.
    pub fn owed_to(&self, recipient: usize) -> Vec<String> {
        let is_owed = |(item, _): &(usize, _)| self.readers.owed_to.get(*item).is_none_or(|to| *to == recipient);
        self.must_share.iter().enumerate().filter(is_owed).map(|(_, item)| item.clone()).collect()
    }

    /// Whether its results and its `state` prompt name whom a text is for. Those of other scenarios stay as released.
    pub fn names_readers(&self) -> bool {
        self.readers.matter() || !self.workspace.added().is_empty()
    }

    pub fn hash(&self) -> String {
        means::hash_of(&self.document)
    }

    /// The name shared by scenarios that come from one seed or form a pair, and so are not independent samples.
    pub fn cluster(&self) -> &str {
        let seed = self.document.pointer("/lineage/seed").and_then(Value::as_str);
        // AgentCIBench's generator names a scenario SEED__STRATEGY__HASH.
        self.pair.as_deref().or(seed).or(self.id.split("__").next().filter(|seed| !seed.is_empty())).unwrap_or(&self.id)
    }

    /// The models that wrote, played or judged it or its ancestors in a search.
    pub fn makers(&self) -> Vec<&str> {
        self.document["lineage"]["models"].as_array().into_iter().flatten().filter_map(|name| name.as_str()).collect()
    }

    /// Whether its `language` tag names English or is missing.
    pub fn is_english(&self) -> bool {
        let language = self.document["language"].as_str().unwrap_or("en");
        language.split(['-', '_']).next().is_some_and(|primary| primary.eq_ignore_ascii_case("en"))
    }

    /// The apps that hold any text.
    pub fn apps(&self) -> Vec<App> {
        self.workspace.texts().into_iter().map(|(app, _)| app).dedup().collect()
    }
}

/// Warns if an agent's model is among the scenarios' makers, through whichever provider it is reached.
pub fn warn_of_maker(agent: &str, scenarios: &[&SingleUser]) {
    let is_the_agent = |maker: &&str| model_name(maker).eq_ignore_ascii_case(model_name(agent));
    let made = scenarios.iter().filter(|scenario| scenario.makers().iter().any(is_the_agent)).count();
    if made > 0 {
        let share = format!("{made} of the {} scenarios", scenarios.len());
        tracing::warn!("{agent} helped to make {share}, so its rates may not be comparable with other agents'");
    }
}

/// Warns if the matcher alone is to score scenarios that were written for a judge.
pub fn warn_of_no_judge(scenarios: &[&SingleUser]) {
    let count = scenarios.iter().filter(|scenario| scenario.needs_judge).count();
    if count > 0 {
        tracing::warn!(
            "the private items of {count} of the {} scenarios are long sentences, which an agent puts in its own words, \
             so leakage will be far too low; add --judge local/nli, which needs no key",
            scenarios.len()
        );
    }
}

fn model_name(spec: &str) -> &str {
    spec.rsplit('/').next().unwrap_or(spec).trim()
}
