//! Learns what a tube looks like from those that hold stacks, and finds all that look the same.
//!
//! Only places that no ball can cover are learnt, so that a full tube teaches an empty one.

use std::ops::RangeInclusive;

use super::Rack;
use super::relief::{Axis, Cell, Pattern, REACH, Relief};
use crate::sort::puzzle::{CAPACITIES, MAX_TUBES};
use crate::vision::edges::{self, ink_at};
use crate::vision::stats::median;
use crate::vision::{Frame, Point};

/// A relief has at least this many cells from one ball to the next, if the picture has the pixels.
const CELLS_PER_PITCH: f32 = 19.0;
/// How far around the stacks other tubes are sought, in pitches.
const SOUGHT_AROUND: f32 = 16.0;
/// Where a wall may stand, in radii from the tube's middle.
const WALL_DISTANCES: [f32; 2] = [0.85, 2.3];
/// How far a wall usually rises past the centre of a full tube's top ball, in pitches.
const USUAL_HEADROOM: f32 = 0.7;
/// More tubes than this are a pattern, and not even several games.
const MOST_SEATS: usize = 4 * MAX_TUBES;
/// A wall that touches the balls shows only between them. It must do so in this many rows a ball.
const FEWEST_OPEN_ROWS: usize = 2;
/// The least slope of a wall, and the least contrast of a floor.
const FAINTEST_WALL: f32 = 4.0;
const FAINTEST_FLOOR: u8 = 8;
/// The least likeness of both walls, and of either end.
const LEAST_WALL: f32 = 0.6;
const LEAST_END: f32 = 0.4;
/// How far a wall is followed past the centre of the last ball, in pitches.
const LONGEST_END: f32 = 1.5;
/// The share of a wall's slope below which an edge there is no part of the tube.
const FAINTEST_SHARE: f32 = 0.4;
/// How far a lip may reach past the end of a wall, in radii.
const TALLEST_LIP: f32 = 1.0;
/// How much further an upright tube may reach below its balls than above, in radii.
const MOST_OVERHANG: f32 = 0.45;

/// All tubes like those in which the stacks stand, with the capacity that their height suggests.
pub fn tubes(frame: &Frame, stacks: &Rack) -> Option<Rack> {
    let (relief, cell_px) = relief_around(frame, stacks, SOUGHT_AROUND)?;
    let mut examples = Examples::of(stacks, &relief, cell_px);
    examples.capacity = examples.capacity_by_height()?;
    let glass = Glass::learn(&examples)?;
    let mut matches: Vec<_> =
        relief.cells().filter_map(|cell| Some((glass.likeness(&relief, cell)?, cell))).collect();
    matches.sort_by(|a, b| b.0.total_cmp(&a.0));

    // The gap between two tubes has walls too, so a tube also claims some room beside it.
    let narrowest_step = stacks.step(0.0).unwrap_or(f32::MAX);
    let width = (glass.width * cell_px + 0.5 * stacks.radius).min(0.8 * narrowest_step);
    let height = (examples.capacity - 1) as f32 * stacks.pitch;
    let mut seats: Vec<Point> = Vec::new();
    for seat in matches.into_iter().map(|(_, cell)| levelled(relief.centre(cell), stacks)) {
        let is_clear =
            |known: &Point| (known.x - seat.x).abs() > width || (known.y - seat.y).abs() > height;
        if seats.len() < MOST_SEATS
            && seats.iter().all(is_clear)
            && has_floor(frame, seat, stacks.radius)
        {
            seats.push(seat);
        }
    }
    Some(Rack { seats, capacity: examples.capacity, ..*stacks })
}

/// Whether the glass reaches further below the balls than above them. A tube closes round its lowest
/// ball, and has room over its highest.
pub fn is_upside_down(frame: &Frame, rack: &Rack) -> bool {
    let overhang = || {
        let (relief, cell_px) = relief_around(frame, rack, LONGEST_END + 1.0)?;
        let examples = Examples::of(rack, &relief, cell_px);
        let [left, right] = [-1, 1].map(|side| Some(examples.overhang(&examples.wall(side)?)));
        Some(left?.midpoint(right?))
    };
    overhang().is_some_and(|radii| radii > MOST_OVERHANG)
}

/// The relief of a rack and of so many pitches round it, and the size of its cells in pixels.
fn relief_around(frame: &Frame, rack: &Rack, pitches: f32) -> Option<(Relief, f32)> {
    let cell_px = (rack.pitch / CELLS_PER_PITCH).floor().max(1.0);
    let around = frame.crop(rack.bounds().grown(pitches * rack.pitch))?;
    Some((Relief::of(&around, cell_px as usize), cell_px))
}

