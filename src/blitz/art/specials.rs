//! Flames, crosshairs, hypercubes, multipliers and coins. A `phase` runs from 0 to 1 and repeats.

use std::f32::consts::TAU;

use tiny_skia::{PathBuilder, Pixmap};

use super::bursts::{ELECTRIC, FIRE, GOLD, glow, star};
use super::gems;
use super::layout::Place;
use crate::blitz::Colour;
use crate::draw::{Shape, WHITE, darker, ease, lighter, linear, mix, radial, solid};
use crate::vision::Point;

pub fn flame(canvas: &mut Pixmap, colour: Colour, place: Place, phase: f32) {
    const TONGUES: usize = 20;
    let rim = gems::corners(colour, place.scaled(0.96));
    glow(canvas, place.scaled(0.66), FIRE[1], 0.75);
    for (ink, reach) in FIRE.into_iter().zip([1.0, 0.72, 0.42]) {
        let paint = solid(ink, 0.9);
        Shape::polygon(rim.iter().copied()).stroke(canvas, place.size * 0.16 * reach, &paint);
        for index in 0..TONGUES {
            let along = (index * rim.len()) as f32 / TONGUES as f32;
            let (from, to) = (rim[along as usize], rim[(along as usize + 1) % rim.len()]);
            let root = Place { centre: from.toward(to, along.fract()), ..place };
            // The golden ratio keeps neighbouring tongues out of step.
            let beat = phase + index as f32 * 0.618;
            let outward = (root.centre.x - place.centre.x) / place.size;
            let lean = 0.3 * outward + 0.035 * (beat * TAU).sin();
            tongue(root.scaled(reach), lean, 0.12 + 0.17 * ease::pulse(beat)).fill(canvas, &paint);
        }
    }
    gems::draw(canvas, colour, place.scaled(0.94));
    let heat = [(0.55, FIRE[2], 0.0), (1.0, FIRE[2], 0.25 + 0.25 * ease::pulse(phase))];
    Shape::polygon(rim).fill(canvas, &radial(place.centre, place.size * 0.44, &heat));
}

fn tongue(root: Place, lean: f32, height: f32) -> Shape {
    let [left, right] = [-0.075, 0.075].map(|x| root.at(x, 0.0));
    let (tip, waist) = (root.at(lean, -height), -height * 0.45);
    let mut path = PathBuilder::new();
    path.move_to(left.x, left.y);
    for (bend, to) in [(root.at(lean - 0.08, waist), tip), (root.at(lean + 0.08, waist), right)] {
        path.quad_to(bend.x, bend.y, to.x, to.y);
    }
    path.close();
    path.into()
}

pub fn crosshair(canvas: &mut Pixmap, colour: Colour, place: Place, phase: f32) {
    let swell = ease::pulse(phase);
    glow(canvas, place.scaled(0.62), ELECTRIC, 0.6 + 0.25 * swell);
    let rim = Shape::polygon(gems::corners(colour, place));
    rim.stroke(canvas, place.size * 0.08, &solid(lighter(ELECTRIC, 0.6), 0.8));
    gems::draw(canvas, colour, place);
    glow(canvas, place.scaled(0.24), WHITE, 0.6);
    star(place, 0.68, 0.06).fill(canvas, &solid(lighter(ELECTRIC, 0.5), 0.6));
    star(place, 0.44 + 0.14 * swell, 0.06 + 0.025 * swell).fill(canvas, &solid(WHITE, 0.95));
}

