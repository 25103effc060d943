//! Trains a network on labelled examples, the same way every time.

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;

use super::{Adam, Network, softmax};

const BATCH: usize = 64;
/// It rises to this over the first twentieth of the steps, and then falls to 0.
const PEAK_LEARNING_RATE: f32 = 0.008;
const WEIGHT_DECAY: f32 = 0.03;
/// Where the loss of a regression turns from square to linear.
const HUBER_DELTA: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Example<const INPUTS: usize> {
    pub features: [f32; INPUTS],
    pub class: usize,
    /// The targets of the two outputs that follow the classes, where they are known.
    pub values: Option<[f32; 2]>,
}

impl<const INPUTS: usize, const WIDTH: usize, const OUTPUTS: usize>
    Network<INPUTS, WIDTH, OUTPUTS>
{
    /// The first `classes` outputs learn by cross-entropy. Weights are rounded to hundredths, so that
    /// printing them loses nothing.
    pub fn fit(examples: &[Example<INPUTS>], classes: usize, epochs: usize) -> Self {
        let (mut rng, mut adam) = (Pcg64Mcg::seed_from_u64(0), Adam::default());
        let mut network = Self::zeroed();
        network.rows.as_flattened_mut().fill_with(|| rng.random_range(-0.15..0.15));
        let mut order: Vec<_> = examples.iter().collect();
        let (mut step, steps) = (0.0, (epochs * order.len().div_ceil(BATCH)) as f32);
        for _ in 0..epochs {
            order.shuffle(&mut rng);
            for batch in order.chunks(BATCH) {
                let mut gradient = Self::zeroed();
                batch.iter().for_each(|example| network.backprop(example, classes, &mut gradient));
                adam.step(gradient.rows.as_flattened_mut());
                step += 1.0;
                let rate = PEAK_LEARNING_RATE * (20.0 * step / steps).min(1.0 - step / steps);
                for (weight, change) in
                    network.rows.as_flattened_mut().iter_mut().zip(gradient.rows.as_flattened())
                {
                    *weight -= rate * (change + WEIGHT_DECAY * *weight);
                }
            }
        }
        for weight in network.rows.as_flattened_mut() {
            *weight = (*weight * 100.0).round() / 100.0;
        }
        network
    }

    fn backprop(&self, example: &Example<INPUTS>, classes: usize, gradient: &mut Self) {
        let sums = self.sums(&example.features);
        let mut errors = self.outputs(&sums);
        let (probabilities, values) = errors.split_at_mut(classes);
        softmax(probabilities);
        probabilities[example.class] -= 1.0;
        for (index, value) in values.iter_mut().enumerate() {
            let error = example.values.map_or(0.0, |targets| *value - targets[index]);
            *value = error.clamp(-HUBER_DELTA, HUBER_DELTA);
        }
        let of_sums = self.backprop_outputs(&sums, errors, gradient);
        gradient.backprop_inputs(&of_sums, 0, &example.features);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::stats::argmax;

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
            assert_eq!(argmax(&answers[..2]), class);
            assert!((answers[2] - features[0] - features[1]).abs() < 0.15, "{answers:?}");
            assert!((answers[3] - 0.5).abs() < 0.15, "{answers:?}");
        }
    }
}
