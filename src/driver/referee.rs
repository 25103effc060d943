//! Judges a player's gestures in a game that stands still between moves.

use std::time::Duration;

use super::{Delivery, Tally};

/// A game that shows no change this long after a gesture has ignored it.
const PATIENCE: Duration = Duration::from_millis(1000);

/// Counts a move as accepted when the board changes, and remembers those that changed nothing.
pub struct Referee<Board, Move> {
    board: Option<Board>,
    seen: Duration,
    chosen: Option<Move>,
    awaited: Option<Awaited<Move>>,
    dead: Vec<Move>,
    tally: Tally,
}

struct Awaited<Move> {
    /// `None` if the gesture was cut short: it may work, but is not to blame if it does not.
    blamed: Option<Move>,
    until: Duration,
}

impl<Board, Move> Default for Referee<Board, Move> {
    fn default() -> Self {
        let (seen, tally) = Default::default();
        Self { board: None, seen, chosen: None, awaited: None, dead: Vec::new(), tally }
    }
}

impl<Board: PartialEq, Move> Referee<Board, Move> {
    /// Takes in a board at rest, as it was at time `taken`.
    pub fn see(&mut self, board: Board, taken: Duration) {
        self.seen = taken;
        if self.board.as_ref() != Some(&board) {
            self.close();
            self.board = Some(board);
        } else if let Some(awaited) = self.awaited.take_if(|awaited| taken >= awaited.until)
            && let Some(step) = awaited.blamed
        {
            self.dead.push(step);
            self.tally.refused += 1;
            self.tally.refused_in_a_row += 1;
        }
    }

    /// Takes in that the board last seen is no more, as when the game shows its result.
    pub fn close(&mut self) {
        if self.awaited.take().is_some() {
            self.tally.moves += 1;
            self.tally.refused_in_a_row = 0;
        }
        self.board = None;
        self.forgive();
    }

    /// The next move, unless the last is still to be judged. `pick` is given the dead moves.
    pub fn choose(&mut self, pick: impl FnOnce(&[Move]) -> Option<Move>) -> Option<&Move> {
        if self.awaited.is_some() {
            return None;
        }
        self.chosen = pick(&self.dead);
        self.tally.exhausted = self.chosen.is_none();
        self.chosen.as_ref()
    }

    pub fn delivered(&mut self, delivery: Delivery) {
        let blamed = self.chosen.take();
        self.awaited = match delivery {
            Delivery::Made { released, .. } => Some(Awaited { blamed, until: released + PATIENCE }),
            Delivery::Interrupted => Some(Awaited { blamed: None, until: self.seen + PATIENCE }),
            Delivery::Withheld => None,
        };
    }

    /// Lets the dead moves be tried again.
    pub fn forgive(&mut self) {
        self.dead.clear();
        self.tally.exhausted = false;
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// Makes the first of two moves that is not dead, at `time`.
    fn play(referee: &mut Referee<char, u8>, time: Duration) -> Option<u8> {
        let step = *referee.choose(|dead| (0..2).find(|step| !dead.contains(step)))?;
        referee.delivered(Delivery::Made { pressed: time, released: time });
        Some(step)
    }

    #[test]
    fn a_move_without_effect_is_dead_until_the_board_changes() {
        let mut referee = Referee::default();
        let mut turn = |board, time| {
            referee.see(board, time);
            (play(&mut referee, time), referee.tally())
        };
        assert_eq!(turn('a', Duration::ZERO).0, Some(0));
        assert_eq!(turn('a', SECOND / 2), (None, Tally::default()));
        assert_eq!(turn('a', SECOND).0, Some(1));
        let stuck = Tally { moves: 0, refused: 2, refused_in_a_row: 2, exhausted: true };
        assert_eq!(turn('a', 2 * SECOND), (None, stuck));
        assert_eq!(turn('b', 3 * SECOND), (Some(0), Tally { exhausted: false, ..stuck }));
        assert_eq!(turn('c', 4 * SECOND).1, Tally { moves: 1, refused: 2, ..Tally::default() });
    }

    #[test]
    fn a_gesture_that_was_not_completed_is_not_blamed() {
        for delivery in [Delivery::Withheld, Delivery::Interrupted] {
            let mut referee = Referee::default();
            referee.see('a', Duration::ZERO);
            referee.choose(|_| Some(0));
            referee.delivered(delivery);
            referee.see('a', 2 * SECOND);
            assert_eq!((play(&mut referee, SECOND), referee.tally()), (Some(0), Tally::default()));
        }
    }
}
