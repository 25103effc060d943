//! The parts of a cell, laid around a gem's outline, and what is measured in each.

use std::array::from_fn;
use std::f32::consts::TAU;

use crate::vision::patch::{self, AREA, Patch, Rgb, SIDE, brightness, greater, lesser, whiteness};

/// The directions in which an outline is measured.
pub const SPOKES: usize = 16;

/// The distance from a cell's centre to a gem's edge, in cells, clockwise from the right.
pub type Outline = [f32; SPOKES];

/// A part of a cell. Flames show on the rims, a crosshair on the bars and rays, and the lettering of
/// a multiplier or a time gem on the label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub const ZONES: [&str; 16] = [
    "heart",
    "crossbar",
    "upright",
    "label",
    "upper-face",
    "lower-face",
    "upper-edge",
    "lower-edge",
    "upper-rim",
    "lower-rim",
    "left-ray",
    "right-ray",
    "top-ray",
    "bottom-ray",
    "halo",
    "corners",
];

/// What is measured in each zone.
pub const QUALITIES: [&str; 8] =
    ["bright", "white", "warm", "green", "fire", "foreign", "stripes", "bands"];

/// The mean of each quality in each zone.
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
    let spoke = (y.atan2(x) / TAU + 1.0) * SPOKES as f32;
    let [before, after] = [0, 1].map(|step| outline[(spoke as usize + step) % SPOKES]);
    x.hypot(y) - (before + (after - before) * spoke.fract())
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
    pub fn measure(&self, patch: &Patch, body: Rgb) -> Measures {
        let qualities = qualities(patch, body);
        self.members.each_ref().map(|members| {
            let mut sums = [0.0; QUALITIES.len()];
            for &index in members {
                let sample = &qualities[usize::from(index)];
                sums = from_fn(|quality| sums[quality] + sample[quality]);
            }
            let share = 1.0 / members.len().max(1) as f32;
            sums.map(|sum| sum * share)
        })
    }
}

/// Each of [`QUALITIES`], for each sample.
fn qualities(patch: &Patch, body: Rgb) -> [[f32; QUALITIES.len()]; AREA] {
    let backdrop = patch.backdrop();
    let luma = patch.map(|[red, green, blue]| 0.3 * red + 0.55 * green + 0.15 * blue);
    // The change to the next sample to the right, and to the next below.
    let [stripes, bands] = [1, SIDE].map(|step| {
        let mut changes = [0.0; AREA];
        for ((change, here), next) in changes.iter_mut().zip(&luma).zip(&luma[step..]) {
            *change = (here - next).abs();
        }
        changes
    });
    let mut qualities = [[0.0; QUALITIES.len()]; AREA];
    for (index, sample) in qualities.iter_mut().enumerate() {
        let rgb @ [red, green, blue] = patch.at(index);
        // Fire adds red and some green to the backdrop, and no blue.
        let added: Rgb = from_fn(|channel| rgb[channel] - backdrop[channel]);
        let fire = greater(lesser(added[0], 2.0 * added[1]) - greater(added[2], 0.0), 0.0);
        let foreign = (red - body[0]).abs() + (green - body[1]).abs() + (blue - body[2]).abs();
        *sample = [
            brightness(rgb),
            whiteness(rgb),
            red - blue,
            green - (red + blue) / 2.0,
            fire,
            foreign / 2.0,
            stripes[index],
            bands[index],
        ];
    }
    qualities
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
        assert_eq!(ZONES[Zone::Corners as usize], "corners");
    }
}
