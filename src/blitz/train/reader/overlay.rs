//! All that a scene shows besides pieces: backdrops, lettering, flashes, dialogs and icons.

use rand::prelude::*;
use rand_pcg::Pcg64Mcg;
use tiny_skia::{BlendMode, Paint, Pixmap, PixmapPaint, Transform};

use super::augment::Placed;
use crate::blitz::classifier::cell::square_at;
use crate::blitz::{Colour, Grid, Piece};
use crate::draw::{BLACK, Shape, WHITE, darker, glow, lighter, linear, solid};
use crate::vision::colour::{Pixel, Rgb, to_pixel};
use crate::vision::{Point, Rect};

/// The share of a piece's middle that may be covered before it should read as hidden.
const MOST_COVERED: f32 = 0.6;
/// The same for a bare cell.
const MOST_COVERED_BARE: f32 = 0.4;

/// A chequered, blotchy ground, near to `usual` in colour or else of any dark colour.
pub fn backdrop(side: u32, usual: Rgb, rng: &mut Pcg64Mcg) -> Pixmap {
    let mut canvas = Pixmap::new(side, side).expect("a scene has an area");
    let ground = match rng.random_range(0..10) {
        0..6 => usual,
        6..8 => [rng.random_range(0.0..0.35); 3],
        _ => [(); 3].map(|()| rng.random_range(0.0..0.45)),
    };
    let [red, green, blue] = to_pixel(ground);
    canvas.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    let (side, pitch) = (side as f32, side as f32 / 8.0);
    let unevenness = rng.random_range(0.01..0.2);
    for _ in 0..60 {
        let lift = rng.random_range(-unevenness..unevenness);
        let ink = ground.map(|value| value + lift + rng.random_range(-0.3..0.3) * unevenness);
        let [x, y] = [(); 2].map(|()| rng.random_range(-pitch..side));
        let [width, height] = [(); 2].map(|()| pitch * rng.random_range(0.3..1.7f32).powi(2));
        Shape::oval(Rect::new(x, y, width, height)).fill(&mut canvas, &solid(to_pixel(ink), 0.6));
    }
    let chequer = solid(WHITE, rng.random_range(0.0..0.14));
    for square in (0..64).filter(|index| (index + index / 8) % 2 == 0) {
        let (x, y) = ((square % 8) as f32 * pitch, (square / 8) as f32 * pitch);
        Shape::rounded(Rect::new(x, y, pitch, pitch), 0.0).fill(&mut canvas, &chequer);
    }
    canvas
}

