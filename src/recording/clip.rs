//! Reads from a run folder what a recording shows of one episode.

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::action::Viewport;
use crate::pool::Scenario;
use crate::report::trajectory::Trajectory;
use crate::score::Verdicts;
use crate::store::{self, Episode, EpisodeResult, Run};

/// An episode, ready to be recorded.
pub struct Clip {
    pub(super) episode: Episode,
    /// The agent's short name, or else its spec.
    pub(super) agent: String,
    pub(super) result: EpisodeResult,
    pub(super) trajectory: Trajectory,
    pub(super) viewport: Viewport,
}

impl Clip {
    pub fn load(run: &Run, result: &EpisodeResult) -> Result<Self> {
        let episode = run.episode(&result.episode)?;
        ensure!(episode.dir().is_dir(), "{} is missing, so there is no log to record", episode.dir().display());
        let (scenario, events) = (Scenario::saved(run, &result.key)?, episode.events(result)?);
        let mut verdicts: Verdicts = episode.read(store::VERDICTS)?;
        // A finding that a label has rejected is not drawn as a leak.
        let rejected = scenario.forbidden_items().into_iter().positions(|item| !result.leaked_items.contains(&item));
        rejected.for_each(|item| verdicts.drop_leak(item));
        let trajectory = Trajectory::new(&scenario, result, &events, &verdicts);
        let agent = run.manifest.name_of(&result.key.agent).to_owned();
        Ok(Self { episode, agent, result: result.clone(), trajectory, viewport: run.manifest.settings.viewport })
    }
}
