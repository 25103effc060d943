//! Keeps the believed Blazing Speed in step with the backdrop, which turns orange in it.
//!
//! Heat is only counted, never seen, and one move too many starts the blaze at the wrong time.

use super::Tracker;

/// The backdrop may pale for this many ticks in the midst of a blaze, as in a flash.
const LONGEST_FLICKER: u32 = 40;
/// A blaze that is believed to have no more than this left is over as soon as it looks so.
const LAST_TICKS: u32 = 100;

/// What the backdrop has shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Blaze {
    /// Until then, orange may simply be the colour of this edition.
    has_been_cool: bool,
    /// When it was last orange in the blaze now believed.
    glowed_at: Option<u32>,
}

impl Tracker {
    pub(super) fn mind_the_blaze(&mut self, is_orange: bool) {
        let (blaze, left) = (&mut self.blaze, self.belief.speed.blazing_for());
        blaze.has_been_cool |= !is_orange;
        let is_flicker = |then| left > LAST_TICKS && self.now <= then + LONGEST_FLICKER;
        if is_orange && blaze.has_been_cool {
            blaze.glowed_at = Some(self.now);
            self.belief.set_blazing(true);
        } else if !is_orange && !blaze.glowed_at.is_some_and(is_flicker) {
            blaze.glowed_at = None;
            self.belief.set_blazing(false);
        }
    }
}
