mod cases;
mod differential;
mod fuzz;
mod pointer;
mod whole_games;

use super::state::Supply;
use super::{Game, State, Timings};
use crate::blitz::{Cell, Swap};

/// Has no line, and the swaps (3,0)-(2,0) and (2,7)-(1,7).
const BOARD: &str = "
    R R G R B P W O
    G B P W O Y R G
    P W O Y R G B P
    O Y R G B P W O
    R G B P W O Y R
    B P W O Y R G B
    W O Y R G B P W
    Y G Y G G W O Y";

struct NoRefill;

impl Supply for NoRefill {
    fn refill(&mut self, _: &mut State) {}
}

fn game_on(board: &str, timings: Timings) -> Game {
    Game::from_board(&board.parse().unwrap(), 1, timings)
}

fn swap(from: (usize, usize), to: (usize, usize)) -> Swap {
    Swap::new(Cell::at(from.0, from.1), Cell::at(to.0, to.1)).unwrap()
}

fn wait(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick());
}
