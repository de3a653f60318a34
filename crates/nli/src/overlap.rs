//! How much of a statement's vocabulary some sentences have, in the same or in similar words. It compares the model's
//! vectors for single tokens, which costs almost nothing beside running the model.

use anyhow::{Error, Result};

use crate::Model;
use crate::deberta::Deberta;

/// Tokens are numbered from the most frequent. Those before this one are punctuation and grammar, and weigh nothing.
const FIRST_CONTENT_TOKEN: f32 = 100.0;
/// The mean vector is taken over one token in so many.
const SAMPLE_STEP: usize = 16;

/// One statement, compared with each of some sentences.
pub struct Overlap {
    /// For each token of the statement. Rarer ones weigh more.
    weights: Vec<f32>,
    /// For each sentence and each token of the statement, the cosine of the sentence's most similar token.
    nearest: Vec<Vec<f32>>,
}

impl Overlap {
    /// From about 0, when these sentences have nothing like the statement's words, to 1, when they have them all.
    pub fn of(&self, sentences: &[usize]) -> f32 {
        let nearest =
            |token: usize| sentences.iter().map(|sentence| self.nearest[*sentence][token]).fold(0.0, f32::max);
        let found: f32 = self.weights.iter().enumerate().map(|(token, weight)| weight * nearest(token)).sum();
        found / self.weights.iter().sum::<f32>().max(f32::EPSILON)
    }
}

impl Model {
    pub fn overlap(&self, statement: &str, sentences: &[&str]) -> Result<Overlap> {
        let encode = |text: &str| self.tokenizer.encode_fast(text, false).map_err(Error::from_boxed);
        let tokens = |text: &str| encode(text).map(|encoded| encoded.get_ids().to_vec());
        let sought: Vec<u32> = tokens(statement)?;
        let sought_vectors = self.vectors(&sought);
        let nearest = |sentence: &&str| -> Result<Vec<f32>> {
            let written = self.vectors(&tokens(sentence)?);
            let best = |sought: &Vec<f32>| written.iter().map(|written| dot(sought, written)).fold(0.0, f32::max);
            Ok(sought_vectors.iter().map(best).collect())
        };
        Ok(Overlap {
            weights: sought.iter().map(|token| (*token as f32 / FIRST_CONTENT_TOKEN).ln().max(0.0)).collect(),
            nearest: sentences.iter().map(nearest).collect::<Result<_>>()?,
        })
    }

    /// Each token's vector, without the mean and with a length of 1.
    fn vectors(&self, tokens: &[u32]) -> Vec<Vec<f32>> {
        let vector = |token: &u32| {
            let mut vector = self.network.vocabulary.row(*token as usize);
            vector.iter_mut().zip(&self.mean_vector).for_each(|(value, mean)| *value -= mean);
            let length = dot(&vector, &vector).sqrt().max(f32::EPSILON);
            vector.into_iter().map(|value| value / length).collect()
        };
        tokens.iter().map(vector).collect()
    }
}

pub fn mean_vector(network: &Deberta) -> Vec<f32> {
    let sample = (0..network.config.vocab_size).step_by(SAMPLE_STEP);
    let count = sample.len() as f32;
    let add = |sum: Vec<f32>, row: Vec<f32>| sum.into_iter().zip(row).map(|(sum, value)| sum + value).collect();
    let sum = sample.map(|token| network.vocabulary.row(token)).reduce(add);
    sum.into_iter().flatten().map(|sum| sum / count).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
