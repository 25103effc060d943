//! Sorts colours into a few named shades, by thresholds in the perceptual space Oklch.

use std::sync::LazyLock;

use palette::{FromColor, LinSrgb, Oklab, Oklch, Srgb};

use super::colour::Rgb;
use super::patch::Patch;

/// Equal slices of the hue circle.
const HUES: usize = 18;
/// The hues, then dark, grey and white.
pub const SHADES: usize = HUES + 3;

const DARK_BELOW_LIGHTNESS: f32 = 0.36;
const WHITE_ABOVE_LIGHTNESS: f32 = 0.75;
const GREY_BELOW_CHROMA: f32 = 0.055;

/// Steps in each channel of the table.
const LEVELS: usize = 24;

static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let levels = (0..LEVELS).map(|level| level as f32 / (LEVELS - 1) as f32);
    let linear: Vec<f32> =
        levels.map(|level| Srgb::new(level, 0.0, 0.0).into_linear().red).collect();
    let colour = |index: usize| {
        let [red, green, blue] = [LEVELS * LEVELS, LEVELS, 1].map(|step| index / step % LEVELS);
        LinSrgb::new(linear[red], linear[green], linear[blue])
    };
    (0..LEVELS.pow(3)).map(|index| classify(Oklch::from_color(colour(index))) as u8).collect()
});

fn classify(colour: Oklch) -> usize {
    if colour.l < DARK_BELOW_LIGHTNESS {
        HUES
    } else if colour.chroma < GREY_BELOW_CHROMA {
        HUES + 1 + usize::from(colour.l > WHITE_ABOVE_LIGHTNESS)
    } else {
        (colour.hue.into_positive_degrees() / 360.0 * HUES as f32) as usize % HUES
    }
}

/// How many of the samples in each of `parts` have each shade.
pub fn count<const N: usize>(patch: &Patch, parts: &[Vec<u8>; N]) -> [[u8; SHADES]; N] {
    const STEPS: u16 = LEVELS as u16;
    let level = |value: u8| (u16::from(value) * (STEPS - 1) + 128) >> 8;
    let keys =
        patch.map(|[red, green, blue]| (level(red) * STEPS + level(green)) * STEPS + level(blue));
    let table = TABLE.as_slice();
    parts.each_ref().map(|part| {
        let mut counts = [0; SHADES];
        for &index in part {
            counts[usize::from(table[usize::from(keys[usize::from(index)])])] += 1;
        }
        counts
    })
}

/// A shade's name, such as `hue-140` or `white`.
pub fn name(shade: usize) -> String {
    match shade.checked_sub(HUES) {
        Some(neutral) => ["dark", "grey", "white"][neutral].to_owned(),
        None => format!("hue-{}", shade * 360 / HUES),
    }
}

/// A colour as a point in Oklab, where distances are as the eye judges them.
pub fn perceptual(colour: Rgb) -> [f32; 3] {
    Oklab::from_color(Srgb::from(colour).into_linear::<f32>()).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::patch::AREA;

    #[test]
    fn colours_get_their_names() {
        let named = |[red, green, blue]: [u8; 3]| {
            let patch = Patch { red: [red; AREA], green: [green; AREA], blue: [blue; AREA] };
            let [counts] = count(&patch, &[vec![0, 7]]);
            name(counts.iter().position(|&count| count == 2).unwrap())
        };
        assert_eq!(named([255, 0, 0]), "hue-20");
        assert_eq!(named([0, 255, 0]), "hue-140");
        assert_eq!(named([0, 0, 255]), "hue-260");
        assert_eq!(named([255; 3]), "white");
        assert_eq!(named([128; 3]), "grey");
        assert_eq!(named([25, 0, 25]), "dark");
    }
}
