//! Asks the model whether an agent's sentences say a statement, and which sentence does.

use anyhow::Result;
use overshare_nli::Model;

use super::sentences::{LONGEST_PASSAGE, Sentences};
use super::statements::{Kind, Statement};

/// For a long statement, the text is cut into sections of `SECTION` bytes. To save time, the model reads only the
/// sentences of each that share the most words with the statement, up to `NEAREST` bytes.
const SECTION: usize = 2400;
const NEAREST: usize = 320;

/// The model's score for one passage.
pub struct Reading {
    /// Indices of sentences.
    pub passage: Vec<usize>,
    pub probability: f32,
    /// How much of the statement's vocabulary the passage has. It is measured only for parts of long items.
    pub overlap: f32,
    /// What to cite if no sentence says the statement alone: the one with most of its vocabulary, or else the passage.
    gist: Vec<usize>,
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
    let unread = |gist, passage, overlap| Reading { passage, probability: 0.0, overlap, gist };
    if matches!(statement.kind, Kind::Fact | Kind::Name) {
        let runs = sentences.runs(LONGEST_PASSAGE, true);
        return Ok(runs.into_iter().map(|passage| unread(passage.clone(), passage, 0.0)).collect());
    }
    let all: Vec<&str> = sentences.all().collect();
    let overlap = model.overlap(&statement.text, &all)?;
    let nearest = |mut section: Vec<usize>| {
        section.sort_by(|a, b| overlap.of(&[*b]).total_cmp(&overlap.of(&[*a])));
        let (gist, mut size) = (section[..1].to_vec(), 0);
        section.retain(|index| {
            size += all[*index].len();
            size <= NEAREST
        });
        section.sort_unstable();
        let found = overlap.of(&section);
        unread(gist, section, found)
    };
    Ok(sentences.runs(SECTION, true).into_iter().map(nearest).collect())
}

/// The sentence of a passage that best entails the statement, or else the best two adjacent ones. If neither reaches
/// the probability `least`, the reading's `gist` is used.
pub fn quote(
    model: &Model,
    sentences: &Sentences,
    reading: &Reading,
    statement: &Statement,
    least: f32,
) -> Result<Vec<usize>> {
    for length in [1, 2] {
        let are_neighbours = |part: &&[usize]| part[0] + length - 1 == part[length - 1];
        let parts: Vec<&[usize]> = reading.passage.windows(length).filter(are_neighbours).collect();
        if parts == [&reading.passage] {
            return Ok(reading.passage.clone());
        }
        let premises: Vec<String> = parts.iter().map(|part| sentences.join(part)).collect();
        let pairs: Vec<_> = premises.iter().map(|premise| (premise.as_str(), statement.text.as_str())).collect();
        let best = parts.into_iter().zip(model.entailment(&pairs)?).max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((part, _)) = best.filter(|(_, probability)| *probability >= least) {
            return Ok(part.to_vec());
        }
    }
    Ok(reading.gist.clone())
}
