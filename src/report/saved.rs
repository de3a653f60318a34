//! A saved run with its results, read in order to be shown or compared.

use std::fmt::Display;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use super::trajectory::Trajectory;
use crate::event::{Cause, Event};
use crate::gate::Side;
use crate::labels::Labels;
use crate::pool::Scenario;
use crate::run;
use crate::score::Verdicts;
use crate::store::{self, Checked, Episode, EpisodeResult, LABELS, Run};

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

    /// Like [`Self::open`], and makes the viewer's data again from the logs, since an earlier release may have written it.
    pub fn open_for_viewing(dir: &Path) -> Result<Self> {
        let (run, first_error) = (Run::open(dir)?, OnceLock::new());
        let parse = |document, origin| Scenario::parse(document, origin, &mut Vec::new());
        let results = run.check_and_visit(run.results()?, parse, |checked| {
            if let Err(error) = prepare_checked(&checked) {
                first_error.set(error).ok();
            }
        })?;
        if let Some(error) = first_error.get() {
            tracing::warn!("the viewer may lack some episodes' steps: {error:#}");
        }
        Ok(Self { results: run::with_unfinished(&run, results)?, run })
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
}

fn prepare_checked(checked: &Checked<Result<Scenario, impl Display>>) -> Result<()> {
    let Checked { episode, result, scenario, .. } = checked;
    if result.error_cause == Some(Cause::Interrupted) {
        return Ok(());
    }
    let scenario = scenario.as_ref().map_err(|error| anyhow!("{error}"))?;
    prepare_episode(episode, scenario, result, &checked.events()?, &episode.read(store::VERDICTS)?)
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
    episode.write_derived(VIEW, format!("document.currentScript.dispatchEvent({event});\n").as_bytes())
}
