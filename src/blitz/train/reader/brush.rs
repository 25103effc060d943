//! Shapes and inks for staging scenes.

use rand::prelude::*;
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::augment::Dice;
use crate::blitz::Colour;
use crate::vision::colour::Rgb;
use crate::vision::{Point, Rect};

pub const BLACK: Rgb = [0.0; 3];
pub const WHITE: Rgb = [1.0; 3];

/// About the colour of some gem.
pub fn gem_ink(rng: &mut Dice) -> Rgb {
    let ink = Colour::ALL[rng.random_range(0..Colour::ALL.len())].ink();
    ink.map(|value| (f32::from(value) / 255.0 + rng.random_range(-0.25..0.05)).max(0.0))
}

pub fn colour(rgb: Rgb, alpha: f32) -> Color {
    let [red, green, blue] = rgb.map(|value| value.clamp(0.0, 1.0));
    Color::from_rgba(red, green, blue, alpha.clamp(0.0, 1.0)).unwrap_or(Color::TRANSPARENT)
}

pub fn solid(ink: Rgb, alpha: f32) -> Shader<'static> {
    Shader::SolidColor(colour(ink, alpha))
}

/// `ink` at the top of `area`, and by chance darker toward its bottom.
pub fn shaded(area: Rect, ink: Rgb, rng: &mut Dice) -> Shader<'static> {
    let shade = rng.random_range(0.6..1.4f32).min(1.0);
    let stops = [(0.0, ink), (1.0, ink.map(|value| value * shade))];
    let stops = stops.map(|(place, ink)| GradientStop::new(place, colour(ink, 1.0))).to_vec();
    let (top, bottom) = ((area.x, area.y).into(), (area.x, area.bottom()).into());
    LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity())
        .unwrap_or(solid(ink, 1.0))
}

pub fn rectangle(area: Rect) -> Option<Path> {
    tiny_skia::Rect::from_xywh(area.x, area.y, area.width, area.height).map(PathBuilder::from_rect)
}

pub fn oval(area: Rect) -> Option<Path> {
    PathBuilder::from_oval(rectangle(area)?.bounds())
}

pub fn fill(canvas: &mut Pixmap, shape: Option<Path>, shader: Shader) {
    if let Some(shape) = shape {
        let paint = Paint { shader, ..Paint::default() };
        canvas.fill_path(&shape, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

pub fn stroke(canvas: &mut Pixmap, shape: &Path, shader: Shader, width: f32) {
    let pen = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
    fill(canvas, shape.stroke(&pen, 1.0), shader);
}

/// Replaces what a shape covers, so that it may leave a hole.
pub fn punch(canvas: &mut Pixmap, shape: &Path, shader: Shader) {
    let paint = Paint { shader, blend_mode: BlendMode::Source, ..Paint::default() };
    canvas.fill_path(shape, &paint, FillRule::Winding, Transform::identity(), None);
}

/// The square that reaches `radius` from `centre` on each side.
pub fn around(centre: Point, radius: f32) -> Rect {
    Rect::new(centre.x, centre.y, 0.0, 0.0).grown(radius)
}

/// A line through `points`.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let (mut points, mut path) = (points.into_iter(), PathBuilder::new());
    let first = points.next()?;
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

/// The point `radius` from `centre`, `turns` clockwise from the right.
pub fn polar(centre: Point, turns: f32, radius: f32) -> Point {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    Point::new(centre.x + radius * cos, centre.y + radius * sin)
}

/// A star with four upright rays.
pub fn star(centre: Point, reach: f32, waist: f32) -> Option<Path> {
    polyline((0..8).map(|step| polar(centre, step as f32 / 8.0, [reach, waist][step % 2])))
}

/// A round light that fades from `alpha` at its centre to nothing.
pub fn glow(canvas: &mut Pixmap, centre: Point, radius: f32, ink: Rgb, alpha: f32) {
    let stops = [(0.0, alpha), (0.5, 0.7 * alpha), (1.0, 0.0)];
    let stops = stops.map(|(place, alpha)| GradientStop::new(place, colour(ink, alpha))).to_vec();
    let at = (centre.x, centre.y).into();
    let light =
        RadialGradient::new(at, 0.0, at, radius, stops, SpreadMode::Pad, Transform::identity());
    fill(canvas, oval(around(centre, radius)), light.unwrap_or(solid(ink, 0.0)));
}