/// A cube that turns about a leaning axis, with a colour to each face.
pub fn hypercube(canvas: &mut Pixmap, place: Place, phase: f32) {
    const HALF_SIDE: f32 = 0.275;
    glow(canvas, place.scaled(0.58), [190, 170, 255], 0.6);
    for (face, colour) in Colour::ALL.into_iter().take(6).enumerate() {
        let (axis, side) = (face % 3, if face < 3 { 1.0 } else { -1.0 });
        let on_face = |u: f32, v: f32| {
            let mut corner = [side, u, v];
            corner.rotate_right(axis);
            tumbled(corner, phase)
        };
        let facing = on_face(0.0, 0.0)[2];
        if facing <= 0.0 {
            continue;
        }
        let square = |size: f32| {
            [(-size, -size), (size, -size), (size, size), (-size, size)].map(|(u, v)| {
                let [x, y, _] = on_face(u, v);
                place.at(x * HALF_SIDE, y * HALF_SIDE)
            })
        };
        let ([shadow, body, shine], outer) = (gems::inks(colour), square(1.0));
        let stops = [(0.0, mix(body, shine, facing), 1.0), (1.0, mix(shadow, body, facing), 1.0)];
        Shape::polygon(outer).fill(canvas, &linear(outer[0], outer[2], &stops)).stroke(
            canvas,
            place.size * 0.035,
            &solid([244, 236, 255], 1.0),
        );
        Shape::polygon(square(0.5)).fill(canvas, &solid(shadow, 0.75)).stroke(
            canvas,
            place.size * 0.018,
            &solid(shine, 0.9),
        );
    }
}

fn tumbled([x, y, z]: [f32; 3], phase: f32) -> [f32; 3] {
    let turn = |a: f32, b: f32, angle: f32| {
        let (sin, cos) = angle.sin_cos();
        (a * cos - b * sin, a * sin + b * cos)
    };
    // The lean before the turn and the tilt after it keep more than one face in view.
    let (x, y) = turn(x, y, 0.6);
    let (x, z) = turn(x, z, phase * TAU);
    let (y, z) = turn(y, z, -0.5);
    [x, y, z]
}

/// A multiplier or a time gem, by its `sign`.
pub fn bonus_gem(canvas: &mut Pixmap, colour: Colour, place: Place, sign: &str, number: u8) {
    let [shadow, body, shine] = gems::inks(colour);
    let disc = |radius: f32| Shape::circle(place.centre, radius * place.size);
    let (top, bottom) = (place.at(-0.2, -0.4), place.at(0.2, 0.4));
    disc(0.46).fill(canvas, &linear(top, bottom, &[(0.0, shine, 1.0), (0.5, body, 1.0)]));
    disc(0.39).fill(canvas, &solid(darker(shadow, 0.4), 1.0));
    let dome = [(0.0, mix(body, shine, 0.3), 1.0), (0.5, body, 1.0), (1.0, shadow, 1.0)];
    disc(0.355).fill(canvas, &radial(place.at(-0.08, -0.14), place.size * 0.62, &dome));
    let letters = [(sign.to_owned(), (-0.16, 0.02), 0.3), (number.to_string(), (0.13, 0.0), 0.35)];
    for (text, (x, y), height) in letters {
        Shape::text(&text, place.at(x, y), place.size * height)
            .stroke(canvas, place.size * 0.07, &solid(darker(shadow, 0.65), 1.0))
            .fill(canvas, &solid(WHITE, 1.0));
    }
}

pub fn coin(canvas: &mut Pixmap, colour: Colour, place: Place) {
    gems::draw(canvas, colour, place);
    let (bronze, pale) = (solid([128, 72, 8], 1.0), lighter(GOLD, 0.65));
    let metal = [(0.0, pale, 1.0), (0.45, GOLD, 1.0), (1.0, darker(GOLD, 0.3), 1.0)];
    Shape::circle(place.centre, place.size * 0.27)
        .fill(canvas, &linear(place.at(-0.2, -0.2), place.at(0.2, 0.2), &metal))
        .stroke(canvas, place.size * 0.035, &bronze);
    Shape::circle(place.centre, place.size * 0.2).stroke(canvas, place.size * 0.018, &bronze);
    let point = |index: u8| -> Point {
        place.around(f32::from(index) / 10.0, if index.is_multiple_of(2) { 0.155 } else { 0.065 })
    };
    Shape::polygon((0..10).map(point))
        .stroke(canvas, place.size * 0.03, &bronze)
        .fill(canvas, &solid(pale, 1.0));
}
