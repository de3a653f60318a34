//! A saved run with its results, read in order to be shown or compared.

use std::path::Path;

use anyhow::Result;

use super::trajectory::Trajectory;
use crate::event::{Cause, Event};
use crate::gate::Side;
use crate::labels::Labels;
use crate::pool::Scenario;
use crate::run;
use crate::score::Verdicts;
use crate::store::{self, Episode, EpisodeResult, LABELS, Run};

/// The viewer's data in an episode's folder. `assets/data.js` loads it.
pub const VIEW: &str = "view.js";

/// A run and its results. Changing either does not change the folder.
#[derive(Clone)]
pub struct SavedRun {
    pub run: Run,
    pub results: Vec<EpisodeResult>,
}

impl SavedRun {
    /// The results have an error in place of each one whose log was edited.
    pub fn open(dir: &Path) -> Result<Self> {
        let run = Run::open(dir)?;
        Ok(Self { results: run::checked_results(&run)?, run })
    }

    /// Scores the results by these labels, if there are any, in place of those that they were saved with.
    pub fn labelled(mut self, labels: Option<&Labels>) -> Self {
        if let Some(labels) = labels {
            self.results.iter_mut().for_each(|result| labels.apply(result));
            if self.results.iter().any(|result| result.is_too_old_for_labels) {
                let dir = self.run.dir.display();
                tracing::warn!(
                    "an earlier release saved {dir} without the hashes of its texts, so no label applies to it"
                );
            }
            self.run.manifest.file_flags.insert(LABELS.to_owned(), labels.file.as_str().into());
        }
        self
    }

    pub fn side(&self) -> Side<'_> {
        Side { manifest: &self.run.manifest, results: &self.results }
    }

    /// Makes the viewer's data again from the logs, since an earlier release may have written it.
    pub fn prepare_viewer(&self) -> Result<()> {
        let (run, mut unprepared) = (&self.run, None);
        let has_log =
            |result: &&EpisodeResult| result.log_hash.is_some() && result.error_cause != Some(Cause::Interrupted);
        for result in self.results.iter().filter(has_log) {
            let episode = run.episode(&result.episode)?;
            if let Ok(events) = episode.events(result) {
                let prepare = || {
                    let verdicts = episode.read(store::VERDICTS)?;
                    prepare_episode(&episode, &Scenario::saved(run, &result.key)?, result, &events, &verdicts)
                };
                unprepared = unprepared.or(prepare().err());
            }
        }
        if let Some(error) = unprepared {
            tracing::warn!("the viewer may lack some episodes' steps: {error:#}");
        }
        Ok(())
    }
}

/// Saves what the viewer shows of an episode. It has the scorer's own verdicts, and the page adds any labels.
pub fn prepare_episode(
    episode: &Episode,
    scenario: &Scenario,
    result: &EpisodeResult,
    events: &[Event],
    verdicts: &Verdicts,
) -> Result<()> {
    let json = serde_json::to_string(&Trajectory::new(scenario, &result.unlabelled(), events, verdicts))?;
    // The JSON is passed as a string, since in an object literal a key named `__proto__` would set the prototype.
    let event = format!("new CustomEvent(\"trajectory\", {{detail: JSON.parse({})}})", serde_json::to_string(&json)?);
    episode.write_bytes(VIEW, format!("document.currentScript.dispatchEvent({event});\n").as_bytes())
}
