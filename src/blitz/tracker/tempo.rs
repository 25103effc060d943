//! Infers what no cell shows: freezes, the clock and the multiplier.

use super::Tracker;
use super::align::Pairs;
use super::glimpse::{alike, row_of};
use crate::blitz::game::Spawns;
use crate::blitz::reader::Sighting;
use crate::blitz::{Bonus, Cell, CellSet, Kind, Piece, score};

/// This many gems must agree before a freeze is believed to have begun or ended.
const WITNESSES: usize = 2;
/// Longer than a gem lingers at the top of a hop, in ticks.
const HANGING: u32 = 16;
/// How far ahead a freeze is extended while gems hang.
const FREEZE_STEP: u32 = 8;
/// For this long after a freeze begins, gems that move only show that the model was early.
const FREEZE_ONSET: u32 = 15;
/// The believed clock waits here for the real one, so that the last swaps still seem worth making.
const LAST_TICKS: u32 = 70;
/// A game that outlasts the believed clock by this much is not the length that we thought.
const LONGEST_OVERTIME: u32 = 400;
/// Sightings in a row of one number on a multiplier gem that overrule our count.
const NUMBER_SIGHTINGS: u32 = 8;
/// After this long without a still board, a spawn has probably been missed.
const LONGEST_UNREST: u32 = 1100;

/// The running evidence for these inferences.
#[derive(Clone, Copy, Default)]
pub(super) struct Tempo {
    unfrozen_at: u32,
    overtime: u32,
    still_at: u32,
    number: (u8, u32),
    /// The gem last taken for a new multiplier, and the count to go back to if it is none.
    last_spawn: Option<(u32, Spawns)>,
}

impl Tracker {
    /// Keeps the believed clock from running out, as only the game can say that it has.
    pub(super) fn mind_the_clock(&mut self) {
        if self.belief.clock < LAST_TICKS {
            self.belief.add_time(1);
            self.tempo.overtime += 1;
        }
        let timed = self.behaviour.bonus == Bonus::Multipliers;
        if self.tempo.overtime > LONGEST_OVERTIME
            || !timed && self.belief.clock < self.behaviour.timings.game / 2
        {
            self.belief.add_time(self.behaviour.timings.game / 2);
            self.tempo.overtime = 0;
        }
        if !self.belief.is_frozen() {
            self.tempo.unfrozen_at = self.now;
        }
        if self.belief.is_still() {
            self.tempo.still_at = self.belief.elapsed();
        } else if timed && self.belief.elapsed() - self.tempo.still_at > LONGEST_UNREST {
            let to_come = self.belief.spawns.seen + 1 < score::TOP_MULTIPLIER;
            self.belief.spawns_mut().awaiting_stillness |= to_come;
        }
    }

    /// Ends a believed freeze in which gems fall, and says whether it did.
    pub(super) fn thaw_if_falling(&mut self, columns: &[Pairs; 8]) -> bool {
        let (field, onset) = (&self.belief.field, self.tempo.unfrozen_at + FREEZE_ONSET);
        let fell = columns.iter().flatten().filter(|pair| {
            pair.cell.is_some_and(|cell| {
                let evidence = self.memory.of(field, cell);
                let same = alike(field[cell].piece, pair.seen.piece);
                same && evidence.confirmed >= onset && pair.seen.y > evidence.stay.0 + 0.15
            })
        });
        let thawed = self.belief.is_frozen() && fell.count() >= WITNESSES;
        while thawed && self.belief.is_frozen() {
            self.belief.tick();
        }
        thawed
    }

    /// Begins or extends a freeze while gems hang between cells or over holes.
    pub(super) fn freeze_if_hanging(&mut self, columns: &[Pairs; 8]) {
        let field = &self.belief.field;
        let hanging = columns.iter().flatten().filter(|pair| {
            let between = row_of(&pair.seen).is_none() && pair.seen.y > 0.0;
            let evidence = pair.cell.map(|cell| self.memory.of(field, cell));
            between
                && evidence.is_some_and(|seen| {
                    seen.confirmed == self.now && self.now - seen.stay.1 >= HANGING
                })
        });
        let over_a_hole = Cell::all().filter(|&cell| {
            let bare_for = cell.offset(0, 1).map_or(0, |below| self.stays.bare_for(below));
            bare_for.min(self.stays.of_cell(cell)) >= HANGING
        });
        if hanging.count() + over_a_hole.count() >= WITNESSES {
            self.belief.freeze_for(FREEZE_STEP);
        }
    }

    /// Counts the spawns again after a sighting of the gem in `cell`, which `was` something else
    /// or is a multiplier gem.
    pub(super) fn mind_multiplier(&mut self, cell: Cell, was: Piece, seen: &Sighting) {
        let gem = self.belief.field[cell];
        if is_multiplier(gem.piece) {
            self.read_number(seen);
            self.count_spawns(gem.id);
        } else if let Some((_, before)) =
            self.tempo.last_spawn.take_if(|&mut (id, _)| is_multiplier(was) && id == gem.id)
        {
            *self.belief.spawns_mut() = before;
        }
    }

    /// Lets the number on a resting multiplier gem overrule our count.
    fn read_number(&mut self, seen: &Sighting) {
        let (Some(Kind::Multiplier(Some(number))), Some(_)) = (seen.piece.kind(), row_of(seen))
        else {
            return;
        };
        let (last, run) = self.tempo.number;
        self.tempo.number = (number, if number == last { run + 1 } else { 1 });
        let multiplier = u32::from(number) - 1;
        if self.tempo.number.1 >= NUMBER_SIGHTINGS && multiplier != self.belief.multiplier {
            self.belief.set_multiplier(multiplier);
            let spawned = self.spawned();
            let spawns = self.belief.spawns_mut();
            spawns.seen = spawns.seen.min(spawned);
        }
    }

    fn count_spawns(&mut self, id: u32) {
        let (spawned, elapsed) = (self.spawned(), self.belief.elapsed());
        let spawns = self.belief.spawns_mut();
        if spawned > spawns.seen {
            self.tempo.last_spawn = Some((id, *spawns));
            (spawns.seen, spawns.last_at, spawns.awaiting_stillness) = (spawned, elapsed, true);
        }
    }

    /// The multiplier gems collected, and those on the board.
    fn spawned(&self) -> u32 {
        let on_board = self.belief.field.among(CellSet::ALL, |gem| is_multiplier(gem.piece));
        (self.belief.multiplier - 1 + on_board.len()).min(score::TOP_MULTIPLIER - 1)
    }
}

fn is_multiplier(piece: Piece) -> bool {
    matches!(piece.kind(), Some(Kind::Multiplier(_)))
}
