//! A weighted sum of the features, corrected by one layer of rectified units.

/// The units of a network. The first is linear, so its weights read as plain prices.
pub const WIDTH: usize = 64;

/// One number for each unit.
pub type Row = [f32; WIDTH];

/// The rows before those of the inputs: what each unit starts from, and what it adds to the result.
pub const OWN_ROWS: [&str; 2] = ["bias", "output"];
const BIAS: usize = 0;
const OUTPUT: usize = 1;
/// The linear unit has no floor, and the others are cut off at zero.
const FLOORS: Row = {
    let mut floors = [0.0; WIDTH];
    floors[0] = f32::NEG_INFINITY;
    floors
};

/// [`OWN_ROWS`], and then a row for each input.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Vec<Row>);

impl Network {
    pub fn zeroed(inputs: usize) -> Self {
        Self(vec![[0.0; WIDTH]; OWN_ROWS.len() + inputs])
    }

    /// The units' sums over the first inputs.
    pub fn sums(&self, inputs: &[f32]) -> Row {
        self.add(self.0[BIAS], 0, inputs)
    }

    /// `sums` with the inputs from number `first` on added.
    pub fn add(&self, mut sums: Row, first: usize, inputs: &[f32]) -> Row {
        for (row, &input) in self.0[OWN_ROWS.len() + first..].iter().zip(inputs) {
            if input != 0.0 {
                add_scaled(&mut sums, row, input);
            }
        }
        sums
    }

    pub fn result(&self, sums: &Row) -> f32 {
        // Eight running totals let the compiler use vectors without changing the order of additions.
        let mut totals = [0.0; 8];
        let active = activated(sums);
        for (units, weights) in
            active.as_chunks::<8>().0.iter().zip(self.0[OUTPUT].as_chunks::<8>().0)
        {
            totals = std::array::from_fn(|lane| totals[lane] + units[lane] * weights[lane]);
        }
        totals.iter().sum()
    }

    /// Adds to `gradient` the slope of `scale` times the result in the output weights, and gives its
    /// slope in the sums.
    pub fn back_from_result(&self, sums: &Row, scale: f32, gradient: &mut Self) -> Row {
        add_scaled(&mut gradient.0[OUTPUT], &activated(sums), scale);
        let slopes = std::array::from_fn(|unit| {
            if sums[unit] > FLOORS[unit] { scale * self.0[OUTPUT][unit] } else { 0.0 }
        });
        add_scaled(&mut gradient.0[BIAS], &slopes, 1.0);
        slopes
    }

    /// Of a gradient: adds what `slopes` in the sums mean for the inputs from number `first` on.
    pub fn back_to_inputs(&mut self, slopes: &Row, first: usize, inputs: &[f32]) {
        for (row, &input) in self.0[OWN_ROWS.len() + first..].iter_mut().zip(inputs) {
            if input != 0.0 {
                add_scaled(row, slopes, input);
            }
        }
    }
}

pub fn add_scaled(total: &mut Row, row: &Row, scale: f32) {
    total.iter_mut().zip(row).for_each(|(total, term)| *total += term * scale);
}

fn activated(sums: &Row) -> Row {
    std::array::from_fn(|unit| if sums[unit] > FLOORS[unit] { sums[unit] } else { 0.0 })
}
