//! Weighs measured features into answers, through one layer of rectified units.

mod train;

use std::array::from_fn;

pub use train::Example;

/// A classifier small enough to print: `UNITS` weights for each feature and for each answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<const FEATURES: usize, const UNITS: usize, const OUTPUTS: usize> {
    /// A row for each feature, one for the units' biases, then a row for each answer.
    rows: Vec<[f32; UNITS]>,
}

impl<const FEATURES: usize, const UNITS: usize, const OUTPUTS: usize>
    Network<FEATURES, UNITS, OUTPUTS>
{
    const ROWS: usize = FEATURES + 1 + OUTPUTS;

    /// The network with the weights that [`Self::rows`] gave, if they are as many as it needs.
    pub fn from_rows(rows: Vec<[f32; UNITS]>) -> Option<Self> {
        (rows.len() == Self::ROWS).then_some(Self { rows })
    }

    /// A row of weights for each feature, one of biases, then a row for each answer.
    pub fn rows(&self) -> &[[f32; UNITS]] {
        &self.rows
    }

    /// A score for each answer.
    pub fn forward(&self, features: &[f32; FEATURES]) -> [f32; OUTPUTS] {
        self.scores(&self.units(features))
    }

    fn units(&self, features: &[f32; FEATURES]) -> [f32; UNITS] {
        let mut sums = self.rows[FEATURES];
        for (row, &feature) in self.rows.iter().zip(features) {
            add_scaled(&mut sums, row, feature);
        }
        sums.map(|sum| greater(sum, 0.0))
    }

    fn scores(&self, units: &[f32; UNITS]) -> [f32; OUTPUTS] {
        from_fn(|answer| dot(&self.rows[FEATURES + 1 + answer], units))
    }
}

/// Turns the scores of rival answers into chances that add up to 1.
pub fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, greater);
    // A hopeless answer is not worth an exponential.
    let weight = |lead: f32| if lead > -12.0 { lead.exp() } else { 0.0 };
    scores.iter_mut().for_each(|score| *score = weight(*score - top));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// Like [`f32::max`], but one instruction, as it need not care for NaN.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += row[index] * factor;
    }
}

/// Summed in four lanes, which lets it vectorise.
#[inline]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(4)) };
    let mut lanes = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        lanes = from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    lanes.iter().sum()
}
