//! Closes every gap in all eight columns at once, without a branch.

use crate::blitz::CellSet;

/// How the pieces in some cells drop to the floor: by 1, then 2, then 4 rows, as the bits of the
/// number of gaps under each one say.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    kept: CellSet,
    movers: [u64; 3],
}

impl Fall {
    /// The fall of the pieces in `kept`; all others vanish.
    #[inline]
    pub fn of(kept: CellSet) -> Self {
        let mut pieces = kept.0;
        let mut gaps_below = !pieces >> 8;
        let movers = [8, 16, 32].map(|drop| {
            let odd = odd_at_or_below(gaps_below);
            let moving = odd & pieces;
            pieces = pieces ^ moving | moving << drop;
            // Forgetting every other gap halves each count, which brings up its next bit.
            gaps_below &= !odd;
            moving
        });
        Self { kept, movers }
    }

    /// Where the pieces in `cells` land.
    #[inline]
    pub fn apply(&self, cells: CellSet) -> CellSet {
        let stages = self.movers.into_iter().zip([8, 16, 32]);
        CellSet(stages.fold((cells & self.kept).0, |bits, (movers, drop)| {
            bits & !movers | (bits & movers) << drop
        }))
    }
}

/// The cells that have an odd number of `marks` in or under them.
#[inline]
fn odd_at_or_below(marks: u64) -> u64 {
    [8, 16, 32].into_iter().fold(marks, |odd, rows| odd ^ odd >> rows)
}
