//! The number on a multiplier, from the light and dark just right of its centre.

use crate::blitz::{Kind, Piece};
use crate::ml::{Network, softmax};
use crate::vision::colour::whiteness;
use crate::vision::patch::{Patch, SIDE};
use crate::vision::{Exposure, Frame, Rect, stats};

/// The numbers that a multiplier can show.
pub const NUMBERS: [u8; 7] = [2, 3, 4, 5, 6, 7, 8];

const BLOCKS: usize = SIDE / 2;
/// The whiteness of 8x8 blocks.
pub const FEATURES: usize = BLOCKS * BLOCKS;

pub type DigitNetwork = Network<FEATURES, 16, { NUMBERS.len() }>;

/// The number on the multiplier in `cell`, if one is likelier than all the others together.
pub fn read(frame: &Frame, cell: Rect, exposure: Exposure, network: &DigitNetwork) -> Option<u8> {
    let mut chances = network.forward(&features(frame, cell, exposure));
    softmax(&mut chances);
    let likeliest = stats::argmax(&chances);
    (chances[likeliest] > 0.5).then_some(NUMBERS[likeliest])
}

pub fn features(frame: &Frame, cell: Rect, exposure: Exposure) -> [f32; FEATURES] {
    let Rect { x, y, width, height } = cell;
    let digit = Rect::new(x + 0.42 * width, y + 0.25 * height, 0.42 * width, 0.5 * height);
    let mut blocks = [0.0; FEATURES];
    for (index, &white) in Patch::sample(frame, digit, exposure).map(whiteness).iter().enumerate() {
        blocks[index / SIDE / 2 * BLOCKS + index % SIDE / 2] += f32::from(white) / 255.0;
    }
    let mean = blocks.iter().sum::<f32>() / FEATURES as f32;
    let variance = stats::squared_distance(&blocks, &[mean; FEATURES]) / FEATURES as f32;
    blocks.map(|block| (block - mean) / (variance + 0.01).sqrt())
}

/// The answer that is right for a piece, if it shows a number.
pub fn class_of(piece: Piece) -> Option<usize> {
    NUMBERS.iter().position(|&number| piece.kind() == Some(Kind::Multiplier(Some(number))))
}

pub fn row_keys() -> Vec<String> {
    let blocks = (0..FEATURES).map(|index| format!("white-{}-{}", index % BLOCKS, index / BLOCKS));
    super::keys_of(blocks, NUMBERS.map(|number| format!("x{number}")))
}
