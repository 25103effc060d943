//! Finds how long the button must be held, and notices when no hold helps.

use std::time::Duration;

use super::{NoEffectCause, Tally};

/// What each rung of the ladder adds to the hold, in milliseconds.
const EXTRA_HOLD_MS: [u64; 4] = [0, 60, 140, 300];
const TOP_RUNG: usize = EXTRA_HOLD_MS.len() - 1;
/// Refusals in a row that condemn a rung.
const REFUSALS_TO_CLIMB: u32 = 3;
/// Accepted moves after which the rung below is tried: the refusals may have been a mere freeze.
const FIRST_PATIENCE: u32 = 6;
/// How much longer to wait each time that the rung below fails again.
const PATIENCE_GROWTH: u32 = 5;
/// The most gestures whose verdicts can still be due when the hold or the gesture changes.
pub const MOST_UNJUDGED: u32 = 2;
/// A game's countdown is over by then, so that a second try at every move means something.
const RETRY_AFTER: Duration = Duration::from_secs(3);
/// No game ignores its player for longer, at rest or while it plays out an ending.
const GIVE_UP_AFTER: Duration = Duration::from_secs(8);
const GIVE_UP_ON_A_BUSY_GAME_AFTER: Duration = Duration::from_secs(20);
/// Nor does an ending draw this many gestures from the player. Nor does a picture or a video get more.
const LONGEST_RUN: u32 = 15;
/// This many moves in a row are no chance: the board is a game's.
pub const PROOF: u32 = 5;
/// By how many the refusals may come to outnumber the moves between them.
const MOST_DEBT: u32 = 16;
/// The most that one run of refusals adds to that: a long one is a freeze.
const DEBT_OF_A_RUN: u32 = 10;

/// What the tally calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The hold has grown.
    Slowed,
    /// The moves that failed did so at a shorter hold, and should be tried again.
    Retry,
    GiveUp(NoEffectCause),
}

/// A ladder of ever longer holds.
#[derive(Default)]
pub struct HoldBackoff {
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
    /// When the first run on this board began.
    first_failure: Option<Duration>,
    /// When the board last changed by itself.
    stirred: Duration,
    debt: u32,
    /// Moves since the last refusal. Once they have reached [`PROOF`], it stays there.
    streak: u32,
    /// Moves before the first refusal.
    opening: u32,
    /// Gestures on this board that were given up, and so get no verdict.
    unfinished: u32,
    /// The tally when this board's game began.
    start: Tally,
    last: Tally,
}

impl HoldBackoff {
    pub fn extra_hold(&self) -> Duration {
        Duration::from_millis(EXTRA_HOLD_MS[self.rung])
    }

    /// Excuses the refusals so far: the board has been away, or the user has had the mouse.
    pub fn excuse(&mut self) {
        (self.refused, self.failing_since) = (0, None);
    }

    /// Makes the next board show, like the first, that it is a game's.
    pub fn end_game(&mut self) {
        (self.start, self.streak, self.opening, self.unfinished) = (self.last, 0, 0, 0);
        self.first_failure = None;
    }

    /// Notes a gesture that was given up. A video changes between two clicks.
    pub fn note_unfinished(&mut self) {
        self.unfinished += 1;
    }

    /// Notes that the board is in motion. A game that is busy refuses drags of any length.
    pub fn note_motion(&mut self, now: Duration) {
        self.stirred = now;
        if !self.on_trial {
            self.refused = 0;
        }
    }

    /// Takes in the latest tally, when `unjudged` gestures have no verdict yet.
    pub fn review(&mut self, tally: Tally, unjudged: u32, now: Duration) -> Option<Advice> {
        let accepted = tally.moves.saturating_sub(self.last.moves);
        let refused = tally.refused.saturating_sub(self.last.refused);
        let run = std::mem::replace(&mut self.last, tally).refused_in_a_row;
        if self.streak < PROOF {
            self.streak = if refused > 0 { 0 } else { self.streak + accepted };
        }
        if tally.refused == self.start.refused {
            self.opening = self.streak;
        }
        if self.is_unresponsive(tally, unjudged) {
            let is_ignored = tally.moves == 0 && self.rung == TOP_RUNG;
            let cause = if is_ignored {
                NoEffectCause::GesturesIgnored
            } else {
                NoEffectCause::MostlyRefused
            };
            return Some(Advice::GiveUp(cause));
        }
        if self.inherited > 0 {
            self.inherited = self.inherited.saturating_sub(accepted + refused);
        } else {
            self.accepted += accepted;
            self.refused = (self.refused + refused).min(tally.refused_in_a_row);
        }
        if accepted > 0 {
            self.debt = (self.debt + run.min(DEBT_OF_A_RUN)).saturating_sub(accepted);
            if self.debt >= MOST_DEBT {
                return Some(Advice::GiveUp(NoEffectCause::MostlyRefused));
            }
            return self.after_success(unjudged);
        }
        if refused > 0 || tally.exhausted {
            self.failing_since.get_or_insert(now);
        }
        let since = self.failing_since?;
        let first_failure = *self.first_failure.get_or_insert(since);
        let has_failed = |refusals: u32, most: u32, since: Duration| {
            refusals + unjudged.min(1) >= most
                && self.stirred >= since + GIVE_UP_ON_A_BUSY_GAME_AFTER
        };
        // A player that waits for a still board gets few turns on a video, and some seem to be moves.
        let longest_run = if self.streak < PROOF { DEBT_OF_A_RUN } else { LONGEST_RUN };
        let moves = tally.moves.saturating_sub(self.start.moves);
        let excess = (tally.refused + self.unfinished).saturating_sub(self.start.refused + moves);
        if has_failed(tally.refused_in_a_row, longest_run, since)
            || self.streak < PROOF && has_failed(excess, DEBT_OF_A_RUN, first_failure)
        {
            return Some(Advice::GiveUp(NoEffectCause::MostlyRefused));
        }
        let failing_for = now.saturating_sub(since.max(self.stirred));
        self.after_failure(tally.exhausted, failing_for, unjudged)
    }

