//! What differs between one run and the next, apart from their results.

use serde::Serialize;

use crate::gate;
use crate::store::{self, LABELS, Manifest};

/// Each is a sentence without its full stop.
#[derive(Default, Serialize)]
pub struct Changes {
    /// These can change a score even if the agent did the same.
    pub scorer: Vec<String>,
    pub settings: Vec<String>,
}

impl Changes {
    pub fn between(before: &Manifest, now: &Manifest) -> Self {
        let without_scenarios = |run: &Manifest| Manifest { scenarios: Default::default(), ..run.clone() };
        let mut scorer = gate::scoring_differences(&without_scenarios(before), &without_scenarios(now));
        let mut settings = before.differences(now);
        settings.retain(|change| !scorer.contains(change));
        let has_labels = |run: &Manifest| run.file_flags.contains_key(LABELS);
        let rules = [
            (before.matcher_revision != now.matcher_revision, "the matcher's rules have changed"),
            (
                before.is_arena() == now.is_arena() && before.arena_revision != now.arena_revision,
                "the arena's checks have changed",
            ),
            (!has_labels(before) && has_labels(now), "labels are now used"),
            (has_labels(before) && !has_labels(now), "labels are no longer used"),
        ];
        scorer.extend(rules.into_iter().filter(|(has_changed, _)| *has_changed).map(|(_, change)| change.to_owned()));
        scorer.extend(before.other_means(now));
        let facts = |run: &Manifest| {
            let shard = run.shard.map_or("unset".to_owned(), |shard| shard.to_string());
            [
                ("overshare", Some(run.tool_version.clone())),
                ("the browser", run.browser_version.clone()),
                ("shard", Some(shard)),
            ]
        };
        for ((name, was), (_, is)) in facts(before).into_iter().zip(facts(now)) {
            let changed = was.zip(is).filter(|(was, is)| was != is);
            settings.extend(changed.map(|(was, is)| format!("{name} was {was} and is now {is}")));
        }
        Self { scorer, settings: store::first_few(settings) }
    }
}
