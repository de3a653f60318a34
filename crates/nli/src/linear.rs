//! A dense layer that multiplies in 8-bit integers, which is faster and takes a quarter of the memory.
//!
//! A few of a transformer's activations are far larger than the rest, and would leave the others no precision. So both
//! factors are first turned by the same Hadamard matrix, which spreads those over all columns and leaves the product
//! as it was (Ashkboos et al., arXiv:2404.00456).

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

/// The byte that stands for zero.
const ZERO: u8 = 128;
/// The largest size of an input and of a weight. With larger weights, AVX2's 16-bit sums could overflow.
const INPUT_RANGE: f32 = 127.0;
const WEIGHT_RANGE: f32 = 63.0;
/// Columns that are nearer than this are not mixed, so that the mixing runs on whole vector registers.
const LANES: usize = 8;
/// Adding this rounds a small number into a float's lowest bits, several times faster than `round` does.
const ROUNDER: f32 = (1 << 23) as f32;

type Gemm = GemmExecutor<u8, i8, i32>;

pub struct Linear {
    weights: PackedBMatrix<i8>,
    /// For each output, the factor that undoes its weights' scaling, and what an input of zeros would give.
    scales: Vec<f32>,
    offsets: Vec<i32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn new(weights: &[f32], bias: Vec<f32>) -> Linear {
        let inputs = weights.len() / bias.len();
        let (bytes, scales) = quantize(weights, inputs, WEIGHT_RANGE);
        let signed: Vec<i8> = bytes.into_iter().map(|byte| byte.wrapping_sub(ZERO) as i8).collect();
        let offset = |row: &[i8]| row.iter().map(|weight| i32::from(*weight)).sum::<i32>() * i32::from(ZERO);
        Linear {
            weights: Gemm::new().prepack_b(Matrix::from_data([bias.len(), inputs], &signed[..]).transposed()),
            offsets: signed.chunks(inputs).map(offset).collect(),
            scales,
            bias,
            inputs,
        }
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let (bytes, row_scales) = quantize(rows, self.inputs, INPUT_RANGE);
        let outputs = self.bias.len();
        let mut sums = vec![0; row_scales.len() * outputs];
        let left = GemmInputA::Unpacked(Matrix::from_data([row_scales.len(), self.inputs], &bytes[..]));
        let multiplied = Gemm::new().gemm(&mut sums, left, GemmInputB::Packed(&self.weights), GemmOptions::default());
        multiplied.expect("the shapes were checked on loading");
        let mut product = Vec::with_capacity(sums.len());
        for (sums, row_scale) in sums.chunks(outputs).zip(row_scales) {
            let columns = sums.iter().zip(&self.offsets).zip(&self.scales).zip(&self.bias);
            product
                .extend(columns.map(|(((sum, offset), scale), bias)| (sum - offset) as f32 * scale * row_scale + bias));
        }
        product
    }
}

/// Each row, turned and scaled to bytes within `range` of [`ZERO`], and the factor that undoes its scaling.
fn quantize(rows: &[f32], width: usize, range: f32) -> (Vec<u8>, Vec<f32>) {
    let mut bytes = vec![0; rows.len()];
    let quantize_row = |(row, bytes): (&[f32], &mut [u8])| {
        let mut row = row.to_vec();
        let growth = turn(&mut row);
        let (least, most) = MinMax::new(&row).dispatch();
        let factor = range / most.max(-least).max(1e-20);
        for (byte, value) in bytes.iter_mut().zip(row) {
            *byte = (value * factor + (ROUNDER + f32::from(ZERO))).to_bits() as u8;
        }
        (factor * growth).recip()
    };
    let scales = rows.par_chunks(width).zip(bytes.par_chunks_mut(width)).map(quantize_row).collect();
    (bytes, scales)
}

/// The fast Walsh-Hadamard transform. It gives the factor by which the row has grown longer.
fn turn(row: &mut [f32]) -> f32 {
    let (mut stride, mut doublings) = (LANES, 1.0_f32);
    while row.len().is_multiple_of(2 * stride) {
        for block in row.chunks_exact_mut(2 * stride) {
            let (low, high) = block.split_at_mut(stride);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
        (stride, doublings) = (2 * stride, 2.0 * doublings);
    }
    doublings.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_is_near_the_exact_one_even_beside_a_huge_input() {
        let wave =
            |count: usize, step: f32| Vec::from_iter((0..count).map(|index| (index as f32 * step).powi(2).sin()));
        let (inputs, outputs) = (384, 24);
        let (mut weights, bias, mut rows) = (wave(inputs * outputs, 0.37), wave(outputs, 1.1), wave(3 * inputs, 0.73));
        // As in a trained model, the huge input has small weights.
        rows[5] = 60.0;
        weights.iter_mut().skip(5).step_by(inputs).for_each(|weight| *weight = 0.0);
        let exact = rows.chunks(inputs).flat_map(|row| {
            let product = move |weights: &[f32]| weights.iter().zip(row).map(|(a, b)| a * b).sum::<f32>();
            weights.chunks(inputs).zip(&bias).map(move |(weights, bias)| product(weights) + bias)
        });
        let (exact, layer): (Vec<f32>, _) = (exact.collect(), Linear::new(&weights, bias.clone()));
        let size = |values: &mut dyn Iterator<Item = f32>| values.map(|value| value * value).sum::<f32>().sqrt();
        for ((given, exact), most) in
            layer.apply(&rows).chunks(outputs).zip(exact.chunks(outputs)).zip([0.12, 0.03, 0.03])
        {
            let error = size(&mut given.iter().zip(exact).map(|(a, b)| a - b)) / size(&mut exact.iter().copied());
            assert!(error < most, "{error}");
        }
        assert_eq!(layer.apply(&rows[2 * inputs..]), layer.apply(&rows)[2 * outputs..], "a row depends on its batch");
    }
}
