//! A small picture of fixed size, sampled from a rectangle of any size.

use std::array::from_fn;

use super::{Exposure, Frame, Rect, stats};

/// Red, green and blue.
pub type Rgb = [f32; 3];

/// Samples along each side of a patch.
pub const SIDE: usize = 16;
/// Samples in a patch.
pub const AREA: usize = SIDE * SIDE;

/// One number for each sample, in reading order.
pub type Plane = [f32; AREA];

/// 16x16 samples from 0 to 1, one plane for each channel so that loops over them vectorise.
#[derive(Clone, Debug)]
pub struct Patch {
    pub red: Plane,
    pub green: Plane,
    pub blue: Plane,
}

impl Patch {
    /// Each sample is the mean of four pixels. Beyond the frame, its edge is repeated.
    pub fn sample(frame: &Frame, area: Rect, exposure: Exposure) -> Self {
        const ALTERNATE_BYTES: u32 = 0x00ff_00ff;
        let (columns, rows) = taps::<{ 2 * SIDE }>(frame, area);
        let mut corners = [[0u32; AREA]; 4];
        for (y, [upper, lower]) in rows.as_chunks().0.iter().enumerate() {
            for (x, &[left, right]) in columns.as_chunks().0.iter().enumerate() {
                let four = [upper[left], upper[right], lower[left], lower[right]];
                for (corner, pixel) in corners.iter_mut().zip(four) {
                    corner[y * SIDE + x] = u32::from_le_bytes(pixel);
                }
            }
        }
        let [red, green, blue] = exposure.gains().map(|gain| gain / 4.0);
        let level = |sum: u32, gain: f32| lesser((sum & 0xffff) as f32 * gain, 1.0);
        let mut patch = Self { red: [0.0; AREA], green: [0.0; AREA], blue: [0.0; AREA] };
        for index in 0..AREA {
            let sum = |shift: u32| -> u32 {
                corners.iter().map(|corner| (corner[index] >> shift) & ALTERNATE_BYTES).sum()
            };
            patch.red[index] = level(sum(0), red);
            patch.green[index] = level(sum(8), green);
            patch.blue[index] = level(sum(0) >> 16, blue);
        }
        patch
    }

    /// The colour of one sample.
    #[inline]
    pub fn at(&self, index: usize) -> Rgb {
        [self.red[index], self.green[index], self.blue[index]]
    }

    /// One number made from the colour of each sample.
    #[inline]
    pub fn map(&self, measure: impl Fn(Rgb) -> f32) -> Plane {
        let mut plane = [0.0; AREA];
        for (index, value) in plane.iter_mut().enumerate() {
            *value = measure(self.at(index));
        }
        plane
    }

    /// The colour in the corners, which a rounded piece leaves bare. The brightest and the darkest
    /// corner are left out.
    pub fn backdrop(&self) -> Rgb {
        [&self.red, &self.green, &self.blue].map(|plane| {
            let mut corners = [0, SIDE - 1, AREA - SIDE, AREA - 1].map(|index| plane[index]);
            corners.sort_unstable_by(f32::total_cmp);
            corners[1].midpoint(corners[2])
        })
    }

    /// The typical colour near the centre.
    pub fn core(&self) -> Rgb {
        const RADIUS: f32 = 0.22;
        let near = (0..AREA).filter(|&index| place(index).0.hypot(place(index).1) < RADIUS);
        stats::medians(&near.map(|index| self.at(index)).collect::<Vec<_>>())
    }
}

/// How far right of and below the centre a sample lies, in widths of the patch.
pub const fn place(index: usize) -> (f32, f32) {
    let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
    ((x + 0.5) / SIDE as f32 - 0.5, (y + 0.5) / SIDE as f32 - 0.5)
}

/// The strongest channel, which is high for white and for every vivid colour.
#[inline]
pub fn brightness([red, green, blue]: Rgb) -> f32 {
    greater(red, greater(green, blue))
}

/// The weakest channel, which is high only for white.
#[inline]
pub fn whiteness([red, green, blue]: Rgb) -> f32 {
    lesser(red, lesser(green, blue))
}

/// Like [`f32::min`], but one instruction, as it need not care for NaN.
#[inline]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Like [`f32::max`], but one instruction, as it need not care for NaN.
#[inline]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `N` columns and `N` rows of a frame, spread evenly over `area`.
pub(super) fn taps<const N: usize>(frame: &Frame, area: Rect) -> ([usize; N], [&[[u8; 4]]; N]) {
    let (width, height) = (frame.image.width() as usize, frame.image.height() as usize);
    if width == 0 || height == 0 {
        return ([0; N], [&[[0; 4]]; N]);
    }
    let spread = |start: f32, length: f32, limit: usize| -> [usize; N] {
        let step = length / N as f32;
        from_fn(|tap| ((start + (tap as f32 + 0.5) * step) as u32 as usize).min(limit - 1))
    };
    let pixels = frame.image.as_raw().as_chunks().0;
    let rows = spread(area.y - frame.top as f32, area.height, height);
    let columns = spread(area.x - frame.left as f32, area.width, width);
    (columns, rows.map(|row| &pixels[row * width..][..width]))
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    fn red_square_on_blue(left: u32, top: u32) -> Frame {
        let paint = |x, y| match (x, y) {
            (10..30, 10..30) => Rgba([255, 0, 0, 0]),
            _ => Rgba([0, 0, 51, 7]),
        };
        Frame { image: RgbaImage::from_fn(40, 40, paint), left, top }
    }

    fn close(a: Rgb, b: Rgb) -> bool {
        stats::squared_distance(&a, &b) < 1e-6
    }

    #[test]
    fn a_patch_counts_from_the_monitor_and_ignores_alpha() {
        let frame = red_square_on_blue(500, 300);
        let patch = Patch::sample(&frame, frame.bounds(), Exposure::NEUTRAL);
        assert!(close(patch.core(), [1.0, 0.0, 0.0]));
        assert!(close(patch.backdrop(), [0.0, 0.0, 0.2]));
    }

    #[test]
    fn the_edge_is_repeated_beyond_the_frame() {
        let outside = Rect::new(-900.0, 4000.0, 40.0, 40.0);
        let patch = Patch::sample(&red_square_on_blue(0, 0), outside, Exposure::NEUTRAL);
        assert!(close(patch.core(), [0.0, 0.0, 0.2]));
        let nothing = Frame::whole(RgbaImage::new(0, 0));
        assert_eq!(Patch::sample(&nothing, outside, Exposure::NEUTRAL).core(), [0.0; 3]);
    }
}
