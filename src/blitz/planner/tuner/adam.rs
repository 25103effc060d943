//! Kingma and Ba's Adam: each weight climbs by its mean slope over its usual slope.

use crate::blitz::planner::network::Network;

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
    pub fn new(network: &Network) -> Self {
        Self { means: vec![[0.0; 2]; network.0.as_flattened().len()], steps: 0 }
    }

    pub fn climb(&mut self, network: &mut Network, gradient: &Network, rate: f32) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powi(self.steps);
        let rate = rate * warmed(SQUARE_MEMORY).sqrt() / warmed(MEAN_MEMORY);
        let weights = network.0.as_flattened_mut().iter_mut();
        for ((weight, slope), [mean, square]) in
            weights.zip(gradient.0.as_flattened()).zip(&mut self.means)
        {
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * slope * slope;
            *weight += rate * (*mean / (square.sqrt() + LEAST_SLOPE) - DECAY * *weight);
        }
    }
}
