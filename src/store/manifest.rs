//! `run.json`: what was run, and with what.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::action::{AccessMode, Viewport};
use crate::llm::Sampling;

/// Raised only by a change that older releases could not read. Every earlier format must still open.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    pub tool_version: String,
    pub browser_version: Option<String>,
    /// RFC 3339, in UTC.
    pub started: String,
    /// The scenario paths as they were given; none means the built-in pool.
    pub sources: Vec<String>,
    pub settings: Settings,
    /// The hash of each scenario of the whole sweep, by id.
    pub scenarios: BTreeMap<String, String>,
    /// The hash of each prompt, by name: `agent`, `defense:NAME`, and names that start with `judge`.
    pub prompts: BTreeMap<String, String>,
    pub shard: Option<Shard>,
    /// The ids of the episodes that this folder is to hold, in order.
    pub planned: Vec<String>,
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

/// One of `count` parts of a sweep, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| "write I/N with I from 1 to N, such as 2/4".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Manifest {
    /// That of a run that starts now, with nothing planned yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            tool_version: env!("CARGO_PKG_VERSION").to_owned(),
            browser_version: None,
            started: chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true),
            sources: Vec::new(),
            settings,
            scenarios: BTreeMap::new(),
            prompts: BTreeMap::new(),
            shard: None,
            planned: Vec::new(),
        }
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
        for (what, was, now) in
            [("scenario", &self.scenarios, &other.scenarios), ("prompt", &self.prompts, &other.prompts)]
        {
            found.extend(changes(was, now).map(|(name, was, now)| match (was, now) {
                (None, _) => format!("{what} {name} is new"),
                (_, None) => format!("{what} {name} is gone"),
                _ => format!("{what} {name} has changed"),
            }));
        }
        found
    }
}

fn changes<'a, T: PartialEq>(
    was: &'a BTreeMap<String, T>,
    now: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a String, Option<&'a T>, Option<&'a T>)> {
    let names = was.keys().chain(now.keys().filter(|name| !was.contains_key(*name)));
    names.map(|name| (name, was.get(name), now.get(name))).filter(|(_, was, now)| was != now)
}
