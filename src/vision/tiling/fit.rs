//! Moves and stretches a rough grid until its cells lie on the pieces.

use std::f32::consts::TAU;
use std::ops::Range;

use super::Grid;
use super::period::{difference, dip_at};
use super::pyramid::Level;
use crate::vision::edges::contrast;
use crate::vision::{Point, Rect};

/// The fit is made on the smallest level whose cells are this many pixels wide.
const LEAST_PITCH: f32 = 14.0;
/// How far a lag may lie from where it is expected, in pitches.
const LEEWAY: f32 = 0.08;

/// One direction of a grid, in a level's pixels.
#[derive(Clone, Copy)]
struct Axis {
    middle: f32,
    pitch: f32,
    cells: f32,
    /// The level's length this way, and the step from one of its pixels to the next.
    limit: usize,
    step: usize,
}

/// `levels` count from `origin`.
pub fn fitted(levels: &[Level], origin: Point, grid: Grid) -> Grid {
    let (cell, centre) = (grid.area(0, 0), grid.bounds.centre());
    let is_fine = |level: &&Level| cell.width.min(cell.height) / level.scale >= LEAST_PITCH;
    let level = levels.iter().rfind(is_fine).unwrap_or(&levels[0]);
    let axis = |middle: f32, pitch: f32, cells: usize, limit, step| Axis {
        middle: middle / level.scale,
        pitch: pitch / level.scale,
        cells: cells as f32,
        limit,
        step,
    };
    let mut across = axis(centre.x - origin.x, cell.width, grid.columns, level.width, 1);
    let mut down = axis(centre.y - origin.y, cell.height, grid.rows, level.height, level.width);
    (across.pitch, down.pitch) = (pitch(level, across, down), pitch(level, down, across));
    (across.middle, down.middle) = (middle(level, across, down), middle(level, down, across));
    let [(x, width), (y, height)] = [across, down].map(|Axis { middle, pitch, cells, .. }| {
        ((middle - pitch * cells / 2.0) * level.scale, pitch * cells * level.scale)
    });
    Grid { bounds: Rect::new(origin.x + x, origin.y + y, width, height), ..grid }
}

impl Axis {
    fn pixels(self) -> Range<usize> {
        let [from, to] = [-0.5, 0.5].map(|side| self.middle + side * self.cells * self.pitch);
        (from.round() as usize).min(self.limit)..(to.round() as usize).min(self.limit)
    }
}

/// The pitch at which edges best match those one cell on, two cells on, and so forth. Each lag
/// tells where to look for the next, which fixes the pitch more finely.
fn pitch(level: &Level, along: Axis, other: Axis) -> f32 {
    let Range { start, end } = along.pixels();
    let line = |at: usize| {
        other.pixels().flat_map(move |it| level.edges[at * along.step + it * other.step])
    };
    let lines: Vec<Vec<u8>> = (start..end).map(|at| line(at).collect()).collect();
    let mismatch = |lag: usize| {
        let pairs = lines.iter().zip(&lines[lag..]);
        pairs.map(|(a, b)| difference(a, b) as f32).sum::<f32>() / (lines.len() - lag) as f32
    };
    let (mut pitch, mut sum, mut weights) = (along.pitch, 0.0, 0.0);
    for cells in (1..).map(|cells| cells as f32) {
        let (guess, leeway) =
            ((cells * pitch).round() as usize, (LEEWAY * pitch).ceil() as usize + 1);
        if guess <= leeway || guess + leeway + pitch as usize >= lines.len() {
            break;
        }
        let around: Vec<_> = (guess - leeway..=guess + leeway).map(mismatch).collect();
        let lowest = (1..2 * leeway).min_by(|&a, &b| around[a].total_cmp(&around[b]));
        if let Some(lag) = lowest.and_then(|lowest| dip_at(&around, lowest)) {
            sum += cells * ((guess - leeway) as f32 + lag);
            weights += cells * cells;
            pitch = sum / weights;
        }
    }
    pitch
}

/// Pieces differ from cell to cell, and what lies between them does not, so their centres are
/// where a line differs most from itself two cells on. Two, as the backdrop may be chequered.
fn middle(level: &Level, along: Axis, other: Axis) -> f32 {
    let (lag, Range { start, end }) = ((2.0 * other.pitch).round() as usize, other.pixels());
    let variety = |at: usize| {
        let colour = |it: usize| level.colours[at * along.step + it * other.step];
        let pairs = (start + lag..end).map(|it| contrast(colour(it), colour(it - lag)));
        pairs.map(u32::from).sum::<u32>() as f32
    };
    let profile: Vec<_> = along.pixels().map(variety).collect();
    let mean = profile.iter().sum::<f32>() / profile.len() as f32;
    let first_centre = along.middle - (along.cells - 1.0) / 2.0 * along.pitch;
    let (mut sin, mut cos) = (0.0, 0.0);
    for (at, variety) in along.pixels().zip(profile) {
        let angle = TAU * (at as f32 + 0.5 - first_centre) / along.pitch;
        (sin, cos) = (sin + (variety - mean) * angle.sin(), cos + (variety - mean) * angle.cos());
    }
    along.middle + along.pitch * f32::atan2(sin, cos) / TAU
}
