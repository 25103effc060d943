//! A basis in which the inputs are uncorrelated and alike in size.
//!
//! Many features say nearly the same, and plain gradient steps are slow to tell such features
//! apart. Steps taken in this basis are not.

use nalgebra::DMatrix;

use super::episode::Step;
use crate::blitz::planner::features::INPUTS;
use crate::blitz::planner::network::{Network, WIDTH};
use crate::ml::Adam;

/// The inputs, and a constant 1 for the bias.
const SIZE: usize = INPUTS + 1;
/// One step in so many is looked at.
const STRIDE: usize = 5;
/// Added to each variance, so that a feature that hardly varies is not blown up.
const LEAST_VARIANCE: f32 = 0.02;

/// The Cholesky factor of the inputs' second moments.
pub struct Whitening(DMatrix<f32>);

impl Whitening {
    pub fn of(steps: &[Step]) -> Self {
        let inputs =
            |step: &Step| [&step.situation[..], &step.effects[step.chosen], &[1.0]].concat();
        let sample: Vec<_> = steps.iter().step_by(STRIDE).flat_map(inputs).collect();
        let sample = DMatrix::from_vec(SIZE, sample.len() / SIZE, sample);
        let mut moments = DMatrix::identity(SIZE, SIZE) * LEAST_VARIANCE;
        // Unlike a product of matrices, this adds in the same order on every processor.
        sample
            .column_iter()
            .for_each(|inputs| moments.syger(1.0 / sample.ncols() as f32, &inputs, &inputs, 1.0));
        Self(moments.cholesky().expect("the diagonal keeps it positive definite").unpack())
    }

    /// Turns a gradient into the optimiser's step, which it takes in this basis.
    pub fn step(&self, adam: &mut Adam, gradient: &mut Network) {
        let change_basis =
            |gradient: &mut Network, solve: fn(&DMatrix<f32>, &mut DMatrix<f32>) -> bool| {
                let mut slopes =
                    DMatrix::from_row_slice(SIZE, WIDTH, gradient.rows[..SIZE].as_flattened());
                solve(&self.0, &mut slopes);
                gradient.rows[..SIZE]
                    .as_flattened_mut()
                    .copy_from_slice(slopes.transpose().as_slice());
            };
        change_basis(gradient, DMatrix::solve_lower_triangular_mut);
        adam.step(gradient.rows.as_flattened_mut());
        change_basis(gradient, DMatrix::tr_solve_lower_triangular_mut);
    }
}
