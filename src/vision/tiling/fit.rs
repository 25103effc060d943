//! Moves and stretches a rough grid until its cells lie on the pieces.

use std::f32::consts::TAU;
use std::ops::Range;

use super::Grid;
use super::period::{difference, dip_at};
use super::pyramid::Level;
use crate::vision::Rect;
use crate::vision::edges::contrast;

/// The fit is made on the smallest level whose cells are this many pixels wide.
const LEAST_PITCH: f32 = 14.0;
/// How far a lag may lie from where it is expected, in pitches.
const LEEWAY: f32 = 0.08;
const HARMONICS: usize = 4;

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

/// The nearest grid that lies on the pieces, or half a cell off them.
pub fn fitted(levels: &[Level], grid: Grid) -> Grid {
    let (cell, centre) = (grid.area(0, 0), grid.bounds.centre());
    let is_fine = |level: &&Level| cell.width.min(cell.height) / level.scale >= LEAST_PITCH;
    let level = levels.iter().rfind(is_fine).unwrap_or(&levels[0]);
    let origin = level.origin;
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
    (across.middle, down.middle) = (middle(level, across, down, 0), middle(level, down, across, 1));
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

/// The edges of a board are symmetric about the centres of its cells, and so is the way in which its
/// lines differ from themselves two cells on: two, as the backdrop may be chequered. They are as
/// symmetric about the borders, so this gives the nearer of the two.
fn middle(level: &Level, along: Axis, other: Axis, direction: usize) -> f32 {
    let (lag, Range { start, end }) = ((2.0 * other.pitch).round() as usize, other.pixels());
    let index = |at: usize, it: usize| at * along.step + it * other.step;
    let edges = |at| (start..end).map(|it| u32::from(level.edges[index(at, it)][direction])).sum();
    let variety = |at| {
        let colour = |it| level.colours[index(at, it)];
        (start + lag..end).map(|it| u32::from(contrast(colour(it), colour(it - lag)))).sum()
    };
    let waves = [harmonics(along, edges), harmonics(along, variety)];
    let symmetry = |shift: f32| {
        let harmonics = waves.iter().flat_map(|waves| waves.iter().zip(1..));
        let even = |(&(share, phase), order): (&(f32, f32), u8)| {
            share * (phase - TAU * f32::from(order) * shift).cos().powi(2)
        };
        harmonics.map(even).sum::<f32>()
    };
    let shifts = (-50..50).map(|step| step as f32 / 200.0).map(|shift| (symmetry(shift), shift));
    along.middle + along.pitch * shifts.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |it| it.1)
}

/// The first waves in a profile that repeat with the cells: the share of each in their power, and
/// its phase at the centre of a cell.
fn harmonics(along: Axis, profile: impl Fn(usize) -> u32) -> [(f32, f32); HARMONICS] {
    let profile: Vec<_> = along.pixels().map(|at| profile(at) as f32).collect();
    let mean = profile.iter().sum::<f32>() / profile.len() as f32;
    let first_centre = along.middle - (along.cells - 1.0) / 2.0 * along.pitch;
    let waves: [_; HARMONICS] = std::array::from_fn(|harmonic| {
        let (mut sin, mut cos) = (0.0, 0.0);
        for (at, value) in along.pixels().zip(&profile) {
            let turns = (harmonic + 1) as f32 * (at as f32 + 0.5 - first_centre) / along.pitch;
            let (y, x) = (TAU * turns).sin_cos();
            (sin, cos) = (sin + (value - mean) * y, cos + (value - mean) * x);
        }
        (sin * sin + cos * cos, f32::atan2(sin, cos))
    });
    let total: f32 = waves.iter().map(|&(power, _)| power).sum();
    waves.map(|(power, phase)| (power / total.max(1.0), phase))
}
