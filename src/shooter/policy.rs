//! The ways to choose a column.

use std::cmp::Reverse;

use super::game::Game;
use super::rules::{COLUMNS, Position};
use super::solver;

/// A game that a policy has not ended by then counts as not won.
const MOST_SHOTS: u32 = 2000;

/// Who chooses. A policy sees a [`Position`], and so nothing that the screen does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// The search for the quickest win.
    Planner,
    /// The most points now, and then the highest landing.
    Greedy,
}

impl Policy {
    /// The columns worth a shot, best first. One that loses is listed only if all do.
    pub fn columns(self, position: &Position) -> Vec<usize> {
        match self {
            Self::Planner => {
                let choices = solver::rank(position);
                let worthwhile =
                    choices.iter().filter(|choice| !choice.loses() || choices[0].loses());
                worthwhile.map(|choice| choice.column).collect()
            }
            Self::Greedy => {
                let shot = |column| position.grid.shoot(position.current, column);
                let mut columns: Vec<_> = (0..COLUMNS).collect();
                columns.sort_by_key(|&column| {
                    Reverse(shot(column).map(|shot| (shot.points(), Reverse(shot.landed.row))))
                });
                columns
            }
        }
    }

    /// Plays the game that `seed` fixes.
    pub fn play(self, seed: u64) -> Game {
        let mut game = Game::new(seed);
        while game.ending.is_none() && game.shots_fired < MOST_SHOTS {
            game.fire(self.columns(&game.position)[0]);
        }
        game
    }
}
