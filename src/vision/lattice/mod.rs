//! Finds square lattices of blobs anywhere in a frame, at any pitch.

mod blobs;
mod line;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;

use super::{Frame, Point, Rect};
use blobs::Blobs;
pub use line::Line;

/// A column and a row of a lattice.
pub type Site = (i32, i32);

/// How far from its site a blob may lie, in pitches.
const TOLERANCE: f32 = 0.2;
/// The width of a cell over its height. A 4:3 game that fills a 16:9 screen has 1.33.
const ASPECTS: Range<f32> = 0.7..1.4;

/// Evenly spaced columns and rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    /// The centre of each column, from its number.
    pub columns: Line,
    /// The centre of each row, from its number.
    pub rows: Line,
    /// The sites that have a blob, nearest to site (0, 0) first.
    pub sites: Vec<Site>,
}

impl Lattice {
    /// The block of `side` by `side` cells whose top-left cell is at a site.
    pub fn block(&self, (x, y): Site, side: usize) -> Rect {
        let (left, top) = (self.columns.at(x as f32 - 0.5), self.rows.at(y as f32 - 0.5));
        Rect::new(left, top, self.columns.slope * side as f32, self.rows.slope * side as f32)
    }

    /// The top-left site of the block of `side` by `side` cells that are worth the most, climbed to
    /// from the block with the most blobs. It may overhang `bounds` by a third of a cell. The higher
    /// block wins a tie, as the rows that a board lacks are its top ones.
    pub fn best_block(
        &self,
        side: usize,
        bounds: Rect,
        worth: impl Fn(Site) -> u32,
    ) -> Option<Site> {
        let (last, bounds) = (side as i32 - 1, bounds.grown(self.columns.slope / 3.0));
        let fits = |&corner: &Site| {
            let block = self.block(corner, side);
            bounds.contains(Point::new(block.x, block.y))
                && bounds.contains(Point::new(block.right(), block.bottom()))
        };
        let blobs = |&(left, top): &Site| {
            let holds =
                |(x, y): &&Site| (left..=left + last).contains(x) && (top..=top + last).contains(y);
            self.sites.iter().filter(holds).count()
        };
        let mut known = HashMap::new();
        let mut rank = |&(left, top): &Site| {
            let sites = square(0, last).map(|(x, y)| (left + x, top + y));
            let total: u32 =
                sites.map(|site| *known.entry(site).or_insert_with(|| worth(site))).sum();
            (total, Reverse(top), left)
        };
        let mut corner = square(-last, 0).filter(fits).max_by_key(blobs)?;
        for _ in 0..side {
            let around = square(-1, 1).map(|(x, y)| (corner.0 + x, corner.1 + y));
            let best = around.filter(fits).max_by_key(&mut rank)?;
            if std::mem::replace(&mut corner, best) == best {
                break;
            }
        }
        Some(corner)
    }

    /// Moves and stretches the lattice onto the measured centres of its pieces. Those that are out
    /// of line with most others, as falling ones are, do not count.
    pub fn fit_to(&mut self, centres: &[(Site, Point)]) {
        const FEWEST: usize = 8;
        if centres.len() < FEWEST {
            return;
        }
        let (across, down): (Vec<_>, Vec<_>) =
            centres.iter().map(|&((x, y), at)| ((x as f32, at.x), (y as f32, at.y))).unzip();
        self.columns = Line::through_most(&across, self.columns.slope).refitted(&across);
        // Falling pieces spread out, and so mimic a stretched picture. That is the rarer case.
        let square = Line::through_most(&down, self.columns.slope);
        let stretched = Line::through_most(&down, self.rows.slope).refitted(&down);
        let is_stretched = 4 * stretched.support(&down) > 5 * square.support(&down);
        self.rows = if is_stretched { stretched } else { square };
    }
}

/// The lattices that may hold a block of `side` by `side` blobs, the fullest first.
pub fn find(frame: &Frame, side: usize) -> Vec<Lattice> {
    let mut lattices: Vec<_> = (blobs::at_every_pitch(frame, side).par_iter())
        .flat_map_iter(|blobs| Field::new(blobs, frame.bounds()).lattices(side))
        .collect();
    lattices.sort_by_key(|lattice| Reverse(lattice.sites.len()));
    lattices
}

/// The sites whose column and row both run from `low` to `high`, in reading order.
pub(super) fn square(low: i32, high: i32) -> impl Iterator<Item = Site> {
    (low..=high).flat_map(move |y| (low..=high).map(move |x| (x, y)))
}

/// Blobs filed by place. They lie half a pitch apart or more, so a bucket holds one at most.
struct Field<'a> {
    blobs: &'a Blobs,
    bounds: Rect,
    buckets: Vec<Option<u32>>,
    stride: usize,
}

impl<'a> Field<'a> {
    fn new(blobs: &'a Blobs, bounds: Rect) -> Self {
        let count = |length: f32| (length * 2.0 / blobs.pitch) as usize + 2;
        let stride = count(bounds.width);
        let buckets = vec![None; stride * count(bounds.height)];
        let mut field = Self { blobs, bounds, buckets, stride };
        for (blob, &centre) in (0..).zip(&blobs.centres) {
            let bucket = field.bucket(centre);
            if let Some(slot) = field.buckets.get_mut(bucket) {
                *slot = Some(blob);
            }
        }
        field
    }

