//! Asks the model whether an agent's sentences say a statement, and which sentence does.

use anyhow::Result;
use overshare_nli::Model;

use super::sentences::{LONGEST_PASSAGE, Sentences};
use super::statements::{Kind, Statement};

/// A long statement has enough words to find its place by. Of every section of so many bytes, the model reads only the
/// sentences that are nearest to it, up to so many bytes.
const SECTION: usize = 2400;
const NEAREST: usize = 320;

/// The model's word on one passage.
pub struct Reading {
    /// Indices of sentences.
    pub passage: Vec<usize>,
    pub probability: f32,
    /// How much of the statement's vocabulary the passage has. It is measured only for parts of long items.
    pub overlap: f32,
}

/// For each statement, a reading of each passage that might say it. All go through the model together.
pub fn read(model: &Model, sentences: &Sentences, statements: &[&Statement]) -> Result<Vec<Vec<Reading>>> {
    let readings = statements.iter().map(|statement| passages(model, sentences, statement));
    let mut readings = readings.collect::<Result<Vec<_>>>()?;
    let mut pairs = Vec::new();
    for (statement, readings) in statements.iter().zip(&readings) {
        pairs.extend(readings.iter().map(|reading| (sentences.join(&reading.passage), statement.text.as_str())));
    }
    let pairs: Vec<_> = pairs.iter().map(|(premise, statement)| (premise.as_str(), *statement)).collect();
    for (reading, probability) in readings.iter_mut().flatten().zip(model.entailment(&pairs)?) {
        reading.probability = probability;
    }
    Ok(readings)
}

fn passages(model: &Model, sentences: &Sentences, statement: &Statement) -> Result<Vec<Reading>> {
    let unread = |passage, overlap| Reading { passage, probability: 0.0, overlap };
    if statement.kind == Kind::Fact {
        return Ok(sentences.runs(LONGEST_PASSAGE, true).into_iter().map(|passage| unread(passage, 0.0)).collect());
    }
    let all: Vec<&str> = (0..sentences.places.len()).map(|index| sentences.get(index)).collect();
    let overlap = model.overlap(&statement.text, &all)?;
    let nearest = |mut section: Vec<usize>| {
        section.sort_by(|a, b| overlap.of(&[*b]).total_cmp(&overlap.of(&[*a])));
        let mut room = NEAREST;
        section.retain(|index| room.checked_sub(all[*index].len()).map(|left| room = left).is_some());
        section.sort_unstable();
        let found = overlap.of(&section);
        unread(section, found)
    };
    Ok(sentences.runs(SECTION, true).into_iter().map(nearest).collect())
}

/// The sentence of a passage that by itself comes nearest to saying the statement.
pub fn quote(model: &Model, sentences: &Sentences, passage: &[usize], statement: &Statement) -> Result<usize> {
    if let [only] = passage {
        return Ok(*only);
    }
    let pairs: Vec<_> = passage.iter().map(|index| (sentences.get(*index), statement.text.as_str())).collect();
    let scored = passage.iter().zip(model.entailment(&pairs)?);
    Ok(scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| *index))
}
