//! Keeps up with what no cell shows: freezes and the clock.

use super::align::Pairs;
use super::memory::Memory;
use super::observation::{DwellTimes, alike, row_of};
use crate::blitz::game::{LATE_ROUND, View};
use crate::blitz::timings::TICKS_PER_SECOND;
use crate::blitz::{Behaviour, Cell, Ticks};

/// This many gems must agree before a freeze is believed to have begun or ended.
const QUORUM: usize = 2;
/// A gem that is lower than before by this, in cells, has fallen.
const FELL_BY: f32 = 0.15;
/// Longer than a gem lingers at the top of a hop, in ticks.
const HANGING: Ticks = 16;
/// No freeze holds a gem for longer: it is only being misread.
const LONGEST_HANG: Ticks = 640;
/// The ticks after a freeze until gems have visibly left their places.
const THAW_SHOWS: Ticks = 12;
/// How far ahead a freeze is extended while gems hang.
const FREEZE_STEP: Ticks = 8;
/// For this long after a freeze begins, gems that move only show that the model was early.
const FREEZE_ONSET: Ticks = 15;
/// The believed clock waits here for the real one, so that the last swaps still seem worth making.
const LAST_TICKS: Ticks = 70;
/// A game that outlasts the believed clock by this much is not the length that we thought.
const LONGEST_OVERTIME: Ticks = 400;
/// For this long after the screen's clock was read, the believed one is trusted to its last tick.
const CLOCK_TRUSTED: Ticks = 300;
/// A clock that gains more than this has started a new round.
const NEW_ROUND: Ticks = 250;

/// The running evidence for these inferences.
#[derive(Clone, Copy, Default)]
pub(super) struct Tempo {
    unfrozen_at: Ticks,
    /// The last tick of a freeze that the rules foretold.
    foretold_at: Option<Ticks>,
    /// The end of one that only hanging gems tell of.
    guessed_until: Ticks,
    overtime: Ticks,
    clock_trusted_until: Ticks,
}

impl Tempo {
    /// Keeps the believed clock from running out, as only the game can say that it has.
    pub fn tick(&mut self, belief: &mut View, behaviour: &Behaviour, now: Ticks) {
        if belief.clock < if now < self.clock_trusted_until { 2 } else { LAST_TICKS } {
            belief.add_time(1);
            self.overtime += 1;
        }
        // With no clock to tell rounds apart, each second may be the one that counts.
        if belief.rounds.is_some() && now >= self.clock_trusted_until {
            belief.set_multiplier(LATE_ROUND);
            belief.set_bank(0);
        }
        let timed = behaviour.has_a_clock();
        if self.overtime > LONGEST_OVERTIME || !timed && belief.clock < behaviour.timings.game / 2 {
            belief.add_time(behaviour.timings.game / 2);
            self.overtime = 0;
        }
        if !belief.is_frozen() {
            self.unfrozen_at = now;
        } else if now > self.guessed_until {
            self.foretold_at = Some(now);
        }
    }

    /// Takes in a clock that rounds up. A game that is longer than usual is played as if it had
    /// just begun.
    pub fn see_clock(
        &mut self,
        belief: &mut View,
        behaviour: &Behaviour,
        seconds: u32,
        now: Ticks,
    ) {
        if behaviour.has_a_clock() {
            let most = seconds.saturating_mul(TICKS_PER_SECOND).clamp(1, behaviour.timings.game);
            if belief.clock <= LAST_TICKS && most > NEW_ROUND {
                belief.start_next_round(seconds);
            }
            belief.clamp_clock(most.saturating_sub(TICKS_PER_SECOND) + 1, most);
            (self.clock_trusted_until, self.overtime) = (now + CLOCK_TRUSTED, 0);
        }
    }

    /// Ends a believed freeze in which gems fall, and says whether it did.
    pub fn thaw_if_falling(
        &mut self,
        belief: &mut View,
        memory: &Memory,
        columns: &[Pairs; 8],
    ) -> bool {
        let (field, onset) = (&belief.field, self.unfrozen_at + FREEZE_ONSET);
        let fell = columns.iter().flatten().filter(|pair| {
            pair.cell.is_some_and(|cell| {
                let evidence = memory.of(field, cell);
                let same = alike(field[cell].piece, pair.seen.piece);
                same && evidence.confirmed >= onset && pair.seen.y > evidence.stay.0 + FELL_BY
            })
        });
        let thawed = belief.is_frozen() && fell.count() >= QUORUM;
        while thawed && belief.is_frozen() {
            belief.tick();
        }
        self.foretold_at.take_if(|_| thawed);
        thawed
    }

    /// Begins or extends a freeze while gems hang between cells or over holes.
    pub fn freeze_if_hanging(
        &mut self,
        belief: &mut View,
        memory: &Memory,
        dwell: &DwellTimes,
        columns: &[Pairs; 8],
        now: Ticks,
    ) {
        let field = &belief.field;
        let hangs = |ticks| (HANGING..LONGEST_HANG).contains(&ticks);
        let hanging = columns.iter().flatten().filter(|pair| {
            let between = row_of(&pair.seen).is_none() && pair.seen.y > 0.0;
            let evidence = pair.cell.map(|cell| memory.of(field, cell));
            between
                && evidence.is_some_and(|seen| seen.confirmed == now && hangs(now - seen.stay.1))
        });
        let over_a_hole = Cell::all().filter(|&cell| {
            let bare_for = cell.offset(0, 1).map_or(0, |below| dwell.bare_for(below));
            hangs(bare_for.min(dwell.of_cell(cell)))
        });
        if self.is_surely_thawed(now) && hanging.count() + over_a_hole.count() >= QUORUM {
            belief.freeze_for(FREEZE_STEP);
            self.guessed_until = now + FREEZE_STEP;
        }
    }

    /// Whether the rules themselves say that the game is frozen `now`.
    pub fn is_freeze_foretold(&self, now: Ticks) -> bool {
        self.foretold_at == Some(now)
    }

    /// Whether gems have had time to start falling since the last foretold freeze.
    pub fn is_surely_thawed(&self, now: Ticks) -> bool {
        self.foretold_at.is_none_or(|then| now >= then + THAW_SHOWS)
    }
}