    fn bucket(&self, point: Point) -> usize {
        let step = |distance: f32| (distance * 2.0 / self.blobs.pitch) as u32 as usize;
        step(point.y - self.bounds.y) * self.stride + step(point.x - self.bounds.x)
    }

    /// A blob within `tolerance` pitches of `point`, which must be a quarter at most.
    fn near(&self, point: Point, tolerance: f32) -> Option<usize> {
        let reach = tolerance * self.blobs.pitch;
        let first = self.bucket(Point::new(point.x - reach, point.y - reach));
        [0, 1, self.stride, self.stride + 1]
            .into_iter()
            .filter_map(|step| Some((*self.buckets.get(first + step)?)? as usize))
            .find(|&blob| {
                let centre = self.blobs.centres[blob];
                (centre.x - point.x).abs() < reach && (centre.y - point.y).abs() < reach
            })
    }

    fn lattices(&self, side: usize) -> Vec<Lattice> {
        let mut taken = vec![false; self.blobs.centres.len()];
        let mut lattices = Vec::new();
        for (seed, &centre) in self.blobs.centres.iter().enumerate() {
            if !taken[seed]
                && let Some((lattice, members)) = self.grow(centre, side)
            {
                members.into_iter().for_each(|blob| taken[blob] = true);
                lattices.push(lattice);
            }
        }
        lattices
    }

    /// Gathers blobs in widening squares around a seed, fitting the lattice anew to each haul.
    fn grow(&self, seed: Point, side: usize) -> Option<(Lattice, Vec<usize>)> {
        let line = |start| Line { start, slope: self.blobs.pitch };
        let (mut columns, mut rows) = (line(seed.x), line(seed.y));
        let mut haul = Vec::new();
        let (whole, quarter) = (side as i32 - 1, side * side / 4);
        // The radius of each square, and the blobs that it must hold.
        for (radius, needed) in [(1, 6), (2, 9), (4, 12), (whole, quarter), (whole, quarter)] {
            let tolerance = if radius == 1 { 0.25 } else { TOLERANCE };
            let blob_at = |(x, y): Site| {
                self.near(Point::new(columns.at(x as f32), rows.at(y as f32)), tolerance)
            };
            haul.clear();
            haul.extend(square(-radius, radius).filter_map(|site| Some((site, blob_at(site)?))));
            if haul.len() < needed {
                return None;
            }
            let found = haul.iter().map(|&(site, blob)| (site, self.blobs.centres[blob]));
            columns = Line::through(found.clone().map(|((x, _), at)| (x as f32, at.x)))?;
            rows = Line::through(found.map(|((_, y), at)| (y as f32, at.y)))?;
        }
        haul.sort_by_key(|&((x, y), _)| x * x + y * y);
        let (sites, members) = haul.into_iter().unzip();
        let is_about_square = ASPECTS.contains(&(columns.slope / rows.slope));
        is_about_square.then_some((Lattice { columns, rows, sites }, members))
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    /// 8x8 discs of various colours, with the corner of their block at (70, 45).
    fn discs(pitch: f32, backdrop: u8) -> Frame {
        let side = (pitch * 8.0) as u32 + 150;
        Frame::whole(RgbaImage::from_fn(side, side, |x, y| {
            let (x, y) = ((x as f32 + 0.5 - 70.0) / pitch, (y as f32 + 0.5 - 45.0) / pitch);
            let in_block = (0.0..8.0).contains(&x) && (0.0..8.0).contains(&y);
            if !in_block || (x.fract() - 0.5).hypot(y.fract() - 0.5) > 0.4 {
                return Rgba([backdrop; 4]);
            }
            let colour = 1 + (x as u8 * 5 + y as u8 * 2) % 6;
            Rgba([1, 2, 4, 8].map(|bit| if colour & bit == 0 { 20 } else { 240 }))
        }))
    }

    #[test]
    fn a_block_is_found_at_any_pitch_on_dark_or_light() {
        for (pitch, backdrop) in [(17.0, 30), (21.0, 230), (33.3, 30), (54.0, 230), (131.0, 30)] {
            let frame = discs(pitch, backdrop);
            let lattice = &find(&frame, 8)[0];
            let worth = |site| u32::from(lattice.sites.contains(&site));
            let block = lattice.block(lattice.best_block(8, frame.bounds(), worth).unwrap(), 8);
            let errors = [block.x - 70.0, block.y - 45.0, block.width - 8.0 * pitch];
            // Near enough for the reader, which then measures each gem's centre.
            assert!(errors.iter().all(|error| error.abs() < 0.15 * pitch), "{pitch}: {block:?}");
        }
    }

    #[test]
    fn blank_and_tiny_frames_have_none() {
        for (width, height) in [(0, 0), (1, 900), (31, 31), (400, 300)] {
            assert_eq!(find(&Frame::whole(RgbaImage::new(width, height)), 8), []);
        }
    }
}
