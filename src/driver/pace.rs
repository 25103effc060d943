//! Finds how long the button must be held, and notices when no hold helps.

use std::time::Duration;

use super::Tally;

/// What each rung of the ladder adds to the hold, in milliseconds.
const EXTRA_HOLD_MS: [u64; 4] = [0, 60, 140, 300];
const TOP_RUNG: usize = EXTRA_HOLD_MS.len() - 1;
/// Refusals in a row that condemn a rung.
const REFUSALS_TO_CLIMB: u32 = 3;
/// Accepted moves after which the rung below is tried: the refusals may have been a mere freeze.
const FIRST_PATIENCE: u32 = 6;
/// How much longer to wait each time that the rung below fails again.
const PATIENCE_GROWTH: u32 = 5;
/// The most gestures whose verdicts can still be due when the hold changes.
const MOST_UNJUDGED: u32 = 2;
/// A game's countdown is over by then, so that a second try at every move means something.
const RETRY_AFTER: Duration = Duration::from_secs(3);
/// No game ignores its player for longer.
const GIVE_UP_AFTER: Duration = Duration::from_secs(8);

/// What the tally calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The hold has grown.
    Slowed,
    /// The moves that failed did so at a shorter hold, and should be tried again.
    Retry,
    GiveUp,
}

/// A ladder of ever longer holds.
#[derive(Default)]
pub struct Pace {
    rung: usize,
    /// Verdicts on this rung: accepted in all, and refused in a row.
    accepted: u32,
    refused: u32,
    /// Verdicts still due on gestures of the rung before.
    inherited: u32,
    /// Whether this rung was reached from above.
    on_trial: bool,
    failed_trials: u32,
    /// When the current run of refusals began.
    failing_since: Option<Duration>,
    /// What has been done about that run.
    climbed: bool,
    retried: bool,
    last: Tally,
}

impl Pace {
    pub fn extra_hold(&self) -> Duration {
        Duration::from_millis(EXTRA_HOLD_MS[self.rung])
    }

    /// Excuses the refusals so far: the board has been away, or the user has had the mouse.
    pub fn excuse(&mut self) {
        (self.refused, self.failing_since) = (0, None);
    }

    /// Takes in the latest tally, when `unjudged` gestures have no verdict yet.
    pub fn review(&mut self, tally: Tally, unjudged: u32, now: Duration) -> Option<Advice> {
        let accepted = tally.moves.saturating_sub(self.last.moves);
        let refused = tally.refused.saturating_sub(self.last.refused);
        self.last = tally;
        if self.inherited > 0 {
            self.inherited = self.inherited.saturating_sub(accepted + refused);
        } else {
            self.accepted += accepted;
            self.refused = (self.refused + refused).min(tally.refused_in_a_row);
        }
        if accepted > 0 {
            return self.after_success(unjudged);
        }
        if refused > 0 || tally.exhausted {
            self.failing_since.get_or_insert(now);
        }
        let failing_for = now.saturating_sub(self.failing_since?);
        self.after_failure(tally.exhausted, failing_for, unjudged)
    }

    fn after_success(&mut self, unjudged: u32) -> Option<Advice> {
        (self.failing_since, self.retried) = (None, false);
        if self.on_trial && self.accepted >= FIRST_PATIENCE {
            (self.on_trial, self.failed_trials) = (false, 0);
        }
        let growth = PATIENCE_GROWTH.saturating_pow(self.failed_trials);
        if self.rung > 0 && self.accepted >= FIRST_PATIENCE.saturating_mul(growth) {
            self.step_to(self.rung - 1, unjudged);
        }
        std::mem::take(&mut self.climbed).then_some(Advice::Retry)
    }

    fn after_failure(&mut self, exhausted: bool, time: Duration, unjudged: u32) -> Option<Advice> {
        let condemned = self.refused >= REFUSALS_TO_CLIMB;
        if exhausted && !self.retried {
            return (time >= RETRY_AFTER).then(|| {
                self.retried = true;
                self.step_to(TOP_RUNG, unjudged);
                Advice::Retry
            });
        }
        if condemned && self.rung < TOP_RUNG {
            self.step_to(self.rung + 1, unjudged);
            self.climbed = true;
            return Some(Advice::Slowed);
        }
        ((condemned || exhausted) && time >= GIVE_UP_AFTER).then_some(Advice::GiveUp)
    }

    fn step_to(&mut self, rung: usize, unjudged: u32) {
        self.failed_trials += u32::from(self.on_trial);
        self.on_trial = rung < self.rung;
        (self.rung, self.accepted, self.refused) = (rung, 0, 0);
        self.inherited = unjudged.min(MOST_UNJUDGED);
    }
}
