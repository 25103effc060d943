//! The end of a game, when the specials left on the board go off.

use super::gem::Cause;
use super::{Event, Flag, State};
use crate::blitz::{CellSet, Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Playing,
    Pausing { until: u32 },
    LastHurrah,
    Over,
}

impl State {
    pub fn is_last_hurrah(&self) -> bool {
        matches!(self.phase, Phase::Pausing { .. } | Phase::LastHurrah)
    }

    /// Whether the score is final.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Ends a tick after the clock has run out.
    pub(super) fn wind_up(&mut self, still: bool) {
        if !still || self.phase == Phase::Playing && self.end_round() {
            return;
        }
        let specials = self.field.among(CellSet::ALL, |gem| goes_off_at_the_end(gem.piece));
        self.phase = match self.phase {
            _ if specials.is_empty() => Phase::Over,
            Phase::Playing => {
                self.events.note(|| Event::LastHurrah);
                Phase::Pausing { until: self.now + self.timings.hurrah_pause }
            }
            Phase::Pausing { until } if self.now < until => self.phase,
            _ => {
                self.light_fuses(specials);
                Phase::LastHurrah
            }
        };
    }

    fn light_fuses(&mut self, specials: CellSet) {
        for (cell, turn) in specials.into_iter().zip(1..) {
            let gem = &mut self.field[cell];
            gem.cause = Cause::of_move(self.moves.open());
            gem.countdown_ends = self.now + turn * self.timings.hurrah_spacing;
            gem.shielded_until = gem.countdown_ends + 1;
        }
        self.field[Flag::CountingDown] |= specials;
    }
}

fn goes_off_at_the_end(piece: Piece) -> bool {
    matches!(
        piece,
        Piece::Hypercube | Piece::Gem(_, Kind::Flame | Kind::Crosshair | Kind::Multiplier(_))
    )
}
