//! Undoes dimming and night-light tints, judged from the pieces themselves.

use super::colour::Rgb;
use super::patch::taps;
use super::{Frame, Rect, stats};

/// What full red, green and blue look like in a capture, from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure(Rgb);

impl Exposure {
    /// A capture that needs no correction.
    pub const NEUTRAL: Self = Self([255.0; 3]);

    /// The darkest that full intensity is believed to look; below it there is only backdrop.
    const DIMMEST: f32 = 60.0;
    /// With pieces of every hue, each channel reaches full intensity in more than a quarter of the
    /// cells, while a white banner or a flash of lightning covers fewer.
    const SHARE_BELOW_FULL: f32 = 0.75;
    /// The share of full intensity that a piece reaches in its strongest channel,
    const PIECE_REACHES: f32 = 0.9;
    /// and that a bare cell does not.
    const BACKDROP_BELOW: f32 = 0.4;

    /// Measures it in the middles of `cells`, most of which hold bright pieces of various hues.
    pub fn measure(frame: &Frame, cells: impl Iterator<Item = Rect>) -> Self {
        let peaks: Vec<_> = cells.map(|cell| peak(frame, cell.grown(-0.25 * cell.width))).collect();
        let full: Rgb = std::array::from_fn(|channel| {
            let values = peaks.iter().map(|peak| f32::from(peak[channel]));
            stats::quantile(values, Self::SHARE_BELOW_FULL).max(Self::DIMMEST)
        });
        // Lightning may light up more cells than that while it dims the rest, so most pieces decide.
        let backdrop = Self::BACKDROP_BELOW * full.into_iter().fold(0.0, f32::max);
        let lights = peaks.iter().map(|&[red, green, blue, _]| f32::from(red.max(green).max(blue)));
        let most = stats::median(lights.filter(|&light| light > backdrop)) / Self::PIECE_REACHES;
        Self(full.map(|full| full.min(most).max(Self::DIMMEST)))
    }

    /// The brighter of two exposures, channel by channel.
    pub fn or_brighter(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel].max(other.0[channel])))
    }

    /// How much of another exposure's light this one has, in the channel that has most.
    pub fn share_of(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(own, other)| own / other).fold(0.0, f32::max)
    }

    /// The share of full intensity in its strongest channel, which a night light leaves alone.
    pub fn brightness(self) -> f32 {
        self.share_of(Self::NEUTRAL)
    }

    /// This exposure with each channel multiplied by a factor.
    pub fn scaled(self, factors: Rgb) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] * factors[channel]))
    }

    /// The factors that restore each channel.
    pub fn gains(self) -> Rgb {
        self.0.map(|full| 255.0 / full)
    }
}

fn peak(frame: &Frame, area: Rect) -> [u8; 4] {
    let (columns, rows) = taps::<4>(frame, area);
    let pixels = rows.iter().flat_map(|row| columns.map(|column| row[column]));
    pixels.fold([0; 4], |peak, pixel| std::array::from_fn(|index| peak[index].max(pixel[index])))
}
