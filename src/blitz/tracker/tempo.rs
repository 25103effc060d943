//! Infers what no cell shows: freezes and the clock.

use super::Tracker;
use super::align::Pairs;
use super::observation::{alike, row_of};
use crate::blitz::{Bonus, Cell};

/// This many gems must agree before a freeze is believed to have begun or ended.
const QUORUM: usize = 2;
/// Longer than a gem lingers at the top of a hop, in ticks.
const HANGING: u32 = 16;
/// No freeze holds a gem for longer: it is only being misread.
const LONGEST_HANG: u32 = 640;
/// The ticks after a freeze until gems have visibly left their places.
const THAW_SHOWS: u32 = 12;
/// How far ahead a freeze is extended while gems hang.
const FREEZE_STEP: u32 = 8;
/// For this long after a freeze begins, gems that move only show that the model was early.
const FREEZE_ONSET: u32 = 15;
/// The believed clock waits here for the real one, so that the last swaps still seem worth making.
const LAST_TICKS: u32 = 70;
/// A game that outlasts the believed clock by this much is not the length that we thought.
const LONGEST_OVERTIME: u32 = 400;

/// The running evidence for these inferences.
#[derive(Clone, Copy, Default)]
pub(super) struct Tempo {
    unfrozen_at: u32,
    /// The last tick of a freeze that the rules foretold.
    foretold_at: Option<u32>,
    /// The end of one that only hanging gems tell of.
    guessed_until: u32,
    overtime: u32,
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
        } else if self.now > self.tempo.guessed_until {
            self.tempo.foretold_at = Some(self.now);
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
        let thawed = self.belief.is_frozen() && fell.count() >= QUORUM;
        while thawed && self.belief.is_frozen() {
            self.belief.tick();
        }
        self.tempo.foretold_at.take_if(|_| thawed);
        thawed
    }

    /// Begins or extends a freeze while gems hang between cells or over holes.
    pub(super) fn freeze_if_hanging(&mut self, columns: &[Pairs; 8]) {
        let field = &self.belief.field;
        let hangs = |ticks| (HANGING..LONGEST_HANG).contains(&ticks);
        let hanging = columns.iter().flatten().filter(|pair| {
            let between = row_of(&pair.seen).is_none() && pair.seen.y > 0.0;
            let evidence = pair.cell.map(|cell| self.memory.of(field, cell));
            between
                && evidence
                    .is_some_and(|seen| seen.confirmed == self.now && hangs(self.now - seen.stay.1))
        });
        let over_a_hole = Cell::all().filter(|&cell| {
            let bare_for = cell.offset(0, 1).map_or(0, |below| self.dwell.bare_for(below));
            hangs(bare_for.min(self.dwell.of_cell(cell)))
        });
        if self.is_surely_thawed() && hanging.count() + over_a_hole.count() >= QUORUM {
            self.belief.freeze_for(FREEZE_STEP);
            self.tempo.guessed_until = self.now + FREEZE_STEP;
        }
    }

    /// Whether specials that the rules saw go off are still at work at tick `time`.
    pub fn foretells_a_freeze_at(&self, time: u32) -> bool {
        self.tempo.foretold_at == Some(self.now) && time <= self.now + self.belief.frozen_for()
    }

    /// Whether gems have had time to start falling since the last foretold freeze.
    pub(super) fn is_surely_thawed(&self) -> bool {
        self.tempo.foretold_at.is_none_or(|then| self.now >= then + THAW_SHOWS)
    }
}
