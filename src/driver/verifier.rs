//! Judges a player's gestures in a game that stands still between moves.

use std::time::Duration;

use super::{Delivery, Tally};

/// A game that has not made a move this long after its gesture has ignored it.
const PATIENCE: Duration = Duration::from_millis(1000);
/// After this many moves the board must once stand still for so long. A video may make the very
/// moves that we do, but it does not wait for us.
const MOVES_BEFORE_PAUSE: u32 = 4;
const PAUSE: Duration = Duration::from_millis(1500);

/// Counts a move when the board changes as the move would change it, and remembers those that
/// changed nothing.
pub struct MoveVerifier<Board, Move> {
    board: Option<Board>,
    /// When that board was first seen, and when last.
    since: Duration,
    seen: Duration,
    has_paused: bool,
    chosen: Option<(Board, Move)>,
    awaited: Option<Awaited<Board, Move>>,
    dead: Vec<Move>,
    tally: Tally,
}

struct Awaited<Board, Move> {
    before: Board,
    step: Move,
    /// A gesture that was cut short may work, but is not to blame if it does not.
    is_whole: bool,
    until: Duration,
}

impl<Board, Move> Default for MoveVerifier<Board, Move> {
    fn default() -> Self {
        let (board, since, seen, has_paused, chosen, awaited, dead, tally) = Default::default();
        Self { board, since, seen, has_paused, chosen, awaited, dead, tally }
    }
}

impl<Board: PartialEq + Clone, Move: Copy> MoveVerifier<Board, Move> {
    /// Takes in a board at rest, as it was at time `taken`. `leads_to` says whether a move can
    /// turn the first board into the second.
    pub fn see(
        &mut self,
        board: Board,
        taken: Duration,
        leads_to: impl Fn(&Board, Move, &Board) -> bool,
    ) {
        if self.board.as_ref() != Some(&board) {
            self.forgive();
            self.tally.exhausted = self.is_pausing() && self.awaited.is_none();
            self.since = taken;
        } else if self.is_pausing() && taken >= self.since + PAUSE {
            (self.has_paused, self.tally.exhausted) = (true, false);
        }
        if self.awaited.take_if(|it| leads_to(&it.before, it.step, &board)).is_some() {
            self.accept();
        } else if let Some(awaited) = self.awaited.take_if(|awaited| taken >= awaited.until)
            && awaited.is_whole
        {
            self.dead.extend((awaited.before == board).then_some(awaited.step));
            self.tally.refused += 1;
            self.tally.refused_in_a_row += 1;
        }
        (self.board, self.seen) = (Some(board), taken);
    }

    /// Takes in that the game shows its result. `can_end` says whether a move can bring that about.
    pub fn close(&mut self, can_end: impl Fn(&Board, Move) -> bool) {
        if self.awaits(can_end) {
            self.accept();
        }
        (self.board, self.awaited) = (None, None);
        self.forgive();
    }

    /// Whether the move still to be judged was made in full, and passes `test`.
    pub fn awaits(&self, test: impl Fn(&Board, Move) -> bool) -> bool {
        self.awaited.as_ref().is_some_and(|it| it.is_whole && test(&it.before, it.step))
    }

    /// The next move, unless the last is still to be judged. `pick` is given the dead moves.
    pub fn choose(&mut self, pick: impl FnOnce(&[Move]) -> Option<Move>) -> Option<Move> {
        if self.awaited.is_some() || self.is_pausing() {
            return None;
        }
        let step = pick(&self.dead);
        self.chosen = self.board.clone().zip(step);
        self.tally.exhausted = step.is_none();
        step
    }

    pub fn delivered(&mut self, delivery: Delivery) {
        let (is_whole, made) = match delivery {
            Delivery::Made { released, .. } => (true, released),
            Delivery::Interrupted => (false, self.seen),
            Delivery::Withheld => return,
        };
        let awaited = |(before, step)| Awaited { before, step, is_whole, until: made + PATIENCE };
        self.awaited = self.chosen.take().map(awaited);
    }

    fn is_pausing(&self) -> bool {
        !self.has_paused && self.tally.moves >= MOVES_BEFORE_PAUSE
    }

    fn accept(&mut self) {
        self.tally.moves += 1;
        self.tally.refused_in_a_row = 0;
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

    /// Either move turns a number into the next.
    fn see(verifier: &mut MoveVerifier<u32, u8>, board: u32, time: Duration) {
        verifier.see(board, time, |before, _, after| before + 1 == *after);
    }

    /// Makes the first of two moves that is not dead, at `time`.
    fn play(verifier: &mut MoveVerifier<u32, u8>, time: Duration) -> Option<u8> {
        let step = verifier.choose(|dead| (0..2).find(|step| !dead.contains(step)))?;
        verifier.delivered(Delivery::Made { pressed: time, released: time });
        Some(step)
    }

    fn turns() -> impl FnMut(u32, Duration) -> (Option<u8>, Tally) {
        let mut verifier = MoveVerifier::default();
        move |board, time| {
            see(&mut verifier, board, time);
            (play(&mut verifier, time), verifier.tally())
        }
    }

    #[test]
    fn a_move_without_effect_is_dead_until_the_board_changes() {
        let mut turn = turns();
        assert_eq!(turn(1, Duration::ZERO).0, Some(0));
        assert_eq!(turn(1, SECOND / 2), (None, Tally::default()));
        assert_eq!(turn(1, SECOND).0, Some(1));
        let stuck = Tally { moves: 0, refused: 2, refused_in_a_row: 2, exhausted: true };
        assert_eq!(turn(1, 2 * SECOND), (None, stuck));
        assert_eq!(turn(2, 3 * SECOND), (Some(0), Tally { exhausted: false, ..stuck }));
        assert_eq!(turn(3, 4 * SECOND).1, Tally { moves: 1, refused: 2, ..Tally::default() });
    }

    #[test]
    fn a_change_that_the_move_would_not_make_is_no_move() {
        let mut turn = turns();
        turn(1, Duration::ZERO);
        assert_eq!(turn(7, SECOND / 2), (None, Tally::default()));
        let refused = Tally { refused: 1, refused_in_a_row: 1, ..Tally::default() };
        assert_eq!(turn(7, SECOND), (Some(0), refused));
    }

    #[test]
    fn a_board_that_makes_our_moves_without_us_is_left_alone_until_it_waits() {
        let mut turn = turns();
        assert_eq!((0..20).filter_map(|board| turn(board, board * SECOND).0).count(), 4);
        assert!(turn(19, 20 * SECOND).1.exhausted);
        assert_eq!(turn(19, 21 * SECOND), (Some(0), Tally { moves: 4, ..Tally::default() }));
    }

    #[test]
    fn a_gesture_that_was_not_completed_is_not_blamed() {
        for delivery in [Delivery::Withheld, Delivery::Interrupted] {
            let mut verifier = MoveVerifier::default();
            see(&mut verifier, 1, Duration::ZERO);
            verifier.choose(|_| Some(0));
            verifier.delivered(delivery);
            see(&mut verifier, 1, 2 * SECOND);
            assert_eq!(
                (play(&mut verifier, SECOND), verifier.tally()),
                (Some(0), Tally::default())
            );
        }
    }
}
