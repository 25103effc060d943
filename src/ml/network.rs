//! A multilayer perceptron with one hidden layer, and backpropagation through it.

use std::array::from_fn;

/// The hidden units are rectified (ReLU), except for the first `LINEAR`. It also holds gradients.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<
    const INPUTS: usize,
    const WIDTH: usize,
    const OUTPUTS: usize,
    const LINEAR: usize = 0,
> {
    /// A weight for each hidden unit: in a row for each input, one for the bias, and one for each output.
    pub rows: Vec<[f32; WIDTH]>,
}

impl<const INPUTS: usize, const WIDTH: usize, const OUTPUTS: usize, const LINEAR: usize>
    Network<INPUTS, WIDTH, OUTPUTS, LINEAR>
{
    pub const ROWS: usize = INPUTS + 1 + OUTPUTS;

    pub fn zeroed() -> Self {
        Self { rows: vec![[0.0; WIDTH]; Self::ROWS] }
    }

    pub fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        self.outputs(&self.sums(inputs))
    }

    /// The hidden units' sums over the bias and the first inputs.
    pub fn sums(&self, inputs: &[f32]) -> [f32; WIDTH] {
        self.add(self.rows[INPUTS], 0, inputs)
    }

    /// `sums` with the inputs from number `first` on added.
    pub fn add(&self, mut sums: [f32; WIDTH], first: usize, inputs: &[f32]) -> [f32; WIDTH] {
        for (row, &input) in self.rows[first..].iter().zip(inputs) {
            add_scaled(&mut sums, row, input);
        }
        sums
    }

    pub fn outputs(&self, sums: &[f32; WIDTH]) -> [f32; OUTPUTS] {
        let activations = Self::gated(sums, sums);
        from_fn(|output| dot(&self.rows[INPUTS + 1 + output], &activations))
    }

    /// Takes the gradient of the outputs back to the sums, and returns that. Adds its part for the
    /// outputs' rows and the bias to `gradient`.
    pub fn backprop_outputs(
        &self,
        sums: &[f32; WIDTH],
        of_outputs: [f32; OUTPUTS],
        gradient: &mut Self,
    ) -> [f32; WIDTH] {
        let (activations, mut of_activations) = (Self::gated(sums, sums), [0.0; WIDTH]);
        for (row, of_output) in (INPUTS + 1..).zip(of_outputs) {
            add_scaled(&mut gradient.rows[row], &activations, of_output);
            add_scaled(&mut of_activations, &self.rows[row], of_output);
        }
        let of_sums = Self::gated(&of_activations, sums);
        add_scaled(&mut gradient.rows[INPUTS], &of_sums, 1.0);
        of_sums
    }

    /// Adds to this gradient what that of the sums means for the inputs from number `first` on.
    pub fn backprop_inputs(&mut self, of_sums: &[f32; WIDTH], first: usize, inputs: &[f32]) {
        for (row, &input) in self.rows[first..].iter_mut().zip(inputs) {
            add_scaled(row, of_sums, input);
        }
    }

    /// `values`, with 0 for each unit that its sum switches off.
    #[inline]
    fn gated(values: &[f32; WIDTH], sums: &[f32; WIDTH]) -> [f32; WIDTH] {
        let mut gated = from_fn(|unit| if sums[unit] > 0.0 { values[unit] } else { 0.0 });
        gated[..LINEAR].copy_from_slice(&values[..LINEAR]);
        gated
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += row[index] * factor;
    }
}

/// Summed in eight lanes, which lets it vectorise and gives one result on every machine.
#[inline]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d]: [f32; 4] = from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn backpropagation_agrees_with_finite_differences() {
        const NUDGE: f32 = 0.001;
        let (mut rng, inputs) = (Pcg64Mcg::seed_from_u64(0), [0.7, -1.2]);
        let (mut network, mut gradient) = (Network::<2, 8, 2, 1>::zeroed(), Network::zeroed());
        network.rows.as_flattened_mut().fill_with(|| rng.random_range(-0.5..0.5));
        let of_sums = network.backprop_outputs(&network.sums(&inputs), [1.0, -2.0], &mut gradient);
        gradient.backprop_inputs(&of_sums, 0, &inputs);
        let loss = |[first, second]: [f32; 2]| first - 2.0 * second;
        for (index, slope) in gradient.rows.as_flattened().iter().enumerate() {
            let mut nudged = network.clone();
            nudged.rows.as_flattened_mut()[index] += NUDGE;
            let rise = loss(nudged.forward(&inputs)) - loss(network.forward(&inputs));
            assert!((rise / NUDGE - slope).abs() < 0.01, "weight {index}");
        }
    }
}
