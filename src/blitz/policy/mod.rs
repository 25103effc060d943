//! Ways of choosing a swap from what a screen shows.

mod baseline;
mod peers;
mod simulation;
#[cfg(test)]
mod tests;
mod untimed;

pub use baseline::{Baseline, Timing};
pub use peers::{Peer, Program};
pub use simulation::{SimTiming, Simulation};
pub use untimed::UntimedGame;

use super::game::View;
use super::rules::Swaps;
use super::{CellSet, Swap, Ticks};

/// Chooses swaps. It is given a [`View`] and nothing that leads to the game behind it.
pub trait Policy: Send {
    /// The swap to send now, or `None` to look again. Asked only when a swap may be sent.
    fn choose(&mut self, view: &View, turn: &PolicyTurn) -> Option<Swap>;

    /// After a `None`, the ticks for which asking again is of little use. Asking sooner is harmless.
    fn patience(&self) -> Ticks {
        1
    }

    /// The ticks until a swap that cannot be sent now can be, if it foresees that to the tick.
    fn next_opening(&self, _: &View, _: &PolicyTurn) -> Option<Ticks> {
        None
    }

    /// The next best to the swap last chosen, if it ranks them.
    fn runners_up(&self) -> &[Swap] {
        &[]
    }
}

/// The terms on which a swap is chosen. Times are in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct PolicyTurn<'a> {
    /// How many ticks pass after the view before the swap reaches the game.
    pub latency: Ticks,
    /// By how much that may be wrong, either way.
    pub doubt: Ticks,
    /// The least time from this swap to the next.
    pub interval: Ticks,
    /// How many rollouts the search may try for each candidate.
    pub samples: u32,
    /// The seed of those rollouts.
    pub seed: u64,
    /// Swaps already sent that the view does not show yet, earliest first.
    pub in_flight: &'a [InFlight],
    /// Swaps that are never chosen, in either direction.
    pub banned_swaps: &'a [Swap],
    /// Cells that are never dragged from or to.
    pub banned_cells: CellSet,
}

/// A swap on its way to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InFlight {
    pub swap: Swap,
    /// It arrives when the game's `now` is this, and starts in the tick after.
    pub arrives: Ticks,
}

impl PolicyTurn<'_> {
    /// `swaps` without the banned ones.
    pub fn allowed(&self, swaps: Swaps) -> Swaps {
        let open = swaps.within(!self.banned_cells);
        self.banned_swaps.iter().fold(open, |open, &swap| open - Swaps::of(swap))
    }
}
