//! Dropping into emptied cells, falling, and hopping over explosions.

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
                    if self[landing].velocity == 0.0 {
                        self[landing].velocity = timings.drop;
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
        let mut landed = CellSet::EMPTY;
        for cell in falling.into_iter().rev() {
            let beneath = cell.offset(0, 1).filter(|&below| falling.contains(below));
            let beneath = beneath.map(|below| (self[below].y, self[below].velocity));
            let gem = &mut self[cell];
            gem.y += gem.velocity;
            if gem.y >= cell.y() as f32 && gem.velocity >= 0.0 {
                (gem.y, gem.velocity) = (cell.y() as f32, 0.0);
                landed.insert(cell);
            } else if let Some((y, velocity)) = beneath.filter(|&(y, _)| gem.y >= y - 1.0) {
                (gem.y, gem.velocity) = (y - 1.0, velocity);
            } else {
                gem.velocity += gravity;
            }
        }
        self[Flag::Falling] -= landed;
        landed
    }

    /// Throws up the gems that are drawn higher than an explosion.
    pub(super) fn hop(&mut self, blast: Spot, timings: &Timings) {
        for x in 0..8 {
            let higher = self.among(CellSet::column(x), |gem| gem.y < blast.y);
            let lift = |cell: Cell| {
                let (aside, above) = (x as f32 - blast.x, blast.y - self[cell].y);
                let distance = (aside * aside + above * above).sqrt();
                let speed = timings.hop * (above / distance) / distance.max(1.0);
                (speed >= timings.least_hop).then_some((cell, speed))
            };
            let Some((lowest, speed)) = higher.into_iter().rev().find_map(lift) else { continue };
            for cell in (higher & CellSet::of(lowest).and_above()) - self.sliding() {
                self[cell].velocity = self[cell].velocity.min(-speed);
                self[Flag::Falling].insert(cell);
            }
        }
    }

    pub(super) fn stop_rising(&mut self) {
        for cell in self[Flag::Falling] {
            self[cell].velocity = self[cell].velocity.max(0.0);
        }
    }

    /// Raises every gem out of view, so that the board falls in as a wave from the left.
    pub(super) fn lift_above_grid(&mut self, timings: &Timings) {
        for cell in self[Flag::Present] {
            self[cell].y = -timings.entry_spacing * (8 - cell.y()) as f32 - 0.5 * cell.x() as f32;
        }
        self[Flag::Falling] = self[Flag::Present];
    }
}
