//! The planner's network: the features' weighted sum, corrected by two layers of rectified units.

use std::array::from_fn;
use std::iter::once;

use super::features::{self, INPUTS};
use crate::ml::{self, weights_file};

/// The units of the first hidden layer, of which the first is linear.
pub const WIDTH: usize = 64;
/// The units of the second. They add to the result and take from it by turns.
const HIDDEN2: usize = 32;
const HIDDEN2_WEIGHTS: [f32; 2] = [0.125, -0.125];

/// One number for each unit of the first hidden layer.
pub type Row = [f32; WIDTH];

/// Its first output goes straight into the result, and the others are the second layer's sums.
pub type Network = ml::Network<INPUTS, WIDTH, { 1 + HIDDEN2 }, 1>;

pub fn row_keys() -> impl Iterator<Item = String> {
    let hidden2 = (1..=HIDDEN2).map(|number| format!("hidden2_{number}"));
    weights_file::row_keys(features::names(), once("output".to_owned()).chain(hidden2))
}

impl Network {
    pub fn result(&self, sums: &Row) -> f32 {
        let outputs = self.outputs(sums);
        outputs.iter().zip(slopes(&outputs)).map(|(output, slope)| output * slope).sum()
    }

    /// As [`Self::backprop_outputs`], for `scale` times the result.
    pub fn backprop_result(&self, sums: &Row, scale: f32, gradient: &mut Self) -> Row {
        self.backprop_outputs(
            sums,
            slopes(&self.outputs(sums)).map(|slope| scale * slope),
            gradient,
        )
    }
}

/// The slope of the result in each output.
fn slopes(outputs: &[f32; 1 + HIDDEN2]) -> [f32; 1 + HIDDEN2] {
    from_fn(|index| match index.checked_sub(1) {
        None => 1.0,
        Some(unit) => HIDDEN2_WEIGHTS[unit % 2] * f32::from(outputs[index] > 0.0),
    })
}
