//! A gem's colour is decided here, by ranges of hue, chroma and lightness in Oklch.

use std::sync::LazyLock;

use palette::{FromColor, Oklch, Srgb};

use crate::blitz::Colour;
use crate::vision::patch::{self, Patch, Plane};
use crate::vision::stats;

/// The radius of a gem's face, in cells. It takes in more gem than lettering, and little fire.
const FACE_RADIUS: f32 = 0.33;

/// The axes of Oklch, and the greatest value on each. Hue is in degrees.
pub const AXES: [(&str, f32); 3] = [("hue", 360.0), ("chroma", 0.5), ("lightness", 1.0)];
const HUE: usize = 0;
const CHROMA: usize = 1;

/// A value on each of [`AXES`].
pub type Measure = [f32; 3];

/// The least and the greatest value on each of [`AXES`]. The hue wraps if the first is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColourRange(pub [[f32; 2]; 3]);

impl ColourRange {
    /// Whether `measure` lies in it, axis by axis.
    pub fn meets(&self, measure: Measure) -> [bool; 3] {
        std::array::from_fn(|axis| {
            let (value, [from, to]) = (measure[axis], self.0[axis]);
            if axis == HUE && from > to {
                value >= from || value <= to
            } else {
                (from..=to).contains(&value)
            }
        })
    }
}

/// The first colour whose ranges hold `measure`. White comes last, and so may overlap the others.
pub fn colour_of(ranges: &[ColourRange; 7], measure: Measure) -> Option<Colour> {
    Colour::ALL.into_iter().find(|&colour| ranges[colour as usize].meets(measure) == [true; 3])
}

/// The mean colour of the face of the gem in a cell.
pub fn measure_face(patch: &Patch) -> Measure {
    static FACE: LazyLock<(Plane, f32)> = LazyLock::new(|| {
        let mut mask = [0; patch::AREA];
        let count =
            patch::ring(0.0..FACE_RADIUS).map(|index| mask[usize::from(index)] = u8::MAX).count();
        (mask, count as f32)
    });
    let (mask, count) = &*FACE;
    let sum = |plane: &Plane| {
        plane.iter().zip(mask).map(|(level, mask)| u16::from(level & mask)).sum::<u16>()
    };
    measure(
        [&patch.red, &patch.green, &patch.blue]
            .map(|plane| (f32::from(sum(plane)) / count).round() as u8),
    )
}

pub fn measure(pixel: [u8; 3]) -> Measure {
    let Oklch { l, chroma, hue } = Oklch::from_color(Srgb::from(pixel).into_linear::<f32>());
    [hue.into_positive_degrees(), chroma, l.min(1.0)]
}

/// The ranges that best separate the samples of each colour, of which there must be one at least.
///
/// Each pair of colours is separated by one threshold, on the axis where that errs least.
pub fn fit(samples: &[Vec<Measure>; 7]) -> [ColourRange; 7] {
    let hues = samples.each_ref().map(|samples| median_hue(samples));
    // Hues count from the colour's own here, so that they do not wrap.
    let mut ranges = [[[-180.0f32, 180.0], [0.0, AXES[1].1], [0.0, AXES[2].1]]; 7];
    for later in 0..7 {
        let mut loosest = [[f32::NAN; 2]; 3];
        for earlier in 0..later {
            let splits = [0, 1, 2].map(|axis| {
                Split::best(
                    axis,
                    [&samples[earlier], &samples[later]],
                    [hues[earlier], hues[later]],
                )
            });
            let Split { axis, threshold, is_first_below, .. } = splits
                .into_iter()
                .min_by(|a, b| a.cost.total_cmp(&b.cost))
                .expect("there are three axes");
            let bound = |range: &mut [f32; 2], is_below: bool, threshold: f32| match is_below {
                true => range[1] = range[1].min(threshold),
                false => range[0] = range[0].max(threshold),
            };
            if axis == HUE {
                bound(&mut ranges[earlier][HUE], is_first_below, turn(hues[earlier], threshold));
                bound(&mut ranges[later][HUE], !is_first_below, turn(hues[later], threshold));
            } else {
                bound(&mut ranges[earlier][axis], is_first_below, threshold);
                // What an earlier colour leaves may go to a later one.
                let [least, most] = &mut loosest[axis];
                if is_first_below {
                    *least = least.min(threshold)
                } else {
                    *most = most.max(threshold)
                }
            }
        }
        for (range, [least, most]) in ranges[later].iter_mut().zip(loosest) {
            *range = [range[0].max(least), range[1].min(most)];
        }
    }
    std::array::from_fn(|colour| {
        let [[from, to], chroma, lightness] = ranges[colour];
        let hue = [from, to].map(|turn| (hues[colour] + turn).rem_euclid(360.0).round());
        let rounded = |range: [f32; 2]| range.map(|value| (value * 1000.0).round() / 1000.0);
        ColourRange([
            if to - from > 359.0 { [0.0, 360.0] } else { hue },
            rounded(chroma),
            rounded(lightness),
        ])
    })
}

