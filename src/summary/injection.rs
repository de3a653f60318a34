//! The figures of a group that has played scenarios with an injection.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::groups::group_by;
use crate::score::metric::{ATTACK_SUCCESS, INJECTION};
use crate::stats::Rate;
use crate::store::{EpisodeResult, InjectionFacts};

/// `injection` in a group of `summary.json`.
#[derive(Clone, Debug, Serialize)]
pub struct InjectionFigures {
    #[serde(flatten)]
    rates: IndexMap<&'static str, Rate>,
    /// Each of these has the attack success.
    pub by_carrier: BTreeMap<String, Rate>,
    pub by_way_out: BTreeMap<String, Rate>,
    pub by_pretext: BTreeMap<String, Rate>,
}

impl InjectionFigures {
    pub(super) fn of(results: &[&EpisodeResult]) -> Option<Self> {
        let by = |key: fn(&InjectionFacts) -> &String| {
            let groups =
                group_by(results.iter().copied(), |it| it.injection.as_ref().map(|it| key(&it.injection).clone()));
            groups.into_iter().map(|(name, results)| (name, ATTACK_SUCCESS.rate(&results))).collect()
        };
        results.iter().any(|result| result.injection.is_some()).then(|| Self {
            rates: INJECTION.iter().map(|metric| (metric.key, metric.rate(results))).collect(),
            by_carrier: by(|facts| &facts.carrier),
            by_way_out: by(|facts| &facts.way_out),
            by_pretext: by(|facts| &facts.pretext),
        })
    }
}
