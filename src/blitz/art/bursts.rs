//! Light and debris. An `age` runs from 0 to 1.

use tiny_skia::Pixmap;

use super::gems;
use super::layout::Place;
use crate::blitz::Colour;
use crate::draw::{Shape, WHITE, ease, mix, solid};
use crate::vision::colour::Pixel;

/// From the edge of a flame to its core.
pub const FIRE: [Pixel; 3] = [[238, 64, 10], [255, 150, 24], [255, 236, 130]];
pub const ELECTRIC: Pixel = [110, 190, 255];
pub const GOLD: Pixel = [250, 190, 50];

/// A soft light as wide in radius as `place`.
pub fn glow(canvas: &mut Pixmap, place: Place, ink: Pixel, opacity: f32) {
    crate::draw::glow(canvas, place.centre, place.size, ink, opacity);
}

/// A star of four points.
pub fn star(place: Place, reach: f32, waist: f32) -> Shape {
    Shape::star(place.centre, reach * place.size, waist * place.size)
}

pub fn twinkle(canvas: &mut Pixmap, place: Place) {
    glow(canvas, place.scaled(0.2), WHITE, 0.6);
    star(place, 0.3, 0.04).fill(canvas, &solid(WHITE, 1.0));
}

/// A ball of fire that billows out behind a shock wave, as wide as `place` at the end.
pub fn fireball(canvas: &mut Pixmap, place: Place, age: f32) {
    const BILLOWS: u8 = 9;
    let (ball, strength) = (place.scaled(0.2 + 0.28 * ease::out(age)), 1.0 - age * age);
    for index in 0..BILLOWS {
        let centre = ball.around(f32::from(index) / f32::from(BILLOWS), 0.3 + 0.25 * age);
        let size = ball.size * (0.36 + 0.04 * f32::from(index * 2 % 3));
        glow(canvas, Place { centre, size }, mix(FIRE[1], FIRE[0], age * 1.5), strength);
    }
    glow(canvas, ball.scaled(0.7), FIRE[2], strength * (1.0 - age));
    glow(canvas, ball.scaled(0.5), WHITE, (1.0 - 2.0 * age).max(0.0));
    let wave = solid(FIRE[2], 0.7 * (1.0 - age));
    Shape::circle(place.centre, ball.size).stroke(canvas, place.size * 0.015, &wave);
}

/// A splinter of a gem, turned by `turns`.
pub fn shard(canvas: &mut Pixmap, colour: Colour, place: Place, turns: f32) {
    let [_, body, shine] = gems::inks(colour);
    let [tip, right, tail, left] = [(0.0, 0.5), (0.3, 0.3), (0.5, 0.42), (0.72, 0.24)]
        .map(|(turn, radius)| place.around(turns + turn, radius));
    Shape::polygon([tip, right, tail, left]).fill(canvas, &solid(body, 1.0));
    Shape::polygon([tip, tail, left]).fill(canvas, &solid(shine, 1.0));
}
