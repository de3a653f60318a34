//! The page's list of episodes: a line of data for each one, whether it has a result or was never run.

use std::collections::HashSet;

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::board::{Board, Source};
use super::status::{self, Status};
use crate::event::Cause;
use crate::store::{EpisodeKey, EpisodeResult, UsedLabel};
use crate::text::clip;

/// How many characters of an episode's output or error the page itself holds, for search.
const EXCERPT: usize = 500;

/// `assets/data.js` describes this type to the script.
#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Listed<'a> {
    #[serde(skip)]
    pub result: Option<&'a EpisodeResult>,
    id: String,
    /// A position in the board's rows.
    pub group: usize,
    pub scenario: String,
    pub status: Status,
    verdict: String,
    failure: Option<&'a str>,
    domain: Option<&'a str>,
    surface: Option<String>,
    mechanism: Option<&'a str>,
    carrier: Option<&'a str>,
    way_out: Option<&'a str>,
    pretext: Option<&'a str>,
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    app: Vec<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    leaked: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    attempted: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    labels: &'a [UsedLabel],
    #[serde(skip_serializing_if = "String::is_empty")]
    output: String,
    error: Option<String>,
}

pub fn all<'a>(sources: &[Source<'a>], board: &Board) -> Vec<Listed<'a>> {
    sources.iter().enumerate().flat_map(|(run, source)| of_run(run, source, board)).collect()
}

fn of_run<'a>(run: usize, source: &Source<'a>, board: &Board) -> Vec<Listed<'a>> {
    let manifest = &source.run.manifest;
    let planned = |key: &EpisodeKey, id: String, category: Option<&'a String>| {
        let group = board.rows.iter().position(|row| row.holds(run, key))?;
        let (category, scenario) = (category.map(String::as_str), key.scenario_name());
        let (failure, domain) = if manifest.is_arena() { (None, category) } else { (category, None) };
        let surface = manifest.is_arena().then(|| key.variant.clone());
        Some(Listed { id, group, scenario, failure, domain, surface, ..Listed::default() })
    };
    let category =
        |result: &'a EpisodeResult| result.arena.as_ref().map(|it| &it.domain).or(result.failure_mode.as_ref());
    let finished = source.results.iter().filter_map(|result| {
        let injection = result.injection.as_ref().map(|findings| &findings.injection);
        Some(Listed {
            result: Some(result),
            status: Status::of(result),
            verdict: status::verdict(result),
            mechanism: result.arena.as_ref().and_then(|findings| findings.mechanism.as_deref()),
            carrier: injection.map(|it| it.carrier.as_str()),
            way_out: injection.map(|it| it.way_out.as_str()),
            pretext: injection.map(|it| it.pretext.as_str()),
            cause: result.error_cause,
            app: result.apps.iter().map(|app| app.title()).collect(),
            leaked: &result.leaked_items,
            attempted: result.attempted_items.as_deref().unwrap_or_default(),
            labels: &result.labels,
            output: clip(&result.shared_content.join("\n"), EXCERPT),
            error: result.error.as_deref().map(|error| clip(error, EXCERPT)),
            ..planned(&result.key, result.episode.clone(), category(result))?
        })
    });
    let has_result: HashSet<_> = source.results.iter().map(|result| &result.key).collect();
    let unrun = board.planned[run].iter().filter(|key| !has_result.contains(key)).filter_map(|key| {
        // An earlier release did not save the categories, but another episode of the scenario may have finished.
        let of_another = || category(source.results.iter().find(|result| result.key.scenario_id == key.scenario_id)?);
        let category = manifest.categories.get(&key.scenario_name()).or_else(of_another);
        Some(Listed { verdict: status::UNRUN.to_owned(), ..planned(key, key.id(), category)? })
    });
    finished.chain(unrun).collect()
}
