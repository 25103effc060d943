//! Kingma and Ba's Adam: each weight climbs by its mean slope over its usual slope.

use super::whitening::Whitening;
use crate::blitz::planner::network::{Network, ROWS, WIDTH, add_scaled};

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Keeps a weight that has had no slope from dividing by zero.
const LEAST_SLOPE: f32 = 1e-8;
/// Pulls each weight towards 0, so that what luck has taught is forgotten.
const DECAY: f32 = 0.0;

pub struct Adam {
    /// The running means of each weight's slope and of its square.
    means: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        Self { means: vec![[0.0; 2]; ROWS * WIDTH], steps: 0 }
    }

    pub fn climb(
        &mut self,
        network: &mut Network,
        mut gradient: Network,
        basis: &Whitening,
        rate: f32,
    ) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powi(self.steps);
        let correction = warmed(SQUARE_MEMORY).sqrt() / warmed(MEAN_MEMORY);
        basis.to_basis(gradient.first_layer());
        for (slope, [mean, square]) in gradient.0.as_flattened_mut().iter_mut().zip(&mut self.means)
        {
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * *slope;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * *slope * *slope;
            *slope = correction * *mean / (square.sqrt() + LEAST_SLOPE);
        }
        basis.to_inputs(gradient.first_layer());
        for (row, change) in network.0.iter_mut().zip(&gradient.0) {
            // The linear unit and all that refers to it keep their size.
            row[1..].iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
            add_scaled(row, change, rate);
        }
    }
}
