//! Who chooses the swaps, and a whole game against the bare rules.

use super::{Board, Goal, Piece, Refill, Swap, rank};
use crate::practice::Outcome;

/// The model's board is that of most such games: 8x8 with seven classes.
const SIDE: usize = 8;
const CLASSES: [u8; 7] = [0, 1, 2, 3, 4, 5, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Planner(Goal),
    /// The first legal swap from the top left.
    First,
}

impl Policy {
    /// Each legal swap, in the order that it prefers.
    pub fn swaps(self, board: &Board, samples: u32, seed: u64) -> Vec<Swap> {
        match self {
            Self::Planner(goal) => {
                rank(board, goal, samples, seed).iter().map(|it| it.swap).collect()
            }
            Self::First => board.swaps().collect(),
        }
    }

    /// Plays the game that `seed` fixes until no swap is left. One that lasts `most_moves` is won.
    pub fn play(self, seed: u64, most_moves: u32, samples: u32) -> Outcome {
        let mut refill = Refill::new(&CLASSES, seed);
        let (mut board, mut outcome) = (deal(SIDE, SIDE, &mut refill), Outcome::default());
        // The policy's samples owe nothing to the game's seed.
        while outcome.moves < most_moves
            && let Some(&swap) = self.swaps(&board, samples, u64::from(!outcome.moves)).first()
        {
            let resolution = board.resolve(swap, &mut refill);
            board = resolution.after;
            outcome.score += u64::from(resolution.points);
            outcome.moves += 1;
        }
        Outcome { won: board.swaps().next().is_some(), ..outcome }
    }
}

/// A board with a swap and no line. `refill` needs three classes or more.
pub fn deal(columns: usize, rows: usize, refill: &mut Refill) -> Board {
    loop {
        let mut board = Board::from_fn(columns, rows, |_| Piece::Unknown);
        for cell in board.cells() {
            while board[cell] == Piece::Unknown || board.is_in_line(cell) {
                board[cell] = refill.next(cell.x);
            }
        }
        if board.swaps().next().is_some() {
            return board;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_planner_outscores_the_first_swap_and_keeps_more_swaps_open_to_survive() {
        let score = |policy: Policy| (0..3).map(|seed| policy.play(seed, 60, 4).score).sum::<u64>();
        assert!(score(Policy::Planner(Goal::Score)) * 10 > score(Policy::First) * 13);

        let open_swaps = |goal| {
            let mut refill = Refill::new(&CLASSES, 1);
            let mut board = deal(SIDE, SIDE, &mut refill);
            let swaps_left = |seed| {
                let swap = *Policy::Planner(goal).swaps(&board, 4, seed).first()?;
                board = board.resolve(swap, &mut refill).after;
                Some(board.swaps().count())
            };
            (0..150).map_while(swaps_left).sum::<usize>()
        };
        assert!(open_swaps(Goal::Survive) > open_swaps(Goal::Score));
    }
}
