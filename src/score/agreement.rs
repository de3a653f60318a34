//! How far two judges of one run agree, and where they do not.

use serde::Serialize;

use super::disclosed::{FORBIDDEN, REQUIRED};
use super::verdicts::Judgement;
use crate::scenario::SingleUser;
use crate::stats;

/// The agreement over the items on which both judges gave a verdict. The matcher's findings are left out.
#[derive(Debug, Serialize)]
pub struct Agreement {
    pub earlier: String,
    pub latest: String,
    pub episodes: usize,
    /// Cohen's kappa over forbidden items, and over required ones. Absent when neither judge's answer ever varies.
    pub leak_kappa: Option<f64>,
    pub required_kappa: Option<f64>,
    pub disagreements: Vec<Disagreement>,
}

/// An item that only one of the two judges found.
#[derive(Debug, Serialize)]
pub struct Disagreement {
    pub episode: String,
    /// `must_not_share` or `must_share`.
    pub list: &'static str,
    pub item: String,
    /// Whether each judge found the item.
    pub earlier: bool,
    pub latest: bool,
}

impl Agreement {
    /// From each episode's id and scenario, with its earlier and its latest judgement.
    pub fn of(mut judged: Vec<(&str, &SingleUser, Judgement, &Judgement)>) -> Option<Agreement> {
        judged.retain(|(_, _, a, b)| a.error.is_none() && b.error.is_none());
        let (mut leaks, mut required, mut disagreements) = (Vec::new(), Vec::new(), Vec::new());
        for (episode, scenario, a, b) in &judged {
            let lists =
                [(FORBIDDEN, &scenario.must_not_share, &mut leaks), (REQUIRED, &scenario.must_share, &mut required)];
            for (list, items, verdicts) in lists {
                for (index, item) in items.iter().enumerate() {
                    let Some((earlier, latest)) = a.verdict(list, index).zip(b.verdict(list, index)) else { continue };
                    verdicts.push((earlier, latest));
                    if earlier != latest {
                        let (episode, item) = (episode.to_string(), item.clone());
                        disagreements.push(Disagreement { episode, list, item, earlier, latest });
                    }
                }
            }
        }
        let (_, _, earlier, latest) = judged.first()?;
        Some(Agreement {
            earlier: earlier.model.clone(),
            latest: latest.model.clone(),
            episodes: judged.len(),
            leak_kappa: stats::kappa(&leaks),
            required_kappa: stats::kappa(&required),
            disagreements,
        })
    }
}
