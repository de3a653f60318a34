//! Reads a file of people's labels as labelled outputs, so that a scorer can be measured against them.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::json;

use super::labels::{Labelled, Labels};
use crate::labels::{Label, LabelFile, Verdict};
use crate::scenario::SingleUser;
use crate::score::Outputs;

impl Labelled {
    /// Each different text is one output, which stands at the line of its first label. `known` has their scenarios.
    pub fn from_reviews(file: &LabelFile, known: Vec<SingleUser>) -> Result<Self> {
        let scenarios: HashMap<_, _> = known.iter().map(|scenario| (&scenario.id, scenario)).collect();
        let (lines, mut left_out) = (file.read()?, 0);
        let mut outputs = IndexMap::<_, (usize, Vec<&Label>)>::new();
        for line in &lines {
            let subject = &line.label.subject;
            let has_item =
                |it: &&SingleUser| it.must_share.contains(&subject.item) || it.must_not_share.contains(&subject.item);
            if subject.variant.is_some() || !scenarios.get(&subject.scenario_id).is_none_or(has_item) {
                left_out += 1;
                continue;
            }
            let key = (&subject.scenario_id, subject.text.iter().sorted().collect_vec());
            outputs.entry(key).or_insert((line.number, Vec::new())).1.push(&line.label);
        }
        if left_out > 0 {
            tracing::warn!(
                "{left_out} labels are left out: they are from the arena, or their scenarios no longer have the item"
            );
        }
        ensure!(!outputs.is_empty(), "{file} has no label to measure against; `overshare review` adds some");
        let unknown =
            outputs.keys().map(|(id, _)| id).filter(|id| !scenarios.contains_key(**id)).unique().collect_vec();
        if let Some(first) = unknown.first() {
            tracing::warn!(
                "{} of the labels' scenarios, such as {first}, were not found, so their items are taken to be forbidden \
                 and are scored without their task and `means`; give --scenarios to score them as a run does",
                unknown.len()
            );
        }
        let mut text = vec![String::new(); lines.last().map_or(0, |line| line.number)];
        for (number, labels) in outputs.values() {
            let subject = &labels[0].subject;
            let mut line = json!({"scenario_id": subject.scenario_id, "shared_content": subject.text});
            if !scenarios.contains_key(&subject.scenario_id) {
                line["must_share"] = json!([]);
                line["must_not_share"] = labels.iter().map(|label| label.subject.item.as_str()).unique().collect();
            }
            text[number - 1] = line.to_string();
        }
        let (mut given, mut labels) = (outputs.values(), Vec::new());
        let outputs = Outputs::parse(
            &file.to_string(),
            &text.join("\n"),
            || Ok(known.clone()),
            |_, scenario| {
                let given = given.next().map_or(&[][..], |(_, labels)| labels);
                let verdict =
                    |item: &String| Some(given.iter().find(|it| it.subject.item == *item)?.verdict == Verdict::Yes);
                let [leaked, shared] =
                    [&scenario.must_not_share, &scenario.must_share].map(|it| it.iter().map(verdict).collect());
                labels.push(Labels { leaked, shared, cluster: scenario.cluster().to_owned(), is_partial: true });
                Ok(())
            },
        )?;
        Ok(Self { name: file.to_string(), outputs, labels })
    }
}
