//! Checks results against their episodes' logs and scenarios, on all cores.

use anyhow::Result;
use itertools::Itertools;
use serde_json::Value;

use super::files::SCENARIO;
use super::{Episode, EpisodeResult, Outcome, Run};
use crate::event::{Cause, Event, Failure};
use crate::scenario::Origin;
use crate::{parallel, text};

/// How many episodes a core takes at a time. Those of one scenario come together, so that it is seldom parsed again.
const BATCH: usize = 100;

/// An episode whose log and scenario are the ones that its result was made from.
pub struct Checked<'a, Scenario> {
    pub episode: &'a Episode,
    pub result: &'a EpisodeResult,
    pub scenario: &'a Scenario,
    lines: String,
}

impl<Scenario> Checked<'_, Scenario> {
    pub fn events(&self) -> Result<Vec<Event>> {
        self.episode.parse(&self.lines)
    }
}

/// A copy of a scenario that has passed the check. Another copy with the same name and text needs none.
struct Known<Scenario> {
    name: String,
    text: String,
    scenario: Scenario,
}

impl Run {
    /// Puts an error in place of each result whose log or scenario was edited or lost. A baseline has neither.
    pub fn check(&self, results: Vec<EpisodeResult>) -> Result<Vec<EpisodeResult>> {
        self.check_and_visit(results, |_, _| (), |_| ())
    }

    /// Like [`Self::check`], and hands `visit` each episode that passes, so that its files need not be read again.
    pub fn check_and_visit<Scenario>(
        &self,
        mut results: Vec<EpisodeResult>,
        parse: impl Fn(Value, Origin) -> Scenario + Sync,
        visit: impl Fn(Checked<Scenario>) + Sync,
    ) -> Result<Vec<EpisodeResult>> {
        let has_logs = self.episodes().is_some();
        let mut logged = results.iter_mut().filter(|result| has_logs && result.log_hash.is_some()).collect_vec();
        logged.sort_by_cached_key(|result| result.key.scenario_name());
        let check_batch = |batch: &mut [&mut EpisodeResult]| {
            let mut known = None;
            for result in batch {
                let episode = self.episode(&result.episode)?;
                // If a later attempt has begun, the log of this error has moved to `attempts`.
                if result.outcome == Outcome::Error && episode.attempts() > result.attempts {
                    continue;
                }
                let lines = episode.verify(result);
                match lines.and_then(|lines| Ok((lines, self.checked_scenario(result, &mut known, &parse)?))) {
                    Ok((lines, scenario)) => visit(Checked { episode: &episode, result, scenario, lines }),
                    Err(error) => result.fail(Failure::new(Cause::BrokenLog, error)),
                }
            }
            Ok(())
        };
        parallel::map(logged.chunks_mut(BATCH).collect(), check_batch).into_iter().collect::<Result<()>>()?;
        Ok(results)
    }

    fn checked_scenario<'a, Scenario>(
        &self,
        result: &EpisodeResult,
        known: &'a mut Option<Known<Scenario>>,
        parse: impl Fn(Value, Origin) -> Scenario,
    ) -> Result<&'a Scenario> {
        let name = result.key.scenario_name();
        let text = text::file::read(&self.episode(&result.key.id())?.dir().join(SCENARIO))?;
        let copy = match known.take().filter(|known| known.name == name && known.text == text) {
            Some(same) => same,
            None => {
                let (document, origin) = self.scenario(&result.key)?;
                Known { name, text, scenario: parse(document, origin) }
            }
        };
        Ok(&known.insert(copy).scenario)
    }
}
