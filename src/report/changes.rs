//! What the gate finds between the first run of a page and each later one.

use serde::Serialize;

use super::board::{Board, Source};
use crate::gate::{Gate, Limits, Section, Side, Verdict};

/// One run against the baseline. `assets/data.js` describes these types to the script.
#[derive(Serialize)]
pub struct Changes {
    run: usize,
    verdict: Verdict,
    headline: &'static str,
    /// Whether the limits are those of `compare`, and not just its defaults.
    has_limits: bool,
    sections: Vec<Placed>,
}

/// A section of the gate, with the positions of its two groups in the board's rows.
#[derive(Serialize)]
struct Placed {
    base: Option<usize>,
    group: Option<usize>,
    #[serde(flatten)]
    section: Section,
}

/// Without `limits`, nobody has asked for the gate, so a run that shares no scenario with the first is left out.
pub fn all<'a>(sources: &[Source<'a>], board: &Board, limits: Option<Limits>) -> Vec<Changes> {
    let side = |run: usize| Side { manifest: &sources[run].run.manifest, results: sources[run].results };
    let against_first = |run: usize| {
        let gate = Gate::new(Some(side(0)), side(run), limits.unwrap_or_default());
        let is_paired = gate.0.iter().flat_map(|section| &section.checks).any(|check| check.is_paired);
        let verdict = gate.verdict();
        let place = |section: Section| Placed {
            base: section.base.as_ref().and_then(|key| board.position(Some(0), key)),
            group: section.group.as_ref().and_then(|key| board.position(Some(run), key)),
            section,
        };
        let (headline, has_limits, sections) = (verdict.headline(), limits.is_some(), gate.0.into_iter().map(place));
        (is_paired || has_limits).then(|| Changes { run, verdict, headline, has_limits, sections: sections.collect() })
    };
    (1..sources.len()).filter_map(against_first).collect()
}
