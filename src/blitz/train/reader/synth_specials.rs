//! Dresses a plain gem as a special one.
//!
//! Screenshots seldom show every special in every colour. Fire and light drawn over plain gems fill
//! the gaps, and teach that it is the fire that makes a flame, whatever it burns on.

use rand::prelude::*;
use tiny_skia::Pixmap;

use super::augment::Dice;
use super::brush::*;
use crate::blitz::classifier::zones::{Outline, radius};
use crate::vision::Rect;

/// Tongues of fire along a gem's edge, `reach` cells outside it.
pub fn fire(canvas: &mut Pixmap, square: Rect, outline: &Outline, reach: f32, rng: &mut Dice) {
    let (heat, strength) = (rng.random_range(0.0..1.0f32), rng.random_range(0.4..0.9));
    for _ in 0..rng.random_range(5..26) {
        let turns = rng.random();
        let distance = radius(outline, turns) + reach + rng.random_range(-0.04..0.03);
        let heat = heat * rng.random_range(0.5..1.2);
        let ink = [1.0, 0.5 + 0.45 * heat, 0.6 * heat * heat];
        let at = polar(square.centre(), turns, distance * square.width);
        glow(canvas, at, square.width * rng.random_range(0.05..0.13), ink, strength);
    }
}

/// The light of a flame's fire on its own face.
pub fn flush(canvas: &mut Pixmap, square: Rect, rng: &mut Dice) {
    glow(
        canvas,
        square.centre(),
        0.45 * square.width,
        [1.0, 0.95, 0.8],
        rng.random_range(-0.3..0.35),
    );
}

/// The light behind a crosshair: a halo, and rays that may reach past the gem.
pub fn halo(canvas: &mut Pixmap, square: Rect, rng: &mut Dice) {
    let (centre, pitch) = (square.centre(), square.width);
    let ink = if rng.random_bool(0.7) { [0.6, 0.8, 1.0] } else { WHITE };
    glow(canvas, centre, pitch * rng.random_range(0.5..0.7), ink, rng.random_range(0.2..0.9));
    let rays =
        star(centre, pitch * rng.random_range(0.6..0.95), pitch * rng.random_range(0.1..0.22));
    fill(canvas, rays, solid(ink.map(f32::sqrt), rng.random_range(0.3..1.0)));
}

/// The cross on a crosshair's face.
pub fn cross(canvas: &mut Pixmap, square: Rect, rng: &mut Dice) {
    let (centre, pitch) = (square.centre(), square.width);
    glow(canvas, centre, pitch * rng.random_range(0.15..0.45), WHITE, rng.random_range(-0.3..0.5));
    let arms =
        star(centre, pitch * rng.random_range(0.25..0.6), pitch * rng.random_range(0.04..0.1));
    fill(canvas, arms, solid(WHITE, rng.random_range(0.1..0.95)));
}
