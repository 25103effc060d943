//! Dropping into emptied cells, falling, and hopping over explosions.

use wide::f32x4;

use super::{Field, Flag, Spot, Timings};
use crate::blitz::{Cell, CellSet, Piece};

/// For each number of four bits, a mask with a lane for each bit.
const MASKS: [[i32; 4]; 16] = {
    let (mut masks, mut bits) = ([[0; 4]; 16], 0);
    while bits < 16 {
        masks[bits as usize] = [-(bits & 1), -(bits >> 1 & 1), -(bits >> 2 & 1), -(bits >> 3)];
        bits += 1;
    }
    masks
};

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
    #[inline]
    pub(super) fn fall(&mut self, gravity: f32) -> CellSet {
        let falling = self[Flag::Falling] - self.doomed() - self.sliding();
        let landed =
            self.fall_in_half(0, falling, gravity) | self.fall_in_half(1, falling, gravity);
        self[Flag::Falling] -= landed;
        landed
    }

    /// The same in the left or the right four columns, which is what every processor can do at once.
    #[inline(always)]
    fn fall_in_half(&mut self, half: usize, falling: CellSet, gravity: f32) -> CellSet {
        let falling = falling & CellSet(u64::from_ne_bytes([0x0f << (4 * half); 8]));
        let Some(lowest) = falling.last() else { return CellSet::EMPTY };
        let (heights, velocities) =
            (self.heights.as_chunks_mut().0, self.velocities.as_chunks_mut().0);
        // In each column: the height at which a gem meets the falling one beneath, and its velocity.
        let (mut limit, mut beneath) = (f32x4::INFINITY, f32x4::ZERO);
        let (mut landed, mut floor) = (CellSet::EMPTY, f32x4::splat(lowest.y() as f32));
        for row in (0..lowest.y() + 1).rev() {
            let four = 2 * row + half;
            let falls: f32x4 = bytemuck::cast(MASKS[(falling.0 >> (4 * four)) as usize & 15]);
            let (old_y, velocity) = (f32x4::from(heights[four]), f32x4::from(velocities[four]));
            let y = old_y + velocity;
            let (lands, meets) =
                (y.simd_ge(floor) & velocity.simd_ge(f32x4::ZERO), y.simd_ge(limit));
            let y = lands.select(floor, y.fast_min(limit));
            beneath = lands.select(f32x4::ZERO, meets.select(beneath, velocity + gravity));
            limit = falls.select(y - 1.0, f32x4::INFINITY);
            heights[four] = falls.select(y, old_y).into();
            velocities[four] = falls.select(beneath, velocity).into();
            landed.0 |= u64::from((falls & lands).to_bitmask()) << (4 * four);
            floor -= f32x4::ONE;
        }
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
