//! Dropping into emptied cells, falling, and hopping over explosions.

use wide::{f32x8, i32x8};

use super::{Field, Flag, Spot, Timings};
use crate::blitz::{Cell, CellSet, Piece};

impl Field {
    /// Whether some gem has an empty cell below it.
    pub(super) fn has_overhang(&self) -> bool {
        self[Flag::Present].meets((!self[Flag::Present]).up())
    }

    /// Gives each gem the lowest cell open to it. A swapping gem holds up those above.
    pub(super) fn drop_into_holes(&mut self, timings: &Timings) {
        for x in 0..8 {
            let column = self[Flag::Present] & CellSet::column(x);
            let mut floor = 8;
            for cell in column.into_iter().rev() {
                floor = if self.sliding().contains(cell) { cell.y() } else { floor - 1 };
                if floor != cell.y() {
                    let landing = Cell::at(x, floor);
                    self.exchange([cell, landing]);
                    self.stamp(landing);
                    self[Flag::Falling].insert(landing);
                    if self.velocity(landing) == 0.0 {
                        self.velocities[landing.index()] = timings.drop;
                    }
                }
            }
        }
    }

    /// Puts a gem of unknown colour in each cell that is open from above, and returns those cells.
    pub(super) fn refill(&mut self, timings: &Timings) -> CellSet {
        let present = self[Flag::Present].0;
        if present == CellSet::ALL.0 {
            return CellSet::EMPTY;
        }
        let sheltered = CellSet(CellSet(present.swap_bytes()).and_above().0.swap_bytes());
        for x in 0..8 {
            let mut y = -timings.entry_height;
            for cell in (CellSet::column(x) - sheltered).into_iter().rev() {
                self.add(cell, Piece::Unknown, y);
                y -= timings.entry_spacing;
            }
        }
        !sheltered
    }

    /// Moves the falling gems on by a tick, and returns those that landed.
    pub(super) fn fall(&mut self, gravity: f32) -> CellSet {
        let held = self.doomed() | self.sliding();
        let falling = self[Flag::Falling] - held;
        let Some(lowest) = falling.last() else { return CellSet::EMPTY };
        let (heights, velocities) =
            (self.heights.as_chunks_mut().0, self.velocities.as_chunks_mut().0);
        // In each column: the height at which a gem meets the falling one beneath, and its velocity.
        let (mut limit, mut beneath) = (f32x8::INFINITY, f32x8::ZERO);
        let mut landed = CellSet::EMPTY;
        for row in (0..=lowest.y()).rev() {
            let falls = lanes(falling.0.to_le_bytes()[row]);
            let (old_y, velocity) = (f32x8::new(heights[row]), f32x8::new(velocities[row]));
            let (y, floor) = (old_y + velocity, f32x8::splat(row as f32));
            let (lands, meets) =
                (y.simd_ge(floor) & velocity.simd_ge(f32x8::ZERO), y.simd_ge(limit));
            let y = lands.select(floor, meets.select(limit, y));
            beneath = lands.select(f32x8::ZERO, meets.select(beneath, velocity + gravity));
            limit = falls.select(y - 1.0, f32x8::INFINITY);
            heights[row] = falls.select(y, old_y).to_array();
            velocities[row] = falls.select(beneath, velocity).to_array();
            landed.0 |= u64::from((falls & lands).to_bitmask()) << (8 * row);
        }
        self[Flag::Falling] -= landed;
        landed
    }

    /// Throws up the gems that are drawn higher than an explosion.
    pub(super) fn hop(&mut self, blast: Spot, timings: &Timings) {
        for x in 0..8 {
            let column = CellSet::column(x) & self[Flag::Present];
            let higher = column.filter(|cell| self.y(cell) < blast.y);
            let lift = |cell: Cell| {
                let (aside, above) = (x as f32 - blast.x, blast.y - self.y(cell));
                let distance = (aside * aside + above * above).sqrt();
                let speed = timings.hop * (above / distance) / distance.max(1.0);
                (speed >= timings.least_hop).then_some((cell, speed))
            };
            let Some((lowest, speed)) = higher.into_iter().rev().find_map(lift) else { continue };
            for cell in (higher & CellSet::of(lowest).and_above()) - self.sliding() {
                self.velocities[cell.index()] = self.velocity(cell).min(-speed);
                self[Flag::Falling].insert(cell);
            }
        }
    }

    pub(super) fn stop_rising(&mut self) {
        for cell in self[Flag::Falling] {
            self.velocities[cell.index()] = self.velocity(cell).max(0.0);
        }
    }

    /// Raises every gem out of view, so that the board falls in as a wave from the left.
    pub(super) fn lift_above_grid(&mut self, timings: &Timings) {
        for cell in self[Flag::Present] {
            self.heights[cell.index()] =
                -timings.entry_spacing * (8 - cell.y()) as f32 - 0.5 * cell.x() as f32;
        }
        self[Flag::Falling] = self[Flag::Present];
    }
}

/// A mask with a lane for each bit.
fn lanes(bits: u8) -> f32x8 {
    let each = i32x8::new(std::array::from_fn(|lane| 1 << lane));
    bytemuck::cast((i32x8::splat(bits.into()) & each).simd_eq(each))
}
