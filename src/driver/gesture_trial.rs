//! Finds whether a game takes its swaps as drags or as two clicks.

use super::Tally;
use super::backoff::{MOST_UNJUDGED, PROOF};
use crate::desktop::SwapGesture::{self, Clicks, Drag};

/// Refusals in a row after which the other gesture gets its turn. One that has made no move
/// gives way after one.
const PATIENCE: u32 = 2;
/// So many moves are no chance. Drags are the quicker, so they end the trial.
const PROOF_OF_DRAGS: u32 = 3;
/// After so many moves by clicks a drag is tried again: the game may not have begun the first time.
/// Any sooner, its refusal would make the board seem to be a video.
const CLICKS_BEFORE_RETRY: u32 = PROOF;

/// Takes turns between the gestures until one of them keeps working.
#[derive(Default)]
pub struct GestureTrial {
    gesture: SwapGesture,
    is_over: bool,
    /// The moves that each has made.
    drags: u32,
    clicks: u32,
    /// Refusals in a row of the present gesture.
    refused: u32,
    /// Verdicts still due on the gesture before.
    inherited: u32,
    last: Tally,
}

impl GestureTrial {
    pub fn gesture(&self) -> SwapGesture {
        self.gesture
    }

    /// Starts again, with the gesture that worked: the next board may be another game's.
    pub fn end_game(&mut self) {
        *self = Self { gesture: self.gesture, last: self.last, ..Self::default() };
    }

    /// Notes that the button is now held longer. Drags get the first try at that, too.
    pub fn note_longer_hold(&mut self, unjudged: u32) {
        if self.gesture == Clicks && self.clicks == 0 {
            self.switch(unjudged);
        }
    }

    /// Takes in the latest tally, when `unjudged` gestures have no verdict yet. Returns whether
    /// that has just shown the game to take only clicks.
    pub fn review(&mut self, tally: Tally, unjudged: u32) -> bool {
        let last = std::mem::replace(&mut self.last, tally);
        let accepted = tally.moves.saturating_sub(last.moves);
        let refused = tally.refused.saturating_sub(last.refused);
        if self.is_over || self.inherited > 0 {
            self.inherited = self.inherited.saturating_sub(accepted + refused);
            return false;
        }
        let moves = if self.gesture == Drag { &mut self.drags } else { &mut self.clicks };
        *moves += accepted;
        self.refused = (self.refused + refused).min(tally.refused_in_a_row);
        let has_failed = self.refused >= if *moves == 0 { 1 } else { PATIENCE };
        let clicks_work = self.clicks >= CLICKS_BEFORE_RETRY;
        let only_clicks = self.gesture == Drag && has_failed && clicks_work;
        self.is_over = only_clicks || self.drags >= PROOF_OF_DRAGS;
        if has_failed || self.gesture == Clicks && clicks_work {
            self.switch(unjudged);
        }
        only_clicks
    }

    fn switch(&mut self, unjudged: u32) {
        self.gesture = if self.gesture == Drag { Clicks } else { Drag };
        (self.refused, self.inherited) = (0, unjudged.min(MOST_UNJUDGED));
    }
}
