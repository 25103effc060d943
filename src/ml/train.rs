//! Fits a network to examples by gradient descent (AdamW), the same way every time.

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;

use super::{Network, add_scaled, softmax};

const BATCH: usize = 64;
const TOP_RATE: f32 = 0.008;
/// Pulls weights toward zero, so that a feature counts only as far as many examples agree.
const DECAY: f32 = 0.03;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;

/// Measured features, and what should be answered to them.
#[derive(Clone, Debug)]
pub struct Example<const FEATURES: usize> {
    pub features: [f32; FEATURES],
    /// The right one among the rival answers, which come first.
    pub class: usize,
    /// The right values of the two answers that follow the rivals, where they are known.
    pub values: Option<[f32; 2]>,
}

impl<const FEATURES: usize, const UNITS: usize, const OUTPUTS: usize>
    Network<FEATURES, UNITS, OUTPUTS>
{
    /// Learns from `examples`, `epochs` times over. The first `classes` answers exclude each other.
    /// Weights are rounded to hundredths, so that printing them loses nothing.
    pub fn fit(examples: &[Example<FEATURES>], classes: usize, epochs: usize) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let random_row = |_| std::array::from_fn(|_| rng.random_range(-0.15..0.15));
        let mut network = Self { rows: (0..Self::ROWS).map(random_row).collect() };
        let mut descent = Descent::new(Self::ROWS * UNITS);
        let mut order: Vec<_> = examples.iter().collect();
        let mut gradient = vec![[0.0; UNITS]; Self::ROWS];
        let steps = (epochs * order.len().div_ceil(BATCH)) as f32;
        for _ in 0..epochs {
            order.shuffle(&mut rng);
            for batch in order.chunks(BATCH) {
                gradient.fill([0.0; UNITS]);
                batch.iter().for_each(|example| network.backprop(example, classes, &mut gradient));
                descent.step(network.rows.as_flattened_mut(), gradient.as_flattened(), steps);
            }
        }
        for weight in network.rows.as_flattened_mut() {
            *weight = (*weight * 100.0).round() / 100.0;
        }
        network
    }

    /// Adds to `gradient` each weight's part in the error on one example.
    fn backprop(&self, example: &Example<FEATURES>, classes: usize, gradient: &mut [[f32; UNITS]]) {
        let units = self.units(&example.features);
        let mut errors = self.scores(&units);
        let (chances, values) = errors.split_at_mut(classes);
        softmax(chances);
        chances[example.class] -= 1.0;
        for (index, value) in values.iter_mut().enumerate() {
            *value = example.values.map_or(0.0, |right| (*value - right[index]).clamp(-0.5, 0.5));
        }

        let mut unit_errors = [0.0; UNITS];
        for (row, error) in (FEATURES + 1..).zip(errors) {
            add_scaled(&mut gradient[row], &units, error);
            add_scaled(&mut unit_errors, &self.rows[row], error);
        }
        for (error, unit) in unit_errors.iter_mut().zip(units) {
            *error = if unit > 0.0 { *error } else { 0.0 };
        }
        for (row, &feature) in gradient.iter_mut().zip(&example.features) {
            add_scaled(row, &unit_errors, feature);
        }
        add_scaled(&mut gradient[FEATURES], &unit_errors, 1.0);
    }
}

/// The running means of each weight's gradient and of its square.
struct Descent {
    moments: (Vec<f32>, Vec<f32>),
    steps_taken: f32,
}

impl Descent {
    fn new(weights: usize) -> Self {
        Self { moments: (vec![0.0; weights], vec![0.0; weights]), steps_taken: 0.0 }
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], steps: f32) {
        // Keeps an idle weight's means from sinking into subnormal numbers.
        const TINY: f32 = 1e-12;
        self.steps_taken += 1.0;
        let progress = self.steps_taken / steps;
        let rate = TOP_RATE * (progress * 20.0).min(1.0 - progress);
        let moments = self.moments.0.iter_mut().zip(&mut self.moments.1);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + TINY;
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope + TINY;
            *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::stats::greatest;

    #[test]
    fn it_learns_a_class_that_no_line_divides_and_two_values() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let example = |_| {
            let features @ [x, y] = [(); 2].map(|()| rng.random_range(-1.0..1.0f32));
            Example { features, class: usize::from(x * y > 0.0), values: Some([x + y, x.abs()]) }
        };
        let examples: Vec<_> = (0..2000).map(example).collect();
        let network = Network::<2, 16, 4>::fit(&examples, 2, 40);
        for (features, class) in [([0.5, 0.5], 1), ([-0.5, 0.5], 0), ([-0.5, -0.5], 1)] {
            let answers = network.forward(&features);
            assert_eq!(greatest(&answers[..2]), class);
            assert!((answers[2] - features[0] - features[1]).abs() < 0.15, "{answers:?}");
            assert!((answers[3] - 0.5).abs() < 0.15, "{answers:?}");
        }
    }
}
