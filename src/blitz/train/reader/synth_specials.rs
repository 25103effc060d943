//! Synthetic specials: fire and light drawn on plain gems.
//!
//! Screenshots seldom show every special in every colour. Fire and light drawn over plain gems fill
//! the gaps, and teach that it is the fire that makes a flame, whatever it burns on.

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tiny_skia::Pixmap;

use crate::blitz::classifier::zones::{Outline, radius};
use crate::draw::{Shape, WHITE, glow, lighter, solid};
use crate::vision::Rect;
use crate::vision::colour::to_pixel;

/// Tongues of fire along a gem's edge, `reach` cells outside it.
pub fn fire(canvas: &mut Pixmap, square: Rect, outline: &Outline, reach: f32, rng: &mut Pcg64Mcg) {
    let (heat, strength) = (rng.random_range(0.0..1.0f32), rng.random_range(0.4..0.9));
    for _ in 0..rng.random_range(5..26) {
        let turns = rng.random();
        let distance = radius(outline, turns) + reach + rng.random_range(-0.04..0.03);
        let heat = heat * rng.random_range(0.5..1.2);
        let ink = to_pixel([1.0, 0.5 + 0.45 * heat, 0.6 * heat * heat]);
        let at = square.centre().polar(turns, distance * square.width);
        glow(canvas, at, square.width * rng.random_range(0.05..0.13), ink, strength);
    }
}

/// The light of a flame's fire on its own face.
pub fn flush(canvas: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    glow(
        canvas,
        square.centre(),
        0.45 * square.width,
        [255, 242, 204],
        rng.random_range(-0.3..0.35),
    );
}

/// The light behind a crosshair: a halo, and rays that may reach past the gem.
pub fn halo(canvas: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let (centre, pitch) = (square.centre(), square.width);
    let ink = if rng.random_bool(0.7) { [153, 204, 255] } else { WHITE };
    glow(canvas, centre, pitch * rng.random_range(0.5..0.7), ink, rng.random_range(0.2..0.9));
    let rays = Shape::star(
        centre,
        pitch * rng.random_range(0.6..0.95),
        pitch * rng.random_range(0.1..0.22),
    );
    rays.fill(canvas, &solid(lighter(ink, 0.3), rng.random_range(0.3..1.0)));
}

/// The cross on a crosshair's face.
pub fn cross(canvas: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let (centre, pitch) = (square.centre(), square.width);
    glow(canvas, centre, pitch * rng.random_range(0.15..0.45), WHITE, rng.random_range(-0.3..0.5));
    let arms = Shape::star(
        centre,
        pitch * rng.random_range(0.25..0.6),
        pitch * rng.random_range(0.04..0.1),
    );
    arms.fill(canvas, &solid(WHITE, rng.random_range(0.1..0.95)));
}
