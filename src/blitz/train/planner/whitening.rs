//! A basis in which the inputs are uncorrelated and alike in size.
//!
//! Many features say nearly the same, and plain gradient steps are slow to tell such features
//! apart. Steps taken in this basis are not.

use super::episode::Step;
use crate::blitz::planner::features::INPUTS;
use crate::blitz::planner::network::{Row, add_scaled};

/// The inputs, after a constant 1 for the bias.
const SIZE: usize = 1 + INPUTS;
/// The share of the estimate that each round replaces, and one step in how many it looks at.
const RENEWAL: f32 = 0.1;
const STRIDE: usize = 13;
/// Added to each variance, so that a feature that hardly varies is not blown up.
const LEAST_VARIANCE: f32 = 0.02;

#[derive(Default)]
pub struct Whitening {
    /// The mean product of each input with itself and those before it.
    products: Vec<Vec<f32>>,
    /// Its Cholesky factor.
    root: Vec<Vec<f32>>,
}

impl Whitening {
    pub fn update(&mut self, steps: &[Step]) {
        let renewal = if self.products.is_empty() { 1.0 } else { RENEWAL };
        self.products.resize(SIZE, vec![0.0; SIZE]);
        self.products.iter_mut().flatten().for_each(|product| *product *= 1.0 - renewal);
        let share = renewal / steps.len().div_ceil(STRIDE) as f32;
        for step in steps.iter().step_by(STRIDE) {
            let inputs = [&[1.0], &step.situation[..], &step.effects[step.chosen]].concat();
            for (index, row) in self.products.iter_mut().enumerate() {
                let scale = share * inputs[index];
                row.iter_mut()
                    .zip(&inputs[..=index])
                    .for_each(|(sum, other)| *sum += scale * other);
            }
        }
        self.factorise();
    }

    /// Turns the slopes of the bias and the inputs into slopes in this basis.
    pub fn to_basis(&self, rows: &mut [Row]) {
        for (index, root) in self.root.iter().enumerate() {
            let mut row = rows[index];
            rows[..index]
                .iter()
                .zip(root)
                .for_each(|(earlier, &share)| add_scaled(&mut row, earlier, -share));
            rows[index] = row.map(|slope| slope / root[index]);
        }
    }

    /// Turns a change of weights in this basis into one of the bias and the inputs.
    pub fn to_inputs(&self, rows: &mut [Row]) {
        for (index, root) in self.root.iter().enumerate().rev() {
            let row = rows[index].map(|change| change / root[index]);
            rows[..index]
                .iter_mut()
                .zip(root)
                .for_each(|(earlier, &share)| add_scaled(earlier, &row, -share));
            rows[index] = row;
        }
    }

    fn factorise(&mut self) {
        self.root.clear();
        for (index, products) in self.products.iter().enumerate() {
            let mut row = Vec::with_capacity(index + 1);
            let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            for (other, earlier) in self.root.iter().enumerate() {
                row.push((products[other] - dot(&row, earlier)) / earlier[other]);
            }
            row.push((products[index] + LEAST_VARIANCE - dot(&row, &row)).sqrt());
            self.root.push(row);
        }
    }
}