    /// Whether the board has had its trial, and has made no more of our moves than a video might.
    fn is_unresponsive(&self, tally: Tally, unjudged: u32) -> bool {
        let moves = tally.moves.saturating_sub(self.start.moves);
        let refused = tally.refused.saturating_sub(self.start.refused);
        // Three moves in a row may mean that the right hold has just been found.
        let has_failed = self.streak < 3 && refused > moves + 1;
        // A board that began with almost enough moves may be a game that froze, so they do not count.
        let trial = refused + unjudged + if self.opening + 1 >= PROOF { 0 } else { moves };
        trial + self.unfinished >= LONGEST_RUN && has_failed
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
        let is_hopeless = (condemned || exhausted) && time >= GIVE_UP_AFTER;
        is_hopeless.then_some(Advice::GiveUp(NoEffectCause::GesturesIgnored))
    }

    fn step_to(&mut self, rung: usize, unjudged: u32) {
        self.failed_trials += u32::from(self.on_trial);
        self.on_trial = rung < self.rung;
        (self.rung, self.accepted, self.refused) = (rung, 0, 0);
        self.inherited = unjudged.min(MOST_UNJUDGED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The advice on verdicts that come a second apart: `+` for a move and `-` for a refusal.
    fn advice(verdicts: &str, is_busy: bool) -> Vec<Advice> {
        let (mut backoff, mut tally) = (HoldBackoff::default(), Tally::default());
        let review = |(verdict, second)| {
            if verdict == '+' {
                (tally.moves, tally.refused_in_a_row) = (tally.moves + 1, 0);
            } else {
                tally.refused += 1;
                tally.refused_in_a_row += 1;
            }
            if is_busy {
                backoff.note_motion(Duration::from_secs(second));
            }
            backoff.review(tally, 0, Duration::from_secs(second))
        };
        verdicts.chars().zip(0..).filter_map(review).collect()
    }

    /// The same, in a game that has shown that it takes moves.
    fn advice_in_play(verdicts: &str, is_busy: bool) -> Vec<Advice> {
        advice(&("+".repeat(5) + verdicts), is_busy)
    }

    const MOSTLY_REFUSED: [Advice; 1] = [Advice::GiveUp(NoEffectCause::MostlyRefused)];

    #[test]
    fn a_busy_game_may_refuse_everything_for_longer() {
        let ignored = Advice::GiveUp(NoEffectCause::GesturesIgnored);
        assert_eq!(advice_in_play(&"-".repeat(12), false).last(), Some(&ignored));
        assert_eq!(advice_in_play(&("-".repeat(20) + "+"), true), []);
        assert_eq!(advice_in_play(&"-".repeat(21), true), MOSTLY_REFUSED);
    }

    #[test]
    fn a_game_that_refuses_most_moves_is_given_up() {
        assert_eq!(advice(&"-+".repeat(50), true), []);
        assert_eq!(advice_in_play(&"---+".repeat(8), true), MOSTLY_REFUSED);
    }

    #[test]
    fn a_game_does_not_vouch_for_the_next_board() {
        let (mut backoff, played) =
            (HoldBackoff::default(), Tally { moves: 100, ..Tally::default() });
        backoff.review(played, 0, Duration::ZERO);
        backoff.end_game();
        let tally = Tally { moves: 104, refused: 11, ..played };
        assert_eq!(backoff.review(tally, 0, Duration::ZERO), Some(MOSTLY_REFUSED[0]));
    }

    #[test]
    fn a_board_that_seems_to_take_a_few_moves_gets_fifteen_gestures() {
        assert_eq!(advice("-+--++---+---+", true), []);
        assert_eq!(advice("-+--++---+---+-", true), MOSTLY_REFUSED);
        assert_eq!(advice("------------++++++--", true), []);
    }
}
