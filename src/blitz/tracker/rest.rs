//! Whether a game that takes no swaps during falls is ready for the next.

use std::time::Duration;

use super::observation::DwellTimes;
use super::{FLICKERING, Observation, STEADY};
use crate::blitz::reader::Presence;
use crate::blitz::timings::ticks_at_least;
use crate::blitz::{Behaviour, Piece, Ticks};

/// So many more odd gems than at the last drag lie under a banner, as when a level ends.
const UNDER_A_BANNER: usize = 3;
/// Gems that stay as they are for this long are not under one, and a gap or a line among them is a misreading.
const LONGEST_BANNER: Ticks = 200;
/// A board that was out of sight for so long is that of a new level,
const LEVEL_CHANGE: Ticks = 50;
/// which takes no swaps at first.
const LEVEL_START: Ticks = 120;

#[derive(Clone, Copy)]
pub(super) struct Rest {
    /// How long a board must be still.
    pub ticks: Ticks,
    has_levels: bool,
    seen_at: Ticks,
    level_starts: Ticks,
    has_gaps: bool,
    odd_gems: usize,
    odd_at_last_drag: Option<usize>,
}

impl Rest {
    pub fn new(behaviour: &Behaviour) -> Self {
        let ticks = ticks_at_least(Duration::from_millis(behaviour.rest_ms.into()));
        let has_levels = behaviour.level_change_ms > 0;
        let (seen_at, level_starts, has_gaps, odd_gems, odd_at_last_drag) = Default::default();
        Self { ticks, has_levels, seen_at, level_starts, has_gaps, odd_gems, odd_at_last_drag }
    }

    pub fn update(&mut self, observation: &Observation, now: Ticks) {
        if observation.presence == Presence::Clear {
            let was_away = self.odd_at_last_drag.is_some() && now > self.seen_at + LEVEL_CHANGE;
            if self.has_levels && was_away {
                self.level_starts = now + LEVEL_START;
            }
            self.seen_at = now;
        }
        self.has_gaps = !observation.reading.board.cells_where(|it| it == Piece::Empty).is_empty();
        self.odd_gems = observation.odd_gems;
    }

    pub fn note_drag(&mut self) {
        self.odd_at_last_drag = Some(self.odd_gems);
    }

    pub fn has_come(&self, dwell: &DwellTimes) -> bool {
        let steady_for = dwell.of_board(FLICKERING);
        let is_lettered =
            self.odd_at_last_drag.is_some_and(|usual| self.odd_gems >= usual + UNDER_A_BANNER);
        if self.seen_at < self.level_starts {
            false
        } else if is_lettered || self.has_gaps || dwell.board().has_line() {
            steady_for >= LONGEST_BANNER
        } else {
            // The first gem of a line to go looks like a flicker.
            dwell.of_board(0) >= self.ticks || steady_for >= STEADY.max(3 * self.ticks)
        }
    }
}