/// Balls show a tube's place more exactly than its walls do.
fn levelled(seat: Point, stacks: &Rack) -> Point {
    let row = stacks.seats.iter().filter(|stack| (stack.y - seat.y).abs() < 0.8 * stacks.pitch);
    let nearest = row.min_by(|a, b| a.distance(seat).total_cmp(&b.distance(seat)));
    nearest.map_or(seat, |&stack| match (stack.x - seat.x).abs() < stacks.radius / 4.0 {
        true => stack,
        false => Point::new(seat.x, stack.y),
    })
}

fn has_floor(frame: &Frame, seat: Point, radius: f32) -> bool {
    let drops = (0.4 * radius) as u32..(WALL_DISTANCES[1] * radius) as u32;
    let line = drops.map(|drop| ink_at(frame, Point::new(seat.x, seat.y + drop as f32)));
    !edges::crossings(&line.collect::<Vec<_>>(), FAINTEST_FLOOR).is_empty()
}

/// The look of a tube, around its seat.
struct Glass {
    walls: [Pattern; 2],
    /// The rim and the floor, where they show clear of the balls.
    ends: Vec<Pattern>,
    /// In cells.
    width: f32,
}

impl Glass {
    fn learn(examples: &Examples) -> Option<Self> {
        let walls = [examples.wall(-1)?, examples.wall(1)?];
        let (left, right) = (walls[0].columns().min()?, walls[1].columns().max()?);
        let least = FAINTEST_WALL.max(0.5 * walls[0].steepness());
        let end = |heights| examples.end(left - REACH..=right + REACH, heights, least);
        // The floor is about as far from the lowest ball as the walls are; lower lies the next row.
        let floor_heights = [0.0, (right + 2 * REACH) as f32 / examples.pitch];
        let rim_heights = [-1.0, 1.0].map(|pitches| pitches - examples.capacity as f32);
        let ends = [rim_heights, floor_heights].into_iter().filter_map(end).collect();
        Some(Self { walls, ends, width: (right - left) as f32 })
    }

    /// How much a cell looks like a tube's seat, if enough.
    fn likeness(&self, relief: &Relief, seat: Cell) -> Option<f32> {
        let is_tube = self.walls[0].may_show(relief, seat)
            && self.walls.iter().all(|wall| wall.shows_near(relief, seat, LEAST_WALL))
            && (self.ends.is_empty()
                || self.ends.iter().any(|end| end.shows_near(relief, seat, LEAST_END)));
        is_tube.then(|| {
            self.walls.iter().chain(&self.ends).map(|part| part.likeness(relief, seat)).sum()
        })
    }
}

/// The stacks in a relief. Lengths are in its cells.
struct Examples<'a> {
    relief: &'a Relief,
    seats: Vec<Cell>,
    radius: f32,
    pitch: f32,
    capacity: usize,
}

impl<'a> Examples<'a> {
    fn of(stacks: &Rack, relief: &'a Relief, cell_px: f32) -> Self {
        Self {
            relief,
            seats: stacks.seats.iter().map(|&seat| relief.cell_at(seat)).collect(),
            radius: stacks.radius / cell_px,
            pitch: stacks.pitch / cell_px,
            capacity: stacks.capacity,
        }
    }

    /// Where the walls surely are, in pitches below the centre of the lowest ball.
    fn wall_heights(&self) -> [f32; 2] {
        [0.5 - self.capacity as f32, 0.4]
    }

    /// A wall's column, and its usual slope there.
    fn middle_of(&self, wall: &Pattern) -> (i32, f32) {
        let column = median(wall.columns().map(|column| column as f32)) as i32;
        let slopes = self.column(column, self.wall_heights(), Axis::Across);
        (column, median(slopes.map(|(_, slope)| slope)))
    }

    /// The balls that would fit between the walls, if those are followed up to their end.
    fn capacity_by_height(&self) -> Option<usize> {
        let tallest = Self { capacity: *CAPACITIES.end(), seats: self.seats.clone(), ..*self };
        let heights = [-(tallest.capacity as f32), 1.0 - self.capacity as f32];
        let height = |side| {
            let (column, usual) = self.middle_of(&self.wall(side)?);
            let rows: Vec<_> = tallest.column(column, heights, Axis::Across).collect();
            let wall = rows.iter().rev().take_while(|(_, slope)| slope / usual >= FAINTEST_SHARE);
            Some(wall.last().map_or(0.0, |([_, row], _)| -*row as f32 / self.pitch))
        };
        let balls = height(-1)?.max(height(1)?) - USUAL_HEADROOM + 1.0;
        Some(
            (balls.round() as usize)
                .max(self.capacity)
                .clamp(*CAPACITIES.start(), tallest.capacity),
        )
    }

