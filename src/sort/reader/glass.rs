//! Learns what a tube looks like from those that hold stacks, and finds all that look the same.
//!
//! Only places that no ball can cover are learnt, so that a full tube teaches an empty one.

use std::ops::RangeInclusive;

use super::Rack;
use super::relief::{Axis, Cell, REACH, Relief};
use crate::sort::puzzle::CAPACITY;
use crate::vision::edges::{self, ink_at};
use crate::vision::stats::median;
use crate::vision::{Frame, Point};

/// A relief has at least this many cells from one ball to the next, if the picture has the pixels.
const CELLS_PER_PITCH: f32 = 16.0;
/// How far around the stacks other tubes are sought, in pitches.
const SOUGHT_AROUND: f32 = 16.0;
/// Where a wall may stand, in radii from the tube's middle.
const WALL_DISTANCES: [f32; 2] = [0.85, 2.3];
/// Where a tube's top and floor may lie, in pitches below its lowest ball's centre.
const HEIGHTS: [f32; 2] = [-5.0, 1.1];
/// The least slope of a wall, and the least contrast of a floor.
const FAINTEST_WALL: f32 = 4.0;
const FAINTEST_FLOOR: u8 = 8;
/// A tube against another part of the background may show only this share of the learnt slopes.
const FULL_SLOPE: f32 = 0.6;
/// The least likeness of each wall, and of the ends.
const LEAST_WALL: f32 = 0.6;
const LEAST_ENDS: f32 = 0.3;

/// The slopes that one part of a tube shows, each at a step from its seat.
struct Part {
    axis: Axis,
    slopes: Vec<(Cell, f32)>,
}

impl Part {
    /// From -1 to 1, judged on every `stride`th slope. A part with none is like anything.
    fn likeness(&self, relief: &Relief, seat: Cell, stride: usize) -> f32 {
        let (mut sum, mut count) = (0.0, 0.0);
        for &(step, slope) in self.slopes.iter().step_by(stride) {
            sum += (relief.slope(seat, step, self.axis) / (FULL_SLOPE * slope)).clamp(-1.0, 1.0);
            count += 1.0;
        }
        if self.slopes.is_empty() { 1.0 } else { sum / count }
    }

    /// Its best likeness within a cell of `seat`, as no two tubes lie alike on the cells.
    fn loose_likeness(&self, relief: &Relief, seat: Cell) -> f32 {
        let shifted = |shift| {
            let mut seat = seat;
            seat[self.axis as usize] += shift;
            self.likeness(relief, seat, 1)
        };
        [-1, 0, 1].map(shifted).into_iter().fold(f32::MIN, f32::max)
    }

    fn columns(&self) -> impl Iterator<Item = i32> {
        self.slopes.iter().map(|([column, _], _)| *column)
    }
}

/// The stacks in a relief. Lengths are in its cells.
struct Examples<'a> {
    relief: &'a Relief,
    seats: Vec<Cell>,
    radius: f32,
    pitch: f32,
}

impl Examples<'_> {
    /// The slope that most of the stacks have at `step`, unless a ball could be its cause.
    fn slope(&self, step: Cell, axis: Axis) -> Option<f32> {
        let is_covered = (0..CAPACITY).any(|slot| {
            let mut away =
                [step[0] as f32, step[1] as f32 + slot as f32 * self.pitch].map(f32::abs);
            away[axis as usize] = (away[axis as usize] - REACH as f32).max(0.0);
            away[0].hypot(away[1]) < self.radius.max(self.pitch / 2.0) + 0.5
        });
        let slopes = self.seats.iter().map(|&seat| self.relief.slope(seat, step, axis));
        // The extra vote settles a tie between two stacks in favour of nothing being there.
        let tie = self.seats.len().is_multiple_of(2).then_some(0.0);
        (!is_covered).then(|| median(slopes.chain(tie)))
    }

    /// The slopes in `column`, from `top` to `bottom` pitches below the seat.
    fn column(
        &self,
        column: i32,
        [top, bottom]: [f32; 2],
        axis: Axis,
    ) -> impl Iterator<Item = (Cell, f32)> {
        let rows = (top * self.pitch) as i32..=(bottom * self.pitch) as i32;
        rows.filter_map(move |row| Some(([column, row], self.slope([column, row], axis)?)))
    }

    /// The innermost upright edge to the left (-1) or right (1): any further may be a neighbour's.
    fn wall(&self, side: i32) -> Option<Part> {
        let [nearest, furthest] = WALL_DISTANCES.map(|radii| (radii * self.radius) as i32);
        let upright = |column| {
            let beside_balls = self.column(column, [1.0 - CAPACITY as f32, 0.0], Axis::Across);
            (column, median(beside_balls.map(|(_, slope)| slope)))
        };
        let profile: Vec<_> =
            (nearest..=furthest).map(|distance| upright(side * distance)).collect();
        let least = FAINTEST_WALL.max(0.3 * steepest(&profile));
        let first = profile.iter().position(|(_, slope)| slope.abs() >= least)?;
        let same_way = |(_, slope): &&(i32, f32)| slope / profile[first].1 > 0.0;
        let wall: Vec<_> = profile[first..]
            .iter()
            .take_while(same_way)
            .take(2 * REACH as usize)
            .copied()
            .collect();
        let steep = wall.iter().filter(|(_, slope)| slope.abs() >= 0.4 * steepest(&wall));
        let slopes = steep.flat_map(|&(column, usual)| {
            self.column(column, HEIGHTS, Axis::Across)
                .filter(move |(_, slope)| slope / usual >= 0.5)
        });
        Some(Part { axis: Axis::Across, slopes: slopes.collect() })
    }

    /// The rim and the floor, which tell a tube from the gap between two.
    fn ends(&self, columns: RangeInclusive<i32>, wall: &Part) -> Part {
        let least =
            FAINTEST_WALL.max(0.5 * median(wall.slopes.iter().map(|(_, slope)| slope.abs())));
        let slopes = columns.flat_map(|column| self.column(column, HEIGHTS, Axis::Down));
        Part {
            axis: Axis::Down,
            slopes: slopes.filter(|(_, slope)| slope.abs() >= least).collect(),
        }
    }
}

