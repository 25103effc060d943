//! Finds spots that stand out from an even backdrop, at every size, on a reduced frame.

use imageproc::corners::Corner;
use imageproc::suppress::local_maxima;
use rayon::prelude::*;

use crate::vision::{Frame, Point};

/// The first reduction. With [`REACHES`], it makes 18 pixels the finest pitch that is searched.
const FIRST_REDUCTION: usize = 3;
/// Half of each pitch that is tried on a reduced frame; the next frame is half the size.
const REACHES: [usize; 3] = [3, 4, 5];
/// A border of repeated pixels, so that a blob at the frame's edge has corners.
const BORDER: usize = 5;
/// The least contrast of a blob, summed over the channels.
const LEAST_CONTRAST: i16 = 40;

/// The blobs that would fill cells of about one pitch.
pub struct Blobs {
    pub pitch: f32,
    pub centres: Vec<Point>,
}

/// The blobs of each pitch at which `cells` cells fit across the frame.
pub fn at_every_pitch(frame: &Frame, cells: usize) -> Vec<Blobs> {
    // A cell may be a fifth smaller than the pitch that finds it.
    let fits = |level: &Level, reach| 2 * reach * cells * 4 / 5 <= level.width.min(level.height);
    let levels: Vec<_> = std::iter::successors(Level::of(frame), Level::halved).collect();
    let searches: Vec<_> = (levels.iter())
        .flat_map(|level| REACHES.map(|reach| (level, reach)))
        .filter(|&(level, reach)| fits(level, reach))
        .collect();
    searches.into_par_iter().map(|(level, reach)| level.blobs(reach)).collect()
}

/// A reduced frame inside its border, one plane for each channel.
struct Level {
    planes: [Vec<u8>; 3],
    /// Each pixel averaged with its neighbours, to judge a blob by more than its very centre.
    blurred: [Vec<u8>; 3],
    width: usize,
    height: usize,
    reduction: usize,
    corner: Point,
}

impl Level {
    /// Only the middle row of each block is read, which spares two thirds of the memory traffic.
    fn of(frame: &Frame) -> Option<Self> {
        let pixels = frame.image.as_raw().as_chunks::<4>().0;
        let full_width = frame.image.width() as usize;
        let size = (full_width / FIRST_REDUCTION, frame.image.height() as usize / FIRST_REDUCTION);
        let corner = Point::new(frame.left as f32, frame.top as f32);
        let mut reduced = Vec::with_capacity(size.0 * size.1);
        for y in 0..size.1 {
            let line = &pixels[(y * FIRST_REDUCTION + 1) * full_width..][..full_width];
            reduced.extend(line.as_chunks::<FIRST_REDUCTION>().0.iter().map(|block| {
                let [left, middle, right] = block.map(u32::from_le_bytes);
                bytewise_mean(middle, bytewise_mean(left, right))
            }));
        }
        Self::from_rows(size, FIRST_REDUCTION, corner, |channel, y, row| {
            for (value, pixel) in row.iter_mut().zip(&reduced[y * size.0..]) {
                *value = (pixel >> (8 * channel)) as u8;
            }
        })
    }

    fn halved(&self) -> Option<Self> {
        let size = (self.width / 2, self.height / 2);
        Self::from_rows(size, self.reduction * 2, self.corner, |channel, y, row| {
            let pairs = |y| self.planes[channel][self.index(0, y)..].as_chunks::<2>().0;
            for ((value, upper), lower) in row.iter_mut().zip(pairs(2 * y)).zip(pairs(2 * y + 1)) {
                *value = upper[0].midpoint(upper[1]).midpoint(lower[0].midpoint(lower[1]));
            }
        })
    }

