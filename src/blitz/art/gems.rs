//! The seven cut stones.

use tiny_skia::Pixmap;

use super::bursts::star;
use super::layout::Place;
use crate::blitz::Colour;
use crate::draw::{BLACK, Shape, WHITE, darker, linear, mix, radial, solid};
use crate::vision::Point;
use crate::vision::colour::Pixel;

/// How much of the stone's width its flat top takes.
const TABLE: f32 = 0.56;

/// A colour in shadow, in plain light and in full light.
pub fn inks(colour: Colour) -> [Pixel; 3] {
    match colour {
        Colour::Red => [[104, 0, 22], [232, 22, 52], [255, 140, 150]],
        Colour::Orange => [[150, 48, 0], [252, 128, 20], [255, 214, 140]],
        Colour::Yellow => [[160, 120, 0], [252, 222, 24], [255, 255, 180]],
        Colour::Green => [[0, 84, 34], [24, 200, 72], [170, 255, 180]],
        Colour::Blue => [[6, 44, 150], [26, 132, 250], [165, 230, 255]],
        Colour::Purple => [[84, 6, 124], [200, 44, 232], [250, 175, 255]],
        Colour::White => [[112, 118, 138], [212, 216, 226], [255, 255, 255]],
    }
}

/// The stone's ink in `light`, from -1 for shadow to 1 for full light.
fn lit(colour: Colour, light: f32) -> Pixel {
    let [shadow, body, shine] = inks(colour);
    mix(body, if light < 0.0 { shadow } else { shine }, light.abs())
}

/// The corners of a stone's outline, clockwise, in a cell at `place`.
pub fn corners(colour: Colour, place: Place) -> Vec<Point> {
    let regular = |sides: u8, radius, place: Place| {
        (0..sides).map(|side| place.around(f32::from(side) / f32::from(sides), radius)).collect()
    };
    let mirrored = |right: &[(f32, f32)]| {
        let left = right.iter().rev().filter(|(x, _)| *x > 0.0).map(|&(x, y)| (-x, y));
        right.iter().copied().chain(left).map(|(x, y)| place.at(x, y)).collect()
    };
    match colour {
        Colour::Red => mirrored(&[(0.24, -0.37), (0.37, -0.24), (0.37, 0.24), (0.24, 0.37)]),
        Colour::Orange => regular(5, 0.44, place.moved(0.0, 0.03)),
        Colour::Yellow => mirrored(&[(0.0, -0.45), (0.41, 0.0), (0.0, 0.45)]),
        Colour::Green => mirrored(&[(0.0, -0.44), (0.35, -0.23), (0.35, 0.23), (0.0, 0.44)]),
        Colour::Blue => {
            mirrored(&[(0.0, -0.46), (0.25, -0.16), (0.36, 0.1), (0.3, 0.31), (0.11, 0.43)])
        }
        Colour::Purple => mirrored(&[(0.06, -0.41), (0.44, 0.26), (0.38, 0.37)]),
        Colour::White => regular(10, 0.41, place),
    }
}

pub fn draw(canvas: &mut Pixmap, colour: Colour, place: Place) {
    let rim = corners(colour, place);
    let heart = middle(&rim);
    let outline = Shape::polygon(rim.iter().copied());
    Shape::polygon(corners(colour, place.moved(0.015, 0.035))).fill(canvas, &solid(BLACK, 0.45));
    outline.stroke(canvas, place.size * 0.035, &solid(darker(lit(colour, -1.0), 0.35), 1.0));
    outline.fill(canvas, &solid(lit(colour, 0.0), 1.0));

    let (table, facets) = cut(colour, &rim, heart);
    for (index, facet) in facets.into_iter().enumerate() {
        let flicker = if index % 2 == 0 { -0.14 } else { 0.14 };
        let light = 0.72 * facing_the_lamp(heart, middle(&facet)) + flicker;
        let stops = [(0.0, lit(colour, light + 0.2), 1.0), (1.0, lit(colour, light - 0.2), 1.0)];
        Shape::polygon(facet.iter().copied())
            .fill(canvas, &linear(facet[0], facet[2], &stops))
            .stroke(canvas, place.size * 0.01, &solid(lit(colour, light + 0.55), 0.55));
    }
    draw_table(canvas, colour, &table, Place { centre: heart, ..place });
}

/// The corners of the table, and the facets around it: a brilliant cut or a step cut.
fn cut(colour: Colour, rim: &[Point], heart: Point) -> (Vec<Point>, Vec<Vec<Point>>) {
    let is_brilliant = matches!(colour, Colour::Orange | Colour::Blue | Colour::White);
    let next = |index: usize| (index + 1) % rim.len();
    let table_corner = |index: usize| match is_brilliant {
        true => heart.toward(rim[index].toward(rim[next(index)], 0.5), TABLE + 0.06),
        false => heart.toward(rim[index], TABLE),
    };
    let table: Vec<_> = (0..rim.len()).map(table_corner).collect();
    let facets = (0..rim.len()).map(|a| (a, next(a))).flat_map(|(a, b)| match is_brilliant {
        true => vec![vec![rim[a], rim[b], table[a]], vec![table[a], table[b], rim[b]]],
        false => vec![vec![rim[a], rim[b], table[b], table[a]]],
    });
    let facets = facets.collect();
    (table, facets)
}

/// Through the table the lower facets show, lit from the side opposite the lamp.
fn draw_table(canvas: &mut Pixmap, colour: Colour, table: &[Point], place: Place) {
    let flat = Shape::polygon(table.iter().copied());
    flat.fill(canvas, &solid(lit(colour, 0.0), 1.0));
    for (&from, &to) in table.iter().zip(table.iter().cycle().skip(1)) {
        let light = 0.05 - 0.3 * facing_the_lamp(place.centre, from.toward(to, 0.5));
        Shape::polygon([place.centre, from, to]).fill(canvas, &solid(lit(colour, light), 1.0));
    }
    let gloss = [(0.0, WHITE, 0.55), (1.0, WHITE, 0.0)];
    flat.fill(canvas, &radial(place.at(-0.17, -0.2), place.size * 0.26, &gloss));
    flat.stroke(canvas, place.size * 0.014, &solid(lit(colour, 0.9), 0.8));
    let brightness = |corner: &&Point| (facing_the_lamp(place.centre, **corner) * 100.0) as i32;
    if let Some(&centre) = table.iter().max_by_key(brightness) {
        star(Place { centre, ..place }, 0.1, 0.022).fill(canvas, &solid(WHITE, 0.95));
    }
}

/// From 1 for a facet that slopes towards the upper left to -1 for one that slopes away.
fn facing_the_lamp(heart: Point, facet: Point) -> f32 {
    (0.6 * (heart.x - facet.x) + 0.8 * (heart.y - facet.y)) / heart.distance(facet)
}

fn middle(points: &[Point]) -> Point {
    let mean = |of: fn(&Point) -> f32| points.iter().map(of).sum::<f32>() / points.len() as f32;
    Point::new(mean(|point| point.x), mean(|point| point.y))
}
