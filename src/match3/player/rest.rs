//! Tells a board at rest from its readings alone, as nothing is known of a game's timing.

use std::time::Duration;

use crate::match3::{Board, Cell, Piece};

/// How long a board must stay the same. Refusals lengthen that, and moves shorten it again.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_millis(700);
const WAIT_FOR_A_REFUSAL: Duration = Duration::from_millis(150);
const WAIT_FOR_A_MOVE: Duration = Duration::from_millis(3);
/// A line that has not cleared by then never will: two classes are taken for one.
const LINE_CLEARS_WITHIN: Duration = Duration::from_millis(1500);
/// So many gems may glint, spin or be marked as a hint on a board at rest.
const MOST_GLINTS: usize = 2;

pub struct RestDetector {
    /// All that has been read since the board last changed, and when that was.
    steady: Option<(Board, Duration)>,
    /// The gaps in the last board at rest. More of them are gems on their way.
    usual_gaps: usize,
    wait: Duration,
}

impl Default for RestDetector {
    fn default() -> Self {
        Self { steady: None, usual_gaps: 0, wait: SHORTEST_WAIT }
    }
}

impl RestDetector {
    /// Takes in a reading, and gives the board if that is at rest.
    pub fn see(&mut self, reading: Option<&Board>, taken: Duration) -> Option<Board> {
        let unchanged = self.steady.zip(reading).filter(|((it, _), now)| only_glints(it, now));
        self.steady = unchanged.map(|(steady, _)| steady).or(reading.map(|&board| (board, taken)));
        let (board, since) = self.steady?;
        let wait = match gaps(&board) {
            _ if board.has_line() => LINE_CLEARS_WITHIN,
            gaps if gaps > self.usual_gaps => LONGEST_WAIT,
            _ => self.wait,
        };
        (taken >= since + wait).then(|| {
            self.usual_gaps = gaps(&board);
            board
        })
    }

    /// The game may have been busy for longer than its board showed.
    pub fn note_refusal(&mut self) {
        self.wait = (self.wait + WAIT_FOR_A_REFUSAL).min(LONGEST_WAIT);
    }

    pub fn note_move(&mut self) {
        self.wait = (self.wait - WAIT_FOR_A_MOVE).max(SHORTEST_WAIT);
    }
}

/// The cells of a board that hold no gem.
pub fn gaps(board: &Board) -> usize {
    board.cells().filter(|&cell| board[cell].class().is_none()).count()
}

/// The cells that hold one gem on the first board, and another on the second.
pub fn replaced(before: &Board, after: &Board) -> impl Iterator<Item = Cell> {
    let classes = |cell| before[cell].class().zip(after[cell].class());
    before.cells().filter(move |&cell| classes(cell).is_some_and(|(old, new)| old != new))
}

fn only_glints(before: &Board, after: &Board) -> bool {
    let changed = before.cells().filter(|&cell| before[cell] != after[cell]);
    (before.columns(), before.rows()) == (after.columns(), after.rows())
        && changed.clone().count() <= MOST_GLINTS
        && changed.clone().all(|cell| !matches!(after[cell], Piece::Gem(_)))
}