    /// `fill` is given a channel, the number of a row, and that row to write.
    fn from_rows(
        (width, height): (usize, usize),
        reduction: usize,
        corner: Point,
        fill: impl Fn(usize, usize, &mut [u8]),
    ) -> Option<Self> {
        if width.min(height) < 2 * BORDER {
            return None;
        }
        let stride = width + 2 * BORDER;
        let mut planes = [(); 3].map(|()| vec![0; stride * (height + 2 * BORDER)]);
        for y in 0..height + 2 * BORDER {
            for (channel, plane) in planes.iter_mut().enumerate() {
                let (left, rest) = plane[y * stride..][..stride].split_at_mut(BORDER);
                let (row, right) = rest.split_at_mut(width);
                fill(channel, y.saturating_sub(BORDER).min(height - 1), row);
                left.fill(row[0]);
                right.fill(row[width - 1]);
            }
        }
        let blurred = planes.each_ref().map(|plane| blur(&blur(plane, 1), stride));
        Some(Self { planes, blurred, width, height, reduction, corner })
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y + BORDER) * (self.width + 2 * BORDER) + x + BORDER
    }

    /// How far each pixel differs from the four corners of a cell around it, less how far those
    /// differ among themselves. Between pieces the corners fall on pieces, and so disagree.
    fn contrast(&self, reach: usize) -> Vec<i16> {
        let (first, end) = (self.index(0, 0), self.index(self.width, self.height - 1));
        let down = reach * (self.width + 2 * BORDER);
        let mut contrast = vec![0; self.planes[0].len()];
        let sums = &mut contrast[first..end];
        for (plane, blurred) in self.planes.iter().zip(&self.blurred) {
            let centres = &blurred[first..][..sums.len()];
            let [a, b, c, d] = [
                first - down - reach,
                first - down + reach,
                first + down - reach,
                first + down + reach,
            ]
            .map(|start| &plane[start..][..sums.len()]);
            for index in 0..sums.len() {
                let (a, b, c, d) = (a[index], b[index], c[index], d[index]);
                let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
                let beyond =
                    centres[index].saturating_sub(high) | low.saturating_sub(centres[index]);
                sums[index] += i16::from(beyond) - i16::from((high - low) / 4);
            }
        }
        contrast
    }

    fn blobs(&self, reach: usize) -> Blobs {
        let contrast = self.contrast(reach);
        let peaks = local_maxima(&self.peaks(&contrast), reach as u32);
        Blobs {
            pitch: (2 * reach * self.reduction) as f32,
            centres: peaks.iter().map(|&peak| self.centre_of(peak, &contrast)).collect(),
        }
    }

    /// The pixels with enough contrast, and no less than their eight neighbours.
    fn peaks(&self, contrast: &[i16]) -> Vec<Corner> {
        /// Most runs of this many pixels hold no peak, which one instruction can tell.
        const RUN: usize = 16;
        let (mut peaks, mut is_peak) = (Vec::new(), vec![0u8; self.width.next_multiple_of(RUN)]);
        for y in 0..self.height {
            let stride = self.width + 2 * BORDER;
            let [above, level, below] = [0, 1, 2].map(|down| {
                &contrast[self.index(0, y) - 1 - stride + down * stride..][..self.width + 2]
            });
            for (x, flag) in is_peak[..self.width].iter_mut().enumerate() {
                let highest = |row: &[i16]| row[x].max(row[x + 1]).max(row[x + 2]);
                let around = highest(above).max(highest(level)).max(highest(below));
                *flag = u8::from(level[x + 1] >= around.max(LEAST_CONTRAST));
            }
            let runs = is_peak.as_chunks::<RUN>().0.iter().zip((0..).step_by(RUN));
            for (run, start) in runs.filter(|(run, _)| **run != [0; RUN]) {
                let found = (start..).zip(run).filter(|(_, flag)| **flag != 0);
                peaks.extend(
                    found.map(|(x, _)| Corner::new(x as u32, y as u32, level[x + 1].into())),
                );
            }
        }
        peaks
    }

    /// The centre of mass of a peak's upper half, in the pixels of the monitor.
    fn centre_of(&self, peak: Corner, contrast: &[i16]) -> Point {
        const RADIUS: usize = 2;
        let stride = self.width + 2 * BORDER;
        let first = self.index(peak.x as usize, peak.y as usize) - RADIUS * stride - RADIUS;
        let (mut right, mut down, mut mass) = (0.0, 0.0, 0.0);
        for y in 0..=2 * RADIUS {
            for x in 0..=2 * RADIUS {
                let weight =
                    (f32::from(contrast[first + y * stride + x]) - peak.score / 2.0).max(0.0);
                (right, down, mass) =
                    (right + weight * x as f32, down + weight * y as f32, mass + weight);
            }
        }
        let pixels = |peak: u32, moment: f32| {
            (peak as f32 + moment / mass - RADIUS as f32 + 0.5) * self.reduction as f32
        };
        Point::new(self.corner.x + pixels(peak.x, right), self.corner.y + pixels(peak.y, down))
    }
}

/// The mean of two pixels, in all channels at once.
fn bytewise_mean(a: u32, b: u32) -> u32 {
    (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f)
}

/// Weighs each value 1:2:1 with the two that lie `step` before and after it.
fn blur(plane: &[u8], step: usize) -> Vec<u8> {
    let mut blurred = plane.to_vec();
    for ((value, before), after) in blurred[step..].iter_mut().zip(plane).zip(&plane[2 * step..]) {
        *value = value.midpoint(before.midpoint(*after));
    }
    blurred
}
