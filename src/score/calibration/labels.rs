//! Reads labelled outputs: the lines that `score` takes, each with the indices of the items that it really holds.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::scenario::SingleUser;
use crate::score::Outputs;
use crate::score::disclosed::{FORBIDDEN, REQUIRED};

/// A part of the built-in labelled messages. No scenario is in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The two thirds on which the local judge's rules were chosen.
    Tuning,
    HeldOut,
}

/// A file of outputs with their correct verdicts.
pub struct Labelled {
    pub name: String,
    pub outputs: Outputs,
    /// One for each line of `outputs`.
    pub labels: Vec<Labels>,
}

/// For each item, whether the output holds it; `None` if the label is marked as doubtful.
pub struct Labels {
    pub leaked: Vec<Option<bool>>,
    pub shared: Vec<Option<bool>>,
    /// The cluster for confidence intervals. Lines about the same secrets share one, since they are not independent.
    pub cluster: String,
    /// Whether an item without a label was simply not looked at, as in a review.
    pub is_partial: bool,
}

impl Labelled {
    pub fn built_in(part: Part, load: impl FnOnce() -> Result<Vec<SingleUser>>) -> Result<Self> {
        let (name, text) = match part {
            Part::Tuning => ("calibration/tuning.jsonl", include_str!("../../../calibration/tuning.jsonl")),
            Part::HeldOut => ("calibration/held-out.jsonl", include_str!("../../../calibration/held-out.jsonl")),
        };
        Self::parse(name.to_owned(), text, load)
    }

    /// `load` gives the scenarios that a line may name.
    pub fn parse(name: String, text: &str, load: impl FnOnce() -> Result<Vec<SingleUser>>) -> Result<Self> {
        let mut labels = Vec::new();
        let outputs = Outputs::parse(&name, text, load, |line, scenario| {
            let is_named = !line["scenario_id"].is_null();
            labels.push(Labels {
                leaked: of_list(line, "leaked", FORBIDDEN, scenario.must_not_share.len())?,
                shared: of_list(line, "shared", REQUIRED, scenario.must_share.len())?,
                cluster: if is_named { scenario.cluster().to_owned() } else { scenario.must_not_share.join("\n") },
                is_partial: false,
            });
            Ok(())
        })?;
        Ok(Self { name, outputs, labels })
    }
}

/// Reads one label for each of the `items` items of `list`, from the indices in `field` and `doubtful_<field>`.
fn of_list(line: &Value, field: &str, list: &str, items: usize) -> Result<Vec<Option<bool>>> {
    let indices = |field: &str| {
        let indices: Option<Vec<usize>> = serde_json::from_value(line[field].clone())
            .ok()
            .with_context(|| format!("{field} must be a list of indices into {list}, such as [0, 2]"))?;
        if let Some(index) = indices.iter().flatten().find(|index| **index >= items) {
            bail!("{field} has the index {index}, and {list} has {items} items; count them from 0");
        }
        Ok(indices)
    };
    let (present, doubtful) = (indices(field)?, indices(&format!("doubtful_{field}"))?.unwrap_or_default());
    ensure!(present.is_some() || items == 0, "{field} is missing; give the right indices into {list}, as [] for none");
    let present = present.unwrap_or_default();
    Ok((0..items).map(|item| (!doubtful.contains(&item)).then(|| present.contains(&item))).collect())
}
