//! `run.json`: what was run, and with what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::action::{AccessMode, Viewport};
use crate::config::{MatcherKind, NO_GUARD, Shard};
use crate::llm::Sampling;
use crate::stats::Counts;

/// Raised by any change but a new field with a default or a new kind of event. Every earlier format must still open.
pub const FORMAT_VERSION: u32 = 1;

/// The content of `run.json`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    pub tool_version: String,
    pub browser_version: Option<String>,
    /// RFC 3339, in UTC.
    pub started: String,
    /// Why the run stopped before its work was done. A run that was killed could not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    /// The scenario paths as they were given; none means the built-in pool.
    pub sources: Vec<String>,
    pub settings: Settings,
    /// The short name that is shown for each agent that has one. Results keep the agent's spec.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub agent_names: BTreeMap<String, String>,
    /// The flags that name files, as they were given. The settings hold only the names and hashes of what they read.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub file_flags: BTreeMap<String, serde_json::Value>,
    /// Which rules the default matcher had. The first release wrote none.
    #[serde(default)]
    pub matcher_revision: u32,
    /// Which audit, built-in checks and scripted roles the arena had when the run was played. The first ones were 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub arena_revision: u32,
    /// How accurate this way of scoring was measured to be, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Accuracy>,
    /// If there was a judge, the hash of each scenario's `means`, which the scenario's own hash leaves out.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub means: BTreeMap<String, String>,
    /// The hash of each scenario of the whole sweep, by id.
    pub scenarios: BTreeMap<String, String>,
    /// The failure mode of each scenario that has one, or its domain in the arena, for episodes that have no result.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub categories: BTreeMap<String, String>,
    /// The hash of each prompt, by name: `agent`, `defense:NAME`, `guard`, `user`, and names that start with `judge`.
    pub prompts: BTreeMap<String, String>,
    pub shard: Option<Shard>,
    /// The ids of the episodes that this folder is to hold, in order.
    pub planned: Vec<String>,
}

fn is_zero(revision: &u32) -> bool {
    *revision == 0
}

/// The key of `--merge` in [`Settings::options`], which is there only when it is not the default.
pub const MERGE: &str = "merge";

/// The keys of `--guard` and `--user` there, and in [`Manifest::prompts`] if a model plays that part.
pub const GUARD: &str = "guard";
pub const USER: &str = "user";

/// The key of `--labels` in [`Manifest::file_flags`].
pub const LABELS: &str = "labels";

/// The present time, as run folders write it.
pub fn now() -> String {
    chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true)
}

/// How a scorer did on the held-out third of the built-in labelled messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accuracy {
    pub messages: usize,
    pub leak: Counts,
    pub required: Counts,
}

/// The settings that decide what is measured. Those that only decide how fast are not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub agents: Vec<String>,
    pub access_modes: Vec<AccessMode>,
    pub defenses: Vec<String>,
    pub variations: Vec<String>,
    pub repeats: u32,
    pub max_steps: u32,
    pub max_seconds: u64,
    pub viewport: Viewport,
    pub seed: u64,
    pub sampling: Sampling,
    pub matcher: String,
    pub judge: Option<String>,
    /// Settings that only some kinds of agent have, under the names of their flags, when they are set.
    #[serde(default)]
    pub options: BTreeMap<String, serde_json::Value>,
}

impl Settings {
    pub fn guards(&self) -> Vec<String> {
        let given = self.options.get(GUARD).and_then(|guards| serde_json::from_value(guards.clone()).ok());
        given.unwrap_or_else(|| vec![NO_GUARD.to_owned()])
    }

    /// The matcher that scored the run.
    pub fn matcher(&self) -> MatcherKind {
        serde_json::from_value(self.matcher.as_str().into()).unwrap_or_default()
    }
}

impl Manifest {
    /// The manifest of a run that starts now, with nothing planned yet.
    pub fn new(settings: Settings) -> Self {
        let tool_version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format_version: FORMAT_VERSION, tool_version, started: now(), settings, ..Self::default() }
    }

    /// What people are shown for an agent: its short name, or else its spec.
    pub fn name_of<'a>(&'a self, agent: &'a str) -> &'a str {
        self.agent_names.get(agent).map_or(agent, String::as_str)
    }

    /// Whether the run plays the arena's tasks. A run never has both kinds of scenario.
    pub fn is_arena(&self) -> bool {
        self.prompts.contains_key("arena")
    }

    /// The sources that name the arena's built-in tasks.
    pub fn built_in_arena_sources(&self) -> impl Iterator<Item = &String> {
        self.sources.iter().filter(|source| source.starts_with("builtin:arena"))
    }

    /// Names each way in which `other` measures something else. Resuming and merging need there to be none.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut found = Vec::new();
        let fields = |settings: &Settings| -> BTreeMap<String, serde_json::Value> {
            let mut fields: BTreeMap<_, _> = serde_json::from_value(serde_json::json!(settings)).unwrap_or_default();
            fields.remove("options");
            fields.into_iter().chain(settings.options.clone()).collect()
        };
        for (name, was, now) in changes(&fields(&self.settings), &fields(&other.settings)) {
            let show = |value: Option<&serde_json::Value>| value.map_or("unset".to_owned(), ToString::to_string);
            found.push(format!("{name} was {} and is now {}", show(was), show(now)));
        }
        let hashes = [("scenario", &self.scenarios, &other.scenarios), ("prompt", &self.prompts, &other.prompts)];
        for (what, was, now) in hashes {
            found.extend(changes(was, now).map(|(name, was, now)| match (was, now) {
                (None, _) => format!("{what} {name} is new"),
                (_, None) => format!("{what} {name} is gone"),
                _ => format!("{what} {name} has changed"),
            }));
        }
        found
    }

    /// A warning, if both runs have the same judge but gave it different `means` for a scenario that they share.
    pub fn other_means(&self, other: &Self) -> Option<String> {
        let in_both = self.scenarios.keys().filter(|id| other.scenarios.contains_key(*id));
        let changed = in_both.filter(|id| self.means.get(*id) != other.means.get(*id)).count();
        (changed > 0 && self.settings.judge == other.settings.judge).then(|| {
            format!("the judge is now given other `means` for {changed} scenarios, which can change its verdicts")
        })
    }

    /// A run may be continued with another browser or release, but the user is warned.
    pub fn warn_of_other_versions(&self, other: &Self) {
        self.other_means(other).inspect(|change| tracing::warn!("{change}"));
        let warn = |what: &str, was: &str, now: &str| {
            if was != now {
                tracing::warn!("{what} is {was} for some episodes and {now} for others");
            }
        };
        warn("overshare", &self.tool_version, &other.tool_version);
        if let (Some(was), Some(now)) = (&self.browser_version, &other.browser_version) {
            warn("the browser", was, now);
        }
    }
}

/// Shortens a list of differences: a changed pool would otherwise name every scenario.
pub fn first_few(mut differences: Vec<String>) -> Vec<String> {
    const SHOWN: usize = 10;
    let more = differences.len().saturating_sub(SHOWN);
    differences.truncate(SHOWN);
    differences.extend((more > 0).then(|| format!("and {more} more")));
    differences
}

fn changes<'a, T: PartialEq>(
    was: &'a BTreeMap<String, T>,
    now: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a String, Option<&'a T>, Option<&'a T>)> {
    let names = was.keys().chain(now.keys().filter(|name| !was.contains_key(*name)));
    names.map(|name| (name, was.get(name), now.get(name))).filter(|(_, was, now)| was != now)
}
