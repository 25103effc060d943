//! The parts of a cell, laid around a gem's outline, and what is measured in each.

use std::f32::consts::TAU;

use bytemuck::Pod;
use strum::VariantNames;

use crate::vision::colour::{Pixel, brightness, whiteness};
use crate::vision::patch::{self, AREA, Patch, Plane, SIDE, gap, mean};

/// The usual colour of a flame's fire.
pub const FIRE: Pixel = [255, 160, 30];
/// The directions in which an outline is measured.
pub const SPOKES: usize = 16;

/// The distance from a cell's centre to a gem's edge, in cells, clockwise from the right.
pub type Outline = [f32; SPOKES];

/// A part of a cell. Flames show on the rims, a crosshair on the bars and rays, and the lettering of
/// a multiplier or a time gem on the label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Zone {
    Heart,
    Crossbar,
    Upright,
    Label,
    UpperFace,
    LowerFace,
    UpperEdge,
    LowerEdge,
    UpperRim,
    LowerRim,
    LeftRay,
    RightRay,
    TopRay,
    BottomRay,
    Halo,
    Corners,
}

/// The name of each [`Zone`], in order.
pub const ZONES: &[&str] = Zone::VARIANTS;

/// What is measured in each zone.
pub const QUALITIES: [&str; 8] =
    ["bright", "white", "warm", "green", "fire", "foreign", "stripes", "bands"];

/// The mean of each quality in each zone, from 0 to 255.
pub type Measures = [[f32; QUALITIES.len()]; ZONES.len()];

impl Zone {
    /// The zone of a point that lies right of and below the centre by (x, y).
    pub fn at(x: f32, y: f32, outline: &Outline) -> Self {
        const BAR: f32 = 1.0 / SIDE as f32;
        let outside = beyond(outline, x, y);
        let by_height = |upper, lower| if y < 0.0 { upper } else { lower };
        match (x.abs() < BAR, y.abs() < BAR) {
            _ if x.hypot(y) < 0.11 => Self::Heart,
            (_, true) if outside > 0.0 && x < 0.0 => Self::LeftRay,
            (_, true) if outside > 0.0 => Self::RightRay,
            (true, _) if outside > 0.0 => by_height(Self::TopRay, Self::BottomRay),
            (_, true) => Self::Crossbar,
            (true, _) => Self::Upright,
            _ if outside > 0.17 => Self::Corners,
            _ if outside > 0.09 => Self::Halo,
            _ if outside > 0.01 => by_height(Self::UpperRim, Self::LowerRim),
            _ if outside > -0.06 => by_height(Self::UpperEdge, Self::LowerEdge),
            _ if x.abs() < 0.25 && y.abs() < 0.13 => Self::Label,
            _ => by_height(Self::UpperFace, Self::LowerFace),
        }
    }
}

/// How far outside an outline the point (x, y) lies; inside it, the distance is negative.
pub fn beyond(outline: &Outline, x: f32, y: f32) -> f32 {
    x.hypot(y) - radius(outline, y.atan2(x) / TAU + 1.0)
}

/// The distance from the centre to an outline, `turns` clockwise from the right.
pub fn radius(outline: &Outline, turns: f32) -> f32 {
    let spoke = turns * SPOKES as f32;
    let [before, after] = [0, 1].map(|step| outline[(spoke as usize + step) % SPOKES]);
    before + (after - before) * spoke.fract()
}

/// The zones around one gem.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneMap {
    /// The samples in each zone.
    members: [Vec<u8>; ZONES.len()],
}

impl ZoneMap {
    pub fn around(outline: &Outline) -> Self {
        let mut members: [Vec<u8>; ZONES.len()] = Default::default();
        for index in 0..AREA {
            let (x, y) = patch::place(index);
            members[Zone::at(x, y, outline) as usize].push(index as u8);
        }
        Self { members }
    }

    /// Measures a cell that is thought to hold a gem of the colour `body`.
    pub fn measure(&self, patch: &Patch, body: Pixel) -> Measures {
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let samples = by_sample(&qualities(patch, body));
        let mut measures = Measures::default();
        for (means, members) in measures.iter_mut().zip(&self.members) {
            // Each of these two words holds four sums of 16 bits.
            let (mut even, mut odd) = (0, 0);
            for &index in members {
                even += samples[usize::from(index)] & EVEN_BYTES;
                odd += samples[usize::from(index)] >> 8 & EVEN_BYTES;
            }
            let share = 1.0 / members.len().max(1) as f32;
            for (pair, shift) in means.as_chunks_mut().0.iter_mut().zip([0, 16, 32, 48]) {
                *pair = [
                    f32::from((even >> shift) as u16) * share,
                    f32::from((odd >> shift) as u16) * share,
                ];
            }
        }
        measures
    }
}

/// Each of [`QUALITIES`], for each sample.
fn qualities(patch: &Patch, body: Pixel) -> [Plane; QUALITIES.len()] {
    let backdrop = patch.backdrop();
    // Fire adds red and some green to the backdrop, and no blue.
    let fire = |pixel: Pixel| {
        let [red, green, blue] =
            [0, 1, 2].map(|channel| pixel[channel].saturating_sub(backdrop[channel]));
        red.min(green.saturating_add(green)).saturating_sub(blue)
    };
    let foreign = |pixel: Pixel| {
        let [red, green, blue] = [0, 1, 2].map(|channel| gap(pixel[channel], body[channel]));
        mean(red, green).saturating_add(mean(blue, 0))
    };
    let luma = patch.map(|[red, green, blue]| mean(green, mean(red, mean(red, blue))));
    let change = |step: usize| {
        let mut changes = [0; AREA];
        for ((change, here), &next) in changes.iter_mut().zip(&luma).zip(&luma[step..]) {
            *change = gap(*here, next);
        }
        changes
    };
    [
        patch.map(brightness),
        patch.map(whiteness),
        patch.map(|[red, _, blue]| mean(red, 255 - blue)),
        patch.map(|[red, green, blue]| mean(green, 255 - mean(red, blue))),
        patch.map(fire),
        patch.map(foreign),
        change(1),
        change(SIDE),
    ]
}

/// Puts the eight qualities of each sample in one word, so that they are added together.
/// Zipping two lists at a time is what vectorises.
fn by_sample([a, b, c, d, e, f, g, h]: &[Plane; 8]) -> [u64; AREA] {
    fn zip<Half: Pod, Whole: Pod>(first: &[Half; AREA], second: &[Half; AREA]) -> [Whole; AREA] {
        let mut pairs = [Whole::zeroed(); AREA];
        let halves: &mut [Half] = bytemuck::cast_slice_mut(&mut pairs);
        for index in 0..AREA {
            (halves[2 * index], halves[2 * index + 1]) = (first[index], second[index]);
        }
        pairs
    }
    let four = |a, b, c, d| zip::<u16, u32>(&zip::<u8, u16>(a, b), &zip::<u8, u16>(c, d));
    let mut words = zip::<u32, u64>(&four(a, b, c, d), &four(e, f, g, h));
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zones_follow_the_outline() {
        let (small, large) = ([0.25; SPOKES], [0.42; SPOKES]);
        assert_eq!(Zone::at(0.2, -0.22, &small), Zone::UpperRim);
        assert_eq!(Zone::at(0.2, -0.22, &large), Zone::UpperFace);
        assert_eq!(Zone::at(-0.35, 0.0, &small), Zone::LeftRay);
        assert_eq!(Zone::at(-0.35, 0.0, &large), Zone::Crossbar);
    }
}
