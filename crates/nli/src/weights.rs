//! Reads a model's weights, as the two kinds of layer that it is made of.

use anyhow::{Context, Result, bail, ensure};
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};
use safetensors::{Dtype, SafeTensors};

use crate::linear::Linear;

pub struct Weights<'a> {
    pub tensors: SafeTensors<'a>,
    pub epsilon: f32,
}

impl Weights<'_> {
    pub fn table(&self, name: &str, shape: &[usize]) -> Result<Table> {
        let tensor = self.tensors.tensor(name).with_context(|| format!("it has no tensor {name}"))?;
        ensure!(tensor.shape() == shape, "{name} has the shape {:?}, and config.json says {shape:?}", tensor.shape());
        let decode: fn(&[u8]) -> Vec<f32> = match tensor.dtype() {
            Dtype::F32 => |bytes| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
            Dtype::F16 => {
                |bytes| Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f16::from_le_bytes)).to_f32_vec()
            }
            Dtype::BF16 => |bytes| bytes.as_chunks().0.iter().map(|two| bf16::from_le_bytes(*two).to_f32()).collect(),
            other => bail!("{name} holds {other} numbers, and only F32, F16 and BF16 can be read"),
        };
        Ok(Table { bytes: tensor.data().to_vec(), rows: shape[0], decode })
    }

    pub fn numbers(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        self.table(name, shape).map(|table| (table.decode)(&table.bytes))
    }

    pub fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear> {
        let weights = self.numbers(&format!("{name}.weight"), &[outputs, inputs])?;
        Ok(Linear::new(&weights, self.numbers(&format!("{name}.bias"), &[outputs])?))
    }

    pub fn norm(&self, name: &str, width: usize) -> Result<LayerNorm> {
        let [scale, bias] = ["weight", "bias"].map(|part| self.numbers(&format!("{name}.{part}"), &[width]));
        Ok(LayerNorm { scale: scale?, bias: bias?, epsilon: self.epsilon })
    }
}

/// A matrix as the file stores it. The vocabulary is half of the model and few of its rows are ever read, so they are
/// decoded when asked for.
pub struct Table {
    bytes: Vec<u8>,
    rows: usize,
    decode: fn(&[u8]) -> Vec<f32>,
}

impl Table {
    pub fn row(&self, index: usize) -> Vec<f32> {
        let width = self.bytes.len() / self.rows;
        (self.decode)(&self.bytes[index * width..][..width])
    }
}

pub struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, mut rows: Vec<f32>) -> Vec<f32> {
        for row in rows.chunks_mut(self.scale.len()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        rows
    }
}