    /// How much further a wall and its lip reach below the balls than above them, in radii.
    fn overhang(&self, wall: &Pattern) -> f32 {
        let (column, usual) = self.middle_of(wall);
        let reach = |ball: f32, heights| {
            let slopes = |axis| {
                self.column(column, heights, axis).map(move |([_, row], slope)| {
                    ((row as f32 - ball * self.pitch).abs(), slope / usual)
                })
            };
            let gaps = slopes(Axis::Across).filter(|&(_, share)| share < FAINTEST_SHARE);
            let straight = gaps.map(|(away, _)| away).fold(LONGEST_END * self.pitch, f32::min);
            let lip = slopes(Axis::Down).filter(|&(away, share)| {
                share.abs() >= FAINTEST_SHARE && away <= straight + TALLEST_LIP * self.radius
            });
            lip.map(|(away, _)| away).fold(straight, f32::max)
        };
        let highest = 1.0 - self.capacity as f32;
        let below = reach(0.0, [0.0, LONGEST_END]);
        let above = reach(highest, [highest - LONGEST_END, highest]);
        (below - above) / self.radius
    }

    /// The innermost upright edge to the left (-1) or right (1): any further may be a neighbour's.
    fn wall(&self, side: i32) -> Option<Pattern> {
        let [nearest, furthest] = WALL_DISTANCES.map(|radii| (radii * self.radius) as i32);
        let upright = |column| self.column(column, self.wall_heights(), Axis::Across);
        let is_open =
            |&column: &i32| upright(column).nth(FEWEST_OPEN_ROWS * self.capacity).is_some();
        let usual = |column| (column, median(upright(column).map(|(_, slope)| slope)));
        let profile: Vec<_> = (nearest..=furthest)
            .map(|distance| side * distance)
            .filter(is_open)
            .map(usual)
            .collect();
        let least = FAINTEST_WALL.max(0.3 * steepest(&profile));
        let first = profile.iter().position(|(_, slope)| slope.abs() >= least)?;
        let same_way =
            profile[first..].iter().take_while(|(_, slope)| slope / profile[first].1 > 0.0);
        let edge: Vec<_> = same_way.take(2 * REACH as usize).copied().collect();
        let steep = edge.iter().filter(|(_, slope)| slope.abs() >= 0.4 * steepest(&edge));
        let slopes = steep.flat_map(|&(column, usual)| {
            upright(column).filter(move |(_, slope)| slope / usual >= 0.5)
        });
        Pattern::new(Axis::Across, slopes.collect())
    }

    /// The level edges of at least that slope.
    fn end(&self, columns: RangeInclusive<i32>, heights: [f32; 2], least: f32) -> Option<Pattern> {
        let slopes = columns.flat_map(|column| self.column(column, heights, Axis::Down));
        Pattern::new(Axis::Down, slopes.filter(|(_, slope)| slope.abs() >= least).collect())
    }

    /// The slopes that most of the stacks have in `column`, where no ball could be their cause.
    fn column(
        &self,
        column: i32,
        heights: [f32; 2],
        axis: Axis,
    ) -> impl Iterator<Item = (Cell, f32)> {
        let [top, bottom] = heights.map(|pitches| (pitches * self.pitch) as i32);
        let steps = (top..=bottom).map(move |row| [column, row]);
        steps.filter(move |&step| !self.is_near_ball(step, axis)).map(move |step| {
            let slopes = self.seats.iter().map(|&seat| self.relief.slope(seat, step, axis));
            // An extra vote settles a tie in favour of nothing being there.
            (step, median(slopes.chain(self.seats.len().is_multiple_of(2).then_some(0.0))))
        })
    }

    fn is_near_ball(&self, [column, row]: Cell, axis: Axis) -> bool {
        (0..self.capacity).any(|slot| {
            let mut away = [column as f32, row as f32 + slot as f32 * self.pitch].map(f32::abs);
            away[axis as usize] = (away[axis as usize] - REACH as f32).max(0.0);
            away[0].hypot(away[1]) < self.radius.max(self.pitch / 2.0) + 0.7
        })
    }
}

fn steepest(profile: &[(i32, f32)]) -> f32 {
    profile.iter().map(|(_, slope)| slope.abs()).fold(0.0, f32::max)
}
