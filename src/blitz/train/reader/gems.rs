//! Measures the plain gem of each colour.

use std::array::from_fn;
use std::f32::consts::TAU;

use super::{FitError, LabelledBoard};
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::classifier::zones::{Outline, SPOKES, ZoneMap};
use crate::blitz::{Colour, Piece};
use crate::vision::patch::{AREA, Patch, SIDE};
use crate::vision::{colour, stats};

pub fn survey(boards: &[LabelledBoard]) -> Result<[PlainGem; 7], FitError> {
    let mut patches: [Vec<Patch>; 7] = Default::default();
    for (piece, patch) in boards.iter().flat_map(LabelledBoard::patches) {
        if let Some(colour) = piece.colour().filter(|&colour| piece == Piece::plain(colour)) {
            patches[colour as usize].push(patch);
        }
    }
    let found =
        Vec::from_iter(Colour::ALL.into_iter().filter(|&it| !patches[it as usize].is_empty()));
    if found.len() < Colour::ALL.len() {
        return Err(FitError::TooFewColours(found));
    }
    Ok(patches.each_ref().map(|patches| typical(patches)))
}

fn typical(patches: &[Patch]) -> PlainGem {
    let body = colour::median(patches.iter().map(Patch::core));
    let contrast = |patch: &Patch| {
        let backdrop = patch.backdrop();
        patch.map(|pixel| colour::distance(pixel, backdrop))
    };
    let outline = outline(&stats::medians(patches.iter().map(contrast)));
    let zones = ZoneMap::around(&outline);
    let measures: Vec<_> = patches.iter().map(|patch| zones.measure(patch, body)).collect();
    // Rounded as in print, so that a file reads just as the calibration that wrote it.
    let usual =
        from_fn(|zone| stats::medians(measures.iter().map(|all| all[zone])).map(f32::round));
    PlainGem::new(body, outline, usual)
}

/// The outermost point of each spoke at which the gem still stands out from its backdrop.
fn outline(contrast: &[f32; AREA]) -> Outline {
    const SMALLEST: f32 = 0.15;
    let threshold = 0.4 * stats::quantile(*contrast, 0.85);
    from_fn(|spoke| {
        let (sin, cos) = (spoke as f32 / SPOKES as f32 * TAU).sin_cos();
        let mut radii = (15..=55).rev().map(|step| step as f32 / 100.0);
        radii
            .find(|radius| between(contrast, radius * cos, radius * sin) > threshold)
            .unwrap_or(SMALLEST)
    })
}

/// The value of a plane between its samples, at (x, y) from its centre.
fn between(plane: &[f32; AREA], x: f32, y: f32) -> f32 {
    let [x, y] = [x, y].map(|at| ((at + 0.5) * SIDE as f32 - 0.5).clamp(0.0, SIDE as f32 - 1.001));
    let first = y as usize * SIDE + x as usize;
    let [upper, lower] =
        [first, first + SIDE].map(|at| plane[at] + (plane[at + 1] - plane[at]) * x.fract());
    upper + (lower - upper) * y.fract()
}
