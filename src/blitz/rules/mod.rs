//! The untimed rules: what a swap earns and leaves when all gems fall at once and none is added.

mod blasts;
mod cascade;
mod gravity;
mod motion;
mod position;
mod swaps;
#[cfg(test)]
mod tests;

pub use cascade::{Cascade, Yield};
pub use gravity::Fall;
pub use position::{Position, Tag};
pub use swaps::Swaps;

use super::{Board, Ruleset, Swap};

/// The certain part of a swap: no refill, no speed bonus, and a multiplier that starts at x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Resolution {
    /// The game's points for its lines, blasts, coins and multiplier gems.
    pub points: u32,
    /// The gems removed. One that becomes a special stays, and does not count.
    pub cleared: u32,
    /// The board at rest, with empty cells where new gems would fall.
    pub after: Board,
}

impl Board {
    /// Each swap that makes a line or sets off a hypercube, once, from the gem that does so.
    pub fn legal_swaps(&self) -> impl Iterator<Item = Swap> + use<> {
        let position = Position::from(self);
        position.legal_swaps().iter().map(move |swap| position.oriented(swap))
    }

    /// Plays a swap to the end of its cascades by the rules of Flash Blitz, or gives `None` if the gems would slide home.
    pub fn resolve(&self, swap: Swap) -> Option<Resolution> {
        self.resolve_under(&Ruleset::BLITZ, swap)
    }

    pub(crate) fn resolve_under(&self, rules: &Ruleset, swap: Swap) -> Option<Resolution> {
        let position = Position::from(self);
        position.legal_swaps().contains(swap).then(|| {
            let (after, Yield { points, cleared, .. }) = position.resolve(swap, rules);
            Resolution { points, cleared, after: after.into() }
        })
    }
}
