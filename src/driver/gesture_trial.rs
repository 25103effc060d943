//! Finds whether a game takes its swaps as drags or as two clicks.

use super::Tally;
use super::backoff::{MOST_UNJUDGED, PROOF};
use crate::desktop::SwapGesture::{self, Clicks, Drag};

/// Refusals in a row after which the other gesture gets its turn. One that is only being tried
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
    has_switched: bool,
    last: Tally,
}

/// What the tally has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The moves that failed as drags should be tried again as clicks.
    TryClicks,
    /// The game takes clicks, and no drags.
    OnlyClicks,
}

impl GestureTrial {
    pub fn gesture(&self) -> SwapGesture {
        self.gesture
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Starts again, with the gesture that worked: the next board may be another game's.
    pub fn end_game(&mut self) {
        *self = Self { gesture: self.gesture, last: self.last, ..Self::default() };
    }

    /// Takes in the latest tally, when `unjudged` gestures have no verdict yet.
    pub fn review(&mut self, tally: Tally, unjudged: u32) -> Option<Finding> {
        let last = std::mem::replace(&mut self.last, tally);
        let accepted = tally.moves.saturating_sub(last.moves);
        let refused = tally.refused.saturating_sub(last.refused);
        if self.is_over || self.inherited > 0 {
            self.inherited = self.inherited.saturating_sub(accepted + refused);
            return None;
        }
        let moves = if self.gesture == Drag { &mut self.drags } else { &mut self.clicks };
        *moves += accepted;
        let is_only_tried = self.has_switched && *moves == 0;
        self.refused = (self.refused + refused).min(tally.refused_in_a_row);
        let patience = if is_only_tried || tally.exhausted { 1 } else { PATIENCE };
        if self.refused >= patience {
            let is_first = !self.has_switched && self.gesture == Drag;
            self.is_over = self.gesture == Drag && self.clicks >= CLICKS_BEFORE_RETRY;
            self.switch(unjudged);
            let finding = if self.is_over { Finding::OnlyClicks } else { Finding::TryClicks };
            return (is_first || self.is_over).then_some(finding);
        }
        self.is_over = self.drags >= PROOF_OF_DRAGS;
        if self.gesture == Clicks && self.clicks >= CLICKS_BEFORE_RETRY {
            self.switch(unjudged);
        }
        None
    }

    fn switch(&mut self, unjudged: u32) {
        self.gesture = if self.gesture == Drag { Clicks } else { Drag };
        (self.refused, self.inherited, self.has_switched) = (0, unjudged.min(MOST_UNJUDGED), true);
    }
}