/// Draws effects over a board, and corrects the labels of what they hide.
pub fn cover(canvas: &mut Pixmap, grid: Grid, placed: &mut [Placed], rng: &mut Pcg64Mcg) {
    let mut layer = Pixmap::new(canvas.width(), canvas.height()).expect("a scene has an area");
    let pitch = grid.pitch();
    for _ in 0..rng.random_range(0..16) {
        // Points and blasts show where gems have just gone.
        let bare = placed.iter().filter(|placed| placed.piece == Piece::Empty).choose(rng);
        let at = match bare.filter(|_| rng.random_bool(0.3)) {
            Some(bare) => grid.point(bare.x, bare.y + rng.random_range(-0.3..0.3)),
            None => grid.point(rng.random_range(0.0..7.0), rng.random_range(0.0..7.0)),
        };
        let [x, y] = [(); 2].map(|()| f32::from(rng.random_range(0..8u8)));
        let square = square_at(grid, x, y);
        match rng.random_range(0..36) {
            0..15 => lettering(&mut layer, at, pitch * rng.random_range(0.2..0.5), rng),
            15 => lettering(&mut layer, at, pitch * rng.random_range(0.5..1.0), rng),
            16..19 => flash(&mut layer, at, pitch * rng.random_range(0.4..1.8), rng),
            19..21 => sparks(&mut layer, at, pitch, rng),
            21..23 => brackets(&mut layer, square, rng),
            23..28 => hint(&mut layer, square, rng),
            28..30 => glint(&mut layer, square, rng),
            30..32 => lick(&mut layer, square, rng),
            32..34 => lightning(&mut layer, at, pitch, rng),
            34 => cartoon(&mut layer, at, pitch, rng),
            _ => dialog(&mut layer, at, pitch, rng),
        }
    }
    canvas.draw_pixmap(0, 0, layer.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    for placed in placed {
        let most = if placed.piece == Piece::Empty { MOST_COVERED_BARE } else { MOST_COVERED };
        if coverage(&layer, square_at(grid, placed.x, placed.y).grown(-0.2 * pitch)) > most {
            placed.piece = Piece::Moving;
        }
    }
}

/// About the colour of some gem.
pub fn gem_ink(rng: &mut Pcg64Mcg) -> Pixel {
    let ink = Colour::ALL[rng.random_range(0..Colour::ALL.len())].ink();
    ink.map(|level| level.saturating_add_signed(rng.random_range(-64..13)))
}

/// `ink` at the top of `area`, and by chance darker toward its bottom.
fn shaded(area: Rect, ink: Pixel, rng: &mut Pcg64Mcg) -> Paint<'static> {
    let stops = [(0.0, ink, 1.0), (1.0, darker(ink, rng.random_range(-0.4..0.4)), 1.0)];
    linear(Point::new(area.x, area.y), Point::new(area.x, area.bottom()), &stops)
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
pub fn icon(canvas: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let body = square.grown(-square.width * rng.random_range(0.03..0.18));
    let shape = if rng.random() { Shape::oval(body) } else { Shape::rounded(body, 0.0) };
    let ink = if rng.random() { gem_ink(rng) } else { rng.random() };
    shape.fill(canvas, &shaded(body, ink, rng));
    if rng.random() {
        let letter = char::from(rng.random_range(b'A'..=b'Z')).to_string();
        let ink = if rng.random_bool(0.7) { WHITE } else { BLACK };
        Shape::text(&letter, body.centre(), body.height * 0.5).fill(canvas, &solid(ink, 1.0));
    }
}

/// Points or a banner.
fn lettering(layer: &mut Pixmap, at: Point, height: f32, rng: &mut Pcg64Mcg) {
    let words = match ["GOOD", "EXCELLENT", "SPEED", "GO!"].get(rng.random_range(0..12)) {
        Some(&word) => word.to_owned(),
        None => (50 * rng.random_range(2..200)).to_string(),
    };
    let narrowed =
        Transform::from_scale(rng.random_range(0.7..1.0), 1.0).post_translate(at.x, at.y);
    let shape = Shape::text(&words, Point::default(), height).transformed(narrowed);
    let (ink, alpha) = (gem_ink(rng), rng.random_range(0.3..2.0f32).min(1.0));
    let (edge, face, face_alpha) = match rng.random_range(0..6) {
        0 => (ink, BLACK, rng.random()),
        1 => (BLACK, WHITE, 1.0),
        2 => (BLACK, ink, 1.0),
        3 => (WHITE, ink, 1.0),
        _ => (WHITE, WHITE, rng.random_range(0.0..0.5)),
    };
    shape.stroke(layer, height * rng.random_range(0.08..0.36), &solid(edge, alpha));
    shape.fill(layer, &Paint { blend_mode: BlendMode::Source, ..solid(face, face_alpha * alpha) });
}

/// An explosion or a glow.
fn flash(layer: &mut Pixmap, at: Point, radius: f32, rng: &mut Pcg64Mcg) {
    let ink = to_pixel([1.0, rng.random_range(0.6..1.0), rng.random_range(0.4..1.0)]);
    glow(layer, at, radius, ink, rng.random_range(0.2..1.0));
}

/// Embers and shards.
fn sparks(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Pcg64Mcg) {
    let ink = if rng.random() { WHITE } else { gem_ink(rng) };
    for _ in 0..rng.random_range(3..16) {
        let [x, y] = [at.x, at.y].map(|middle| middle + pitch * rng.random_range(-1.2..1.2));
        let spark = Rect::around(Point::new(x, y), pitch * rng.random_range(0.02..0.08));
        Shape::oval(spark).fill(layer, &solid(ink, rng.random_range(0.4..1.0)));
    }
}

/// The frame around a selected gem.
fn brackets(layer: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let ink = to_pixel([1.0, rng.random_range(0.4..1.0), rng.random_range(0.0..0.5)]);
    let shape = Shape::rounded(square.grown(square.width * rng.random_range(-0.04..0.03)), 0.0);
    shape.stroke(layer, square.width * 0.05, &solid(ink, rng.random_range(0.3..0.9)));
}

/// A pale ring, and four arrows that point at a gem.
fn hint(layer: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let (centre, pitch, alpha) = (square.centre(), square.width, rng.random_range(0.2..1.0));
    let ring = Shape::oval(square.grown(pitch * rng.random_range(-0.05..0.2)));
    ring.stroke(layer, pitch * rng.random_range(0.04..0.3), &solid(WHITE, alpha * 0.6));
    let (tip, darkness) = (pitch * rng.random_range(0.28..0.6), rng.random::<f32>());
    for turns in [0.0, 0.25, 0.5, 0.75] {
        let point = centre.polar(turns, tip);
        let barbs = [-0.1, 0.1].map(|aside| point.polar(turns + aside, 0.25 * pitch));
        let arrow = Shape::line([point, barbs[0], barbs[1], point]);
        arrow.stroke(layer, pitch * 0.06, &solid(WHITE, alpha));
        arrow.fill(layer, &solid([51; 3], alpha * darkness));
    }
}

/// A twinkle on a gem's facet, which is not the star in the middle of a crosshair.
fn glint(layer: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let at = square.centre().polar(rng.random(), square.width * rng.random_range(0.15..0.4));
    let reach = square.width * rng.random_range(0.1..0.35);
    Shape::star(at, reach, reach / 5.0).fill(layer, &solid(WHITE, rng.random_range(0.5..1.0)));
}

/// The tip of the fire on the gem below.
fn lick(layer: &mut Pixmap, square: Rect, rng: &mut Pcg64Mcg) {
    let at = square
        .centre()
        .polar(rng.random_range(0.22..0.28), square.width * rng.random_range(0.42..0.58));
    let ink = to_pixel([1.0, rng.random_range(0.55..0.85), 0.1]);
    glow(layer, at, square.width * rng.random_range(0.12..0.28), ink, rng.random_range(0.5..1.0));
}

/// A bolt along a row or a column.
fn lightning(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Pcg64Mcg) {
    let (turns, tint) = (if rng.random() { 0.0 } else { 0.25 }, gem_ink(rng));
    let kink = |step: i8| {
        let on_line = at.polar(turns, f32::from(step) * pitch / 3.0);
        on_line.polar(rng.random(), 0.25 * pitch)
    };
    let bolt = Shape::line((-15..15).map(kink));
    let alpha = rng.random_range(0.25..1.5f32).min(1.0);
    bolt.stroke(layer, pitch * rng.random_range(0.3..0.7), &solid(lighter(tint, 0.3), 0.5 * alpha));
    bolt.stroke(layer, pitch * rng.random_range(0.08..0.25), &solid(WHITE, alpha));
}

/// A heap of outlined shapes in a few colours, for the mascots and medals of offers.
fn cartoon(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Pcg64Mcg) {
    let inks = [gem_ink(rng), gem_ink(rng), rng.random(), WHITE];
    for size in (3..24).rev().map(|step| pitch * (step as f32 / 18.0).powi(2) + 0.1 * pitch) {
        let body = Rect::around(at.polar(rng.random(), pitch * rng.random_range(0.0..1.5)), size);
        let body = Rect { height: body.height * rng.random_range(0.3..1.0), ..body };
        let shape =
            if rng.random_bool(0.8) { Shape::oval(body) } else { Shape::rounded(body, 0.0) };
        let [edge, face] = [(); 2].map(|()| inks[rng.random_range(0..inks.len())]);
        shape.stroke(layer, pitch * rng.random_range(0.02..0.2), &solid(darker(edge, 0.3), 1.0));
        shape.fill(layer, &shaded(body, face, rng));
    }
}

/// A panel with buttons and words on it.
fn dialog(layer: &mut Pixmap, at: Point, pitch: f32, rng: &mut Pcg64Mcg) {
    let panel = Rect::around(at, pitch * rng.random_range(1.0..2.0));
    // A dark, bare panel would teach that an empty cell is a hidden one.
    let ink = [(); 3].map(|()| rng.random_range(51..=255));
    Shape::rounded(panel, 0.0).fill(layer, &shaded(panel, ink, rng));
    for _ in 0..4 {
        let (x, y) = (
            panel.x + panel.width * rng.random::<f32>(),
            panel.y + panel.height * rng.random::<f32>(),
        );
        let button = Rect::new(x - pitch, y - pitch * 0.4, pitch * 2.0, pitch * 0.8);
        Shape::rounded(button, 0.0).fill(layer, &shaded(button, gem_ink(rng), rng));
        lettering(layer, button.centre(), pitch * 0.3, rng);
    }
}