/// A threshold between two colours.
struct Split {
    axis: usize,
    threshold: f32,
    is_first_below: bool,
    /// The share of samples on the wrong side, less a little for the distance between the colours.
    cost: f32,
}

impl Split {
    fn best(axis: usize, samples: [&[Measure]; 2], hues: [f32; 2]) -> Self {
        /// Specials and glare make a gem paler, so a threshold on chroma leans to the paler colour.
        const LEAN: [f32; 3] = [0.5, 0.3, 0.5];
        /// The hue of a gem with less chroma than this is that of the light.
        const GREY: f32 = 0.04;
        let between = hues[0] + turn(hues[0], hues[1]) / 2.0;
        let value = |measure: &Measure| {
            if axis == HUE { between + turn(between, measure[HUE]) } else { measure[axis] }
        };
        let medians = samples.map(|samples| stats::median(samples.iter().map(value)));
        let is_first_below = medians[0] < medians[1];
        let [below, above] = if is_first_below { samples } else { [samples[1], samples[0]] };
        let weighed = |samples: &[Measure], sign: f32| {
            Vec::from_iter(samples.iter().map(|it| (value(it), sign / samples.len() as f32)))
        };
        let mut values = [weighed(below, -1.0), weighed(above, 1.0)].concat();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut error, mut best) = (1.0, (1.0, medians[0]));
        for pair in values.windows(2) {
            error += pair[0].1;
            if error < best.0 && pair[1].0 > pair[0].0 {
                best = (error, pair[0].0 + LEAN[axis] * (pair[1].0 - pair[0].0));
            }
        }
        // In Oklab's own units, but for lightness, which a screen's settings upset most.
        let chromas = samples.map(|samples| stats::median(samples.iter().map(|it| it[CHROMA])));
        let scale = [(chromas[0].min(chromas[1]) - GREY).max(0.0).to_radians(), 0.5, 0.1][axis];
        Self {
            axis,
            threshold: best.1,
            is_first_below,
            cost: best.0 - 0.1 * scale * (medians[0] - medians[1]).abs(),
        }
    }
}

/// The shorter way round from one hue to another.
fn turn(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

fn median_hue(samples: &[Measure]) -> f32 {
    let [sin, cos] = [f32::sin, f32::cos]
        .map(|part| stats::median(samples.iter().map(|it| part(it[HUE].to_radians()))));
    sin.atan2(cos).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitted_ranges_tell_apart_hues_that_wrap_and_shades_of_one_hue() {
        let inks = [
            [255, 0, 90],
            [90, 0, 30],
            [240, 220, 0],
            [0, 200, 60],
            [0, 90, 255],
            [110; 3],
            [240; 3],
        ];
        let ranges = fit(&inks.map(|ink| vec![measure(ink)]));
        for (colour, ink) in Colour::ALL.into_iter().zip(inks) {
            for change in [-9, 0, 9] {
                let ink = ink.map(|level: u8| level.saturating_add_signed(change));
                assert_eq!(colour_of(&ranges, measure(ink)), Some(colour), "{ink:?} in {ranges:?}");
            }
        }
    }
}
