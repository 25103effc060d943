//! Judges our swaps by the readings that follow them.

use std::time::Duration;

use super::rest::replaced;
use crate::driver::{Delivery, MoveVerifier, Tally};
use crate::match3::{Board, Refill, Swap};

/// A move replaces this many gems at least. One may be a selected gem that is misread.
const LEAST_CHANGE: usize = 2;
/// So many cells may change by themselves while a swap begins.
const MOST_STRAYS: usize = 2;

#[derive(Default)]
pub struct Verdicts {
    verifier: MoveVerifier<Board, Swap>,
    /// The board at rest, as it was first read.
    board: Option<Board>,
    chosen: Option<Swap>,
    /// Whether the first change since that choice was at its cells.
    began_there: Option<bool>,
}

impl Verdicts {
    /// Takes in a reading, at rest or not.
    pub fn see(&mut self, reading: &Board) {
        let (Some(board), Some(swap), None) = (self.board, self.chosen, self.began_there) else {
            return;
        };
        let lines = board.swapped(swap).lines();
        let changed = board.cells().filter(|&cell| board[cell] != reading[cell]);
        let is_ours = |cell: &_| swap.cells().contains(cell) || lines.contains(*cell);
        if changed.clone().filter(|cell| !is_ours(cell)).count() > MOST_STRAYS {
            self.began_there = Some(false);
        } else if changed.clone().any(|cell| swap.cells().contains(&cell)) {
            self.began_there = Some(true);
        }
    }

    /// Takes in a board at rest, and says whether it is another than the last.
    pub fn see_at_rest(&mut self, board: Board, taken: Duration) -> bool {
        let same = self.board.filter(|old| replaced(old, &board).count() < LEAST_CHANGE);
        let (board, began_there) = (*self.board.insert(same.unwrap_or(board)), self.began_there);
        self.verifier.see(board, taken, |before, swap, after| {
            before != after && (began_there == Some(true) || looks_made(before, swap, after))
        });
        same.is_none()
    }

    /// Takes the first of `swaps` that has not been refused on this board, and gives all such.
    /// `None` while a verdict is still due.
    pub fn choose(&mut self, mut swaps: Vec<Swap>) -> Option<Vec<Swap>> {
        let swap = self.verifier.choose(|dead| {
            swaps.retain(|swap| !dead.contains(swap) && !dead.contains(&swap.reversed()));
            swaps.first().copied()
        })?;
        (self.chosen, self.began_there) = (Some(swap), None);
        Some(swaps)
    }

    /// Forgets the board, whose letters no longer hold.
    pub fn forget(&mut self) {
        self.verifier.close(|_, _| false);
        (self.board, self.chosen) = (None, None);
    }

    delegate::delegate! {
        to self.verifier {
            pub fn delivered(&mut self, delivery: Delivery);
            pub fn forgive(&mut self);
            pub fn tally(&self) -> Tally;
        }
    }
}

/// Whether most of the gems that a swap is sure to leave are where it would leave them.
fn looks_made(before: &Board, swap: Swap, after: &Board) -> bool {
    let expected = before.resolve(swap, &mut Refill::unknown()).after;
    let moved = Vec::from_iter(replaced(before, &expected));
    let as_expected = moved.iter().filter(|&&cell| after[cell] == expected[cell]).count();
    2 * as_expected > moved.len() && 3 * replaced(&expected, after).count() < before.cells().count()
}
