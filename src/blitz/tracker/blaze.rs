//! Keeps the believed Blazing Speed in step with the backdrop, which turns orange in it.
//!
//! Heat is only counted, never seen, and one move too many starts the blaze at the wrong time.

use crate::blitz::Ticks;
use crate::blitz::game::View;

/// The backdrop may pale for this many ticks in the midst of a blaze, as in a flash.
const LONGEST_FLICKER: Ticks = 40;
/// A blaze that is believed to have no more than this left is over as soon as it looks so.
const LAST_TICKS: Ticks = 100;

/// What the backdrop has shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Blaze {
    /// Until then, orange may simply be the colour of this edition.
    has_been_cool: bool,
    /// When it was last orange in the blaze now believed.
    glowed_at: Option<Ticks>,
}

impl Blaze {
    pub fn update(&mut self, belief: &mut View, is_orange: bool, now: Ticks) {
        let left = belief.speed.blazing_for();
        self.has_been_cool |= !is_orange;
        let is_flicker = |then| left > LAST_TICKS && now <= then + LONGEST_FLICKER;
        let is_fading = (1..=belief.timings.blaze_fade).contains(&left);
        if is_orange && self.has_been_cool {
            self.glowed_at = Some(now);
            belief.set_blazing(true);
        } else if !is_orange && !is_fading && !self.glowed_at.is_some_and(is_flicker) {
            self.glowed_at = None;
            belief.set_blazing(false);
        }
    }
}
