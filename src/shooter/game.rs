//! A whole game: the position, the score, and the chance that deals new bubbles.

use std::array;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::grid::{Colour, Grid};
use super::rules::{Position, SHOTS_PER_ADVANCE, STARTING_ROWS, Shot};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    Lost,
}

/// A game in progress, or over.
#[derive(Clone, Debug)]
pub struct Game {
    /// What the player sees.
    pub position: Position,
    pub(crate) score: u32,
    pub(crate) shots_fired: u32,
    pub(crate) ending: Option<Ending>,
    rng: Pcg32,
}

impl Game {
    /// The game that a seed fixes, on every platform.
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut deal = || Colour::random(&mut rng);
        let grid = (0..STARTING_ROWS)
            .fold(Grid::default(), |grid, _| grid.under(array::from_fn(|_| deal())));
        let position = Position { grid, current: deal(), next: deal(), shots: 0 };
        Self { position, score: 0, shots_fired: 0, ending: None, rng }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.ending == Some(Ending::Won)
    }

    /// Fires the current bubble. `None` means that the column was full.
    pub fn fire(&mut self, column: usize) -> Option<Shot> {
        let Position { grid, current, next, shots } = self.position;
        self.shots_fired += 1;
        let Some(shot) = grid.shoot(current, column) else {
            self.ending = Some(Ending::Lost);
            return None;
        };
        self.score += shot.points();
        self.position = Position {
            grid: shot.after,
            current: next,
            next: Colour::random(&mut self.rng),
            shots: (shots + 1) % SHOTS_PER_ADVANCE,
        };
        if shot.after.is_empty() {
            self.ending = Some(Ending::Won);
        } else if self.position.shots == 0 {
            match shot.after.advance(array::from_fn(|_| Colour::random(&mut self.rng))) {
                Some(grid) => self.position.grid = grid,
                None => self.ending = Some(Ending::Lost),
            }
        }
        Some(shot)
    }
}
