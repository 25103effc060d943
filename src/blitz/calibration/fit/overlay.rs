//! All that a scene shows besides pieces: backdrops, lettering, flashes, dialogs and icons.

use rand::prelude::*;
use tiny_skia::{
    Color, FillRule, GradientStop, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::scene::{Dice, Placed};
use crate::blitz::reader::eye::square_at;
use crate::blitz::{Colour, Grid, Piece};
use crate::vision::patch::Rgb;
use crate::vision::{Point, Rect, text};

/// A piece with less of its middle covered should still be read.
const STILL_READABLE: f32 = 0.4;
/// A piece with more of its middle covered should not be. Those between teach nothing.
const HIDDEN: f32 = 0.68;

/// A chequered, blotchy ground, near to `usual` in colour or else of any dark colour.
pub fn backdrop(side: u32, usual: Rgb, rng: &mut Dice) -> Pixmap {
    let mut canvas = Pixmap::new(side, side).expect("a scene has an area");
    let ground = match rng.random_range(0..10) {
        0..6 => usual,
        6..8 => [rng.random_range(0.0..0.35); 3],
        _ => [(); 3].map(|()| rng.random_range(0.0..0.45)),
    };
    canvas.fill(colour(ground, 1.0));
    let (side, pitch) = (side as f32, side as f32 / 8.0);
    let unevenness = rng.random_range(0.01..0.2);
    for _ in 0..60 {
        let lift = rng.random_range(-unevenness..unevenness);
        let ink = ground.map(|value| value + lift + rng.random_range(-0.3..0.3) * unevenness);
        let [x, y] = [(); 2].map(|()| rng.random_range(-pitch..side));
        let [width, height] = [(); 2].map(|()| pitch * rng.random_range(0.3..1.7f32).powi(2));
        fill(&mut canvas, oval(Rect::new(x, y, width, height)), solid(ink, 0.6));
    }
    let chequer = solid([1.0; 3], rng.random_range(0.0..0.14));
    for square in (0..64).filter(|index| (index + index / 8) % 2 == 0) {
        let (x, y) = ((square % 8) as f32 * pitch, (square / 8) as f32 * pitch);
        fill(&mut canvas, rectangle(Rect::new(x, y, pitch, pitch)), chequer.clone());
    }
    canvas
}

/// Draws effects over a board, and corrects the labels of what they hide.
pub fn cover(canvas: &mut Pixmap, grid: Grid, placed: &mut Vec<Placed>, rng: &mut Dice) {
    let mut layer = Pixmap::new(canvas.width(), canvas.height()).expect("a scene has an area");
    let pitch = grid.pitch();
    for _ in 0..rng.random_range(0..9) {
        let at = grid.point(rng.random_range(0.0..7.0), rng.random_range(0.0..7.0));
        match rng.random_range(0..20) {
            0..9 => lettering(&mut layer, at, pitch * rng.random_range(0.2..0.45), rng),
            9 => lettering(&mut layer, at, pitch * rng.random_range(0.5..1.0), rng),
            10..13 => flash(&mut layer, at, pitch * rng.random_range(0.4..1.8), rng),
            13..16 => sparks(&mut layer, at, pitch, rng),
            16..19 => brackets(&mut layer, grid, rng),
            _ => dialog(&mut layer, at, pitch, rng),
        }
    }
    canvas.draw_pixmap(0, 0, layer.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    placed.retain_mut(|placed| {
        let covered = coverage(&layer, square_at(grid, placed.x, placed.y).grown(-0.2 * pitch));
        if covered > HIDDEN {
            placed.piece = Piece::Moving;
        }
        !(STILL_READABLE..=HIDDEN).contains(&covered)
    });
}

/// The mean opacity of a layer in `area`.
fn coverage(layer: &Pixmap, area: Rect) -> f32 {
    const STEPS: u32 = 8;
    let alpha = |index: u32| {
        let [across, down] =
            [index % STEPS, index / STEPS].map(|step| (step as f32 + 0.5) / STEPS as f32);
        let pixel = layer
            .pixel((area.x + across * area.width) as u32, (area.y + down * area.height) as u32);
        pixel.map_or(0.0, |pixel| f32::from(pixel.alpha()) / 255.0)
    };
    (0..STEPS * STEPS).map(alpha).sum::<f32>() / (STEPS * STEPS) as f32
}

/// Something from a desktop, of a gem's size and often of its colour.
pub fn icon(canvas: &mut Pixmap, square: Rect, rng: &mut Dice) {
    let body = square.grown(-square.width * rng.random_range(0.03..0.18));
    let shape = if rng.random() { oval(body) } else { rectangle(body) };
    let ink = if rng.random() { gem_ink(rng) } else { rng.random() };
    fill(canvas, shape, shaded(body, ink, rng));
    if rng.random() {
        let letter = char::from(rng.random_range(b'A'..=b'Z')).to_string();
        let ink = [if rng.random_bool(0.7) { 1.0 } else { 0.0 }; 3];
        fill(canvas, text::outline(&letter, body.centre(), body.height * 0.5), solid(ink, 1.0));
    }
}

/// Points or a banner.
fn lettering(layer: &mut Pixmap, at: Point, height: f32, rng: &mut Dice) {
    let words = match ["GOOD", "EXCELLENT", "SPEED", "GO!"].get(rng.random_range(0..12)) {
        Some(&word) => word.to_owned(),
        None => (50 * rng.random_range(2..200)).to_string(),
    };
    let Some(shape) = text::outline(&words, at, height) else { return };
    let alpha = rng.random_range(0.3..1.6f32).min(1.0);
    let edge = solid([if rng.random_bool(0.6) { 0.0 } else { 1.0 }; 3], alpha);
    stroke(layer, &shape, edge, height * rng.random_range(0.05..0.25));
    fill(layer, Some(shape), solid(gem_ink(rng), alpha));
}

/// An explosion or a glow.
fn flash(layer: &mut Pixmap, at: Point, radius: f32, rng: &mut Dice) {
    let ink = [1.0, rng.random_range(0.6..1.0), rng.random_range(0.4..1.0)];
    let stops = [(0.0, rng.random_range(0.2..1.0)), (1.0, 0.0)];
    let stops = stops.map(|(place, alpha)| GradientStop::new(place, colour(ink, alpha))).to_vec();
    let centre = (at.x, at.y).into();
    let glow = RadialGradient::new(
        centre,
        0.0,
        centre,
        radius,
        stops,
        SpreadMode::Pad,
        Transform::identity(),
    );
    fill(
        layer,
        oval(Rect::new(at.x, at.y, 0.0, 0.0).grown(radius)),
        glow.unwrap_or(solid(ink, 0.0)),
    );
}

/// Glints and shards.
fn sparks(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Dice) {
    let ink = if rng.random() { [1.0; 3] } else { gem_ink(rng) };
    for _ in 0..rng.random_range(3..16) {
        let [x, y] = [at.x, at.y].map(|middle| middle + pitch * rng.random_range(-1.2..1.2));
        let spark = Rect::new(x, y, 0.0, 0.0).grown(pitch * rng.random_range(0.02..0.08));
        fill(layer, oval(spark), solid(ink, rng.random_range(0.4..1.0)));
    }
}

/// The frame around a selected gem, or the ring of a hint.
fn brackets(layer: &mut Pixmap, grid: Grid, rng: &mut Dice) {
    let [x, y] = [(); 2].map(|()| f32::from(rng.random_range(0..8u8)));
    let square = square_at(grid, x, y).grown(grid.pitch() * rng.random_range(-0.04..0.03));
    let (shape, ink) = match rng.random() {
        true => (rectangle(square), [1.0, rng.random_range(0.4..1.0), rng.random_range(0.0..0.5)]),
        false => (oval(square.grown(grid.pitch() * rng.random_range(0.0..0.3))), [1.0; 3]),
    };
    if let Some(shape) = shape {
        stroke(layer, &shape, solid(ink, rng.random_range(0.3..0.9)), grid.pitch() * 0.05);
    }
}

/// A panel with buttons and words on it.
fn dialog(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Dice) {
    let panel = Rect::new(at.x, at.y, 0.0, 0.0).grown(pitch * rng.random_range(1.0..2.5));
    // A dark, bare panel would teach that an empty cell is a hidden one.
    let ink: Rgb = [(); 3].map(|()| rng.random_range(0.2..1.0));
    fill(layer, rectangle(panel), shaded(panel, ink, rng));
    for _ in 0..4 {
        let (x, y) = (
            panel.x + panel.width * rng.random::<f32>(),
            panel.y + panel.height * rng.random::<f32>(),
        );
        let button = Rect::new(x - pitch, y - pitch * 0.4, pitch * 2.0, pitch * 0.8);
        fill(layer, rectangle(button), shaded(button, gem_ink(rng), rng));
        lettering(layer, button.centre(), pitch * 0.3, rng);
    }
}

fn gem_ink(rng: &mut Dice) -> Rgb {
    let ink = Colour::ALL[rng.random_range(0..Colour::ALL.len())].ink();
    ink.map(|value| f32::from(value) / 255.0 + rng.random_range(-0.25..0.05))
}

fn colour(rgb: Rgb, alpha: f32) -> Color {
    let [red, green, blue] = rgb.map(|value| value.clamp(0.0, 1.0));
    Color::from_rgba(red, green, blue, alpha).unwrap_or(Color::TRANSPARENT)
}

fn solid(ink: Rgb, alpha: f32) -> Shader<'static> {
    Shader::SolidColor(colour(ink, alpha))
}

/// `ink` at the top of `area`, and by chance darker toward its bottom.
fn shaded(area: Rect, ink: Rgb, rng: &mut Dice) -> Shader<'static> {
    let shade = rng.random_range(0.6..1.4f32).min(1.0);
    let stops = [(0.0, ink), (1.0, ink.map(|value| value * shade))];
    let stops = stops.map(|(place, ink)| GradientStop::new(place, colour(ink, 1.0))).to_vec();
    let (top, bottom) = ((area.x, area.y).into(), (area.x, area.bottom()).into());
    LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity())
        .unwrap_or(solid(ink, 1.0))
}

fn rectangle(area: Rect) -> Option<Path> {
    tiny_skia::Rect::from_xywh(area.x, area.y, area.width, area.height).map(PathBuilder::from_rect)
}

fn oval(area: Rect) -> Option<Path> {
    PathBuilder::from_oval(rectangle(area)?.bounds())
}

fn fill(canvas: &mut Pixmap, shape: Option<Path>, shader: Shader) {
    if let Some(shape) = shape {
        let paint = Paint { shader, ..Paint::default() };
        canvas.fill_path(&shape, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn stroke(canvas: &mut Pixmap, shape: &Path, shader: Shader, width: f32) {
    let pen = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
    fill(canvas, shape.stroke(&pen, 1.0), shader);
}
