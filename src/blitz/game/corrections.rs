//! Corrections to a [`View`], for someone who keeps one up to date by watching a real game.

use super::{Field, Flag, Spawns, Timings, View};
use crate::blitz::{Board, Cell, CellSet, Piece, Swap};

impl View {
    pub fn rename(&mut self, cell: Cell, piece: Piece) {
        self.0.field.set_piece(cell, piece);
    }

    /// Says that the gem which owns `cell` is drawn at `y`, and so is that much earlier or later
    /// in its fall.
    pub fn reposition(&mut self, cell: Cell, y: f32) {
        let gravity = self.gravity();
        let (field, y) = (&mut self.0.field, y.min(cell.y() as f32));
        let (velocity, ahead) = (field.velocity(cell), y - field.y(cell));
        if velocity >= 0.0 {
            field.velocities[cell.index()] =
                (velocity.powi(2) + 2.0 * gravity * ahead).max(0.0).sqrt();
        }
        field.heights[cell.index()] = y;
        self.0.field[Flag::Falling].insert(cell);
    }

    /// Takes gems away. None of them may be in a swap.
    pub fn erase(&mut self, cells: CellSet) {
        self.0.field.remove(cells);
    }

    /// Adds a gem in an empty cell. If there is a hole beneath, the next tick drops it.
    pub fn place(&mut self, cell: Cell, piece: Piece, y: f32, velocity: f32) {
        self.0.field.add(cell, piece, y);
        self.0.field.velocities[cell.index()] = velocity;
    }

    /// Puts the whole board at rest, keeping the clock, the multiplier and the heat.
    pub fn settle_on(&mut self, board: &Board) {
        (self.0.field, self.0.requested, self.0.thaws) = (Field::new(board), None, 0);
    }

    /// Says that a swap has made no more than `share` of its way.
    pub fn hold_back(&mut self, swap: Swap, share: f32) {
        self.0.field.hold_back_slide(swap, share);
    }

    /// Says that a swap which was held back never began.
    pub fn call_off(&mut self, swap: Swap) {
        if self.field.swaps_under_way().any(|running| running == swap) {
            self.0.field.break_slides(CellSet::of(swap.trigger));
        }
    }

    pub fn freeze_for(&mut self, ticks: u32) {
        self.0.thaws = self.0.thaws.max(self.now + ticks);
    }

    /// Says that the game has these timings, its length aside.
    pub fn set_timings(&mut self, timings: Timings) {
        self.0.timings = Timings { game: self.timings.game, ..timings };
    }

    /// Makes the game longer.
    pub fn add_time(&mut self, ticks: u32) {
        self.0.timings.game += ticks;
        self.0.clock += ticks;
    }

    /// Says that the ticks left are within a range. Those that have passed stay as they are.
    pub fn clamp_clock(&mut self, least: u32, most: u32) {
        let (elapsed, clock) = (self.elapsed(), self.clock.clamp(least, most));
        (self.0.timings.game, self.0.clock) = (elapsed + clock, clock);
    }

    /// Says that Blazing Speed is on, or is not.
    pub fn set_blazing(&mut self, blazing: bool) {
        self.0.speed.set_blazing(blazing, &self.0.timings);
    }

    pub fn set_multiplier(&mut self, multiplier: u32) {
        self.0.multiplier = multiplier;
    }

    /// Says how many seconds are banked, in an edition that has rounds.
    pub fn set_bank(&mut self, seconds: u32) {
        self.0.rounds.iter_mut().for_each(|rounds| rounds.bank = seconds);
    }

    /// Says that the next round has begun, with so many seconds.
    pub fn start_next_round(&mut self, seconds: u32) {
        self.set_bank(seconds);
        self.0.end_round();
    }

    pub fn spawns_mut(&mut self) -> &mut Spawns {
        &mut self.0.spawns
    }
}
