//! The forward pass of a DeBERTa-v3 classifier (He et al., arXiv:2006.03654 and 2111.09543).
//!
//! A judge reads many short texts. So they are laid end to end with no padding, and the keys and queries of the
//! relative positions, which cost more than a short text does, are computed once on loading.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, Softmax};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::linear::Linear;
use crate::weights::{LayerNorm, Table, Weights};

/// The sizes in `config.json`.
#[derive(Deserialize)]
pub struct Config {
    pub vocab_size: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: f32,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    position_buckets: usize,
    id2label: BTreeMap<usize, String>,
}

impl Config {
    /// Refuses a model whose pass differs from the one here, since it would run and give wrong answers.
    pub fn parse(text: &[u8]) -> Result<Config> {
        let config: Value = serde_json::from_slice(text)?;
        let fixed = json!({
            "model_type": "deberta-v2", "hidden_act": "gelu", "pooler_hidden_act": "gelu", "norm_rel_ebd": "layer_norm",
            "relative_attention": true, "share_att_key": true, "position_biased_input": false, "type_vocab_size": 0,
            "max_relative_positions": -1, "pos_att_type": ["p2c", "c2p"], "conv_kernel_size": null,
        });
        for (key, value) in fixed.as_object().into_iter().flatten() {
            ensure!(
                config[key] == *value,
                "{key} is {}, and only DeBERTa-v3 models can be run, which have {value}",
                config[key]
            );
        }
        let config: Config = serde_json::from_value(config)?;
        let Config { hidden_size, num_attention_heads: heads, position_buckets, .. } = config;
        ensure!(
            hidden_size > 0 && hidden_size.is_multiple_of(heads) && position_buckets > 1,
            "its sizes do not fit together"
        );
        config.entailment()?;
        Ok(config)
    }

    fn entailment(&self) -> Result<usize> {
        let position = self.id2label.values().position(|label| label.eq_ignore_ascii_case("entailment"));
        position.context("id2label has no \"entailment\", so this is not an entailment model")
    }

    /// The row of the positions' table for a token that stands so far after another. Far distances share rows.
    fn position(&self, distance: isize) -> usize {
        let (buckets, exact) = (self.position_buckets as isize, (self.position_buckets / 2) as f32);
        let far = distance.abs() as f32;
        let share = (far / exact).ln() / ((self.max_position_embeddings as f32 - 1.0) / exact).ln();
        let bucket = if far <= exact { far } else { (share * (exact - 1.0)).ceil() + exact };
        (buckets + distance.signum() * bucket as isize).clamp(0, 2 * buckets - 1) as usize
    }
}

pub struct Deberta {
    pub config: Config,
    pub vocabulary: Table,
    norm: LayerNorm,
    layers: Vec<Layer>,
    pooler: Linear,
    classifier: Linear,
    entailment: usize,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    position_queries: Vec<f32>,
    position_keys: Vec<f32>,
    attended: (Linear, LayerNorm),
    widened: Linear,
    output: (Linear, LayerNorm),
}

impl Deberta {
    pub fn new(config: Config, weights: &Weights) -> Result<Deberta> {
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let positions =
            weights.numbers("deberta.encoder.rel_embeddings.weight", &[2 * config.position_buckets, width])?;
        let positions = weights.norm("deberta.encoder.LayerNorm", width)?.apply(positions);
        let layer = |index| {
            let linear = |name, inputs, outputs| {
                weights.linear(&format!("deberta.encoder.layer.{index}.{name}"), inputs, outputs)
            };
            let norm = |name| weights.norm(&format!("deberta.encoder.layer.{index}.{name}.LayerNorm"), width);
            let query = linear("attention.self.query_proj", width, width)?;
            let key = linear("attention.self.key_proj", width, width)?;
            Ok(Layer {
                position_queries: query.apply(&positions),
                position_keys: key.apply(&positions),
                query,
                key,
                value: linear("attention.self.value_proj", width, width)?,
                attended: (linear("attention.output.dense", width, width)?, norm("attention.output")?),
                widened: linear("intermediate.dense", width, wide)?,
                output: (linear("output.dense", wide, width)?, norm("output")?),
            })
        };
        Ok(Deberta {
            vocabulary: weights.table("deberta.embeddings.word_embeddings.weight", &[config.vocab_size, width])?,
            norm: weights.norm("deberta.embeddings.LayerNorm", width)?,
            layers: (0..config.num_hidden_layers).into_par_iter().map(layer).collect::<Result<_>>()?,
            pooler: weights.linear("pooler.dense", width, width)?,
            classifier: weights.linear("classifier", width, config.id2label.len())?,
            entailment: config.entailment()?,
            config,
        })
    }

