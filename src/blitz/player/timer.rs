//! Whether the clock on the screen has run out.

use std::time::Duration;

use crate::blitz::Ending;

/// A game with rounds takes swaps for this long at 0:00.
const GRACE: Duration = Duration::from_millis(1500);
/// A 0:00 holds for this long while the clock cannot be read.
const ZERO_HOLDS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Timer {
    /// The first and the last reading of 0:00 since the clock showed anything else.
    zero: Option<(Duration, Duration)>,
}

impl Timer {
    pub fn see(&mut self, seconds: u32, now: Duration) {
        self.zero = (seconds == 0).then(|| (self.zero.map_or(now, |(first, _)| first), now));
    }

    /// Whether it ran out, for all that has been seen since.
    pub fn has_run_out(&self, ending: Ending) -> bool {
        let grace = if ending == Ending::Rounds { GRACE } else { Duration::ZERO };
        self.zero.is_some_and(|(first, last)| last >= first + grace)
    }

    pub fn forget_the_end(&mut self, ending: Ending) {
        if self.has_run_out(ending) {
            self.zero = None;
        }
    }

    /// Whether it is sure to be out `now`, so that the game takes no swap.
    pub fn is_out(&self, ending: Ending, now: Duration) -> bool {
        self.has_run_out(ending) && self.zero.is_some_and(|(_, last)| now <= last + ZERO_HOLDS)
    }
}
