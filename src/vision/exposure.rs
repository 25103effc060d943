//! Undoes dimming and night-light tints, judged from the pieces themselves.

use super::patch::{Rgb, taps};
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

    /// Measures it in the middles of `cells`, most of which hold bright pieces of various hues.
    pub fn measure(frame: &Frame, cells: impl Iterator<Item = Rect>) -> Self {
        let peaks: Vec<_> = cells.map(|cell| peak(frame, cell.grown(-0.25 * cell.width))).collect();
        Self(std::array::from_fn(|channel| {
            let values = peaks.iter().map(|peak| f32::from(peak[channel]));
            stats::quantile(values, Self::SHARE_BELOW_FULL).max(Self::DIMMEST)
        }))
    }

    /// The brighter of two exposures, channel by channel.
    pub fn or_brighter(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel].max(other.0[channel])))
    }

    /// This exposure with each channel multiplied by a factor.
    pub fn scaled(self, factors: Rgb) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] * factors[channel]))
    }

    /// The factors that take captured values to the range from 0 to 1.
    pub fn gains(self) -> Rgb {
        self.0.map(f32::recip)
    }
}

fn peak(frame: &Frame, area: Rect) -> [u8; 4] {
    let (columns, rows) = taps::<4>(frame, area);
    let pixels = rows.iter().flat_map(|row| columns.map(|column| row[column]));
    pixels.fold([0; 4], |peak, pixel| std::array::from_fn(|index| peak[index].max(pixel[index])))
}
