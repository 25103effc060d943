//! Finds places where edges repeat both across and down, whatever they are the edges of.
//!
//! The measure is the mean absolute difference between the edges and themselves at some lag, which
//! rises with the lag and dips again at the pitch.

use std::ops::Range;

use rayon::prelude::*;

use super::ASPECTS;
use super::pyramid::Level;
use crate::vision::{Point, Rect};

/// Differences are summed over square tiles of this side, and judged over 3x3 tiles.
const TILE: usize = 16;
const LAGS: usize = 21;
/// The pitches that one level looks for, in its own pixels. The next level takes over from there.
const PITCHES: Range<f32> = 7.5..16.5;
/// The share by which the difference must drop at a pitch.
const LEAST_DEPTH: f32 = 0.05;
const MOST_SEEDS: usize = 24;

/// The difference at each lag: across, then down.
type Differences = [[u32; LAGS]; 2];

struct Repeat {
    tile: [usize; 2],
    pitch: [f32; 2],
    depth: f32,
}

/// One cell's size at the heart of each region that repeats.
pub fn seeds(level: &Level) -> Vec<Rect> {
    let tiles = differences(level);
    let mut repeats = Vec::new();
    for (y, x) in (0..tiles.len()).flat_map(|y| (0..tiles[0].len()).map(move |x| (y, x))) {
        let [across, down] = around(&tiles, x, y).map(dips);
        for (&(width, a), &(height, b)) in
            across.iter().flat_map(|a| down.iter().map(move |b| (a, b)))
        {
            if PITCHES.contains(&(width * height).sqrt()) && ASPECTS.contains(&(width / height)) {
                repeats.push(Repeat { tile: [x, y], pitch: [width, height], depth: a * b });
            }
        }
    }
    repeats.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let is_peak = |&(rank, repeat): &(usize, &Repeat)| {
        !repeats[..rank].iter().any(|deeper| repeat.adjoins(deeper))
    };
    let seed = |(_, Repeat { tile, pitch, .. }): (usize, &Repeat)| {
        let [x, y] = tile.map(|index| (index as f32 + 0.5) * TILE as f32 * level.scale);
        let [width, height] = pitch.map(|length| length * level.scale);
        let Point { x: left, y: top } = level.origin;
        Rect::new(left + x - width / 2.0, top + y - height / 2.0, width, height)
    };
    repeats.iter().enumerate().filter(is_peak).take(MOST_SEEDS).map(seed).collect()
}

impl Repeat {
    fn adjoins(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            self.tile[axis].abs_diff(other.tile[axis]) <= 1
                && (self.pitch[axis] - other.pitch[axis]).abs() < 0.06 * self.pitch[axis]
        })
    }
}

/// The rows of tiles. Beyond the level there are no edges.
fn differences(level: &Level) -> Vec<Vec<Differences>> {
    let (columns, rows) = (level.width.div_ceil(TILE), level.height.div_ceil(TILE));
    let stride = (columns + 2) * TILE;
    let mut padded = vec![[0; 2]; stride * (rows + 2) * TILE];
    for (y, row) in level.edges.chunks(level.width).enumerate() {
        padded[(y + TILE) * stride + TILE..][..level.width].copy_from_slice(row);
    }
    let run = |start: usize| &padded.as_flattened()[2 * start..][..2 * TILE];
    let tile = |x: usize, y: usize| {
        let corner = (y + 1) * TILE * stride + (x + 1) * TILE;
        [1, stride].map(|step| {
            std::array::from_fn(|lag| {
                let starts = (0..TILE).map(|row| corner + row * stride - lag / 2 * step);
                starts.map(|start| difference(run(start), run(start + lag * step))).sum()
            })
        })
    };
    (0..rows).into_par_iter().map(|y| (0..columns).map(|x| tile(x, y)).collect()).collect()
}

#[inline]
pub fn difference(a: &[u8], b: &[u8]) -> u32 {
    a.iter().zip(b).map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs()).sum()
}

/// The sum of a tile and its neighbours.
fn around(tiles: &[Vec<Differences>], x: usize, y: usize) -> Differences {
    let mut sums = Differences::default();
    for row in tiles.iter().take(y + 2).skip(y.saturating_sub(1)) {
        for tile in row.iter().take(x + 2).skip(x.saturating_sub(1)) {
            for (sum, part) in sums.as_flattened_mut().iter_mut().zip(tile.as_flattened()) {
                *sum += part;
            }
        }
    }
    sums
}

/// Each lag at which the difference dips, to a fraction of a pixel, and the depth of its dip.
fn dips(differences: [u32; LAGS]) -> Vec<(f32, f32)> {
    // Faint patterns, such as those of compression, get shallow dips.
    const NOISE: f32 = (9 * TILE * TILE * 8) as f32;
    let differences = differences.map(|sum| sum as f32 + NOISE);
    let dip = |lag: usize| {
        let place = dip_at(&differences, lag)?;
        let depth = 1.0 - differences[lag] / differences[..lag].iter().copied().fold(0.0, f32::max);
        (depth > LEAST_DEPTH).then_some((place, depth))
    };
    (6..LAGS - 1).filter_map(dip).collect()
}

/// Where the tip of a V lies, if `values` dip at `index`.
pub fn dip_at(values: &[f32], index: usize) -> Option<f32> {
    let [before, at, after] = [index - 1, index, index + 1].map(|index| values[index]);
    let offset = (before - after) / (2.0 * (before.max(after) - at));
    (at < before && at <= after).then_some(index as f32 + offset)
}
