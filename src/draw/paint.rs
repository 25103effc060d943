//! Colours and gradients.

use tiny_skia::{
    Color, GradientStop, LinearGradient, Paint, RadialGradient, Shader, SpreadMode, Transform,
};

use crate::vision::Point;
use crate::vision::colour::Pixel;

pub const BLACK: Pixel = [0; 3];
pub const WHITE: Pixel = [u8::MAX; 3];

/// A place along a gradient from 0 to 1, and the colour and opacity there.
pub type Stop = (f32, Pixel, f32);

/// The colour `share` of the way from one to another.
pub fn mix(from: Pixel, to: Pixel, share: f32) -> Pixel {
    let share = share.clamp(0.0, 1.0);
    let channel = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share;
    std::array::from_fn(|index| channel(from[index], to[index]).round() as u8)
}

pub fn lighter(ink: Pixel, share: f32) -> Pixel {
    mix(ink, WHITE, share)
}

pub fn darker(ink: Pixel, share: f32) -> Pixel {
    mix(ink, BLACK, share)
}

pub fn solid(ink: Pixel, opacity: f32) -> Paint<'static> {
    shaded(Some(Shader::SolidColor(colour(ink, opacity))))
}

pub fn linear(from: Point, to: Point, stops: &[Stop]) -> Paint<'static> {
    let (from, to) = ((from.x, from.y).into(), (to.x, to.y).into());
    shaded(LinearGradient::new(from, to, gradient(stops), SpreadMode::Pad, Transform::identity()))
}

pub fn radial(centre: Point, radius: f32, stops: &[Stop]) -> Paint<'static> {
    let (centre, stops) = ((centre.x, centre.y).into(), gradient(stops));
    let (mode, transform) = (SpreadMode::Pad, Transform::identity());
    shaded(RadialGradient::new(centre, 0.0, centre, radius, stops, mode, transform))
}

/// A gradient of no extent has no shader, and paints nothing.
fn shaded(shader: Option<Shader<'static>>) -> Paint<'static> {
    Paint { shader: shader.unwrap_or(Shader::SolidColor(Color::TRANSPARENT)), ..Paint::default() }
}

fn gradient(stops: &[Stop]) -> Vec<GradientStop> {
    stops.iter().map(|&(at, ink, opacity)| GradientStop::new(at, colour(ink, opacity))).collect()
}

fn colour([red, green, blue]: Pixel, opacity: f32) -> Color {
    Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}
