//! A level as a person plays it: taps, a lifted ball, and undos.

use super::puzzle::{Move, Puzzle};

/// The undos that each level allows.
pub const UNDOS: u32 = 5;
const POINTS_PER_FINISHED_TUBE: u64 = 100;

/// What a tap did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Lifted(usize),
    Moved(Move),
    /// The lifted ball went back, as the player asked.
    Returned(usize),
    /// It went back because the tube tapped cannot take it.
    Refused(Move),
}

/// A level in progress, or solved.
#[derive(Clone, Debug)]
pub struct Game {
    pub puzzle: Puzzle,
    /// The tube whose top ball is in the air.
    pub lifted: Option<usize>,
    pub history: Vec<Move>,
    pub undos_left: u32,
    pub refused: u32,
}

impl Game {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, lifted: None, history: Vec::new(), undos_left: UNDOS, refused: 0 }
    }

    /// Takes a tap on a tube, or on the background.
    pub fn tap(&mut self, tube: Option<usize>) -> Option<Effect> {
        let Some(from) = self.lifted.take() else {
            self.lifted = tube
                .filter(|&tube| !self.puzzle.tubes[tube].is_empty() && !self.puzzle.is_solved());
            return self.lifted.map(Effect::Lifted);
        };
        let Some(step) = tube.filter(|&to| to != from).map(|to| Move { from, to }) else {
            return Some(Effect::Returned(from));
        };
        if !self.puzzle.allows(step) {
            self.refused += 1;
            return Some(Effect::Refused(step));
        }
        self.puzzle = self.puzzle.after(step);
        self.history.push(step);
        Some(Effect::Moved(step))
    }

    pub fn can_undo(&self) -> bool {
        self.undos_left > 0 && !self.history.is_empty() && !self.puzzle.is_solved()
    }

    /// Takes back the last move, and gives the way that its ball goes.
    pub fn undo(&mut self) -> Option<Move> {
        let Move { from, to } = self.can_undo().then(|| self.history.pop())??;
        let back = Move { from: to, to: from };
        (self.puzzle, self.lifted) = (self.puzzle.after(back), None);
        self.undos_left -= 1;
        Some(back)
    }

    pub fn score(&self) -> u64 {
        self.puzzle.tubes.iter().filter(|&&tube| self.puzzle.is_finished(tube)).count() as u64
            * POINTS_PER_FINISHED_TUBE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game() -> Game {
        Game::new("RRRB\nBBBR\n-\n-".parse().unwrap())
    }

    #[test]
    fn a_second_tap_moves_the_ball_or_returns_it() {
        let mut game = game();
        let effects =
            [Some(2), Some(0), Some(1), Some(0), None, Some(0), Some(0), Some(0), Some(2)]
                .map(|tube| game.tap(tube));
        let (lifted, returned) = (Some(Effect::Lifted(0)), Some(Effect::Returned(0)));
        let refused = Some(Effect::Refused(Move { from: 0, to: 1 }));
        let moved = Some(Effect::Moved(Move { from: 0, to: 2 }));
        assert_eq!(
            effects,
            [None, lifted, refused, lifted, returned, lifted, returned, lifted, moved]
        );
        assert_eq!((game.puzzle.to_string().as_str(), game.refused), ("R R R\nB B B R\nB\n-\n", 1));
    }

    #[test]
    fn five_moves_can_be_taken_back_and_no_more() {
        let mut game = game();
        assert_eq!(game.undo(), None);
        for undo in 1..=6 {
            game.tap(Some(0));
            game.tap(Some(2));
            assert_eq!(game.undo().is_some(), undo <= 5);
            assert_eq!(game.puzzle == self::game().puzzle, undo <= 5);
        }
    }
}