fn steepest(profile: &[(i32, f32)]) -> f32 {
    profile.iter().map(|(_, slope)| slope.abs()).fold(0.0, f32::max)
}

/// Where the lowest ball of each tube lies or would lie. `None` if the stacks stand in no tubes.
pub fn seats(frame: &Frame, stacks: &Rack) -> Option<Vec<Point>> {
    let cell_px = (stacks.pitch / CELLS_PER_PITCH).floor().max(1.0);
    let around = frame.crop(stacks.bounds().grown(SOUGHT_AROUND * stacks.pitch))?;
    let relief = Relief::of(&around, cell_px as usize);
    let examples = Examples {
        relief: &relief,
        seats: stacks.seats.iter().map(|&seat| relief.cell_at(seat)).collect(),
        radius: stacks.radius / cell_px,
        pitch: stacks.pitch / cell_px,
    };
    let walls = [examples.wall(-1)?, examples.wall(1)?];
    let (left, right) = (walls[0].columns().min()?, walls[1].columns().max()?);
    let ends = examples.ends(left - REACH..=right + REACH, &walls[0]);
    let mut matches: Vec<_> = relief
        .cells()
        .filter_map(|cell| Some((likeness(&relief, cell, &walls, &ends)?, cell)))
        .collect();
    matches.sort_by(|a, b| b.0.total_cmp(&a.0));

    // The gap between two tubes has walls too, so a tube also claims some room beside it.
    let width = ((right - left) as f32 * cell_px + 0.5 * stacks.radius)
        .min(0.8 * stacks.step(0.0).unwrap_or(f32::MAX));
    let height = CAPACITY as f32 * stacks.pitch;
    let mut seats: Vec<Point> = Vec::new();
    for seat in matches.into_iter().map(|(_, cell)| levelled(relief.centre(cell), stacks)) {
        let is_clear =
            |known: &Point| (known.x - seat.x).abs() > width || (known.y - seat.y).abs() > height;
        if seats.iter().all(is_clear) && has_floor(frame, seat, stacks.radius) {
            seats.push(seat);
        }
    }
    Some(seats)
}

/// How much the place looks like a tube's seat, if enough.
fn likeness(relief: &Relief, seat: Cell, walls: &[Part; 2], ends: &Part) -> Option<f32> {
    // A glance at a few slopes rules out nearly every place.
    let glance = walls[0].likeness(relief, seat, walls[0].slopes.len() / 4 + 1);
    let parts = [(&walls[1], LEAST_WALL), (&walls[0], LEAST_WALL), (ends, LEAST_ENDS)];
    let passes = glance >= LEAST_WALL / 2.0
        && parts.iter().all(|(part, least)| part.loose_likeness(relief, seat) >= *least);
    passes.then(|| parts.iter().map(|(part, _)| part.likeness(relief, seat, 1)).sum())
}

/// Balls show a row's height more exactly than its walls do.
fn levelled(seat: Point, stacks: &Rack) -> Point {
    let row = stacks.seats.iter().filter(|stack| (stack.y - seat.y).abs() < 0.6 * stacks.pitch);
    let nearest = row.min_by(|a, b| a.distance(seat).total_cmp(&b.distance(seat)));
    Point::new(seat.x, nearest.map_or(seat.y, |stack| stack.y))
}

fn has_floor(frame: &Frame, seat: Point, radius: f32) -> bool {
    let drops = (0.4 * radius) as u32..(WALL_DISTANCES[1] * radius) as u32;
    let line = drops.map(|drop| ink_at(frame, Point::new(seat.x, seat.y + drop as f32)));
    !edges::crossings(&line.collect::<Vec<_>>(), FAINTEST_FLOOR).is_empty()
}