    /// The probability of entailment for each sequence of tokens.
    pub fn classify(&self, sequences: &[Vec<u32>]) -> Vec<f32> {
        let width = self.config.hidden_size;
        let span = |start: &mut usize, tokens: &Vec<u32>| {
            *start += tokens.len();
            Some(*start - tokens.len()..*start)
        };
        let spans: Vec<Range<usize>> = sequences.iter().scan(0, span).collect();
        let rows = sequences.iter().flatten().flat_map(|token| self.vocabulary.row(*token as usize)).collect();
        let rows =
            self.layers.iter().fold(self.norm.apply(rows), |rows, layer| layer.apply(&self.config, &rows, &spans));
        let probability = |span: &Range<usize>| {
            let mut pooled = self.pooler.apply(&rows[span.start * width..][..width]);
            Gelu {}.map_mut(&mut pooled);
            Softmax::new_mut(&mut self.classifier.apply(&pooled)).dispatch()[self.entailment]
        };
        spans.iter().map(probability).collect()
    }
}

impl Layer {
    fn apply(&self, config: &Config, rows: &[f32], spans: &[Range<usize>]) -> Vec<f32> {
        let add_and_norm = |(linear, norm): &(Linear, LayerNorm), input: &[f32], earlier: &[f32]| {
            let mut sum = linear.apply(input);
            sum.iter_mut().zip(earlier).for_each(|(sum, earlier)| *sum += earlier);
            norm.apply(sum)
        };
        let projected = [&self.query, &self.key, &self.value].map(|linear| linear.apply(rows));
        let attended: Vec<Vec<f32>> = spans.par_iter().map(|span| self.attend(config, &projected, span)).collect();
        let attended = add_and_norm(&self.attended, &attended.concat(), rows);
        let mut widened = self.widened.apply(&attended);
        widened.par_chunks_mut(config.intermediate_size).for_each(|row| Gelu {}.map_mut(row));
        add_and_norm(&self.output, &widened, &attended)
    }

    /// Attention within one sequence. A score has three parts: content to content, to position, and from position.
    fn attend(&self, config: &Config, projected: &[Vec<f32>; 3], span: &Range<usize>) -> Vec<f32> {
        let (length, width) = (span.len(), config.hidden_size);
        let head_width = width / config.num_attention_heads;
        let scale = (3.0 * head_width as f32).sqrt().recip();
        let positions: Vec<usize> =
            (1 - length as isize..length as isize).map(|distance| config.position(distance)).collect();
        let used = positions[0]..positions[positions.len() - 1] + 1;
        let mut attended = vec![0.0; length * width];
        for first in (0..width).step_by(head_width) {
            let head = |all, rows: &Range<usize>| {
                let all: &[f32] = all;
                Matrix::from_slice_with_strides(
                    [rows.len(), head_width],
                    &all[rows.start * width + first..],
                    [width, 1],
                )
                .expect("a head lies within its rows")
            };
            let [queries, keys, values] = [0, 1, 2].map(|part| head(&projected[part], span));
            let to_position = multiply(queries, head(&self.position_keys, &used).transposed());
            let from_position = multiply(keys, head(&self.position_queries, &used).transposed());
            let mut scores = multiply(queries, keys.transposed());
            for (i, row) in scores.chunks_mut(length).enumerate() {
                for (j, score) in row.iter_mut().enumerate() {
                    let at = positions[length - 1 + i - j] - used.start;
                    *score = (*score + to_position[i * used.len() + at] + from_position[j * used.len() + at]) * scale;
                }
                Softmax::new_mut(row).dispatch();
            }
            let mixed = multiply(Matrix::from_data([length, length], &scores[..]), values);
            for (row, part) in attended.chunks_mut(width).zip(mixed.chunks(head_width)) {
                row[first..first + head_width].copy_from_slice(part);
            }
        }
        attended
    }
}

fn multiply(left: Matrix, right: Matrix) -> Vec<f32> {
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    let mut product = vec![0.0; left.rows() * right.cols()];
    GemmExecutor::<f32>::new().gemm(&mut product, left, right, GemmOptions::default()).expect("heads have one width");
    product
}
