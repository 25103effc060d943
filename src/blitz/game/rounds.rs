//! The rounds of Speed. Time gems bank seconds, which become the next round at a higher multiplier.

use super::{Event, State};
use crate::blitz::timings::TICKS_PER_SECOND;
use crate::blitz::{Cell, CellSet, Kind, Piece, Ticks};

/// In seconds. More in the bank than this buys nothing.
pub const LONGEST_ROUND: u32 = 60;
/// The seconds on the two time gems.
pub const TIME_GEMS: [u32; 2] = [10, 5];
/// What each second of a gem pays instead, if the bank is full or the game is over.
const POINTS_PER_SECOND: u32 = 250;
/// The clock stands for this long at the start of a round.
const GRACE: Ticks = 250;
/// With less left than this, the clock slows steadily, to this share of its speed.
const SLOWS_BELOW: f32 = 600.0;
const SLOWEST: f32 = 0.7;
/// A Blazing Speed that has this many times as long to run as the round stretches the round to fit.
const OUTLASTING_BLAZE: f32 = 1.3;

/// What a game in rounds has besides its clock. The multiplier is the number of the round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounds {
    /// The seconds collected in this round.
    pub bank: u32,
    /// Those left on the board when the last round ended.
    pub missed: u32,
    grace: Ticks,
    /// The share of a tick by which the clock has yet to move.
    fraction: f32,
}

impl Rounds {
    pub(super) const START: Self = Self { bank: 0, missed: 0, grace: GRACE, fraction: 0.0 };

    /// Whether the clock moves on in an unfrozen tick.
    pub(super) fn runs_clock(&mut self, clock: Ticks, blazing_for: Ticks) -> bool {
        let (clock, blaze) = (clock as f32, blazing_for as f32);
        self.fraction += match self.grace {
            1.. => 0.0,
            _ if OUTLASTING_BLAZE * clock < blaze => clock / blaze,
            _ => (SLOWEST + (1.0 - SLOWEST) * clock / SLOWS_BELOW).min(1.0),
        };
        self.grace = self.grace.saturating_sub(1);
        let runs = self.fraction >= 1.0;
        self.fraction = self.fraction.fract();
        runs
    }
}

impl State {
    /// Whether no more swaps will be taken, in this round or another.
    pub fn is_time_up(&self) -> bool {
        self.clock == 0 && (self.rounds.is_none() || self.is_last_hurrah() || self.is_over())
    }

    pub(super) fn start_round(&mut self, round: u32, seconds: u32) {
        let ticks = seconds.min(LONGEST_ROUND) * TICKS_PER_SECOND;
        (self.timings.game, self.clock, self.multiplier) = (self.elapsed() + ticks, ticks, round);
        self.rounds = Some(Rounds::START);
    }

    /// Ends a round on a still board, and says whether another begins.
    pub(super) fn end_round(&mut self) -> bool {
        let Some(Rounds { bank, .. }) = self.rounds else { return false };
        let mut missed = 0;
        for cell in CellSet::ALL {
            let Piece::Gem(colour, Kind::Time) = self.field[cell].piece else { continue };
            let seconds = u32::from(self.field[cell].seconds);
            let kind = match bank {
                0 => Kind::Plain,
                _ if seconds == TIME_GEMS[0] => Kind::Crosshair,
                _ => Kind::Flame,
            };
            self.field.set_piece(cell, Piece::Gem(colour, kind));
            missed += seconds;
        }
        if bank == 0 {
            self.score += u64::from(missed * POINTS_PER_SECOND * self.multiplier);
        } else {
            self.start_round(self.multiplier + 1, bank);
        }
        self.rounds.iter_mut().for_each(|rounds| rounds.missed = missed);
        bank > 0
    }

    pub(super) fn collect_time(&mut self, cell: Cell) {
        let Piece::Gem(colour, Kind::Time) = self.field[cell].piece else { return };
        let Some(rounds) = &mut self.rounds else { return };
        let seconds = u32::from(self.field[cell].seconds);
        rounds.bank += seconds;
        if rounds.bank > LONGEST_ROUND {
            self.score += u64::from(seconds * POINTS_PER_SECOND * self.multiplier);
        }
        self.field.set_piece(cell, Piece::plain(colour));
        self.events.note(|| Event::TimeGem { at: self.field.spot(cell) });
    }
}
