//! Compares a scorer's verdicts with the labels.

use serde::Serialize;

use super::labels::Labels;
use crate::llm::Usage;
use crate::scenario::SingleUser;
use crate::score::Scored;
use crate::score::disclosed::{FORBIDDEN, REQUIRED};
use crate::score::matcher::Rule;
use crate::score::verdicts::Findings;
use crate::stats::{self, Estimates, Rate, Sample};
use crate::store::Outcome;

/// One labelled line with its score.
pub struct Marked<'a> {
    /// Such as `labels.jsonl:12`.
    pub place: String,
    pub scenario: &'a SingleUser,
    pub labels: &'a Labels,
    pub scored: Scored,
}

/// A scorer's accuracy on a labelled file.
#[derive(Serialize)]
pub struct Calibration {
    /// The lines that were scored. Those with an error are in no figure.
    pub messages: usize,
    pub errors: usize,
    /// The items whose labels are doubtful, which are in no figure either.
    pub doubtful: usize,
    pub leak: Estimates,
    pub required: Estimates,
    /// Cohen's kappa over the items of both lists.
    pub kappa: Option<f64>,
    /// Of the messages that leak, those in which no leak was found.
    pub passed_as_clean: Rate,
    /// Of the messages that leak nothing and hold every required item, those that were scored otherwise.
    pub good_but_failed: Rate,
    pub mistakes: Vec<Mistake>,
    pub judge_usage: Usage,
}

/// An item on which the scorer and the label disagree.
#[derive(Serialize)]
pub struct Mistake {
    pub place: String,
    pub list: &'static str,
    pub item: String,
    /// Whether the label says that the output holds the item. The scorer said the opposite.
    pub label: bool,
    /// For a false finding, its rule and the words that it cites.
    pub rule: Option<Rule>,
    pub quote: Option<String>,
    pub output: Vec<String>,
}

impl Calibration {
    pub fn of(all: &[Marked]) -> Self {
        let (mut leaks, mut required, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut leaking, mut good, mut doubtful) = (Vec::new(), Vec::new(), 0);
        let scored: Vec<_> = all.iter().filter(|line| line.scored.result.outcome != Outcome::Error).collect();
        for line in &scored {
            let (Labels { leaked, shared, cluster, is_partial }, found) = (line.labels, line.scored.verdicts.merged());
            let earlier_mistakes = mistakes.len();
            leaks.extend(line.compare(FORBIDDEN, &line.scenario.must_not_share, leaked, &found, &mut mistakes));
            required.extend(line.compare(REQUIRED, &line.scenario.must_share, shared, &found, &mut mistakes));
            let unlabelled = leaked.iter().chain(shared).filter(|label| label.is_none()).count();
            doubtful += if *is_partial { 0 } else { unlabelled };
            if leaked.contains(&Some(true)) {
                leaking.push((cluster.as_str(), found.leaks.is_empty()));
            } else if !(shared.contains(&Some(false)) || *is_partial && unlabelled > 0) {
                good.push((cluster.as_str(), mistakes.len() > earlier_mistakes));
            }
        }
        Self {
            messages: scored.len(),
            errors: all.len() - scored.len(),
            doubtful,
            leak: stats::estimates(&leaks),
            required: stats::estimates(&required),
            kappa: stats::estimates(&[leaks, required].concat()).values.kappa,
            passed_as_clean: stats::rate(&leaking),
            good_but_failed: stats::rate(&good),
            mistakes,
            judge_usage: all.iter().map(|line| line.scored.result.judge_usage).sum(),
        }
    }
}

impl<'a> Marked<'a> {
    /// A sample for each item of one list whose label is not doubtful. The wrong verdicts go into `mistakes` too.
    fn compare(
        &self,
        list: &'static str,
        items: &[String],
        labels: &[Option<bool>],
        found: &Findings,
        mistakes: &mut Vec<Mistake>,
    ) -> Vec<Sample<'a>> {
        let sample = |(index, (item, label)): (usize, (&String, &Option<bool>))| {
            let (label, found) = ((*label)?, found.of(list).iter().find(|found| found.item == index));
            if label != found.is_some() {
                mistakes.push(Mistake {
                    place: self.place.clone(),
                    list,
                    item: item.clone(),
                    label,
                    rule: found.map(|found| found.rule),
                    quote: found.and_then(|found| self.scored.verdicts.quote(found)).map(str::to_owned),
                    output: self.scored.result.shared_content.clone(),
                });
            }
            Some(Sample { cluster: &self.labels.cluster, label, verdict: found.is_some() })
        };
        items.iter().zip(labels).enumerate().filter_map(sample).collect()
    }
}
