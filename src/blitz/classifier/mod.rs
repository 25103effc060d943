//! What lies in one cell: its colour by Oklch ranges, and its offset and kind by small networks.

pub mod cell;
pub mod colour_range;
pub mod detector;
pub mod digit;
pub mod hud;
pub mod kind;
pub mod surround;
pub mod zones;

use std::fmt::Display;

use crate::ml::weights_file;
use colour_range::ColourRange;
use detector::DetectorNetwork;
use digit::DigitNetwork;
use kind::{KindNetwork, PlainGem};

/// How to recognise an edition's pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceModel {
    pub ranges: [ColourRange; 7],
    pub gems: [PlainGem; 7],
    pub detector: DetectorNetwork,
    pub kind: KindNetwork,
    pub digit: Option<DigitNetwork>,
}

/// The keys of a network's rows in a calibration, in their order.
fn keys_of(
    features: impl Iterator<Item = String>,
    outputs: impl IntoIterator<Item = impl Display>,
) -> Vec<String> {
    let outputs = outputs.into_iter().map(|name| format!("answer-{name}"));
    weights_file::row_keys(features, outputs).collect()
}
