//! A small picture of fixed size, sampled from a rectangle of any size.

use std::array::from_fn;
use std::ops::Range;

use super::colour::{self, Pixel};
use super::{Exposure, Frame, Rect};

/// Samples along each side of a patch.
pub const SIDE: usize = 16;
/// Samples in a patch.
pub const AREA: usize = SIDE * SIDE;

/// One byte for each sample, in reading order.
pub type Plane = [u8; AREA];

/// 16x16 samples, one plane for each channel, so that one instruction can handle a whole row.
#[derive(Clone, Debug)]
pub struct Patch {
    pub red: Plane,
    pub green: Plane,
    pub blue: Plane,
}

impl Patch {
    /// Each sample is the mean of two pixels on a diagonal. Beyond the frame, its edge is repeated.
    pub fn sample(frame: &Frame, area: Rect, exposure: Exposure) -> Self {
        let (columns, rows) = taps::<{ 2 * SIDE }>(frame, area);
        let (mut firsts, mut seconds) = ([[0u8; 4]; AREA], [[0u8; 4]; AREA]);
        for (y, [upper, lower]) in rows.as_chunks().0.iter().enumerate() {
            for (x, &[left, right]) in columns.as_chunks().0.iter().enumerate() {
                (firsts[y * SIDE + x], seconds[y * SIDE + x]) = (upper[left], lower[right]);
            }
        }
        let mut means = firsts;
        for (level, &second) in means.as_flattened_mut().iter_mut().zip(seconds.as_flattened()) {
            *level = mean(*level, second);
        }
        let mut patch = Self { red: [0; AREA], green: [0; AREA], blue: [0; AREA] };
        for (index, [red, green, blue, _]) in
            means.into_iter().map(|pixel| channels(u32::from_le_bytes(pixel))).enumerate()
        {
            (patch.red[index], patch.green[index], patch.blue[index]) = (red, green, blue);
        }
        for (plane, gain) in
            [&mut patch.red, &mut patch.green, &mut patch.blue].into_iter().zip(exposure.gains())
        {
            amplify(plane, gain);
        }
        patch
    }

    /// The colour of one sample.
    #[inline]
    pub fn at(&self, index: usize) -> Pixel {
        [self.red[index], self.green[index], self.blue[index]]
    }

    /// One number made from the colour of each sample.
    #[inline]
    pub fn map<T: Copy + Default>(&self, measure: impl Fn(Pixel) -> T) -> [T; AREA] {
        // A plain loop vectorises, and `from_fn` does not.
        let mut plane = [T::default(); AREA];
        for (index, value) in plane.iter_mut().enumerate() {
            *value = measure(self.at(index));
        }
        plane
    }

    /// The colour in the corners, which a rounded piece leaves bare. The brightest and the darkest
    /// corner are left out.
    pub fn backdrop(&self) -> Pixel {
        [&self.red, &self.green, &self.blue].map(|plane| {
            let [a, b, c, d] = [0, SIDE - 1, AREA - SIDE, AREA - 1].map(|index| plane[index]);
            mean(a.min(b).max(c.min(d)), a.max(b).min(c.max(d)))
        })
    }

    /// The typical colour near the centre.
    pub fn core(&self) -> Pixel {
        colour::median(ring(0.0..CORE_RADIUS).map(|index| self.at(index.into())))
    }
}

/// The bytes of a pixel, by shifts, which vectorise where indexing does not.
#[inline]
fn channels(pixel: u32) -> [u8; 4] {
    [pixel as u8, (pixel >> 8) as u8, (pixel >> 16) as u8, (pixel >> 24) as u8]
}

/// Multiplies by a gain below 8, in steps of 1/32, and clips.
fn amplify(plane: &mut Plane, gain: f32) {
    let gain = (gain * 32.0).round() as u16;
    plane.iter_mut().for_each(|level| *level = ((u16::from(*level) * gain) >> 5).min(255) as u8);
}

/// The radius within which every gem shows only its body, in widths of the patch.
pub const CORE_RADIUS: f32 = 0.22;

/// The mean of two bytes, rounded up, as processors compute it in one step.
#[inline]
pub fn mean(a: u8, b: u8) -> u8 {
    ((u16::from(a) + u16::from(b) + 1) >> 1) as u8
}

/// Like [`u8::abs_diff`], in a form that vectorises.
#[inline]
pub fn gap(a: u8, b: u8) -> u8 {
    a.saturating_sub(b) | b.saturating_sub(a)
}

/// The samples whose distance from the centre lies in `radii`.
pub fn ring(radii: Range<f32>) -> impl Iterator<Item = u8> {
    (0..=(AREA - 1) as u8).filter(move |&index| {
        let (x, y) = place(index.into());
        radii.contains(&x.hypot(y))
    })
}

/// How far right of and below the centre a sample lies, in widths of the patch.
pub const fn place(index: usize) -> (f32, f32) {
    let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
    ((x + 0.5) / SIDE as f32 - 0.5, (y + 0.5) / SIDE as f32 - 0.5)
}

/// `N` columns and `N` rows of a frame, spread evenly over `area`.
#[inline(always)]
pub(super) fn taps<const N: usize>(frame: &Frame, area: Rect) -> ([usize; N], [&[[u8; 4]]; N]) {
    let (width, height) = (frame.image.width() as usize, frame.image.height() as usize);
    if width == 0 || height == 0 {
        return ([0; N], [&[[0; 4]]; N]);
    }
    let spread = |start: f32, length: f32, limit: usize| -> [usize; N] {
        // In 65,536ths of a pixel, as turning a float into an index is slow.
        let (start, step) = ((start * 65_536.0) as i64, (length * 65_536.0) as i64 / N as i64);
        let first = start + step / 2;
        from_fn(|tap| ((first + tap as i64 * step) >> 16).clamp(0, limit as i64 - 1) as usize)
    };
    let pixels = frame.image.as_raw().as_chunks().0;
    let rows = spread(area.y - frame.top as f32, area.height, height);
    let columns = spread(area.x - frame.left as f32, area.width, width);
    (columns, from_fn(|tap| &pixels[rows[tap] * width..][..width]))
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

    #[test]
    fn a_patch_counts_from_the_monitor_and_ignores_alpha() {
        let frame = red_square_on_blue(500, 300);
        let patch = Patch::sample(&frame, frame.bounds(), Exposure::NEUTRAL);
        assert_eq!(patch.core(), [255, 0, 0]);
        assert_eq!(patch.backdrop(), [0, 0, 51]);
    }

    #[test]
    fn the_edge_is_repeated_beyond_the_frame() {
        let outside = Rect::new(-900.0, 4000.0, 40.0, 40.0);
        let patch = Patch::sample(&red_square_on_blue(0, 0), outside, Exposure::NEUTRAL);
        assert_eq!(patch.core(), [0, 0, 51]);
        let nothing = Frame::whole(RgbaImage::new(0, 0));
        assert_eq!(Patch::sample(&nothing, outside, Exposure::NEUTRAL).core(), [0; 3]);
    }
}
