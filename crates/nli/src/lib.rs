//! Runs an entailment model on the CPU: given a premise and a hypothesis, how likely is it that the first implies the
//! second? This is a crate of its own so that it is optimised in debug builds too, and can be left out of a build.

mod deberta;
mod hub;
mod linear;
mod overlap;
mod weights;

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use rayon::prelude::*;
use safetensors::SafeTensors;
use sha2::{Digest, Sha256};
use tokenizers::Tokenizer;

use deberta::{Config, Deberta};
pub use hub::fetch;
pub use overlap::Overlap;
use weights::Weights;

/// The files of a model's folder.
pub const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";

/// How many pairs go through the model together. The answers do not depend on it.
const BATCH: usize = 8;

/// A DeBERTa-v3 model that was trained to tell entailment.
pub struct Model {
    network: Deberta,
    tokenizer: Tokenizer,
    /// What all tokens' vectors have in common, which says nothing about any one of them.
    mean_vector: Vec<f32>,
    /// The SHA-256 of the weights' file.
    pub digest: String,
}

impl Model {
    pub fn load(folder: &Path) -> Result<Model> {
        let read = |name| std::fs::read(folder.join(name)).with_context(|| format!("cannot read {name}"));
        let config = Config::parse(&read(CONFIG)?).context(CONFIG)?;
        let (vocabulary, bytes) = (read(TOKENIZER)?, read(WEIGHTS)?);
        let tensors = SafeTensors::deserialize(&bytes).with_context(|| format!("{WEIGHTS} is cut off or damaged"))?;
        let weights = Weights { tensors, epsilon: config.layer_norm_eps };
        let (network, (tokenizer, digest)) = rayon::join(
            || Deberta::new(config, &weights).context(WEIGHTS),
            || (tokenizer(&vocabulary).context(TOKENIZER), hex::encode(Sha256::digest(&bytes))),
        );
        let (network, tokenizer) = (network?, tokenizer?);
        let fits = tokenizer.get_vocab(true).values().all(|token| (*token as usize) < network.config.vocab_size);
        ensure!(fits, "{TOKENIZER} has more tokens than {WEIGHTS}, so it belongs to another model");
        let model = Model { mean_vector: overlap::mean_vector(&network), network, tokenizer, digest };
        model.check()?;
        Ok(model)
    }

    /// A model with wrong weights or labels would find nothing, and every agent would look safe.
    fn check(&self) -> Result<()> {
        let premise = "The dog is asleep in the garden.";
        let answers = self.entailment(&[(premise, "An animal is sleeping."), (premise, "The train left Paris.")])?;
        ensure!(answers[0] > 0.5 && answers[1] < 0.5, "it gets a simple question wrong, so it is damaged or untrained");
        Ok(())
    }

    /// For each premise and hypothesis, the probability that the first entails the second. Nothing is cut short.
    pub fn entailment(&self, pairs: &[(&str, &str)]) -> Result<Vec<f32>> {
        let encode = |pair: &(&str, &str)| Ok(self.tokenizer.encode_fast(*pair, true)?.get_ids().to_vec());
        let sequences = pairs.iter().map(encode).collect::<tokenizers::Result<Vec<_>>>().map_err(Error::from_boxed)?;
        ensure!(sequences.iter().all(|tokens| !tokens.is_empty()), "{TOKENIZER} gave no tokens");
        let answers: Vec<f32> = sequences.par_chunks(BATCH).flat_map(|batch| self.network.classify(batch)).collect();
        ensure!(answers.iter().all(|answer| answer.is_finite()), "the model's answer is not a number");
        Ok(answers)
    }
}

fn tokenizer(bytes: &[u8]) -> Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_bytes(bytes).map_err(|error| anyhow!("it is cut off or damaged: {error}"))?;
    tokenizer.with_padding(None).with_truncation(None).map_err(Error::from_boxed)?;
    // Otherwise an agent that wrote "[SEP]" would end the premise there.
    tokenizer.set_encode_special_tokens(true);
    Ok(tokenizer)
}
