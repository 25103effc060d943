//! A weighted sum of the features, corrected by two layers of rectified units.

use super::features::INPUTS;

/// The units of the first layer. The first is linear, so its weights read as plain prices.
pub const WIDTH: usize = 64;
/// The units of the second layer. They add to the result and take from it by turns.
const MIXERS: usize = 32;
const MIXER_SHARE: [f32; 2] = [0.125, -0.125];

/// One number for each unit of the first layer.
pub type Row = [f32; WIDTH];

const OUTPUT: usize = 0;
const FIRST_MIXER: usize = 1;
const BIAS: usize = FIRST_MIXER + MIXERS;
const FIRST_INPUT: usize = BIAS + 1;
pub const ROWS: usize = FIRST_INPUT + INPUTS;
/// The linear unit has no floor, and the others are cut off at zero.
const FLOORS: Row = {
    let mut floors = [0.0; WIDTH];
    floors[0] = f32::NEG_INFINITY;
    floors
};

/// The rows of [`own_row_names`], and then a row for each input.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Vec<Row>);

/// What each unit adds to the result and to each mixer, and what it starts from.
pub fn own_row_names() -> impl Iterator<Item = String> {
    let mixers = (1..=MIXERS).map(|number| format!("mixer_{number}"));
    ["output".to_owned()].into_iter().chain(mixers).chain(["bias".to_owned()])
}

impl Network {
    pub fn zeroed() -> Self {
        Self(vec![[0.0; WIDTH]; ROWS])
    }

    /// The rows of the bias and the inputs.
    pub fn first_layer(&mut self) -> &mut [Row] {
        &mut self.0[BIAS..]
    }

    /// The units' sums over the first inputs.
    pub fn sums(&self, inputs: &[f32]) -> Row {
        self.add(self.0[BIAS], 0, inputs)
    }

    /// `sums` with the inputs from number `first` on added.
    pub fn add(&self, mut sums: Row, first: usize, inputs: &[f32]) -> Row {
        for (row, &input) in self.0[FIRST_INPUT + first..].iter().zip(inputs) {
            add_scaled(&mut sums, row, input);
        }
        sums
    }

    pub fn result(&self, sums: &Row) -> f32 {
        let active = activated(sums);
        let mixed = self.mixers().map(|(row, share)| share * dot(row, &active).max(0.0));
        dot(&self.0[OUTPUT], &active) + mixed.sum::<f32>()
    }

    /// Adds to `gradient` the slope of `scale` times the result in the network's own rows, and
    /// gives its slope in the sums.
    pub fn back_from_result(&self, sums: &Row, scale: f32, gradient: &mut Self) -> Row {
        let (active, mut slopes) = (activated(sums), self.0[OUTPUT]);
        add_scaled(&mut gradient.0[OUTPUT], &active, scale);
        for ((row, share), slope) in self.mixers().zip(&mut gradient.0[FIRST_MIXER..]) {
            let share = share * f32::from(dot(row, &active) > 0.0);
            add_scaled(&mut slopes, row, share);
            add_scaled(slope, &active, scale * share);
        }
        let slopes =
            std::array::from_fn(
                |unit| {
                    if sums[unit] > FLOORS[unit] { scale * slopes[unit] } else { 0.0 }
                },
            );
        add_scaled(&mut gradient.0[BIAS], &slopes, 1.0);
        slopes
    }

    /// Of a gradient: adds what `slopes` in the sums mean for the inputs from number `first` on.
    pub fn back_to_inputs(&mut self, slopes: &Row, first: usize, inputs: &[f32]) {
        for (row, &input) in self.0[FIRST_INPUT + first..].iter_mut().zip(inputs) {
            add_scaled(row, slopes, input);
        }
    }

    fn mixers(&self) -> impl Iterator<Item = (&Row, f32)> {
        self.0[FIRST_MIXER..BIAS].iter().enumerate().map(|(n, row)| (row, MIXER_SHARE[n % 2]))
    }
}

#[inline]
pub fn add_scaled(total: &mut Row, row: &Row, scale: f32) {
    total.iter_mut().zip(row).for_each(|(total, term)| *total += term * scale);
}

/// Adds by halves, which lets the compiler use vectors and gives one answer on every machine.
#[inline]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut terms: Row = std::array::from_fn(|unit| a[unit] * b[unit]);
    for half in [32, 16, 8, 4, 2, 1] {
        (0..half).for_each(|unit| terms[unit] += terms[unit + half]);
    }
    terms[0]
}

fn activated(sums: &Row) -> Row {
    std::array::from_fn(|unit| if sums[unit] > FLOORS[unit] { sums[unit] } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_result() {
        const NUDGE: f32 = 0.001;
        let (mut rng, inputs) = (Pcg64Mcg::seed_from_u64(0), [0.7, -1.2]);
        let rows =
            (0..FIRST_INPUT + 2).map(|_| std::array::from_fn(|_| rng.random_range(-0.5..0.5)));
        let network = Network(rows.collect());
        let mut gradient = Network(vec![[0.0; WIDTH]; network.0.len()]);
        let slopes = network.back_from_result(&network.sums(&inputs), 1.0, &mut gradient);
        gradient.back_to_inputs(&slopes, 0, &inputs);
        for (row, unit) in (0..network.0.len()).flat_map(|row| (0..8).map(move |unit| (row, unit)))
        {
            let mut nudged = network.clone();
            nudged.0[row][unit] += NUDGE;
            let rise =
                nudged.result(&nudged.sums(&inputs)) - network.result(&network.sums(&inputs));
            assert!((rise / NUDGE - gradient.0[row][unit]).abs() < 0.01, "row {row}, unit {unit}");
        }
    }
}
